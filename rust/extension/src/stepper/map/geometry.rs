//! Where a map's cells lie, in the space of its layer.

use footwork_core::grid::{Direction, GridAxes, Layout, Rows, TileShape};
use glam::{DMat2, IVec2, Vec2};
use godot::classes::tile_set::{TileLayout, TileOffsetAxis, TileShape as EngineShape};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;

use crate::convert::{ToEngine, ToGlam};

#[derive(Clone, Copy, PartialEq)]
pub struct CellGeometry {
    pub layout: Layout,
    pub axes: GridAxes,
    /// The centre of the lattice's origin.
    origin: Vec2,
}

impl CellGeometry {
    pub fn open(cell_size: Vec2) -> Self {
        let axes = GridAxes { x: cell_size.with_y(0.0), y: cell_size.with_x(0.0) };
        Self { layout: Layout::default(), axes, origin: cell_size / 2.0 }
    }

    /// Three of the engine's own centres give all the others.
    pub fn of(layer: &TileMapLayer, tile_set: &TileSet) -> Self {
        let layout = layout_of(tile_set);
        let centre = |point| layer.map_to_local(layout.cell(point).engine()).glam();
        let origin = centre(IVec2::ZERO);
        Self { layout, axes: GridAxes { x: centre(IVec2::X) - origin, y: centre(IVec2::Y) - origin }, origin }
    }

    /// The centre of `cell`, or the place `short` of a step before it.
    #[inline]
    pub fn place(&self, cell: IVec2, short: Option<(Direction, f64)>) -> Vector2 {
        let mut point = self.layout.point(cell).as_dvec2();
        if let Some((direction, share)) = short {
            point -= direction.offset().as_dvec2() * share;
        }
        (self.origin.as_dvec2() + self.axes() * point).as_vec2().engine()
    }

    /// Exact for square cells. For others, ask the layer.
    pub fn square_at(&self, place: Vector2) -> IVec2 {
        (self.axes().inverse() * (place.glam() - self.origin).as_dvec2() + 0.5).floor().as_ivec2()
    }

    pub fn axes_under(&self, transform: Transform2D) -> GridAxes {
        let [x, y] = [self.axes.x, self.axes.y].map(|axis| transform.basis_xform(axis.engine()).glam());
        GridAxes { x, y }
    }

    #[inline]
    fn axes(&self) -> DMat2 {
        DMat2::from_cols(self.axes.x.as_dvec2(), self.axes.y.as_dvec2())
    }
}

fn layout_of(tile_set: &TileSet) -> Layout {
    let shape = match tile_set.get_tile_shape() {
        EngineShape::SQUARE => return Layout::default(),
        EngineShape::ISOMETRIC => TileShape::Isometric,
        _ => TileShape::Hexagon,
    };
    let vertical = tile_set.get_tile_offset_axis() == TileOffsetAxis::VERTICAL;
    let rows = match (tile_set.get_tile_layout(), vertical) {
        (TileLayout::STACKED_OFFSET, _) => Rows::StackedOffset,
        (TileLayout::STAIRS_RIGHT, false) | (TileLayout::STAIRS_DOWN, true) => Rows::StairsAlong,
        (TileLayout::STAIRS_DOWN, false) | (TileLayout::STAIRS_RIGHT, true) => Rows::StairsAcross,
        (TileLayout::DIAMOND_RIGHT, false) | (TileLayout::DIAMOND_DOWN, true) => Rows::DiamondAlong,
        (TileLayout::DIAMOND_DOWN, false) | (TileLayout::DIAMOND_RIGHT, true) => Rows::DiamondAcross,
        _ => Rows::Stacked,
    };
    Layout { shape, rows, vertical }
}

//! One TileMapLayer, and its say in what can be walked on.

use footwork_core::grid::{Terrain, TileRules};
use glam::IVec2;
use godot::classes::{CanvasItem, TileMapLayer};
use godot::prelude::*;

use super::geometry::CellGeometry;
use super::tiles::Tiles;
use super::watch::Watch;
use crate::compat::Handle;
use crate::convert::{ToEngine, ToGlam};

/// The header of the only saved form that Godot has had so far.
const SAVED_FORMAT: [u8; 2] = [0, 0];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Its tiles can be walked on, unless they are solid.
    Floor,
    /// Its solid tiles block.
    Scenery,
    /// All its tiles block.
    Obstacle,
}

pub struct Layer {
    pub node: Handle<TileMapLayer>,
    pub role: Role,
    /// `None` without a tile set.
    pub geometry: Option<CellGeometry>,
    pub tiles: Tiles,
    enabled: bool,
    /// From the space of the map's grid into this layer's, unless their cells coincide.
    shift: Option<Transform2D>,
    watch: Watch,
    tile_set_watch: Option<Watch>,
}

/// A node outside the tree has no global transform, and one that has been freed has none at all.
pub fn world_transform<T: Inherits<CanvasItem> + Inherits<Node>>(node: &Handle<T>) -> Transform2D {
    if !node.is_alive() {
        Transform2D::IDENTITY
    } else if node.is_inside_tree() {
        node.global_transform_2d()
    } else {
        node.transform_2d()
    }
}

/// `None` if the transform squashes everything flat.
pub fn inverse(transform: Transform2D) -> Option<Transform2D> {
    (transform.determinant() != 0.0).then(|| transform.affine_inverse())
}

impl Layer {
    pub fn new(node: Gd<TileMapLayer>, role: Role, rules: &TileRules) -> Self {
        let (watch, tiles) = (Watch::on(node.clone().upcast()), Tiles::default());
        let mut layer = Self {
            node: Handle::new(node),
            role,
            geometry: None,
            tiles,
            enabled: true,
            shift: None,
            watch,
            tile_set_watch: None,
        };
        layer.reload(rules);
        layer
    }

    #[inline]
    pub fn is_stale(&self) -> bool {
        self.watch.has_fired() || self.tile_set_watch.as_ref().is_some_and(Watch::has_fired)
    }

    /// A layer also signals when it is only tinted, so the tiles are read again only if the tile set has changed.
    pub fn reload(&mut self, rules: &TileRules) {
        self.watch.rearm();
        self.enabled = self.node.is_enabled();
        let Some(tile_set) = self.node.get_tile_set() else {
            (self.geometry, self.tiles, self.tile_set_watch) = (None, Tiles::default(), None);
            return;
        };
        if self.tile_set_watch.as_ref().is_some_and(|watch| watch.is_on(tile_set.instance_id()) && !watch.has_fired()) {
            return;
        }
        self.geometry = Some(CellGeometry::of(&self.node, &tile_set));
        self.tiles = match self.role {
            Role::Floor => Tiles::read(&tile_set, rules),
            Role::Scenery => Tiles::read(&tile_set, &TileRules { walkable_data: String::new(), ..rules.clone() }),
            Role::Obstacle => Tiles::default(),
        };
        self.tile_set_watch = Some(Watch::on(tile_set.upcast()));
    }

    /// Notes where this layer lies against the map's grid, since either may have moved.
    pub fn align(&mut self, grid: &CellGeometry, grid_to_world: Transform2D) {
        let own = world_transform(&self.node);
        let coincides = own == grid_to_world && self.geometry.as_ref() == Some(grid);
        self.shift = inverse(own).filter(|_| !coincides && self.geometry.is_some()).map(|back| back * grid_to_world);
    }

    /// Every tile, from the layer's saved form, which is several times as quick as asking for each cell. That form holds
    /// only 16-bit cells, and scattered tiles are better not listed, since most are never walked to.
    pub fn list(&self, grid: &CellGeometry, mut visit: impl FnMut(IVec2, Terrain)) {
        let (area, data) = (self.node.get_used_rect(), self.node.get_tile_map_data_as_array());
        let Some((records, [])) = data.as_slice().strip_prefix(&SAVED_FORMAT).map(<[u8]>::as_chunks::<12>) else {
            return;
        };
        let fits = [area.position, area.end()].iter().all(|corner| corner.glam().abs().max_element() < i16::MAX.into());
        if !fits || area.size.glam().as_i64vec2().element_product() > 4 * records.len() as i64 {
            return;
        }
        for record in records {
            let [x, y, source, atlas_x, atlas_y, alternative] =
                std::array::from_fn(|field| i32::from(i16::from_le_bytes([record[field * 2], record[field * 2 + 1]])));
            let terrain = self.tiles.terrain(Vector2i::new(atlas_x, atlas_y), || (source, alternative), grid.axes);
            visit(IVec2::new(x, y), terrain.unwrap_or(Terrain::WALL));
        }
    }

    /// What this layer makes of a cell of the grid, which the layers before it left as `terrain`.
    #[inline]
    pub fn apply(&self, terrain: Terrain, cell: IVec2, grid: &CellGeometry) -> Terrain {
        let cell = self.shift.map_or(cell.engine(), |shift| self.node.local_to_map(shift * grid.place(cell, None)));
        let rest = || (self.node.get_cell_source_id(&cell) as i32, self.node.get_cell_alternative_tile(cell));
        let tile = || self.tiles.terrain(self.node.get_cell_atlas_coords(&cell), rest, grid.axes);
        match self.role {
            Role::Floor => tile().unwrap_or(Terrain::WALL),
            _ if !self.enabled => terrain,
            Role::Scenery => tile().filter(|&tile| tile != Terrain::PLAIN).unwrap_or(terrain),
            Role::Obstacle if self.node.get_cell_source_id(&cell) == -1 => terrain,
            Role::Obstacle => Terrain::WALL,
        }
    }
}

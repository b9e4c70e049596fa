//! What each tile of a tile set is like to walk on, read once so that a cell costs as few engine calls as can be.

use foldhash::HashMap;
use footwork_core::grid::{GridAxes, Terrain, TileRules};
use glam::{Vec2, Vec2Swizzles};
use godot::classes::{TileData, TileSet, TileSetAtlasSource};
use godot::prelude::*;

use crate::convert::ToGlam;

const NO_TILE: Vector2i = Vector2i::new(-1, -1);
const TURNS: i32 = TileSetAtlasSource::TRANSFORM_FLIP_H
    | TileSetAtlasSource::TRANSFORM_FLIP_V
    | TileSetAtlasSource::TRANSFORM_TRANSPOSE;

#[derive(Clone, Copy)]
struct Tile {
    terrain: Terrain,
    /// The way across a one-way tile, before the cell flips or turns it.
    flow: Vec2,
}

/// A scene tile, or one that the tile set has lost.
const BARE: Tile = Tile { terrain: Terrain::PLAIN, flow: Vec2::ZERO };

#[derive(Default)]
pub struct Tiles {
    /// Mostly all the tiles at one place in an atlas are alike, and a cell's source and alternative do not matter.
    by_coords: HashMap<Vector2i, Option<Terrain>>,
    by_id: HashMap<(i32, Vector2i, i32), Tile>,
    pub least_cost: Option<f32>,
    /// What is wrong with the tile set's data, and its remedy.
    pub problem: Option<String>,
}

impl Tiles {
    pub fn read(tile_set: &TileSet, rules: &TileRules) -> Self {
        let mut tiles = Self::default();
        let data_layers = DataLayers::find(tile_set, rules, &mut tiles.problem);
        for id in (0..tile_set.get_source_count()).map(|index| tile_set.get_source_id(index)) {
            let Some(atlas) = tile_set.get_source(id).and_then(|source| source.try_cast::<TileSetAtlasSource>().ok())
            else {
                tiles.add((id, Vector2i::ZERO, 0), BARE);
                continue;
            };
            for coords in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
                for index in 0..atlas.get_alternative_tiles_count(coords) {
                    let alternative = atlas.get_alternative_tile_id(coords, index);
                    let Some(data) = atlas.get_tile_data(coords, alternative) else { continue };
                    let tile = data_layers.tile(&data).unwrap_or_else(|cause| {
                        tiles.problem = Some(format!("the tile {coords} of source {id} {cause}"));
                        BARE
                    });
                    tiles.add((id, coords, alternative), tile);
                }
            }
        }
        tiles
    }

    /// The terrain of a cell, or `None` if it is empty. `rest` gives its source and alternative, if they matter.
    #[inline]
    pub fn terrain(&self, coords: Vector2i, rest: impl FnOnce() -> (i32, i32), axes: GridAxes) -> Option<Terrain> {
        if coords == NO_TILE {
            return None;
        }
        if let Some(terrain) = self.by_coords.get(&coords).copied().unwrap_or(Some(BARE.terrain)) {
            return Some(terrain);
        }
        let (source, alternative) = rest();
        let id = (source, coords, alternative & !TURNS);
        let Tile { terrain, flow } = self.by_id.get(&id).copied().unwrap_or(BARE);
        if flow == Vec2::ZERO {
            return Some(terrain);
        }
        let flow = if alternative & TileSetAtlasSource::TRANSFORM_TRANSPOSE == 0 { flow } else { flow.yx() };
        let flips = [TileSetAtlasSource::TRANSFORM_FLIP_H, TileSetAtlasSource::TRANSFORM_FLIP_V];
        let signs = flips.map(|flip| if alternative & flip == 0 { 1.0 } else { -1.0 });
        Some(terrain.one_way(flow * Vec2::from(signs), axes))
    }

    fn add(&mut self, id: (i32, Vector2i, i32), tile: Tile) {
        let simple = Some(tile.terrain).filter(|_| tile.flow == Vec2::ZERO);
        let shared = self.by_coords.entry(id.1).or_insert(simple);
        *shared = simple.filter(|_| *shared == simple);
        self.by_id.insert(id, tile);
        if tile.terrain.is_open() {
            self.least_cost = Some(self.least_cost.unwrap_or(f32::MAX).min(tile.terrain.cost()));
        }
    }
}

/// The indices of the custom data layers that the rules name.
struct DataLayers {
    physics_layers: i32,
    solid: Option<i32>,
    walkable: Option<i32>,
    cost: Option<i32>,
    one_way: Option<i32>,
}

impl DataLayers {
    fn find(tile_set: &TileSet, rules: &TileRules, problem: &mut Option<String>) -> Self {
        use VariantType as Type;

        let usual = TileRules::default();
        let mut find = |setting: &str, name: &str, usual: &str, types: [Type; 2]| {
            let index =
                Some(name).filter(|name| !name.is_empty()).map(|it| tile_set.get_custom_data_layer_by_name(it))?;
            let kind = (index >= 0).then(|| tile_set.get_custom_data_layer_type(index));
            if kind.is_some_and(|kind| kind == Type::NIL || types.contains(&kind)) {
                return Some(index);
            }
            // The usual names are only looked for: a tile set may lack them, or mean something else by them.
            if name != usual {
                let wanted = godot::global::type_string(types[0].ord().into());
                *problem = Some(format!(
                    "the tile set has no custom data layer \"{name}\" of type {wanted}; add it, or change `{setting}`"
                ));
            }
            None
        };
        Self {
            physics_layers: tile_set.get_physics_layers_count(),
            solid: find("solid_data", &rules.solid_data, &usual.solid_data, [Type::BOOL, Type::INT]),
            walkable: find("walkable_data", &rules.walkable_data, &usual.walkable_data, [Type::BOOL, Type::INT]),
            cost: find("cost_data", &rules.cost_data, &usual.cost_data, [Type::FLOAT, Type::INT]),
            one_way: find("one_way_data", &rules.one_way_data, &usual.one_way_data, [Type::VECTOR2I, Type::VECTOR2]),
        }
    }

    fn tile(&self, data: &TileData) -> Result<Tile, String> {
        let value = |data_layer: Option<i32>| data_layer.map(|index| data.get_custom_data_by_layer_id(index));
        let cost = value(self.cost).and_then(|cost| cost.try_to_relaxed::<f32>().ok()).filter(|&cost| cost != 0.0);
        let is_wall = (0..self.physics_layers).any(|layer| data.get_collision_polygons_count(layer) > 0)
            || value(self.solid).is_some_and(|solid| solid.booleanize())
            || value(self.walkable).is_some_and(|walkable| !walkable.booleanize())
            || cost == Some(f32::INFINITY);
        if is_wall {
            return Ok(Tile { terrain: Terrain::WALL, ..BARE });
        }
        let cost = cost.unwrap_or(1.0);
        if !Terrain::COSTS.contains(&cost) {
            let (least, most) = Terrain::COSTS.into_inner();
            return Err(format!("costs {cost}; use {least} to {most}, or mark the tile as solid"));
        }
        let flow = value(self.one_way).and_then(|flow| flow.try_to_relaxed::<Vector2>().ok());
        Ok(Tile { terrain: Terrain::costing(cost), flow: flow.unwrap_or_default().glam().normalize_or_zero() })
    }
}

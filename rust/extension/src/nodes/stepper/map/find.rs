//! Works out which layers make up a stepper's map.

use std::cell::RefCell;

use godot::classes::{Engine, TileMapLayer, Viewport};
use godot::prelude::*;

use super::layer::Role;

pub const OLD_TILE_MAP: &str = "the old TileMap node is not supported; select it, open the TileMap panel's toolbox \
    menu, choose \"Extract TileMap layers as individual TileMapLayer nodes\" and use one of those";

/// The first layer gives the grid. None at all means an open grid.
pub type Recipe = Vec<(Gd<TileMapLayer>, Role)>;

/// The maps among one node's children.
#[derive(Clone, Default)]
struct Brood {
    children_seen: i32,
    layers: Vec<InstanceId>,
    has_old_tile_map: bool,
}

thread_local! {
    /// Broods seen in this frame, so that spawning a crowd does not look through the crowd once for each of them.
    static BROODS: RefCell<(u64, foldhash::HashMap<InstanceId, Brood>)> = RefCell::default();
}

pub fn recipe(
    stepper: &Node,
    tile_map: Option<Gd<TileMapLayer>>,
    obstacles: &[Gd<TileMapLayer>],
) -> Result<Recipe, &'static str> {
    let mut recipe = match tile_map {
        Some(layer) if obstacles.contains(&layer) => vec![(layer, Role::Obstacle)],
        Some(layer) => vec![(layer, Role::Floor)],
        None => {
            let roles = std::iter::once(Role::Floor).chain(std::iter::repeat(Role::Scenery));
            nearby_layers(stepper, obstacles)?.into_iter().zip(roles).collect()
        }
    };
    for layer in obstacles {
        if recipe.iter().all(|(other, _)| other != layer) {
            recipe.push((layer.clone(), Role::Obstacle));
        }
    }
    Ok(recipe)
}

/// The layers at the nearest level of the tree that has any, in drawing order.
fn nearby_layers(stepper: &Node, obstacles: &[Gd<TileMapLayer>]) -> Result<Vec<Gd<TileMapLayer>>, &'static str> {
    let is_usable = |layer: &Gd<TileMapLayer>| !obstacles.contains(layer) && !layer.is_queued_for_deletion();
    let mut next = stepper.get_parent();
    while let Some(ancestor) = next {
        let brood = brood_of(&ancestor);
        let children = brood.layers.iter().filter_map(|&id| Gd::<TileMapLayer>::try_from_instance_id(id).ok());
        let children = children.filter(|layer| layer.get_parent().as_ref() == Some(&ancestor));
        let layers: Vec<_> = ancestor.clone().try_cast().into_iter().chain(children).filter(is_usable).collect();
        if layers.is_empty() && obstacles.is_empty() && (brood.has_old_tile_map || ancestor.is_class("TileMap")) {
            return Err(OLD_TILE_MAP);
        }
        if !layers.is_empty() || ancestor.clone().try_cast::<Viewport>().is_ok() {
            return Ok(layers);
        }
        next = ancestor.get_parent();
    }
    Ok(Vec::new())
}

fn brood_of(parent: &Gd<Node>) -> Brood {
    let engine = Engine::singleton();
    let now = engine.get_process_frames() + engine.get_physics_frames();
    BROODS.with_borrow_mut(|(frame, broods)| {
        if std::mem::replace(frame, now) != now {
            broods.clear();
        }
        let brood = broods.entry(parent.instance_id()).or_default();
        let count = parent.get_child_count();
        // A few children are looked through again, in case one has taken another's place.
        if count < brood.children_seen.max(64) {
            *brood = Brood::default();
        }
        for child in (brood.children_seen..count).filter_map(|index| parent.get_child(index)) {
            match child.try_cast::<TileMapLayer>() {
                Ok(layer) => brood.layers.push(layer.instance_id()),
                Err(other) => brood.has_old_tile_map |= other.is_class("TileMap"),
            }
        }
        brood.children_seen = count;
        brood.clone()
    })
}

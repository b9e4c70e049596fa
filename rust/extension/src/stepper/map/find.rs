//! Works out which layers make up a stepper's map.

use std::cell::RefCell;

use godot::classes::{Engine, TileMapLayer, Viewport};
use godot::prelude::*;

use super::layer::Role;

pub const OLD_TILE_MAP: &str = "the old TileMap node is not supported; select it, open the TileMap panel's toolbox \
    menu, choose \"Extract TileMap layers as individual TileMapLayer nodes\" and use one of those";

/// The first layer gives the grid. None at all means an open grid.
pub type LayerStack = Vec<(Gd<TileMapLayer>, Role)>;

/// The maps among one node's children.
#[derive(Clone, Default)]
struct ChildLayers {
    children_seen: i32,
    layers: Vec<InstanceId>,
    has_old_tile_map: bool,
}

thread_local! {
    /// Those seen in this frame, so that spawning a crowd does not look through the crowd once for each of them.
    static CHILD_LAYERS: RefCell<(u64, foldhash::HashMap<InstanceId, ChildLayers>)> = RefCell::default();
}

pub fn layer_stack(
    stepper: &Node,
    tile_map: Option<Gd<TileMapLayer>>,
    obstacles: &[Gd<TileMapLayer>],
) -> Result<LayerStack, &'static str> {
    let mut layer_stack = match tile_map {
        Some(layer) if obstacles.contains(&layer) => vec![(layer, Role::Obstacle)],
        Some(layer) => vec![(layer, Role::Floor)],
        None => {
            let roles = std::iter::once(Role::Floor).chain(std::iter::repeat(Role::Scenery));
            nearby_layers(stepper, obstacles)?.into_iter().zip(roles).collect()
        }
    };
    for layer in obstacles {
        if layer_stack.iter().all(|(other, _)| other != layer) {
            layer_stack.push((layer.clone(), Role::Obstacle));
        }
    }
    Ok(layer_stack)
}

/// The layers at the nearest level of the tree that has any, in drawing command.
fn nearby_layers(stepper: &Node, obstacles: &[Gd<TileMapLayer>]) -> Result<Vec<Gd<TileMapLayer>>, &'static str> {
    let is_usable = |layer: &Gd<TileMapLayer>| !obstacles.contains(layer) && !layer.is_queued_for_deletion();
    let mut next = stepper.get_parent();
    while let Some(ancestor) = next {
        let found = child_layers_of(&ancestor);
        let children = found.layers.iter().filter_map(|&id| Gd::<TileMapLayer>::try_from_instance_id(id).ok());
        let children = children.filter(|layer| layer.get_parent().as_ref() == Some(&ancestor));
        let layers: Vec<_> = ancestor.clone().try_cast().into_iter().chain(children).filter(is_usable).collect();
        if layers.is_empty() && obstacles.is_empty() && (found.has_old_tile_map || ancestor.is_class("TileMap")) {
            return Err(OLD_TILE_MAP);
        }
        if !layers.is_empty() || ancestor.clone().try_cast::<Viewport>().is_ok() {
            return Ok(layers);
        }
        next = ancestor.get_parent();
    }
    Ok(Vec::new())
}

fn child_layers_of(parent: &Gd<Node>) -> ChildLayers {
    let engine = Engine::singleton();
    let now = engine.get_process_frames() + engine.get_physics_frames();
    CHILD_LAYERS.with_borrow_mut(|(frame, cache)| {
        if std::mem::replace(frame, now) != now {
            cache.clear();
        }
        let found = cache.entry(parent.instance_id()).or_default();
        let count = parent.get_child_count();
        // A few children are looked through again, in case one has taken another's place.
        if count < found.children_seen.max(64) {
            *found = ChildLayers::default();
        }
        for child in (found.children_seen..count).filter_map(|index| parent.get_child(index)) {
            match child.try_cast::<TileMapLayer>() {
                Ok(layer) => found.layers.push(layer.instance_id()),
                Err(other) => found.has_old_tile_map |= other.is_class("TileMap"),
            }
        }
        found.children_seen = count;
        found.clone()
    })
}

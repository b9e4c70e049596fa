//! How a map's space relates to that of a stepper's parent, in which the stepper's position is given.

use std::rc::Rc;

use godot::classes::CanvasItem;
use godot::prelude::*;

use super::map::{Map, inverse, world_transform};
use crate::compat::Handle;

/// The first two need fewer engine calls, and give positions that match the layer's own to the bit.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Child,
    Sibling,
    Other,
}

#[derive(Clone)]
pub struct MapSpace {
    pub map: Rc<Map>,
    relation: Relation,
    /// The parent, if the stepper moves with it.
    parent_item: Option<(InstanceId, Handle<CanvasItem>)>,
}

impl PartialEq for MapSpace {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.map, &other.map) && self.key() == other.key()
    }
}

impl MapSpace {
    pub fn new(map: Rc<Map>, stepper: &Node2D) -> Self {
        let parent = stepper.get_parent().filter(|_| !stepper.is_set_as_top_level());
        let relation = match &map.grid {
            None => Relation::Child,
            Some(layer) if parent == Some(layer.gd().upcast()) => Relation::Child,
            Some(layer) if parent.is_some() && parent == layer.get_parent() && !layer.is_set_as_top_level() => {
                Relation::Sibling
            }
            Some(_) => Relation::Other,
        };
        let parent_item = parent
            .and_then(|parent| parent.try_cast::<CanvasItem>().ok())
            .map(|it| (it.instance_id(), Handle::new(it)));
        Self { map, relation, parent_item }
    }

    pub fn grid_to_parent(&self) -> Transform2D {
        match (&self.map.grid, self.relation) {
            (Some(layer), Relation::Sibling) if layer.is_alive() => layer.transform_2d(),
            (Some(layer), Relation::Other) => {
                inverse(self.parent_to_world()).unwrap_or_default() * world_transform(layer)
            }
            _ => Transform2D::IDENTITY,
        }
    }

    pub fn grid_to_world(&self) -> Transform2D {
        self.map.grid.as_ref().map_or_else(|| self.parent_to_world(), world_transform)
    }

    fn parent_to_world(&self) -> Transform2D {
        self.parent_item.as_ref().map_or(Transform2D::IDENTITY, |(_, parent)| world_transform(parent))
    }

    #[inline]
    fn key(&self) -> (Relation, Option<InstanceId>) {
        (self.relation, self.parent_item.as_ref().map(|(id, _)| *id))
    }
}

//! How a map's space relates to that of a stepper's parent, in which the stepper's position is given.

use std::rc::Rc;

use godot::classes::CanvasItem;
use godot::prelude::*;

use super::map::{Map, inverse, world_transform};
use crate::direct;

/// The first two need fewer engine calls, and give positions that match the layer's own to the bit.
#[derive(Clone, Copy, PartialEq)]
enum Kinship {
    Child,
    Sibling,
    Other,
}

#[derive(Clone)]
pub struct Mount {
    pub map: Rc<Map>,
    kinship: Kinship,
    /// The parent, if the stepper moves with it.
    carrier: Option<InstanceId>,
}

impl PartialEq for Mount {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.map, &other.map) && (self.kinship, self.carrier) == (other.kinship, other.carrier)
    }
}

impl Mount {
    pub fn new(map: Rc<Map>, stepper: &Node2D) -> Self {
        let parent = stepper.get_parent().filter(|_| !stepper.is_set_as_top_level());
        let kinship = match &map.grid {
            None => Kinship::Child,
            Some(layer) if parent == Some(layer.clone().upcast()) => Kinship::Child,
            Some(layer) if parent.is_some() && parent == layer.get_parent() && !layer.is_set_as_top_level() => {
                Kinship::Sibling
            }
            Some(_) => Kinship::Other,
        };
        let carrier = parent.and_then(|parent| parent.try_cast::<CanvasItem>().ok()).map(|it| it.instance_id());
        Self { map, kinship, carrier }
    }

    pub fn grid_to_parent(&self) -> Transform2D {
        match (&self.map.grid, self.kinship) {
            // SAFETY: the guard has just seen it alive.
            (Some(layer), Kinship::Sibling) if layer.is_instance_valid() => unsafe { direct::get_transform(layer) },
            (Some(layer), Kinship::Other) => {
                inverse(self.parent_to_world()).unwrap_or_default() * world_transform(layer)
            }
            _ => Transform2D::IDENTITY,
        }
    }

    pub fn grid_to_world(&self) -> Transform2D {
        self.map.grid.as_ref().map_or_else(|| self.parent_to_world(), world_transform)
    }

    fn parent_to_world(&self) -> Transform2D {
        let carrier = self.carrier.and_then(|id| Gd::<CanvasItem>::try_from_instance_id(id).ok());
        carrier.as_ref().map_or(Transform2D::IDENTITY, world_transform)
    }
}

//! Moves the model up and down, so that stairs look smooth.

use godot::prelude::*;

use super::Motor;
use super::problems::Problem;
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};

#[derive(Default)]
pub struct Visual {
    node: Option<InstanceId>,
    /// The node that is offset, and by how much.
    applied: Option<(InstanceId, Vector3)>,
}

impl Visual {
    /// Returns whether it had been.
    pub fn forget_if_freed(&mut self) -> bool {
        self.node.take_if(|id| !id.lookup_validity()).is_some()
    }
}

impl Motor {
    pub fn visual(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.visual.node?).ok()
    }

    pub fn set_visual(&mut self, node: Option<Gd<Node3D>>) {
        self.visual.node = node.map(|node| node.instance_id());
        self.problems.set(Problem::FreedVisual, false);
    }
}

impl Lock<'_, Motor> {
    /// Eases out `stepped` metres of step, and a crouch. Returns whether anything has changed.
    pub(super) fn smooth(&mut self, stepped: f32, delta: f32) -> bool {
        let Motor { settings, shape, state, smoothing, .. } = &mut **self;
        let (standing, ground, before) = (shape.collider, &settings.ground, *smoothing);
        let drop = standing.shape.height() - settings.crouch.applied_to(standing, state.crouched).shape.height();
        smoothing.advance(stepped, drop, ground.step_height.max(ground.ground_reach), ground.step_half_life, delta);
        if self.visual.applied.is_some() || self.smoothing.step_offset != 0.0 {
            self.offset_visual();
        }
        self.smoothing != before
    }

    /// Adds to the node's position rather than setting it, so that the game can move the node too.
    fn offset_visual(&mut self) {
        let rise = self.state.up * self.smoothing.step_offset;
        let wanted = self.visual().filter(|_| self.smoothing.step_offset != 0.0).and_then(|node| {
            let parent = node.get_parent_node_3d().filter(|parent| parent.is_inside_tree())?;
            let offset = (parent.get_global_basis().glam().inverse() * rise).engine();
            offset.is_finite().then(|| (node.instance_id(), offset))
        });
        let undone = std::mem::replace(&mut self.visual.applied, wanted).map(|(id, offset)| (id, -offset));
        for (id, offset) in undone.into_iter().chain(wanted) {
            if let Ok(mut node) = Gd::<Node3D>::try_from_instance_id(id) {
                let position = node.get_position() + offset;
                self.unlocked(|| node.set_position(position));
            }
        }
    }
}

//! A kinematic mover at rest, with nothing near that could push it, steps only a few times a second.

use glam::Vec3;
use godot::prelude::*;

use super::Motor;
use crate::compat::Lock;
use crate::physics::{Query, QueryContext};

/// Metres that must be clear round a sleeping mover. Nothing slower than 7 m/s crosses this between two of its steps;
/// more keeps it awake near walls.
const CLEARANCE: f32 = 0.6;

#[derive(Default)]
pub struct Sleep {
    is_asleep: bool,
    /// Finding out costs a query, so it is tried once for each check of the set-up.
    may_try: bool,
}

impl Sleep {
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    pub fn wake(&mut self) {
        self.is_asleep = false;
    }

    pub fn wake_and_allow(&mut self) {
        *self = Self { is_asleep: false, may_try: true };
    }
}

impl Lock<'_, Motor> {
    pub(super) fn stays_asleep(&mut self) -> bool {
        let (true, Some(queries), Some(node)) = (self.sleep.is_asleep, &self.queries, self.kinematic_node()) else {
            return false;
        };
        queries.begin(self.collision_mask());
        let is_still = self.state.is_floor_still(&mut Query::new(queries)) && node.get_velocity() == Vector3::ZERO;
        self.sleep.is_asleep = is_still && !queries.has_fast_body_near(self.state.pose.position) && !self.read_pose();
        self.sleep.is_asleep
    }
}

impl Motor {
    /// Call after a step that has left it at rest.
    pub(super) fn try_sleeping(&mut self, queries: &QueryContext) {
        if self.kinematic_node().is_none() || self.hook.is_some() || !std::mem::take(&mut self.sleep.may_try) {
            return;
        }
        let (shape, up) = (self.shape.collider.shape, self.state.up);
        let mut room = self.shape.collider.feet(self.state.pose, up);
        // From knee height, to be clear of uneven ground.
        let (bottom, top) = (shape.half.y / 3.0, shape.height() + CLEARANCE);
        room.position += up * (top + bottom) / 2.0;
        let half = Vec3::splat(shape.outer_radius() + CLEARANCE).with_y((top - bottom) / 2.0);
        self.sleep.is_asleep = queries.is_alone(half, room);
    }
}

//! What a step reads besides the state, the input and the world.

use glam::{BVec3, Vec3};

use super::State;
use super::settings::{MoverKind, MoverSettings};
use crate::collide::tolerances::{FLOOR_CLEARANCE, MIN_PROBE_DEPTH};
use crate::collide::{Collider, Shape, Solver, World};

#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    pub settings: &'a MoverSettings,
    /// Of the standing body.
    pub collider: Collider,
    /// World axes along which the body may not move.
    pub locked: BVec3,
    /// Where gravity pulls, in multiples of the `gravity` setting, if that is not once straight down. It does not change
    /// the take-off speed of a jump.
    pub gravity: Option<Vec3>,
    /// A horizontal velocity that is moved by but not kept, which takes it out of other movers.
    pub drift: Vec3,
    pub delta: f32,
}

impl StepContext<'_> {
    pub fn current_collider(&self, state: &State) -> Collider {
        self.settings.crouch.applied_to(self.collider, state.crouched)
    }

    /// In m/s².
    pub(super) fn gravity(&self, up: Vec3) -> Vec3 {
        self.gravity.unwrap_or(-up) * self.settings.jumping.gravity
    }

    pub(super) fn unlocked(&self, vector: Vec3) -> Vec3 {
        Vec3::select(self.locked, Vec3::ZERO, vector)
    }

    pub(super) fn solver<'w, W: World>(&self, state: &State, world: &'w mut W) -> Solver<'w, W> {
        self.solver_for(self.current_collider(state).shape, state, world)
    }

    pub(super) fn solver_for<'w, W: World>(&self, shape: Shape, state: &State, world: &'w mut W) -> Solver<'w, W> {
        let clearance = match self.settings.kind {
            MoverKind::Slider => self.settings.sliding.floor_clearance - MIN_PROBE_DEPTH,
            _ => FLOOR_CLEARANCE,
        };
        Solver::new(world, self.collider.feet(state.pose, state.up), shape, clearance, self.locked)
    }
}

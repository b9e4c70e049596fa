//! Makes a dynamic body follow a walker's state, while whatever else acts on the body acts on the state.
//!
//! Each tick the walker steps from where the body really is, and the body is given the velocity that takes it there.
//! Any difference in that velocity after the engine's step came from outside: an explosion, a joint, a crate.

use glam::Vec3;

use super::{Outcome, State, StepContext};
use crate::collide::World;

/// m/s below which a change of velocity is the engine's rounding. More would swallow a gentle force.
const VELOCITY_NOISE: f32 = 1e-3;
/// Metres from where it was sent within which a body was not held up. With less, rounding cancels steps down.
const ARRIVAL_DISTANCE: f32 = 0.005;

#[derive(Clone, Copy, Debug, Default)]
pub struct VelocityDrive {
    /// The velocity given last.
    velocity: Vec3,
    /// Where that leads.
    goal: Vec3,
    /// The part of the way there that anticipates the platform's next move.
    platform_lead: Vec3,
    /// A step down, which is made only once the body is past the edge.
    pending_drop: Vec3,
}

/// What to do to the body.
#[derive(Clone, Copy, Debug)]
pub struct DriveCommand {
    /// Added to its position at once. Steps are not speed: a body that rose so fast would fly on if it hit anything.
    pub offset: Vec3,
    pub velocity: Vec3,
}

impl VelocityDrive {
    /// For a body that has just been placed and given `velocity`.
    pub fn starting(velocity: Vec3) -> Self {
        Self { velocity, ..Self::default() }
    }

    /// Before a step: makes the state follow the body, which is now at `position` with `velocity`.
    pub fn read_body(
        &mut self,
        state: &mut State,
        position: Vec3,
        velocity: Vec3,
        context: &StepContext,
        world: &mut impl World,
    ) {
        let (mut change, up) = (velocity - self.velocity, state.up);
        // Gravity holds a standing body down. A floor that starts to rise kicks it, which is no reason to leave it.
        let mut held_speed = || {
            let floor = state.platform.and_then(|platform| platform.body);
            let floor_speed = floor.map_or(0.0, |floor| world.velocity_at(floor, position).dot(up));
            context.settings.jumping.gravity * context.delta + floor_speed.max(0.0)
        };
        if state.ground.is_supported() && (change.dot(up) < VELOCITY_NOISE || change.dot(up) <= held_speed()) {
            change = state.horizontal(change);
        }
        if change.length() > VELOCITY_NOISE {
            state.velocity.absorb(change, up);
        }
        if position.distance(self.goal) > ARRIVAL_DISTANCE {
            self.pending_drop = Vec3::ZERO;
        }
        if state.platform.is_none() {
            self.platform_lead = Vec3::ZERO;
        }
        state.pose.position = position + self.pending_drop - self.platform_lead;
    }

    /// After a step: how to take the body from `position` to the step's result.
    pub fn command(
        &mut self,
        position: Vec3,
        outcome: &Outcome,
        context: &StepContext,
        world: &mut impl World,
    ) -> DriveCommand {
        let up = outcome.state.up;
        let not_speed = up * outcome.stepped + outcome.depenetration;
        let drop = up * outcome.stepped.min(0.0);
        let offset = std::mem::replace(&mut self.pending_drop, drop) + not_speed - drop;

        // The body and its platform move in the same step of the engine, but the walker saw the platform before that.
        let ride = next_ride(outcome, context, world).unwrap_or_default();
        self.platform_lead = if outcome.floor.is_some() { ride } else { Vec3::ZERO };
        // Through the air, momentum has already kept it level with the platform.
        let lead = if outcome.old_floor.is_some() { ride } else { ride.project_onto_normalized(up) };
        self.goal = outcome.state.pose.position + lead - drop;
        self.velocity = (self.goal - position - offset) / context.delta;
        DriveCommand { offset, velocity: self.velocity }
    }
}

/// How much of the platform's likely next move the walls will let the body share.
fn next_ride(outcome: &Outcome, context: &StepContext, world: &mut impl World) -> Option<Vec3> {
    let state = &outcome.state;
    let (platform, velocity) = match (outcome.floor, outcome.old_floor) {
        (Some(floor), old) if old.is_none_or(|(body, _)| body != floor.body) => {
            (floor.body, world.velocity_at(floor.body, floor.point))
        }
        (_, old) => {
            let ((body, motion), feet) = (old?, context.collider.feet(state.pose, state.up).position);
            (body, motion?.repeated().at(feet, state.up).velocity)
        }
    };
    if velocity == Vec3::ZERO {
        return None;
    }
    let mut solver = context.solver(state, world);
    let space = solver.space;
    Some(space.to_world(solver.ride(space.to_local(velocity * context.delta), platform)))
}

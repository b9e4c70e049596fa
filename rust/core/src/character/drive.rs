//! Makes a dynamic body follow a walker's state, while whatever else acts on the body acts on the state.
//!
//! Each tick the walker steps from where the body really is, and the body is given the velocity that takes it there.
//! Any difference in that velocity after the engine's step came from outside: an explosion, a joint, a crate.

use glam::Vec3;

use super::{Ground, Outcome, State, StepContext};
use crate::collide::tolerances::SKIN;
use crate::collide::{BodyKind, World};

/// m/s below which a change of velocity is the engine's rounding. More would swallow a gentle force.
const VELOCITY_NOISE: f32 = 1e-3;
/// Metres from where it was sent within which a body was not held up. With less, rounding cancels steps down.
const ARRIVAL_DISTANCE: f32 = 0.005;
/// Metres that the engine can push a body in one step, besides its change of velocity. A longer move is a script's, and
/// is not tested; with more, a script could not put the body through a wall.
const MAX_ENGINE_PUSH: f32 = 0.9;
/// Seconds clear of walls after which the engine may move a body again. With less, a body that keeps brushing the same
/// corner is knocked into it each time; with more, it ignores pushes for longer.
const HOLD_TIME: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct VelocityDrive {
    /// The velocity given last.
    velocity: Vec3,
    /// Where that leads, unless the body has been placed since.
    goal: Option<Vec3>,
    /// Takes the body back from where the engine should not have pushed it.
    correction: Vec3,
    /// The part of the way there that anticipates the platform's next move.
    platform_lead: Vec3,
    /// A step down, which is made only once the body is past the edge.
    pending_drop: Vec3,
    /// Seconds for which the engine may not move it, after it was crushed or pushed into a wall.
    hold_time: f32,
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
            (-context.gravity(up).dot(up)).max(0.0) * context.delta + floor_speed.max(0.0)
        };
        if state.ground.is_supported() && (change.dot(up) < VELOCITY_NOISE || change.dot(up) <= held_speed()) {
            change = state.horizontal(change);
        }
        // The engine shoots a body out of a squeeze.
        if change.length() > VELOCITY_NOISE && !state.is_crushed {
            state.end_jump_if_lifted(change);
            state.velocity.absorb(change, up);
        }
        self.correction = Vec3::ZERO;
        let pushed = self.goal.map(|goal| position - goal);
        if pushed.is_none_or(|pushed| pushed.length() > ARRIVAL_DISTANCE) {
            self.pending_drop = Vec3::ZERO;
            if let Some(pushed) = pushed.filter(|it| it.length() < MAX_ENGINE_PUSH + change.length() * context.delta) {
                state.pose.position = position - pushed - self.platform_lead;
                self.correction = allowed_push(state, pushed, context, world) - pushed;
            }
        }
        if state.platform.is_none() && state.ground != Ground::InAir {
            self.platform_lead = Vec3::ZERO;
        }
        state.pose.position = position + self.correction + self.pending_drop - self.platform_lead;
    }

    /// After a step: whether the engine must be kept from moving the body, because it would squeeze it through a wall.
    pub fn needs_holding(&mut self, outcome: &Outcome, delta: f32) -> bool {
        let is_at_risk = outcome.state.is_crushed
            || self.correction.length() > SKIN
            || self.hold_time > 0.0 && !outcome.contacts.is_empty();
        self.hold_time = if is_at_risk { HOLD_TIME } else { (self.hold_time - delta).max(0.0) };
        self.hold_time > 0.0
    }

    /// After a step: how to take the body from `position` to the step's result. One that `is_held` is
    /// put there at once.
    pub fn command(
        &mut self,
        position: Vec3,
        is_held: bool,
        outcome: &Outcome,
        context: &StepContext,
        world: &mut impl World,
    ) -> DriveCommand {
        let up = outcome.state.up;
        let teleport = if outcome.platform.is_teleport { outcome.platform.displacement } else { Vec3::ZERO };
        let not_speed = up * outcome.stepped + outcome.depenetration + teleport + self.correction;
        let drop = up * outcome.stepped.min(0.0);
        let offset = std::mem::replace(&mut self.pending_drop, drop) + not_speed - drop;

        // The body and its platform move in the same step of the engine, but the walker saw the platform before that.
        let ride = next_ride(outcome, context, world).unwrap_or_default();
        let rise = ride.project_onto_normalized(up);
        // Through the air, momentum keeps it level with the platform, but it stays a step's rise ahead.
        let (lead, kept) = match (outcome.old_floor.is_some(), outcome.floor.is_some()) {
            (true, true) => (ride, ride),
            (true, false) => (ride, rise),
            (false, true) => (rise, ride),
            (false, false) => (self.platform_lead, self.platform_lead),
        };
        let goal = outcome.state.pose.position + lead - drop;
        (self.goal, self.platform_lead) = (Some(goal), kept);
        let offset = if is_held { goal - position } else { offset };
        self.velocity = (goal - position - offset) / context.delta;
        DriveCommand { offset, velocity: self.velocity }
    }
}

/// The part of a push by the engine that walls and the floor allow. The engine squeezes a body through them when a door
/// closes on it, and Godot Physics knocks a capsule into a box at a corner.
fn allowed_push(state: &State, pushed: Vec3, context: &StepContext, world: &mut impl World) -> Vec3 {
    let mut solver = context.solver(state, world);
    let (space, rise) = (solver.space, pushed.dot(state.up));
    let horizontal = space.to_local(pushed).with_y(0.0);
    let slid = if horizontal.length() > ARRIVAL_DISTANCE { solver.slide(horizontal, horizontal).0 } else { horizontal };
    let is_held = state.is_crushed || state.ground.is_supported() && rise < 0.0;
    space.to_world(slid.clamp_length_max(horizontal.length())) + state.up * if is_held { 0.0 } else { rise }
}

/// How much of the platform's likely next move the walls will let the body share.
fn next_ride(outcome: &Outcome, context: &StepContext, world: &mut impl World) -> Option<Vec3> {
    let state = &outcome.state;
    let (platform, velocity) = match (outcome.floor, outcome.old_floor) {
        (Some(floor), old) if old.is_none_or(|(body, _)| body != floor.body) => {
            let is_static = floor.body.kind == BodyKind::Static;
            (
                floor.body,
                if is_static { world.velocity_at(floor.body, floor.point) } else { state.platform?.steady_velocity() },
            )
        }
        (_, Some((body, _))) if outcome.platform.is_teleport || outcome.platform.displacement == Vec3::ZERO => {
            (body, outcome.platform.velocity)
        }
        (_, old) => {
            let ((body, motion), feet) = (old?, context.collider.feet(state.pose, state.up).position);
            (body, motion?.repeated().at(feet, state.up).velocity)
        }
    };
    // In a stack of movers, each would guess ahead of the guess below it, and the top one be shaken off.
    if velocity == Vec3::ZERO || platform.is_mover() {
        return None;
    }
    let mut solver = context.solver(state, world);
    let space = solver.space;
    Some(space.to_world(solver.ride(space.to_local(velocity * context.delta), platform)))
}

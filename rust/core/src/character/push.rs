//! What a walker does to dynamic bodies.

use glam::Vec3;

use super::{Impulse, Outcome, StepContext};
use crate::collide::{Dynamics, Hit, World};

/// m/s², for guessing a body's weight and friction.
const EARTH_GRAVITY: f32 = 9.8;
/// Metres. A taller lever than this would tip a tall body backwards.
const MAX_STEADYING_LEVER: f32 = 1.0;
/// Metres of radius of gyration below which a floor is not tipped by the body's weight. With less, a ball or a log rolls
/// ever faster under it; with more, a short seesaw stays level.
const MIN_TIPPED_RADIUS: f32 = 0.45;

/// Adds the impulses of a body that met its contacts with `velocity`, and that stands on its floor.
pub(super) fn push_bodies(outcome: &mut Outcome, velocity: Vec3, context: &StepContext, world: &mut impl World) {
    let Outcome { state, contacts, floor, impulses, .. } = outcome;
    let max_impulse = context.settings.walking.push_force * context.delta;
    for (index, &Hit { body, normal, .. }) in contacts.iter().enumerate() {
        if !body.is_dynamic() || contacts[..index].iter().any(|earlier| earlier.body == body) {
            continue;
        }
        let Some(pushed) = world.dynamics(body) else { continue };
        let linear = push_impulse(-state.horizontal(normal).normalize_or_zero(), velocity, &pushed, max_impulse);
        if linear != Vec3::ZERO && linear.is_finite() {
            let height = (pushed.centre_of_mass - context.collider.feet(state.pose, state.up).position).dot(state.up);
            let angular = steadying_torque(linear, state.up, height, pushed.mass, context.delta);
            impulses.push(Impulse { body, linear, angular });
        }
    }
    if let Some(floor) = floor.filter(|floor| floor.body.is_dynamic())
        && let Some(Dynamics { mass, centre_of_mass, inverse_inertia, .. }) = world.dynamics(floor.body)
    {
        // Enough to tip a seesaw, yet no more than the body's own weight, which would make a light crate squirt away.
        let linear = -state.up * max_impulse.min(mass * EARTH_GRAVITY * context.delta);
        let torque = (floor.point - centre_of_mass).cross(linear);
        let axis = torque.normalize_or_zero();
        let rolls = mass * axis.dot(inverse_inertia * axis) * MIN_TIPPED_RADIUS.powi(2) > 1.0;
        impulses.push(Impulse { body: floor.body, linear, angular: if rolls { Vec3::ZERO } else { torque } });
    }
}

/// Brings a body up to the speed of the push and no further.
fn push_impulse(direction: Vec3, velocity: Vec3, pushed: &Dynamics, max_impulse: f32) -> Vec3 {
    let lacking = (velocity.dot(direction).max(0.0) - pushed.velocity.dot(direction).max(0.0)).max(0.0);
    direction * (pushed.mass * lacking).min(max_impulse)
}

/// Moves the part of a push that friction will take down to the floor, `height` below the body's centre of mass.
/// Otherwise the two would send a crate tumbling.
fn steadying_torque(impulse: Vec3, up: Vec3, height: f32, mass: f32, delta: f32) -> Vec3 {
    (-up * height.clamp(0.0, MAX_STEADYING_LEVER)).cross(impulse.clamp_length_max(mass * EARTH_GRAVITY * delta / 2.0))
}

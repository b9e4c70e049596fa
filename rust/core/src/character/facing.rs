//! Which way a body stands and turns.

use glam::{Quat, Vec3};

use super::settings::Facing;
use super::{Input, State, StepContext};
use crate::collide::{Pose, ShapeKind, World};

/// Radians from its goal within which a turn is finished at once. With less, a resting body keeps turning for seconds.
const TURN_SNAP: f32 = 0.001;
/// Radians within which two directions are the same. With less, rounding rewrites the transform on every step.
const ANGLE_TOLERANCE: f32 = 1e-5;

/// Stands the body along its up, about the middle of its shape. Returns the cosine of the angle that it tipped.
pub(super) fn stand_upright(state: &mut State, context: &StepContext) -> f32 {
    let (pose, offset) = (&mut state.pose, context.collider.offset);
    let own_up = pose.rotation * Vec3::Y;
    if own_up.abs_diff_eq(state.up, ANGLE_TOLERANCE) {
        return 1.0;
    }
    let before = pose.rotation * offset;
    pose.rotation = (rotation_between(own_up.normalize(), state.up) * pose.rotation).normalize();
    pose.position += before - pose.rotation * offset;
    own_up.dot(state.up)
}

/// Turns by `platform_turn`, then towards the direction to face. Returns how far that would swing an off-centre shape:
/// the shape is held where it was, so that the swing can be tested as a part of the move. A box does not turn where its
/// corners have no room.
pub(super) fn turn(
    state: &mut State,
    input: &Input,
    platform_turn: f32,
    context: &StepContext,
    world: &mut impl World,
) -> Vec3 {
    let angle = platform_turn + own_turn(state, input, context);
    if angle == 0.0 {
        return Vec3::ZERO;
    }
    let (before, arm) = (state.pose, context.collider.offset.with_y(0.0));
    let rotation = (before.rotation * Quat::from_rotation_y(angle)).normalize();
    let swing = rotation * arm - before.rotation * arm;
    state.pose = Pose { position: before.position - swing, rotation };
    if context.collider.shape.kind == ShapeKind::Box && !context.solver(state, world).has_turning_room() {
        state.pose = before;
        return Vec3::ZERO;
    }
    swing
}

fn own_turn(state: &State, input: &Input, context: &StepContext) -> f32 {
    let moving = &context.settings.moving;
    let goal = match moving.facing {
        _ if input.carries_camera => return 0.0,
        Facing::Travel => context.unlocked(input.horizontal_direction(state.up)),
        Facing::View => state.horizontal(input.face_direction),
        Facing::Fixed => return 0.0,
    };
    let forward = state.pose.rotation * Vec3::NEG_Z;
    let (across, along) = (forward.cross(goal).dot(state.up), forward.dot(goal));
    if goal == Vec3::ZERO || along > 0.0 && across.abs() <= ANGLE_TOLERANCE * along {
        return 0.0;
    }
    let left = across.atan2(along);
    let at_once = moving.turn_rate == 0.0 || left.abs() < TURN_SNAP;
    if at_once { left } else { left * (1.0 - (-moving.turn_rate * context.delta).exp()) }
}

/// Unlike `Quat::from_rotation_arc`, this does not round small angles to none.
fn rotation_between(from: Vec3, to: Vec3) -> Quat {
    let axis = from.cross(to);
    let direction = axis.try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
    Quat::from_axis_angle(direction, axis.length().atan2(from.dot(to)))
}

//! What a walker does to loose bodies.

use glam::Vec3;

const EARTH_GRAVITY: f32 = 9.8;

/// Brings a body of `mass` up to the speed of the push and no further, as far as `force` allows.
pub fn push_impulse(direction: Vec3, pressed: Vec3, velocity: Vec3, mass: f32, force: f32, delta: f32) -> Vec3 {
    let lacking = (pressed.dot(direction).max(0.0) - velocity.dot(direction).max(0.0)).max(0.0);
    direction * (mass * lacking).min(force * delta)
}

/// Moves the part of a push that friction will take down to the floor, `height` below the body's centre of mass.
/// Otherwise the two would send a crate tumbling.
pub fn steadying_torque(impulse: Vec3, up: Vec3, height: f32, mass: f32, delta: f32) -> Vec3 {
    const HIGHEST: f32 = 1.0;
    (-up * height.clamp(0.0, HIGHEST)).cross(impulse.clamp_length_max(mass * EARTH_GRAVITY * delta / 2.0))
}

/// Enough to tip a seesaw, yet no more than the body's own weight, which would make a light crate squirt away.
pub fn weight_impulse(up: Vec3, mass: f32, force: f32, delta: f32) -> Vec3 {
    -up * force.min(mass * EARTH_GRAVITY) * delta
}

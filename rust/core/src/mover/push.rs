//! What a walker does to loose bodies.

use glam::Vec3;

/// Brings a body of `mass` up to the speed of the push and no further, as far as `force` allows.
pub fn push_impulse(direction: Vec3, pressed: Vec3, velocity: Vec3, mass: f32, force: f32, delta: f32) -> Vec3 {
    let lacking = (pressed.dot(direction).max(0.0) - velocity.dot(direction).max(0.0)).max(0.0);
    direction * (mass * lacking).min(force * delta)
}

/// Enough to tip a seesaw, yet no more than the body's own weight, which would make a light crate squirt away.
pub fn weight_impulse(up: Vec3, mass: f32, force: f32, delta: f32) -> Vec3 {
    const EARTH_GRAVITY: f32 = 9.8;
    -up * force.min(mass * EARTH_GRAVITY) * delta
}

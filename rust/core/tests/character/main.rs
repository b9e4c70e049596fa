//! Seeded properties of the 3D movers' rules. Collision itself is judged in the engine.

mod planes;
mod room;
mod walker;

use glam::Vec3;

fn any_vector(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

//! Collision for physics on its own thread, where queries work only inside a tick.
//!
//! Each tick sweeps the whole arc from the last tick's angles to the present ones. The frames until the next tick
//! then move along that arc, one tick behind the input, and never show an angle that was not checked.

use glam::{Vec2, Vec3};

use super::boom::{Boom, Obstacles, Segment, Springs};
use super::settings::CollisionSettings;
use crate::ease::wrap;

const MAX_SWEEPS: f32 = 24.0;
/// Metres swept beyond each segment, since zoom and blends may lengthen it before the next tick.
const SPARE_LENGTH: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct TickSweep {
    /// Yaw and pitch.
    from: Vec2,
    to: Vec2,
    pub escape: Vec3,
    room: [Option<f32>; 3],
}

impl TickSweep {
    pub fn new(last: Option<Self>, to: Vec2) -> Self {
        let from = last.map_or(to, |last| Vec2::new(to.x + wrap((last.to.x - to.x).into()), last.to.y));
        Self { from, to, escape: Vec3::ZERO, room: [None; 3] }
    }

    pub fn angles(&self, fraction: f32) -> Vec2 {
        self.from.lerp(self.to, fraction)
    }

    pub fn room(&self, segment: Segment) -> Option<f32> {
        self.room[segment.index]
    }

    /// `boom_at` takes the fraction of the tick, and the angles then.
    pub fn sweep(
        &mut self,
        boom_at: impl Fn(f32, Vec2) -> Boom,
        springs: Springs,
        world: &mut impl Obstacles,
        settings: &CollisionSettings,
    ) {
        let (first, last) = (boom_at(0.0, self.from), boom_at(1.0, self.to));
        let path = first.anchor.distance(last.anchor) + self.from.distance(self.to) * last.arm.length();
        let steps = (path / last.radius).ceil().min(MAX_SWEEPS);
        for step in 0..=steps as u32 {
            let fraction = step as f32 / steps.max(1.0);
            let boom = boom_at(fraction, self.angles(fraction));
            self.escape = boom.escape(world);
            let sweep = |segment: Segment| {
                let free = Segment { length: segment.length + SPARE_LENGTH, ..segment }.sweep(world);
                let room = &mut self.room[segment.index];
                *room = room.iter().copied().chain(free).reduce(f32::min);
                free
            };
            { springs }.extend(&boom, self.escape, sweep, settings, 0.0);
        }
    }
}

//! A kinematic mover at rest, with nothing near that could push it, steps only when its set-up is checked.

use footwork_core::mover::{Motion, Surroundings};
use glam::Vec3;

use super::Body;

/// Nothing slower than 7 m/s crosses this much room, in metres, between two checks.
const ELBOW_ROOM: f32 = 0.6;

impl Body {
    pub fn is_dozing(&self) -> bool {
        self.is_dozing
    }

    /// Call after a step that changed nothing, and after which another would not either.
    pub fn try_dozing(&mut self, motion: &Motion, around: &Surroundings) {
        let Some(live) = self.live.as_mut().filter(|_| !self.has_hook && std::mem::take(&mut self.may_doze)) else {
            return;
        };
        let hull = around.figure.hull;
        let mut room = around.figure.frame(motion, around.up);
        // From knee height, to be clear of uneven ground.
        let (bottom, top) = (hull.half.y / 3.0, hull.height() + ELBOW_ROOM);
        room.origin += around.up * (top + bottom) / 2.0;
        let half = Vec3::splat(hull.spread() + ELBOW_ROOM).with_y((top - bottom) / 2.0);
        self.is_dozing = live.senses.is_alone(half, room);
    }
}

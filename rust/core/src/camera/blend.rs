//! Blends between modes, targets and shoulders.
//!
//! It is the boom's measurements that blend, not two finished poses, so collision holds throughout.

use glam::Vec3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Framing {
    pub anchor: Vec3,
    /// From the anchor to the pivot.
    pub lift: Vec3,
    pub shoulder: f32,
    pub length: f32,
    pub look_at_height: f32,
    pub pitch: f32,
    /// 0 in first person and 1 outside it.
    pub outside: f32,
}

impl Framing {
    fn plus(self, other: Self, share: f32) -> Self {
        Self {
            anchor: self.anchor + other.anchor * share,
            lift: self.lift + other.lift * share,
            shoulder: self.shoulder + other.shoulder * share,
            length: self.length + other.length * share,
            look_at_height: self.look_at_height + other.look_at_height * share,
            pitch: self.pitch + other.pitch * share,
            outside: self.outside + other.outside * share,
        }
    }
}

/// The gap that a change opened fades out, so the player's input has its full effect meanwhile.
#[derive(Clone, Debug, Default)]
pub struct Blend {
    gap: Framing,
    /// From 1 at a change to 0 at the blend's end.
    left: f32,
}

impl Blend {
    pub fn start(&mut self, shown: Framing, goal: Framing) {
        *self = Self { gap: shown.plus(goal, -1.0), left: 1.0 };
    }

    pub fn advance(&mut self, duration: f32, delta: f32) {
        self.left = if duration > 0.0 { (self.left - delta / duration).max(0.0) } else { 0.0 };
    }

    pub fn apply(&self, goal: Framing) -> Framing {
        goal.plus(self.gap, self.left * self.left * (3.0 - 2.0 * self.left))
    }
}

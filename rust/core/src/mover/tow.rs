//! Makes a dynamic body follow a walker, while whatever else acts on the body acts on the walker.
//!
//! Each tick the walker steps from where the body really is, and the body is given the velocity that takes it there.
//! Any difference in that velocity after the engine's step came from outside: an explosion, a joint, a crate.

use glam::Vec3;

use super::Walker;

/// Smaller changes of velocity, in m/s, are the engine's rounding.
const NOISE: f32 = 1e-3;
/// A body this near to where it was sent was not held up.
const ARRIVED: f32 = 0.005;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tow {
    /// The velocity given last.
    given: Vec3,
    /// Where that leads.
    goal: Vec3,
    /// The part of the way that anticipates the platform's next move.
    lead: Vec3,
    /// A step down, which is made only once the body is past the edge.
    drop: Vec3,
}

/// The body and its platform move in the same step of the engine, but the walker sees the platform from before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lead {
    /// The platform's likely move, as far as the walker's own move lacks it.
    pub added: Vec3,
    /// What the next step must take back, before it adds the platform's real move.
    pub kept: Vec3,
}

/// What to do to the body.
#[derive(Clone, Copy, Debug)]
pub struct Pull {
    /// Applied to its position at once. Steps are not speed: a body that rose so fast would fly on if it hit anything.
    pub hop: Vec3,
    pub velocity: Vec3,
}

impl Tow {
    /// For a body that has just been placed and given `velocity`.
    pub fn starting(velocity: Vec3) -> Self {
        Self { given: velocity, ..Self::default() }
    }

    /// Puts the walker where the body is. A standing one is lifted only by a change of more than `holding` m/s.
    pub fn follow(&mut self, walker: &mut Walker, position: Vec3, velocity: Vec3, up: Vec3, holding: impl Fn() -> f32) {
        let mut change = velocity - self.given;
        if walker.ground.supports() && (change.dot(up) < NOISE || change.dot(up) <= holding()) {
            change = change.reject_from_normalized(up);
        }
        if change.length() > NOISE {
            walker.absorb(change, up);
        }
        if position.distance(self.goal) > ARRIVED {
            self.drop = Vec3::ZERO;
        }
        walker.motion.position = position + self.drop - self.lead;
    }

    /// `jolt` is the part of the walker's move that was not speed: a step, or a shove out of a wall.
    pub fn pull(&mut self, position: Vec3, goal: Vec3, jolt: Vec3, lead: Lead, up: Vec3, delta: f32) -> Pull {
        let drop = up * jolt.dot(up).min(0.0);
        let hop = std::mem::replace(&mut self.drop, drop) + jolt - drop;
        self.lead = lead.kept;
        self.goal = goal + lead.added - self.drop;
        self.given = (self.goal - position - hop) / delta;
        Pull { hop, velocity: self.given }
    }
}

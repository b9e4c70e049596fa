//! The state of a body that walks, jumps and crouches: the character and the rigid mover.
//!
//! A step is [`Walker::plan`], which decides the velocity, then [`Walker::advance`], which meets the world.
//! A script's hook runs between the two.

mod advance;
mod plan;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use advance::Walked;
pub use plan::{Carry, Plan};

use super::jump::Jump;
use super::motion::require;
use super::settings::{Jumping, Moving, Walking};
use super::{FASTEST, Figure, Motion, is_sane};
use crate::solver::Terrain;

/// The settings that a step reads.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub moving: &'a Moving,
    pub walking: &'a Walking,
    pub jumping: &'a Jumping,
    pub terrain: Terrain,
    pub crouch_height: f32,
    /// Multiplies gravity, but not the take-off speed.
    pub gravity_scale: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// Just placed.
    #[default]
    Unknown,
    Air,
    /// In the air, against a slope that is too steep.
    Steep,
    /// On a floor that is not in the ground mask.
    Held,
    Firm,
}

impl Ground {
    pub fn supports(self) -> bool {
        matches!(self, Self::Held | Self::Firm)
    }

    pub fn is_air(self) -> bool {
        matches!(self, Self::Air | Self::Steep)
    }
}

/// What an animation should show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Idle,
    Walking,
    Sprinting,
    Crouching,
    Rising,
    Falling,
    Sliding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walker {
    pub motion: Motion,
    /// Level speed that is not steered, and fades.
    knockback: Vec3,
    /// Level speed from a platform or a launch, which lasts until landing.
    momentum: Vec3,
    pub ground: Ground,
    /// Zero in the air.
    pub ground_normal: Vec3,
    /// See [`crate::solver::Stance::level`].
    ground_level: f32,
    pub jump: Jump,
    pub sprinting: bool,
    pub crouching: bool,
    /// Stays true under a low roof after `crouching` has ended.
    pub crouched: bool,
}

impl Walker {
    pub fn check(&self) -> Result<(), String> {
        self.motion.check()?;
        self.jump.check()?;
        require(is_sane(self.knockback, 4.0 * FASTEST), "knockback")?;
        require(is_sane(self.momentum, 4.0 * FASTEST), "momentum")?;
        let normal = self.ground_normal;
        require(if self.ground.supports() { normal.is_normalized() } else { is_sane(normal, 1.001) }, "ground_normal")?;
        require(self.ground_level.abs() <= 1000.0, "ground_level")
    }

    /// Relative to the ground while on it.
    pub fn velocity(&self) -> Vec3 {
        self.motion.velocity + self.knockback + self.momentum
    }

    /// A script that changes only the vertical speed leaves knockback and momentum as they are.
    pub fn set_velocity(&mut self, velocity: Vec3, up: Vec3) {
        let change = velocity - self.velocity();
        if change.reject_from_normalized(up).length() < 1e-4 {
            self.motion.velocity += change;
        } else {
            (self.knockback, self.momentum) = Default::default();
            self.motion.set_velocity(velocity);
        }
    }

    pub fn add_knockback(&mut self, velocity: Vec3, up: Vec3) {
        let upward = velocity.project_onto_normalized(up);
        self.knockback = (self.knockback + velocity - upward).clamp_length_max(FASTEST);
        self.motion.velocity = (self.motion.velocity + upward).clamp_length_max(FASTEST);
    }

    /// Takes in a change of velocity that the physics engine made. What opposes the walk only stops it: were it
    /// knockback, a body on a rope would spring back when the key is let go.
    pub fn absorb(&mut self, mut change: Vec3, up: Vec3) {
        let (direction, size) = change.reject_from_normalized(up).normalize_and_length();
        let mut left = size;
        for part in [&mut self.motion.velocity, &mut self.momentum] {
            let stopped = (-part.dot(direction)).clamp(0.0, left);
            *part += direction * stopped;
            left -= stopped;
        }
        change -= direction * (size - left);
        self.add_knockback(change, up);
    }

    pub fn launch(&mut self, velocity: Vec3, up: Vec3) {
        self.motion.velocity = velocity.project_onto_normalized(up);
        self.momentum = velocity - self.motion.velocity;
        (self.knockback, self.motion.press) = Default::default();
        self.jump.thrown();
    }

    pub fn teleport(&mut self, position: Vec3) {
        let motion = self.motion.at_rest(position);
        let Self { sprinting, crouching, crouched, .. } = *self;
        *self = Self { motion, sprinting, crouching, crouched, ..Self::default() };
    }

    pub fn top_speed(&self, moving: &Moving, walking: &Walking) -> f32 {
        let multiplier = match (self.crouched, self.sprinting) {
            (true, _) => walking.crouch_multiplier,
            (false, true) => walking.sprint_multiplier,
            (false, false) => 1.0,
        };
        moving.move_speed * multiplier
    }

    pub fn figure(&self, standing: Figure, crouch_height: f32) -> Figure {
        if self.crouched { standing.with_hull(standing.hull.lowered_to(crouch_height)) } else { standing }
    }

    /// Another step would change nothing, unless the world does.
    pub fn is_idle(&self, jumping: &Jumping) -> bool {
        self.ground.supports()
            && self.motion.direction == Vec3::ZERO
            && self.velocity() == Vec3::ZERO
            && self.crouched == self.crouching
            && self.jump.is_idle(jumping)
    }

    pub fn gait(&self, walking: bool, up: Vec3) -> Gait {
        match self.ground {
            Ground::Air | Ground::Steep if self.velocity().dot(up) > 0.0 => Gait::Rising,
            Ground::Air => Gait::Falling,
            Ground::Steep => Gait::Sliding,
            _ if self.crouched => Gait::Crouching,
            _ if !walking => Gait::Idle,
            _ if self.sprinting => Gait::Sprinting,
            _ => Gait::Walking,
        }
    }
}

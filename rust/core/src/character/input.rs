//! What a mover is asked to do. It holds no position or speed, so a client cannot cheat with it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::state::{MAX_SPEED, is_within, require};
use crate::input::Controlled;

/// The sine of the angle from straight up or down within which a direction points nowhere along the ground. With less,
/// rounding picks a heading at full throttle.
const VERTICAL_SINE: f32 = 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    /// Its length, up to 1, is the throttle.
    pub direction: Vec3,
    pub face_direction: Vec3,
    pub sprint: bool,
    pub crouch: bool,
    /// This and `release_jump` last for one step.
    pub jump: bool,
    pub release_jump: bool,
    /// The view turns with the body, so turning to the view or the travel would chase itself round.
    pub carries_camera: bool,
    pub controlled: Controlled,
}

impl Input {
    pub fn check(&self) -> Result<(), String> {
        require(self.direction.is_finite(), "direction")?;
        require(is_within(self.face_direction, MAX_SPEED), "face_direction")
    }

    pub fn press_jump(&mut self) {
        (self.jump, self.release_jump) = (true, false);
    }

    /// Clears what lasts for only one step.
    pub fn end_step(&mut self) {
        (self.jump, self.release_jump) = (false, false);
    }

    /// Takes what the controls hold now. A part that they neither hold nor held is left to scripts.
    pub fn hold(&mut self, direction: Vec3, sprint: bool, crouch: bool) {
        let now = Controlled { direction: direction != Vec3::ZERO, sprint, crouch };
        let before = std::mem::replace(&mut self.controlled, now);
        if before.direction || now.direction {
            self.direction = direction;
        }
        if before.sprint != sprint {
            self.sprint = sprint;
        }
        if before.crouch != crouch {
            self.crouch = crouch;
        }
    }

    pub fn release_controls(&mut self) {
        self.hold(Vec3::ZERO, false, false);
    }

    /// The direction along the ground, with the throttle as its length. One that points up or down keeps its throttle.
    pub(super) fn horizontal_direction(&self, up: Vec3) -> Vec3 {
        // Scaled first, so that a huge direction cannot overflow.
        let direction = self.direction / self.direction.abs().max_element().max(1.0);
        let (horizontal, length) = (direction.reject_from_normalized(up), direction.length());
        if horizontal.length() <= VERTICAL_SINE * length {
            return Vec3::ZERO;
        }
        horizontal.normalize_or_zero() * length.min(1.0)
    }
}

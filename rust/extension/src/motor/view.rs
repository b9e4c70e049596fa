//! What a camera is told about a mover.

use footwork_core::character::settings::MoverKind;
use glam::Vec3;

use super::Motor;

/// A mover as of its last tick. Heights are along `up`, from the node's origin.
#[derive(Clone, Copy)]
pub struct MoverView {
    pub up: Vec3,
    pub feet_height: f32,
    /// Of the standing body.
    pub eye_height: f32,
    /// Add this to any point that follows the body: it smooths stairs.
    pub step_offset: f32,
    /// How far the head is below its standing height, smoothed.
    pub crouch_drop: f32,
    /// The total angle about `up` through which platforms have turned the body, wrapped to ±π.
    pub platform_turn: f32,
    /// Changes with each teleport.
    pub teleports: u32,
    /// Real motion, relative to the platform.
    pub velocity: Vec3,
    pub grounded: bool,
    pub sprinting: bool,
}

impl Motor {
    pub fn view(&self) -> MoverView {
        let (collider, state) = (self.shape.collider, &self.state);
        let eyes = (collider.shape.height() - self.settings.size.eye_inset).max(collider.shape.half.y);
        MoverView {
            up: self.up(),
            feet_height: collider.feet_height(),
            eye_height: collider.feet_height() + eyes,
            step_offset: self.smoothing.step_offset,
            crouch_drop: self.smoothing.crouch_drop,
            platform_turn: self.platform_turn,
            teleports: self.teleports,
            velocity: self.last.velocity,
            grounded: self.settings.kind == MoverKind::Slider || state.ground.is_supported(),
            sprinting: self.input.sprint && !state.crouched,
        }
    }
}

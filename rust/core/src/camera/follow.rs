//! Trailing and leading the target.

use glam::Vec3;

use super::settings::Following;
use crate::ease::{left_behind, remaining};

/// An upright line inside the target's own body, and so outside every wall.
#[derive(Clone, Copy, Debug)]
pub struct TargetCapsule {
    pub centre: Vec3,
    pub reach: f32,
}

/// The target as it is drawn this frame. Points are global.
#[derive(Clone, Copy, Debug)]
pub struct TargetState {
    pub origin: Vec3,
    pub head: Vec3,
    pub body: Option<TargetCapsule>,
    pub up: Vec3,
    pub facing: Vec3,
    /// The time that the target's motion since the last frame took. Without physics interpolation that is a whole
    /// number of ticks, and smoothing by the frame's time instead would make the target shiver on screen.
    pub elapsed: f32,
    /// How far platforms have turned the target since the last frame.
    pub turn: f32,
    /// Along the ground; 0 in the air, and `None` if the target cannot tell.
    pub walking_speed: Option<f32>,
    pub sprinting: bool,
}

impl TargetState {
    pub fn at_rest(origin: Vec3) -> Self {
        Self {
            origin,
            head: origin,
            body: None,
            up: Vec3::Y,
            facing: Vec3::NEG_Z,
            elapsed: 0.0,
            turn: 0.0,
            walking_speed: None,
            sprinting: false,
        }
    }

    /// The same place one frame on, for a target that has gone.
    pub fn frozen(self, delta: f32) -> Self {
        Self { elapsed: delta, turn: 0.0, walking_speed: None, sprinting: false, ..self }
    }

    /// Where the boom starts.
    pub fn anchor(&self) -> Vec3 {
        self.body.map_or(self.head, |body| body.centre)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Follow {
    last_origin: Option<Vec3>,
    lag: Vec3,
    lead: Vec3,
    level_velocity: Vec3,
}

impl Follow {
    pub fn has_jumped(&self, target: &TargetState, settings: &Following) -> bool {
        self.last_origin.is_some_and(|last| last.distance(target.origin) > settings.teleport_distance)
    }

    pub fn speed(&self) -> f32 {
        self.level_velocity.length()
    }

    /// Returns the offset from the target to the point that the camera follows.
    pub fn advance(&mut self, target: &TargetState, settings: &Following) -> Vec3 {
        let TargetState { origin, up, elapsed, .. } = *target;
        let motion = origin - self.last_origin.replace(origin).unwrap_or(origin);
        let trail = |lag: Vec3, motion: Vec3, half_life| {
            lag * remaining(half_life, elapsed) - motion * left_behind(half_life, elapsed)
        };
        let level = |vector: Vec3| vector.reject_from_normalized(up);
        self.lag = trail(level(self.lag), level(motion), settings.horizontal_half_life)
            + trail(self.lag - level(self.lag), motion - level(motion), settings.vertical_half_life);
        if elapsed > 0.0 {
            self.level_velocity = level(motion) / elapsed;
            let lead = self.level_velocity * settings.look_ahead_time;
            self.lead = lead.lerp(self.lead, remaining(settings.look_ahead_half_life, elapsed));
        }
        self.lag + self.lead
    }
}

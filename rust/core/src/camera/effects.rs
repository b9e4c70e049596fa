//! Shake, head bob and the sprint's wider view.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat};

use super::settings::EffectSettings;
use crate::ease::approach;

/// Seconds in which the head bob fades half in or out.
const BOB_HALF_LIFE: f32 = 0.08;
/// Seconds in which the wider view fades half in or out.
const KICK_HALF_LIFE: f32 = 0.1;
/// m/s below which the target stands. With less, settling on a slope bobs the head.
pub const WALKING_SPEED: f32 = 0.1;
/// Two for each of yaw, pitch and roll, in Hz. They share no short period, so the shake does not visibly repeat.
const SHAKE_FREQUENCIES: [[f32; 2]; 3] = [[7.3, 13.1], [8.9, 11.7], [6.1, 14.3]];

#[derive(Clone, Debug, Default)]
pub struct Effects {
    shake_left: f32,
    shake_clock: f32,
    bob_phase: f32,
    bob_share: f32,
    kick_share: f32,
}

impl Effects {
    pub fn shake(&mut self, strength: f32) {
        self.shake_left = (self.shake_left + strength).min(1.0);
    }

    pub fn advance(&mut self, walking_speed: f32, sprinting: bool, settings: &EffectSettings, delta: f32) {
        self.shake_left = (self.shake_left - delta / settings.shake_time).max(0.0);
        self.shake_clock = if self.shake_left > 0.0 { self.shake_clock + delta } else { 0.0 };
        self.bob_phase = (self.bob_phase + walking_speed * delta / settings.bob_stride).fract();
        self.bob_share = approach(self.bob_share, f32::from(walking_speed > WALKING_SPEED), BOB_HALF_LIFE, delta);
        self.kick_share = approach(self.kick_share, f32::from(sprinting), KICK_HALF_LIFE, delta);
    }

    /// Shake only turns the camera, so it cannot push it into a wall.
    pub fn shake_turn(&self, settings: &EffectSettings) -> Quat {
        if self.shake_left == 0.0 {
            return Quat::IDENTITY;
        }
        let swing = settings.shake_angle * self.shake_left * self.shake_left;
        let wave = |frequency: f32| (TAU * frequency * self.shake_clock).sin();
        let [yaw, pitch, roll] = SHAKE_FREQUENCIES.map(|[slow, fast]| swing * (wave(slow) + wave(fast)) / 2.0);
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }

    pub fn head_dip(&self, settings: &EffectSettings) -> f32 {
        settings.bob_height * self.bob_share * (1.0 - (TAU * self.bob_phase).cos()) / 2.0
    }

    pub fn fov_kick(&self, settings: &EffectSettings) -> f32 {
        settings.sprint_fov_kick * self.kick_share
    }
}

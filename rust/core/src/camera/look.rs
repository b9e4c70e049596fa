//! Which way the camera faces: yaw and pitch, in a frame that follows the target's up.

use glam::{Quat, Vec2, Vec3};

use super::settings::Looking;
use super::{CameraSettings, Mode, TargetState};
use crate::ease::{limit, remaining, wrap};

/// Seconds in which the view makes up half of a change of up.
const UP_HALF_LIFE: f32 = 0.06;
/// Radians within which the frame's up is set exactly. With less, it takes seconds to settle.
const UP_TOLERANCE: f32 = 1e-3;
/// Radians. Swinging further, behind a target that walks at the camera, would steer it in circles.
const MAX_MOVING_RECENTER: f32 = 2.3;

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// Never wrapped, so that scripts can tween and subtract it.
    pub yaw: f64,
    pub pitch: f32,
    /// Turns +Y to the target's up, by the shortest way at each moment.
    pub frame: Quat,
    idle_time: f32,
}

impl Look {
    /// X is added to yaw and Y to pitch.
    pub fn turn(&mut self, angles: Vec2, settings: &CameraSettings, first_person: bool) {
        if settings.general.mode == Mode::Follow || angles == Vec2::ZERO {
            return;
        }
        self.idle_time = 0.0;
        self.keep_within_limits(settings, first_person);
        self.yaw += f64::from(angles.x);
        self.pitch += angles.y;
        if settings.angles.limit_yaw {
            self.yaw = limit(self.yaw as f32, settings.angles.min_yaw, settings.angles.max_yaw).into();
        }
        self.keep_within_limits(settings, first_person);
    }

    pub fn keep_within_limits(&mut self, settings: &CameraSettings, first_person: bool) {
        self.yaw = self.limited_yaw(settings);
        if settings.general.mode != Mode::Follow {
            self.pitch = self.limited_pitch(settings, first_person);
        }
    }

    pub fn limited_yaw(&self, settings: &CameraSettings) -> f64 {
        let angles = &settings.angles;
        let is_within = (angles.min_yaw..=angles.max_yaw).contains(&(self.yaw as f32));
        if is_within || !angles.limit_yaw || settings.general.mode == Mode::Follow {
            return self.yaw;
        }
        let middle = (angles.min_yaw + angles.max_yaw) / 2.0;
        limit(middle + wrap(self.yaw - f64::from(middle)), angles.min_yaw, angles.max_yaw).into()
    }

    pub fn limited_pitch(&self, settings: &CameraSettings, first_person: bool) -> f32 {
        let angles = &settings.angles;
        match settings.general.mode {
            Mode::Follow => angles.follow_pitch,
            _ if first_person => limit(self.pitch, -angles.first_person_pitch_limit, angles.first_person_pitch_limit),
            _ => limit(self.pitch, angles.min_pitch, angles.max_pitch),
        }
    }

    pub fn up(&self) -> Vec3 {
        self.frame * Vec3::Y
    }

    pub fn align_up(&mut self, up: Vec3, delta: f32) {
        if up == Vec3::Y && self.frame == Quat::IDENTITY {
            return;
        }
        let arrived = self.up().distance(up) < UP_TOLERANCE;
        let share = if arrived { 1.0 } else { 1.0 - remaining(UP_HALF_LIFE, delta) };
        // Rolling over keeps the heading when gravity flips.
        let axis = self.up().cross(up).try_normalize().unwrap_or(self.frame * Vec3::Z);
        let angle = self.up().cross(up).length().atan2(self.up().dot(up));
        self.frame = (Quat::from_axis_angle(axis, angle * share) * self.frame).normalize();
        if up == Vec3::Y && share == 1.0 {
            // A trip round a planet leaves a twist, which belongs in yaw once the frame is level again.
            self.yaw += f64::from(wrap((2.0 * self.frame.y.atan2(self.frame.w)).into()));
            self.frame = Quat::IDENTITY;
        }
    }

    pub fn recenter(&mut self, target: &TargetState, is_moving: bool, settings: &CameraSettings, delta: f32) {
        let angles = &settings.angles;
        self.idle_time += delta;
        if !angles.auto_recenter || self.idle_time < angles.recenter_delay {
            return;
        }
        let Some(heading) = yaw_of(self.frame.inverse() * target.facing) else { return };
        let gap = wrap(f64::from(heading) - self.yaw);
        if !is_moving || gap.abs() < MAX_MOVING_RECENTER {
            self.yaw += f64::from(gap * (1.0 - remaining(angles.recenter_half_life, delta)));
        }
    }
}

/// `None` for a direction straight up or down.
pub fn yaw_of(direction: Vec3) -> Option<f32> {
    Vec2::new(-direction.z, -direction.x).try_normalize().map(Vec2::to_angle)
}

/// The pitch at which a camera on an arm sees the point `height` above the pivot. Unlike a look-at matrix, this has
/// no trouble straight above that point.
pub fn pitch_towards(height: f32, arm_pitch: f32, arm_length: f32) -> f32 {
    if height == 0.0 {
        return arm_pitch;
    }
    // A collapsed arm would otherwise stare straight at the floor.
    let length = arm_length.max(height.abs());
    (height + length * arm_pitch.sin()).atan2(length * arm_pitch.cos().max(0.0))
}

impl Looking {
    pub fn mouse_turn(&self, pixels: Vec2) -> Vec2 {
        self.signs() * pixels * self.mouse_sensitivity * 1f32.to_radians()
    }

    pub fn stick_turn(&self, stick: Vec2, delta: f32) -> Vec2 {
        let push = ((stick.length() - self.stick_dead_zone) / (1.0 - self.stick_dead_zone)).clamp(0.0, 1.0);
        let speeds = Vec2::new(self.stick_yaw_speed, self.stick_pitch_speed);
        self.signs() * stick.normalize_or_zero() * push.powf(self.stick_curve) * speeds * delta
    }

    /// Right and down on a device are both negative turns.
    fn signs(&self) -> Vec2 {
        Vec2::from([self.invert_x, self.invert_y].map(|inverted| if inverted { 1.0 } else { -1.0 }))
    }
}

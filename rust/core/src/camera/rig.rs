//! The pipeline from the state of the target to the camera's pose.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec2, Vec3};

use super::blend::{Blend, Framing};
use super::boom::{Boom, Obstacles, RISE, SPHERES, Segment, Springs};
use super::effects::{Effects, WALKING_SPEED};
use super::follow::Follow;
use super::look::{Look, pitch_towards, yaw_of};
use super::tick_sweep::TickSweep;
use super::zoom::Zoom;
use super::{CameraSettings, Mode, TargetState};
use crate::ease::wrap;

/// Metres of arm below which a camera that is blending into first person is about to enter the model.
const INSIDE_MODEL: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct CameraPose {
    pub position: Vec3,
    pub rotation: Quat,
    /// To add to the camera's own field of view.
    pub fov_kick: f32,
}

/// A change in any of these is blended.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Setup {
    mode: Mode,
    first_person: bool,
    left_shoulder: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub left_shoulder: bool,
    pub(super) look: Look,
    pub(super) zoom: Zoom,
    follow: Follow,
    blend: Blend,
    springs: Springs,
    effects: Effects,
    tick_sweep: Option<TickSweep>,
    /// `None` when the next frame is a cut.
    setup: Option<Setup>,
    has_new_target: bool,
    /// Differs from the shown anchor while blending to a new target.
    target_anchor: Vec3,
    body_reach: Option<f32>,
    shown: Framing,
}

impl Rig {
    pub fn yaw(&self, settings: &CameraSettings) -> f64 {
        self.look.limited_yaw(settings)
    }

    /// Limits apply from the next frame, so a script may set an angle and its limits in either order.
    pub fn set_yaw(&mut self, yaw: f64) {
        self.look.yaw = yaw;
    }

    pub fn face(&mut self, direction: Vec3) {
        self.look.yaw = yaw_of(direction).map_or(self.look.yaw, f64::from);
    }

    pub fn pitch(&self, settings: &CameraSettings) -> f32 {
        self.look.limited_pitch(settings, self.wants_first_person(settings))
    }

    pub fn set_pitch(&mut self, pitch: f32, settings: &mut CameraSettings) {
        let is_fixed = settings.general.mode == Mode::Follow;
        *if is_fixed { &mut settings.angles.follow_pitch } else { &mut self.look.pitch } =
            pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// The frame for movement: turned by yaw alone, whatever the pitch.
    pub fn flat_rotation(&self, settings: &CameraSettings) -> Quat {
        self.look.frame * Quat::from_rotation_y(wrap(self.yaw(settings)))
    }

    pub fn turn(&mut self, angles: Vec2, settings: &CameraSettings) {
        self.look.turn(angles, settings, self.wants_first_person(settings));
    }

    pub fn zoom(&mut self, notches: f32, settings: &mut CameraSettings) {
        if settings.general.mode != Mode::FirstPerson {
            let may_enter = can_zoom_inside(settings);
            self.zoom.step(notches, &mut settings.zoom, may_enter);
        }
    }

    pub fn shake(&mut self, strength: f32) {
        self.effects.shake(strength);
    }

    /// Whether the camera is, or is all but, at the target's head.
    pub fn is_first_person(&self) -> bool {
        self.setup.is_some_and(|setup| setup.first_person || self.shown.outside < 1.0)
            && self.shown.length < INSIDE_MODEL
    }

    /// The next frame drops all smoothing.
    pub fn cut(&mut self) {
        self.setup = None;
    }

    /// As [`Self::cut`], and shows the present angles even if no tick has checked them.
    pub fn snap(&mut self) {
        (self.setup, self.tick_sweep) = (None, None);
    }

    /// The next frame starts a blend from where the camera is.
    pub fn change_target(&mut self) {
        self.has_new_target = true;
    }

    /// Everything that comes before collision. Follow it with [`Self::place`] or [`Self::place_without_queries`].
    pub fn advance(&mut self, target: &TargetState, settings: &mut CameraSettings, delta: f32) {
        let has_new_target = std::mem::take(&mut self.has_new_target);
        let is_cut = self.setup.is_none() || (!has_new_target && self.follow.has_jumped(target, &settings.following));
        if is_cut || has_new_target {
            self.follow = Follow::default();
        }
        if is_cut {
            (self.blend, self.springs) = Default::default();
        }
        let settling_time = if is_cut { f32::INFINITY } else { delta };

        self.zoom.is_inside &= can_zoom_inside(settings);
        let first_person = self.wants_first_person(settings);
        let length = self.zoom.advance(&mut settings.zoom, settling_time);
        let trail = self.follow.advance(target, &settings.following);
        let walking_speed = target.walking_speed.unwrap_or_else(|| self.follow.speed());
        self.effects.advance(walking_speed, target.sprinting, &settings.effects, delta);

        self.look.align_up(target.up, settling_time);
        if settings.general.mode != Mode::Follow {
            self.look.yaw += f64::from(target.turn);
            if !first_person {
                self.look.recenter(target, self.follow.speed() > WALKING_SPEED, settings, delta);
            }
        }
        self.look.keep_within_limits(settings, first_person);

        let goal =
            if first_person { self.at_head(target, settings) } else { self.on_arm(target, trail, length, settings) };
        let setup = Some(Setup { mode: settings.general.mode, first_person, left_shoulder: self.left_shoulder });
        if (std::mem::replace(&mut self.setup, setup) != setup || has_new_target) && !is_cut {
            self.blend.start(self.shown, goal);
        }
        self.blend.advance(settings.general.blend_time, delta);
        self.shown = self.blend.apply(goal);
        self.target_anchor = goal.anchor;
        self.body_reach = target.body.filter(|_| self.shown.anchor == goal.anchor).map(|body| body.reach);
    }

    /// The spheres that this frame's queries use. `near_radius` reaches from the camera to a corner of its near plane.
    pub fn sphere_radii(&self, near_radius: f32, settings: &CameraSettings) -> [f32; SPHERES] {
        self.boom(Vec2::ZERO, near_radius, settings).radii()
    }

    pub fn place(
        &mut self,
        world: &mut impl Obstacles,
        near_radius: f32,
        settings: &CameraSettings,
        delta: f32,
    ) -> CameraPose {
        let angles = Vec2::new(wrap(self.look.yaw), self.shown.pitch);
        let boom = self.boom(angles, near_radius, settings);
        let has_head_room = boom.has_head_room(world);
        let escape = if has_head_room { Vec3::ZERO } else { boom.escape(world) };
        let sweep = |segment: Segment| if has_head_room && segment.index == RISE { None } else { segment.sweep(world) };
        self.pose(&boom, angles, escape, sweep, settings, delta)
    }

    /// Makes the queries for the coming frames, in which the anchor will reach `anchor`.
    pub fn sweep_tick(
        &mut self,
        world: &mut impl Obstacles,
        anchor: Vec3,
        near_radius: f32,
        settings: &CameraSettings,
    ) {
        let motion = if self.has_new_target { Vec3::ZERO } else { anchor - self.target_anchor };
        let pitch = self.blend.apply(Framing { pitch: self.pitch(settings), ..self.shown }).pitch;
        let mut tick_sweep = TickSweep::new(self.tick_sweep, Vec2::new(wrap(self.yaw(settings)), pitch));
        let boom_at = |fraction: f32, angles| {
            let boom = self.boom(angles, near_radius, settings);
            Boom { anchor: boom.anchor + motion * fraction, ..boom }
        };
        tick_sweep.sweep(boom_at, self.springs, world, &settings.collision);
        self.tick_sweep = Some(tick_sweep);
    }

    /// Makes no query. `fraction` is how much of the tick has passed.
    pub fn place_without_queries(
        &mut self,
        fraction: f32,
        near_radius: f32,
        settings: &CameraSettings,
        delta: f32,
    ) -> CameraPose {
        let present = Vec2::new(wrap(self.look.yaw), self.shown.pitch);
        let tick_sweep = self.tick_sweep.unwrap_or_else(|| TickSweep::new(None, present));
        // With no arm, every angle is as clear as any other.
        let angles = if self.shown.length > 0.0 { tick_sweep.angles(fraction) } else { present };
        let boom = self.boom(angles, near_radius, settings);
        self.pose(&boom, angles, tick_sweep.escape, |segment| tick_sweep.room(segment), settings, delta)
    }

    fn wants_first_person(&self, settings: &CameraSettings) -> bool {
        settings.general.mode == Mode::FirstPerson || (self.zoom.is_inside && can_zoom_inside(settings))
    }

    fn at_head(&self, target: &TargetState, settings: &CameraSettings) -> Framing {
        let anchor = target.anchor();
        let lift = target.head - anchor - target.up * self.effects.head_dip(&settings.effects);
        Framing { anchor, lift, pitch: self.pitch(settings), ..Framing::default() }
    }

    fn on_arm(&self, target: &TargetState, trail: Vec3, length: f32, settings: &CameraSettings) -> Framing {
        let offsets = &settings.offsets;
        let base = if offsets.pivot_at_head { target.head } else { target.origin };
        Framing {
            anchor: target.anchor(),
            lift: base - target.anchor() + target.up * offsets.pivot_height + trail,
            shoulder: if self.left_shoulder { -offsets.shoulder_offset } else { offsets.shoulder_offset },
            length,
            look_at_height: offsets.look_at_height,
            pitch: self.pitch(settings),
            outside: 1.0,
        }
    }

    fn rotation(&self, angles: Vec2) -> Quat {
        self.look.frame * Quat::from_euler(EulerRot::YXZ, angles.x, angles.y, 0.0)
    }

    fn boom(&self, angles: Vec2, near_radius: f32, settings: &CameraSettings) -> Boom {
        let Framing { anchor, lift, shoulder, length, outside, .. } = self.shown;
        let rotation = self.rotation(angles);
        let rise = lift.project_onto_normalized(self.look.up());
        // The full gap holds for most of a blend into first person, where the near plane is all that needs room.
        let gap = settings.collision.collision_radius * (8.0 * outside).min(1.0);
        Boom {
            anchor,
            body_reach: self.body_reach,
            up: self.look.up(),
            rise,
            side: lift - rise + rotation * Vec3::X * shoulder,
            arm: rotation * Vec3::Z * length.max(0.0),
            radius: near_radius.max(gap),
            pivot_gap: gap,
        }
    }

    fn pose(
        &mut self,
        boom: &Boom,
        angles: Vec2,
        escape: Vec3,
        sweep: impl FnMut(Segment) -> Option<f32>,
        settings: &CameraSettings,
        delta: f32,
    ) -> CameraPose {
        let (pivot, position) = self.springs.extend(boom, escape, sweep, &settings.collision, delta);
        let height = self.shown.look_at_height;
        // A roof that lowers the pivot lowers the look-at point in proportion.
        let kept = boom.share_of_rise(pivot);
        let pitch = pitch_towards(height * kept, angles.y, pivot.distance(position));
        let rotation = self.rotation(angles.with_y(pitch)) * self.effects.shake_turn(&settings.effects);
        CameraPose { position, rotation, fov_kick: self.effects.fov_kick(&settings.effects) }
    }
}

fn can_zoom_inside(settings: &CameraSettings) -> bool {
    settings.zoom.zoom_to_first_person && matches!(settings.general.mode, Mode::Orbit | Mode::CapturedOrbit)
}

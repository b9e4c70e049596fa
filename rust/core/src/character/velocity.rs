//! A mover's velocity, in parts that each change by their own rule.

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::settings::Moving;
use super::state::{MAX_SPEED, is_within, require};
use crate::collide::{Hit, Plane, nearest_point};

/// m/s that knockback loses for each unit of drag and second, besides its share, which alone would never end it. More
/// shortens a gentle push.
const KNOCKBACK_FRICTION: f32 = 0.2;
/// m/s that drag takes at least, for each unit of drag and second, so that it too ends.
const MIN_DRAGGED_SPEED: f32 = 0.01;
/// m/s within which two speeds are the same. With less, rounding switches between accelerating and braking.
const SPEED_TOLERANCE: f32 = 1e-4;
/// A normal with a smaller horizontal part is a floor's or a ceiling's, and takes no horizontal speed.
const MIN_WALL_HORIZONTAL: f32 = 0.01;

/// Relative to the floor while on one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Velocity {
    /// What the input steers, and all vertical speed.
    pub(super) own: Vec3,
    /// What walls took from `own`. It comes back while the input still points that way, so that a body presses steadily
    /// into a corner rather than bouncing between its sides.
    pub(super) blocked: Vec3,
    /// Horizontal speed that is not steered, and fades.
    pub(super) knockback: Vec3,
    /// Horizontal speed from a platform, a slide or sideways gravity, which lasts until landing.
    pub(super) momentum: Vec3,
    /// The same from a launch. Walking the same way adds nothing to it, so that a jump pad always hits its mark.
    #[serde(default)]
    pub(super) launch: Vec3,
}

impl Velocity {
    pub fn total(&self) -> Vec3 {
        self.own + self.knockback + self.momentum + self.launch
    }

    pub(super) fn check(&self) -> Result<(), String> {
        // A sum of parts that were each in range.
        let parts = [self.own, self.blocked, self.knockback, self.momentum, self.launch];
        require(parts.iter().all(|&part| is_within(part, 4.0 * MAX_SPEED)), "velocity")
    }

    /// A change of only the vertical speed leaves knockback and momentum as they are.
    pub(super) fn set(&mut self, velocity: Vec3, up: Vec3) {
        let change = velocity - self.total();
        if change.reject_from_normalized(up).length() < SPEED_TOLERANCE {
            self.own += change;
        } else {
            *self = Self { own: velocity, ..Self::default() };
        }
    }

    pub(super) fn add_knockback(&mut self, velocity: Vec3, up: Vec3) {
        let upward = velocity.project_onto_normalized(up);
        self.knockback = (self.knockback + velocity - upward).clamp_length_max(MAX_SPEED);
        self.own = (self.own + upward).clamp_length_max(MAX_SPEED);
    }

    pub(super) fn launch(&mut self, velocity: Vec3, up: Vec3) {
        let own = velocity.project_onto_normalized(up);
        *self = Self { own, launch: velocity - own, ..Self::default() };
    }

    /// Takes in a change that the physics engine made. What opposes the walk only stops it: were it knockback, a body
    /// on a rope would spring back when the key is let go.
    pub(super) fn absorb(&mut self, change: Vec3, up: Vec3) {
        let (direction, size) = change.reject_from_normalized(up).normalize_and_length();
        let mut left = size;
        for part in [&mut self.own, &mut self.momentum, &mut self.launch] {
            let stopped = (-part.dot(direction)).clamp(0.0, left);
            *part += direction * stopped;
            left -= stopped;
        }
        self.add_knockback(change - direction * (size - left), up);
    }

    /// Brings the horizontal velocity nearer to `wish`.
    pub(super) fn steer(&mut self, wish: Vec3, moving: &Moving, traction: Traction, up: Vec3, delta: f32) {
        let Traction { control, drag, drag_above } = traction;
        let (launched, launch_speed) = self.launch.normalize_and_length();
        let wish = wish - launched * wish.dot(launched).clamp(0.0, launch_speed);
        let (into_wall, blocked_speed) = self.blocked.reject_from_normalized(up).normalize_and_length();
        self.blocked = into_wall * wish.dot(into_wall).clamp(0.0, blocked_speed);
        let current = self.own.reject_from_normalized(up) + self.blocked;
        let excess = current.length() - wish.length();
        let change = if excess > SPEED_TOLERANCE || wish == Vec3::ZERO {
            let cosine = current.normalize_or_zero().dot(wish.normalize_or_zero());
            let turning = if wish == Vec3::ZERO { 0.0 } else { moving.acceleration * (1.0 - cosine).min(1.0) };
            let braked = moving.braking.max(turning) * control * delta;
            let too_fast = excess.min(current.length() - drag_above);
            let dragged = too_fast * (1.0 - (-drag * delta).exp()) + drag * MIN_DRAGGED_SPEED * delta;
            braked.max(if too_fast > SPEED_TOLERANCE || drag_above == 0.0 { dragged } else { 0.0 })
        } else {
            moving.acceleration * control * delta
        };
        self.own = current.move_towards(wish, change) + self.own.project_onto_normalized(up);
    }

    pub(super) fn fade_knockback(&mut self, drag: f32, up: Vec3, time: f32) {
        if self.knockback != Vec3::ZERO {
            let faded = self.knockback.reject_from_normalized(up) * (-drag * time).exp();
            self.knockback = faded.move_towards(Vec3::ZERO, KNOCKBACK_FRICTION * drag * time);
        }
    }

    /// Takes away the horizontal speed that points into `blockers`. A dynamic body that gives way at some speed blocks
    /// only what is faster than the `achieved` velocity.
    pub(super) fn clip(&mut self, blockers: &[Hit], achieved: Vec3, up: Vec3) {
        if blockers.is_empty() {
            self.blocked = Vec3::ZERO;
            return;
        }
        let walls: ArrayVec<Plane, 8> = (blockers.iter())
            .filter_map(|blocker| {
                let (normal, length) = blocker.normal.reject_from_normalized(up).normalize_and_length();
                let offset = if blocker.body.is_dynamic() { normal.dot(achieved).min(0.0) } else { 0.0 };
                (length > MIN_WALL_HORIZONTAL).then_some(Plane { normal, offset })
            })
            .collect();
        let parts = [self.total(), self.knockback, self.momentum, self.launch];
        let [total, knockback, momentum, launch] = parts.map(|part| project(&walls, part));
        // The walk makes up the rest, so that the sum is the real velocity even while the parts pull against each other.
        let own = total - knockback - momentum - launch;
        *self = Self { own, blocked: self.own - own, knockback, momentum, launch };
    }

    /// Turns a fall along a steep slope. The sideways speed that this gives is not braked.
    pub(super) fn slide_down(&mut self, normal: Vec3, up: Vec3) {
        let change = -normal * self.total().dot(normal).min(0.0);
        let upward = change.project_onto_normalized(up);
        (self.own, self.momentum) = (self.own + upward, self.momentum + change - upward);
    }

    /// Keeps the walk from pressing into a steep slope, where it would cancel the slide and cling.
    pub(super) fn stop_climbing(&mut self, normal: Vec3, up: Vec3) {
        let outward = normal.reject_from_normalized(up).normalize_or_zero();
        self.own -= outward * self.own.dot(outward).min(0.0);
        self.blocked = Vec3::ZERO;
    }
}

/// How well the body can change its speed where it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traction {
    /// Multiplies acceleration and braking.
    pub control: f32,
    pub drag: f32,
    /// The speed of its own down to which drag slows it.
    pub drag_above: f32,
}

fn project(walls: &[Plane], velocity: Vec3) -> Vec3 {
    nearest_point(walls, velocity).unwrap_or_else(|| {
        // Rounding can close a very sharp corner altogether.
        walls.iter().fold(velocity, |left, wall| left - wall.normal * wall.distance(left).min(0.0))
    })
}

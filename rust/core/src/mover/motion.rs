//! Steering and turning, which all three movers do alike.

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Surroundings;
use super::settings::Moving;
use crate::solver::{Contact, Form, Frame, Plane, SKIN, Solver, World, nearest};

/// No speed above this, in m/s, is taken from a script or a file.
pub const FASTEST: f32 = 100_000.0;
/// Nor a place farther out than this, in metres.
const FARTHEST: f32 = 1e9;
/// A direction this close to straight up or down points nowhere along the ground.
const VERTICAL: f32 = 0.01;
const TURNED: f32 = 0.001;

/// False for NaN too.
pub fn is_sane(vector: Vec3, limit: f32) -> bool {
    vector.abs().cmple(Vec3::splat(limit)).all()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    pub position: Vec3,
    pub rotation: Quat,
    /// The body's own, without what walls took from it.
    pub velocity: Vec3,
    /// What walls took. It comes back while the intent still points that way, so that a body presses steadily into a
    /// corner rather than bouncing between its sides.
    pub press: Vec3,
    /// The intent.
    pub direction: Vec3,
}

impl Motion {
    pub fn check_position(position: Vec3) -> Result<(), String> {
        if is_sane(position, FARTHEST) {
            return Ok(());
        }
        Err(format!("the position {position} is out of range; use finite numbers within {FARTHEST} m of the origin"))
    }

    pub fn check(&self) -> Result<(), String> {
        Self::check_position(self.position)?;
        require(self.rotation.is_normalized(), "rotation")?;
        require(is_sane(self.velocity, 4.0 * FASTEST), "velocity")?;
        require(is_sane(self.press, 4.0 * FASTEST), "press")?;
        require(self.direction.is_finite(), "direction")
    }

    pub fn at_rest(self, position: Vec3) -> Self {
        Self { position, velocity: Vec3::ZERO, press: Vec3::ZERO, ..self }
    }

    pub fn set_velocity(&mut self, velocity: Vec3) {
        (self.velocity, self.press) = (velocity, Vec3::ZERO);
    }

    /// The velocity asked for. A direction that points up or down keeps its throttle.
    pub fn wish(&self, speed: f32, around: &Surroundings) -> Vec3 {
        // Scaled first, so that a huge direction cannot overflow.
        let direction = self.direction / self.direction.abs().max_element().max(1.0);
        let (level, length) = (around.level(direction), direction.length());
        if level.length() <= VERTICAL * length {
            return Vec3::ZERO;
        }
        around.free(level.normalize_or_zero() * length.min(1.0) * speed)
    }

    /// Brings the level part of the velocity nearer to `wish`. `grip` scales acceleration and braking.
    pub fn steer(&mut self, wish: Vec3, moving: &Moving, grip: f32, drag: f32, around: &Surroundings) {
        let (pressed, strength) = around.level(self.press).normalize_and_length();
        self.press = pressed * wish.dot(pressed).clamp(0.0, strength);
        let current = around.level(self.velocity) + self.press;
        let excess = current.length() - wish.length();
        let change = if excess > 1e-4 || wish == Vec3::ZERO {
            let turning =
                if wish == Vec3::ZERO { 0.0 } else { moving.acceleration * (1.0 - cosine(current, wish)).min(1.0) };
            let braked = moving.braking.max(turning) * grip * around.delta;
            braked.max(excess * (1.0 - (-drag * around.delta).exp()) + drag * 0.01 * around.delta)
        } else {
            moving.acceleration * grip * around.delta
        };
        self.velocity = current.move_towards(wish, change) + self.velocity.project_onto_normalized(around.up);
    }

    /// Stands the body along `up`, about the middle of its shape. Returns the cosine of the angle that it tipped.
    pub fn stand_upright(&mut self, around: &Surroundings) -> f32 {
        let own_up = self.rotation * Vec3::Y;
        if own_up.abs_diff_eq(around.up, 1e-5) {
            return 1.0;
        }
        let before = self.rotation * around.figure.centre;
        self.rotation = (tipping(own_up.normalize(), around.up) * self.rotation).normalize();
        self.position += before - self.rotation * around.figure.centre;
        own_up.dot(around.up)
    }

    /// Turns by `carried`, then towards the direction to face. Returns how far that would swing an off-centre shape:
    /// the shape is held where it was, so that the swing can be tested as a part of the move. A box
    /// does not turn where its corners have no room.
    pub fn turn(&mut self, carried: f32, turn_rate: f32, around: &Surroundings, world: &mut impl World) -> Vec3 {
        let forward = self.rotation * Vec3::NEG_Z;
        let face = around.level(around.face);
        let mut angle = carried;
        let (across, along) = (forward.cross(face).dot(around.up), forward.dot(face));
        if face != Vec3::ZERO && (along <= 0.0 || across.abs() > 1e-5 * along) {
            let left = across.atan2(along);
            let at_once = turn_rate == 0.0 || left.abs() < TURNED;
            angle += if at_once { left } else { left * (1.0 - (-turn_rate * around.delta).exp()) };
        }
        if angle == 0.0 {
            return Vec3::ZERO;
        }
        let arm = around.figure.centre.with_y(0.0);
        let rotation = (self.rotation * Quat::from_rotation_y(angle)).normalize();
        let swing = rotation * arm - self.rotation * arm;
        let turned = Self { rotation, position: self.position - swing, ..*self };
        let Surroundings { figure, up, locked, .. } = *around;
        if figure.hull.form == Form::Box
            && !Solver::new(world, figure.frame(&turned, up), figure.hull, SKIN, locked).has_turning_room()
        {
            return Vec3::ZERO;
        }
        *self = turned;
        swing
    }

    /// Takes from the velocity what points into walls.
    pub fn meet(&mut self, walls: &Walls) {
        let left = walls.clip(self.velocity);
        self.press = self.velocity - left;
        self.velocity = left;
    }
}

/// The level directions in which the last move was blocked.
pub struct Walls(ArrayVec<Plane, 8>);

impl Walls {
    /// Also turns `blockers` from the solver's axes into the world's. A loose body that gives way at some speed
    /// blocks only what is faster than the `achieved` velocity.
    pub fn of(blockers: &mut [Contact], frame: &Frame, achieved: Vec3) -> Self {
        let planes = blockers.iter_mut().filter_map(|blocker| {
            let level = blocker.normal.with_y(0.0);
            blocker.point = frame.point_to_world(blocker.point);
            blocker.normal = frame.to_world(blocker.normal);
            let normal = frame.to_world(level.try_normalize().filter(|_| level.length() > VERTICAL)?);
            Some(Plane { normal, offset: if blocker.body.loose { normal.dot(achieved).min(0.0) } else { 0.0 } })
        });
        Self(planes.collect())
    }

    pub fn clip(&self, velocity: Vec3) -> Vec3 {
        nearest(&self.0, velocity).unwrap_or_else(|| {
            // Rounding can close a very sharp corner altogether.
            self.0.iter().fold(velocity, |left, wall| left - wall.normal * wall.gap(left).min(0.0))
        })
    }
}

pub(super) fn require(holds: bool, field: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("`{field}` is out of range; pass what this node gave, unchanged")) }
}

fn cosine(a: Vec3, b: Vec3) -> f32 {
    a.normalize_or_zero().dot(b.normalize_or_zero())
}

/// Unlike `Quat::from_rotation_arc`, this does not round small angles to none.
fn tipping(from: Vec3, to: Vec3) -> Quat {
    let axis = from.cross(to);
    let direction = axis.try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
    Quat::from_axis_angle(direction, axis.length().atan2(from.dot(to)))
}

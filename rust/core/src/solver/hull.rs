//! The upright shape that is moved.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{SKIN, flat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// Also a sphere, which is a capsule with no middle.
    Capsule,
    Cylinder,
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub form: Form,
    /// Half the size. Round forms have their radius in X and Z.
    pub half: Vec3,
}

/// The shape that queries use: fatter than the hull, and clear of the floor.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub hull: Hull,
    /// Height of its centre above the feet.
    pub centre: f32,
}

impl Hull {
    /// A capsule is made at least as tall as it is wide.
    pub fn new(form: Form, half: Vec3) -> Self {
        Self { form, half: if form == Form::Capsule { half.with_y(half.y.max(half.x)) } else { half } }
    }

    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Form::Capsule, Vec3::new(radius, height / 2.0, radius))
    }

    pub fn height(self) -> f32 {
        2.0 * self.half.y
    }

    /// The least distance from the centre to the surface.
    pub fn thickness(self) -> f32 {
        self.half.min_element()
    }

    /// The greatest distance from the axis to the surface.
    pub fn spread(self) -> f32 {
        if self.form == Form::Box { self.half.xz().length() } else { self.half.x }
    }

    /// No taller than `height`, as far as its form allows.
    pub fn lowered_to(self, height: f32) -> Self {
        Self::new(self.form, self.half.with_y(self.half.y.min(height / 2.0)))
    }

    pub fn shrunk(self, by: f32) -> Self {
        Self::new(self.form, self.half - by.min(self.thickness() / 4.0))
    }

    pub fn probe(self, clearance: f32) -> Probe {
        let clearance = clearance.min(self.half.y);
        let hull = Self::new(self.form, (self.half + SKIN).with_y(self.half.y + (SKIN - clearance) / 2.0));
        Probe { hull, centre: clearance + hull.half.y }
    }

    /// The point of the hull, from its feet, that meets a floor with this normal.
    pub(super) fn toe(self, normal: Vec3) -> Vec3 {
        let uphill = -flat(normal);
        match self.form {
            Form::Capsule => (Vec3::Y - normal) * self.half.x,
            Form::Cylinder => uphill.normalize_or_zero() * self.half.x,
            Form::Box => flat(uphill.signum() * self.half),
        }
    }

    /// `point` is from the centre.
    pub(super) fn contains(self, point: Vec3) -> bool {
        let radius = self.half.x;
        match self.form {
            Form::Capsule => point.with_y((point.y.abs() - self.half.y + radius).max(0.0)).length() <= radius,
            Form::Cylinder => point.xz().length() <= radius && point.y.abs() <= self.half.y,
            Form::Box => point.abs().cmple(self.half).all(),
        }
    }

    /// How far the hull reaches from its centre along a unit direction.
    pub(super) fn reach(self, direction: Vec3) -> f32 {
        let (radius, upright) = (self.half.x, direction.y.abs());
        match self.form {
            Form::Capsule => radius + (self.half.y - radius) * upright,
            Form::Cylinder => Vec2::new(radius, self.half.y).dot(Vec2::new(direction.xz().length(), upright)),
            Form::Box => self.half.dot(direction.abs()),
        }
    }
}

impl Probe {
    /// How much sooner than `hull` the probe meets a surface with this normal. Negative for floors.
    pub(super) fn padding(self, hull: Hull, normal: Vec3) -> f32 {
        self.hull.reach(normal) - hull.reach(normal) - (self.centre - hull.half.y) * normal.y
    }
}

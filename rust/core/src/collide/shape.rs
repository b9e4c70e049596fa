//! The upright shape that is moved, and where it sits on its body.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::tolerances::SKIN;
use super::{Pose, horizontal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeKind {
    /// Also a sphere, which is a capsule with no middle.
    Capsule,
    Cylinder,
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub kind: ShapeKind,
    /// Half the size. Round kinds have their radius in X and Z.
    pub half: Vec3,
}

impl Shape {
    /// A capsule is made at least as tall as it is wide.
    pub fn new(kind: ShapeKind, half: Vec3) -> Self {
        Self { kind, half: if kind == ShapeKind::Capsule { half.with_y(half.y.max(half.x)) } else { half } }
    }

    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(ShapeKind::Capsule, Vec3::new(radius, height / 2.0, radius))
    }

    pub fn height(self) -> f32 {
        2.0 * self.half.y
    }

    /// The least distance from the centre to the surface.
    pub fn thickness(self) -> f32 {
        self.half.min_element()
    }

    /// The greatest distance from the axis to the surface.
    pub fn outer_radius(self) -> f32 {
        if self.kind == ShapeKind::Box { self.half.xz().length() } else { self.half.x }
    }

    /// No taller than `height`, as far as its kind allows.
    pub fn lowered_to(self, height: f32) -> Self {
        Self::new(self.kind, self.half.with_y(self.half.y.min(height / 2.0)))
    }

    pub fn shrunk(self, by: f32) -> Self {
        Self::new(self.kind, self.half - by.min(self.thickness() / 4.0))
    }

    /// How far the shape reaches from its centre along a unit direction.
    pub fn extent(self, direction: Vec3) -> f32 {
        let (radius, upright) = (self.half.x, direction.y.abs());
        match self.kind {
            ShapeKind::Capsule => radius + (self.half.y - radius) * upright,
            ShapeKind::Cylinder => Vec2::new(radius, self.half.y).dot(Vec2::new(direction.xz().length(), upright)),
            ShapeKind::Box => self.half.dot(direction.abs()),
        }
    }

    /// The point of the shape, from its feet, that meets a floor with this normal.
    pub fn support_point(self, normal: Vec3) -> Vec3 {
        let uphill = -horizontal(normal);
        match self.kind {
            ShapeKind::Capsule => (Vec3::Y - normal) * self.half.x,
            ShapeKind::Cylinder => uphill.normalize_or_zero() * self.half.x,
            ShapeKind::Box => horizontal(uphill.signum() * self.half),
        }
    }

    /// `point` is from the centre.
    pub(super) fn contains(self, point: Vec3) -> bool {
        let radius = self.half.x;
        match self.kind {
            ShapeKind::Capsule => point.with_y((point.y.abs() - self.half.y + radius).max(0.0)).length() <= radius,
            ShapeKind::Cylinder => point.xz().length() <= radius && point.y.abs() <= self.half.y,
            ShapeKind::Box => point.abs().cmple(self.half).all(),
        }
    }
}

/// The shape that overlap queries use: larger than the body's by the skin, and clear of the floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub shape: Shape,
    /// The height of its centre above the feet.
    pub centre: f32,
}

impl Probe {
    pub fn around(body: Shape, clearance: f32) -> Self {
        let clearance = clearance.min(body.half.y);
        let shape = Shape::new(body.kind, (body.half + SKIN).with_y(body.half.y + (SKIN - clearance) / 2.0));
        Self { shape, centre: clearance + shape.half.y }
    }

    /// How much sooner than `body` the probe meets a surface with this normal. Negative for floors.
    pub fn padding(self, body: Shape, normal: Vec3) -> f32 {
        self.shape.extent(normal) - body.extent(normal) - (self.centre - body.half.y) * normal.y
    }
}

/// A shape on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    pub shape: Shape,
    /// From the body's origin to the shape's centre, in the body's axes.
    pub offset: Vec3,
    /// A box's own turn about the body's Y axis.
    pub rotation: Quat,
}

impl Collider {
    pub fn centred(shape: Shape) -> Self {
        Self { shape, offset: Vec3::ZERO, rotation: Quat::IDENTITY }
    }

    /// Another shape, with its feet at the same place.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, offset: self.offset + Vec3::Y * (shape.half.y - self.shape.half.y), ..self }
    }

    /// From the body's origin.
    pub fn feet_height(&self) -> f32 {
        self.offset.y - self.shape.half.y
    }

    /// Where solver space lies in the world, for a body that stands along `up`.
    pub fn feet(&self, body: Pose, up: Vec3) -> Pose {
        let rotation = match self.shape.kind {
            ShapeKind::Box => body.rotation * self.rotation,
            _ if up == Vec3::Y => Quat::IDENTITY,
            _ => body.rotation,
        };
        Pose { position: body.point_to_world(self.offset) - up * self.shape.half.y, rotation }
    }
}

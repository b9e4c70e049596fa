//! A mover's shape, and where it sits on the body.

use glam::{BVec3, Quat, Vec3};

use super::Motion;
use crate::solver::{Form, Frame, Hull};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub hull: Hull,
    /// From the node's origin, in the body's axes.
    pub centre: Vec3,
    /// A box's own turn about the body's Y axis.
    pub twist: Quat,
}

/// What a step takes from the node, besides its settings.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub figure: Figure,
    pub up: Vec3,
    pub locked: BVec3,
    /// The direction to turn to, or zero.
    pub face: Vec3,
    pub delta: f32,
}

impl Figure {
    pub fn centred(hull: Hull) -> Self {
        Self { hull, centre: Vec3::ZERO, twist: Quat::IDENTITY }
    }

    /// The same feet under another hull.
    pub fn with_hull(self, hull: Hull) -> Self {
        Self { hull, centre: self.centre + Vec3::Y * (hull.half.y - self.hull.half.y), ..self }
    }

    /// From the node's origin.
    pub fn feet_height(&self) -> f32 {
        self.centre.y - self.hull.half.y
    }

    /// The solver's axes, at the feet of an upright body.
    pub fn frame(&self, motion: &Motion, up: Vec3) -> Frame {
        let rotation = match self.hull.form {
            Form::Box => motion.rotation * self.twist,
            _ if up == Vec3::Y => Quat::IDENTITY,
            _ => motion.rotation,
        };
        Frame { origin: motion.position + motion.rotation * self.centre - up * self.hull.half.y, rotation }
    }
}

impl Surroundings {
    pub fn free(&self, vector: Vec3) -> Vec3 {
        Vec3::select(self.locked, Vec3::ZERO, vector)
    }

    /// The part of a vector that lies along the ground.
    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up)
    }
}

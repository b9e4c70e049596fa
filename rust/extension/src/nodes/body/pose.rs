//! Keeps a mover's exact position and rotation in step with its node's transform.

use footwork_core::mover::Motion;
use glam::{Mat3, Quat, Vec3};
use godot::prelude::*;

use crate::convert::{ToEngine, ToGlam};

/// The state is the truth unless someone else has moved the node: a transform that has been through a parent comes
/// back rounded, and replays must be exact.
#[derive(Clone, Copy)]
pub struct Pose {
    /// The node's transform when the two last agreed.
    seen: Transform3D,
    /// The state then.
    known: (Vec3, Quat),
    pub scale: Vec3,
}

impl Default for Pose {
    fn default() -> Self {
        Self { seen: Transform3D::IDENTITY, known: (Vec3::ZERO, Quat::IDENTITY), scale: Vec3::ONE }
    }
}

impl Pose {
    /// Takes over any change that was made to the node.
    pub fn adopt(&mut self, now: Transform3D, motion: &mut Motion) {
        if now == self.seen {
            return;
        }
        if now.origin != self.seen.origin {
            self.known.0 = now.origin.glam();
        }
        if now.basis != self.seen.basis {
            let basis = now.basis.glam();
            let scale = Vec3::from([basis.x_axis, basis.y_axis, basis.z_axis].map(Vec3::length))
                * Vec3::new(basis.determinant().signum(), 1.0, 1.0);
            self.scale = if scale.abs_diff_eq(Vec3::ONE, 1e-3) { Vec3::ONE } else { scale };
            let rotation = Quat::from_mat3(&(basis * Mat3::from_diagonal(scale.recip()))).normalize();
            self.known.1 = if rotation.is_finite() { rotation } else { self.known.1 };
        }
        self.seen = now;
        (motion.position, motion.rotation) = self.known;
    }

    pub fn position(&self) -> Vec3 {
        self.known.0
    }

    pub fn shows(&self, position: Vec3, rotation: Quat) -> bool {
        self.known == (position, rotation)
    }

    pub fn has_seen(&self, transform: &Transform3D) -> bool {
        self.seen == *transform
    }

    pub fn transform(&self, position: Vec3, rotation: Quat) -> Transform3D {
        Transform3D::new((Mat3::from_quat(rotation) * Mat3::from_diagonal(self.scale)).engine(), position.engine())
    }

    /// Notes what the node made of a transform that was written to it.
    pub fn agree(&mut self, seen: Transform3D, position: Vec3, rotation: Quat) {
        (self.seen, self.known) = (seen, (position, rotation));
    }
}

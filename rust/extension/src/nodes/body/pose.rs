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
    /// Takes over any change that was made to the node, and says whether there was one.
    pub fn adopt(&mut self, now: Transform3D, motion: &mut Motion) -> bool {
        if now == self.seen {
            return false;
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
        true
    }

    pub fn position(&self) -> Vec3 {
        self.known.0
    }

    pub fn shows(&self, position: Vec3, rotation: Quat) -> bool {
        self.known == (position, rotation)
    }

    /// This may notify the node, so pass it from `base_mut()`.
    pub fn written(self, node: &mut Node3D, in_tree: bool, position: Vec3, rotation: Quat) -> Self {
        let transform =
            Transform3D::new((Mat3::from_quat(rotation) * Mat3::from_diagonal(self.scale)).engine(), position.engine());
        if in_tree {
            node.set_global_transform(transform);
        } else {
            node.set_transform(transform);
        }
        Self { seen: transform_of(node, in_tree), known: (position, rotation), ..self }
    }
}

pub fn transform_of(node: &Node3D, in_tree: bool) -> Transform3D {
    if in_tree { node.get_global_transform() } else { node.get_transform() }
}

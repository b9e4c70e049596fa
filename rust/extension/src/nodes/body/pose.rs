//! Keeps a mover's exact position and rotation in step with its node's transform.

use footwork_core::mover::Motion;
use glam::{Mat3, Quat, Vec3};
use godot::prelude::*;

use super::itself::Itself;
use super::{Mover, Problem};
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
    fn adopt(&mut self, now: Transform3D, motion: &mut Motion) {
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

    fn position(&self) -> Vec3 {
        self.known.0
    }

    fn shows(&self, position: Vec3, rotation: Quat) -> bool {
        self.known == (position, rotation)
    }

    fn has_seen(&self, transform: &Transform3D) -> bool {
        self.seen == *transform
    }

    fn transform(&self, position: Vec3, rotation: Quat) -> Transform3D {
        Transform3D::new((Mat3::from_quat(rotation) * Mat3::from_diagonal(self.scale)).engine(), position.engine())
    }

    /// Notes what the node made of a transform that was written to it.
    fn agree(&mut self, seen: Transform3D, position: Vec3, rotation: Quat) {
        (self.seen, self.known) = (seen, (position, rotation));
    }
}

/// The motion as it would be after [`read_pose`].
pub fn current_motion(mover: &impl Mover) -> Motion {
    let (mut motion, mut pose) = (*mover.motion(), mover.body().pose);
    pose.adopt(node_transform(mover), &mut motion);
    motion
}

/// Takes over any change that others made to the node's transform, and says whether there was one.
pub fn read_pose(mover: &mut impl Mover) -> bool {
    let now = node_transform(mover);
    if mover.body().pose.has_seen(&now) {
        return false;
    }
    let (mut motion, mut pose) = (*mover.motion(), mover.body().pose);
    pose.adopt(now, &mut motion);
    if motion.check().is_err() || !pose.scale.is_finite() {
        mover.body_mut().problems.set(Problem::LostTransform, true);
        rewrite_pose(mover);
        return true;
    }
    let body = mover.body_mut();
    if std::mem::replace(&mut body.pose, pose).scale != pose.scale {
        body.check_in = 0.0;
    }
    *mover.motion_mut() = motion;
    true
}

pub fn write_pose(mover: &mut impl Mover, position: Vec3, rotation: Quat) {
    if !mover.body().pose.shows(position, rotation) {
        force_pose(mover, position, rotation);
    }
}

/// Undoes whatever has been done to the node's transform.
pub fn rewrite_pose(mover: &mut impl Mover) {
    let Motion { position, rotation, .. } = *mover.motion();
    force_pose(mover, position, rotation);
}

/// Where the node was when last read or written. The state of a rigid mover runs a step ahead of that.
pub fn current_position(mover: &impl Mover) -> Vec3 {
    mover.body().pose.position()
}

fn force_pose(mover: &mut impl Mover, position: Vec3, rotation: Quat) {
    let transform = mover.body().pose.transform(position, rotation);
    if !mover.body().itself().is_some_and(|itself| itself.try_set_transform(&transform)) {
        let in_tree = mover.body().live.is_some();
        let mut base = mover.base_mut();
        let node: &mut Node3D = base.upcast_mut();
        if in_tree { node.set_global_transform(transform) } else { node.set_transform(transform) }
    }
    let seen = node_transform(mover);
    mover.body_mut().pose.agree(seen, position, rotation);
}

/// Outside a tree, the local transform stands in for the global one.
fn node_transform(mover: &impl Mover) -> Transform3D {
    mover.body().itself().map_or_else(|| mover.base().upcast_ref::<Node3D>().get_transform(), Itself::transform)
}

/// Shows the state's pose at once, to the physics server, interpolation and cameras alike.
pub fn arrive(mover: &mut impl Mover, velocity: Vec3) {
    let Motion { position, rotation, .. } = *mover.motion();
    write_pose(mover, position, rotation);
    let body = mover.body_mut();
    body.teleports = body.teleports.wrapping_add(1);
    body.forget_motion(velocity);
    if body.live.is_some() {
        let mut base = mover.base_mut();
        crate::physics::skip_journey(base.upcast_mut());
        base.upcast_mut::<Node>().reset_physics_interpolation();
    }
}

//! Keeps a mover's state and its node in agreement, whichever of the two is changed.

use footwork_core::character::{MAX_SPEED, check_position, is_within};
use footwork_core::collide::Pose;
use glam::{Mat3, Quat, Vec3};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::Motor;
use super::problems::Problem;
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};
use crate::physics::snap_to_node;

/// A scale this near to 1 is rounding. Less warns of turned parents; more misplaces the shape.
const SCALE_TOLERANCE: f32 = 1e-3;
/// Metres that a script may move a body at once and leave it on its platform. With less, a script that pushes it along
/// makes it slip; with more, a respawn nearby takes the platform's speed.
const MAX_NUDGE: f32 = 0.5;
/// Unequal to any transform, in its basis and its origin.
const UNSEEN: Transform3D =
    Transform3D::new(Basis::from_diagonal(f32::NAN, f32::NAN, f32::NAN), Vector3::splat(f32::NAN));

/// The state is the truth unless someone else has moved the node: a transform that has been through a parent comes
/// back rounded, and replays must be exact.
#[derive(Clone, Copy)]
pub struct PoseSync {
    /// The node's transform when the two last agreed: global in a world, and local outside one.
    seen: Transform3D,
    /// The global pose that it stood for.
    shown: Pose,
    pub scale: Vec3,
    /// Outside a world, the global transform that it left with, as long as it has not been moved.
    left_with: Option<Transform3D>,
    /// Outside a world, it has been given a global pose that waits for a parent.
    is_pending: bool,
    /// Someone else has moved the node since the last step.
    was_moved: bool,
}

impl Default for PoseSync {
    fn default() -> Self {
        let (seen, shown, scale) = (Transform3D::IDENTITY, Pose::default(), Vec3::ONE);
        Self { seen, shown, scale, left_with: None, is_pending: false, was_moved: false }
    }
}

impl PoseSync {
    /// The state of a rigid mover runs a step ahead of this.
    pub fn shown(&self) -> Pose {
        self.shown
    }

    pub fn leave_world(&mut self, local: Transform3D) {
        self.left_with = Some(std::mem::replace(&mut self.seen, local));
    }

    fn adopt(&mut self, now: Transform3D) {
        if now.origin != self.seen.origin {
            (self.shown.position, self.is_pending) = (now.origin.glam(), false);
        }
        if now.basis != self.seen.basis {
            let basis = now.basis.glam();
            let scale = Vec3::from([basis.x_axis, basis.y_axis, basis.z_axis].map(Vec3::length))
                * Vec3::new(basis.determinant().signum(), 1.0, 1.0);
            self.scale = if scale.abs_diff_eq(Vec3::ONE, SCALE_TOLERANCE) { Vec3::ONE } else { scale };
            let rotation = Quat::from_mat3(&(basis * Mat3::from_diagonal(scale.recip()))).normalize();
            self.shown.rotation = if rotation.is_finite() { rotation } else { self.shown.rotation };
        }
        (self.seen, self.left_with, self.was_moved) = (now, None, true);
    }
}

impl Lock<'_, Motor> {
    /// For engine calls that notify the node, and so can run its script.
    pub(super) fn with_node<R>(&mut self, call: impl FnOnce(&mut Gd<PhysicsBody3D>) -> R) -> R {
        let mut node = self.node.gd();
        self.unlocked(|| call(&mut node))
    }

    /// Takes over what others have done to the node: its transform, `up_direction` and `velocity`.
    pub(super) fn read_node(&mut self) {
        self.read_pose();
        let Some(node) = self.kinematic_node() else { return };
        let (up, mut velocity) = (node.get_up_direction().glam(), node.get_velocity().glam());
        self.state.up = if up == self.state.up { up } else { up.normalize_or(Vec3::Y) };
        let own = self.state.velocity.total();
        if (std::mem::take(&mut self.pose.was_moved) || velocity != own)
            && let Some(before) = self.undo_stray_move()
        {
            velocity = before;
        }
        // Inside the hook, `velocity` still shows the step before.
        if velocity == own || self.in_hook.is_some() {
            return;
        }
        if is_within(velocity, MAX_SPEED) {
            self.state.set_velocity(velocity);
        } else {
            self.problems.set(Problem::LostTransform, true);
        }
        self.write_velocity();
    }

    /// Takes over any change to the node's transform, and says whether there was one.
    pub(super) fn read_pose(&mut self) -> bool {
        let (now, mut sync) = (self.node_transform(), self.pose);
        if now == sync.seen {
            return false;
        }
        sync.adopt(now);
        if check_position(sync.shown.position).is_err() || !sync.scale.is_finite() {
            self.problems.set(Problem::LostTransform, true);
            self.force_pose(self.state.pose);
            return true;
        }
        if sync.scale != self.pose.scale {
            self.set_up.request();
        }
        // The engine has moved a rigid mover on with its platform since the last step.
        if sync.shown.position.distance(self.state.pose.position) > MAX_NUDGE + self.last.motion.length() {
            self.state.forget_platform();
        }
        (self.pose, self.state.pose) = (sync, sync.shown);
        true
    }

    /// Makes a kinematic mover's node show the state.
    pub(super) fn write_node(&mut self) {
        self.write_shape();
        self.write_velocity();
        self.write_pose(self.state.pose);
        self.write_inherited_state();
    }

    pub(super) fn write_pose(&mut self, pose: Pose) {
        if self.pose.shown != pose {
            self.force_pose(pose);
        }
    }

    /// Also undoes whatever has been done to the node's transform.
    pub(super) fn force_pose(&mut self, pose: Pose) {
        let basis = Mat3::from_quat(pose.rotation) * Mat3::from_diagonal(self.pose.scale);
        let transform = Transform3D::new(basis.engine(), pose.position.engine());
        if self.queries.is_none() {
            self.with_node(|node| node.set_transform(transform));
            self.pose.left_with = None;
        } else if self.node.is_local_transform_notification_enabled() {
            self.with_node(|node| node.set_global_transform(transform));
        } else {
            self.node.set_global_transform_3d(&transform);
        }
        (self.pose.seen, self.pose.shown) = (self.node_transform(), pose);
    }

    /// Shows a new place at once: to the physics server, interpolation and cameras alike.
    pub(super) fn cut(&mut self) {
        self.teleports = self.teleports.wrapping_add(1);
        self.smoothing.step_offset = 0.0;
        if self.queries.is_some() {
            self.with_node(|node| {
                snap_to_node(node);
                node.reset_physics_interpolation();
            });
        }
    }

    /// Outside a world, makes the state's pose count as global once there is a parent.
    pub(super) fn hold_pose_for_world(&mut self) {
        self.pose.is_pending = self.queries.is_none();
    }

    pub(super) fn carry_pose_into_world(&mut self) {
        let (local, mut sync) = (self.node.get_transform(), self.pose);
        if local != sync.seen {
            sync.adopt(local);
        }
        (self.pose.seen, self.pose.is_pending) =
            (self.pose.left_with.take().filter(|_| sync.left_with.is_some()).unwrap_or(UNSEEN), false);
        self.read_pose();
        if sync.is_pending {
            self.state.pose = sync.shown;
            self.force_pose(sync.shown);
            self.cut();
        }
    }
}

impl Motor {
    fn node_transform(&self) -> Transform3D {
        if self.queries.is_some() { self.node.global_transform_3d() } else { self.node.get_transform() }
    }

    pub(super) fn write_velocity(&self) {
        if let Some(node) = self.kinematic_node() {
            node.set_velocity(&self.state.velocity.total().engine());
        }
    }

    /// Gives the physics server the shape for the present state.
    pub(super) fn write_shape(&mut self) {
        let mut collider = self.settings.crouch.applied_to(self.shape.collider, self.state.crouched);
        if self.inset() > 0.0 {
            collider.shape = collider.shape.shrunk(self.inset());
        }
        if self.queries.is_some() {
            self.shape.replace_with(&self.node, collider, self.pose.scale);
        }
    }
}

//! A mover's own body in the physics server.

use glam::{BVec3, Vec3};
use godot::classes::physics_server_3d::{BodyAxis, BodyMode, BodyState};
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;

use crate::compat::{Handle, physics_frame};
use crate::convert::{ToEngine, ToGlam};

/// Goes through the direct state, because the node's `linear_velocity` is stale after an impulse.
pub struct ServerBody {
    state: Handle<PhysicsDirectBodyState3D>,
    project_gravity: Vec3,
    first_tick: u64,
    rid: Rid,
    held: BVec3,
}

impl ServerBody {
    /// The space must be open, as for every other call.
    pub fn new(body: Rid) -> Option<Self> {
        let setting = |name: &str| ProjectSettings::singleton().get_setting_with_override(name);
        let strength = setting("physics/3d/default_gravity").try_to_relaxed::<f32>().unwrap_or_default();
        let direction = setting("physics/3d/default_gravity_vector").try_to::<Vector3>().unwrap_or_default();
        let state = Handle::new(PhysicsServer3D::singleton().body_get_direct_state(body)?);
        Some(Self {
            state,
            project_gravity: direction.glam() * strength,
            first_tick: physics_frame(),
            rid: body,
            held: BVec3::FALSE,
        })
    }

    pub fn project_gravity(&self) -> Vec3 {
        self.project_gravity
    }

    /// With areas and `gravity_scale`. `None` until the engine has worked it out, in the body's first step.
    pub fn gravity(&self) -> Option<Vec3> {
        (physics_frame() > self.first_tick).then(|| self.state.get_total_gravity().glam())
    }

    pub fn velocity(&self) -> Vec3 {
        self.state.get_linear_velocity().glam()
    }

    /// Stops the engine from moving the body along some world axes, besides the node's own `locks`.
    pub fn hold(&mut self, held: BVec3, locks: BVec3) {
        if std::mem::replace(&mut self.held, held) == held {
            return;
        }
        let axes = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
        for (axis, is_locked) in axes.into_iter().zip(<[bool; 3]>::from(held | locks)) {
            PhysicsServer3D::singleton().body_set_axis_lock(self.rid, axis, is_locked);
        }
    }

    pub fn set_velocity(&self, velocity: Vec3) {
        self.state.set_linear_velocity(&velocity.engine());
    }
}

/// Puts the server's body where its node is. Left alone, a kinematic body would travel there in one step, and hurl
/// away whatever it touched. This notifies the node, which can run its script.
pub fn snap_to_node(body: &mut PhysicsBody3D) {
    let (mut server, rid) = (PhysicsServer3D::singleton(), body.get_rid());
    let mode = server.body_get_mode(rid);
    if mode == BodyMode::KINEMATIC {
        server.body_set_mode(rid, BodyMode::STATIC);
        server.body_set_state(rid, BodyState::TRANSFORM, &body.get_global_transform().to_variant());
        server.body_set_mode(rid, mode);
    }
    server.body_set_state(rid, BodyState::TRANSFORM, &body.get_global_transform().to_variant());
    body.force_update_transform();
}

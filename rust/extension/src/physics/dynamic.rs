//! A mover's own body in the physics server.

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, ProjectSettings, RigidBody3D};
use godot::prelude::*;

use crate::compat::Handle;
use crate::convert::{ToEngine, ToGlam};

/// Goes through the direct state, because the node's `linear_velocity` is stale after an impulse.
pub struct DynamicBody {
    node: Handle<RigidBody3D>,
    state: Handle<PhysicsDirectBodyState3D>,
    project_gravity: f32,
    has_stepped: bool,
}

pub struct Reading {
    pub velocity: Vec3,
    /// What the engine will add in its step.
    pub gravity: Vec3,
    /// Its downward part, against the project's.
    pub gravity_scale: f32,
}

impl DynamicBody {
    /// The space must be open, as for every other call.
    pub fn new(node: Handle<RigidBody3D>) -> Option<Self> {
        let gravity = ProjectSettings::singleton().get_setting_with_override("physics/3d/default_gravity");
        let state = Handle::new(PhysicsServer3D::singleton().body_get_direct_state(node.get_rid())?);
        Some(Self { node, state, project_gravity: gravity.try_to().unwrap_or_default(), has_stepped: false })
    }

    /// `None` while the body is frozen.
    pub fn read(&mut self) -> Option<Reading> {
        if self.node.is_freeze_enabled() {
            return None;
        }
        let (velocity, mut gravity) = (self.state.get_linear_velocity(), self.state.get_total_gravity());
        // The engine has not worked it out before the body's first step.
        if !std::mem::replace(&mut self.has_stepped, true) {
            gravity = Vector3::DOWN * self.project_gravity * self.node.get_gravity_scale();
        }
        let gravity_scale =
            if self.project_gravity > 0.0 { -gravity.y / self.project_gravity } else { self.node.get_gravity_scale() };
        Some(Reading { velocity: velocity.glam(), gravity: gravity.glam(), gravity_scale })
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

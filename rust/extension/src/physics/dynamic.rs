//! A mover's own body in the physics server.

use glam::Vec3;
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, ProjectSettings, RigidBody3D};
use godot::prelude::*;

use crate::convert::{ToEngine, ToGlam};

/// Goes through the direct state, because the node's `linear_velocity` is stale after an impulse.
#[derive(Default)]
pub struct Dynamic {
    state: Option<Gd<PhysicsDirectBodyState3D>>,
    project_gravity: f32,
}

pub struct Reading {
    pub velocity: Vec3,
    /// What the engine will add in its step.
    pub gravity: Vec3,
    /// Its downward part, against the project's.
    pub gravity_scale: f32,
}

impl Dynamic {
    /// `None` while the body is frozen. The space must be open.
    pub fn read(&mut self, body: &Gd<RigidBody3D>) -> Option<Reading> {
        if body.is_freeze_enabled() {
            return None;
        }
        let gravity = if let Some(state) = &self.state {
            state.get_total_gravity().glam()
        } else {
            // The engine has not worked it out before the body's first step.
            let setting = |name| ProjectSettings::singleton().get_setting_with_override(name);
            self.project_gravity = setting("physics/3d/default_gravity").try_to().unwrap_or_default();
            self.state = PhysicsServer3D::singleton().body_get_direct_state(body.get_rid());
            Vec3::NEG_Y * self.project_gravity * body.get_gravity_scale()
        };
        let gravity_scale =
            if self.project_gravity > 0.0 { -gravity.y / self.project_gravity } else { body.get_gravity_scale() };
        Some(Reading { velocity: self.state.as_ref()?.get_linear_velocity().glam(), gravity, gravity_scale })
    }

    pub fn set_velocity(&mut self, velocity: Vec3) {
        if let Some(state) = &mut self.state {
            state.set_linear_velocity(velocity.engine());
        }
    }
}

/// Puts the server's body where its node is. Left alone, a kinematic body would travel there in one step, and hurl
/// away whatever it touched. This notifies the node, so pass it from `base_mut()`.
pub fn skip_journey(body: &mut PhysicsBody3D) {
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

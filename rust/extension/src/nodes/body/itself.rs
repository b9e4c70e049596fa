//! A mover's quick handle on its own node, for what it reads and writes on every tick.

use glam::{BVec3, Vec3};
use godot::classes::physics_server_3d::BodyAxis;
use godot::classes::{CharacterBody3D, PhysicsBody3D};
use godot::prelude::*;

use crate::convert::{ToEngine, ToGlam};
use crate::direct::{self, spatial};

/// Only the node itself holds this, so the node is alive for every call below.
pub struct Itself {
    pub node: Gd<PhysicsBody3D>,
    character: Option<Gd<CharacterBody3D>>,
    /// The hook's name, which is slow to make.
    hook: StringName,
}

impl Itself {
    pub(super) fn new(node: Gd<PhysicsBody3D>) -> Self {
        Self { character: node.clone().try_cast().ok(), node, hook: "_modify_velocity".into() }
    }

    pub fn delta(&self) -> f32 {
        // SAFETY: see the type.
        unsafe { direct::get_physics_process_delta_time(&self.node) as f32 }
    }

    pub fn has_hook(&self) -> bool {
        // SAFETY: see the type.
        unsafe { direct::has_method(&self.node, &self.hook) }
    }

    pub fn collision_mask(&self) -> u32 {
        // SAFETY: see the type.
        unsafe { spatial::get_collision_mask(&self.node) as u32 }
    }

    pub fn locked_axes(&self) -> BVec3 {
        let axes = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
        // SAFETY: see the type.
        axes.map(|axis| unsafe { spatial::get_axis_lock(&self.node, &axis.ord().into()) }).into()
    }

    pub fn transform(&self) -> Transform3D {
        // SAFETY: see the type.
        unsafe { spatial::get_global_transform(&self.node) }
    }

    /// Does nothing, and returns false, if the write would notify the node: that needs `base_mut()`.
    pub fn try_set_transform(&self, transform: &Transform3D) -> bool {
        // SAFETY: see the type.
        unsafe {
            let is_quiet = !spatial::is_local_transform_notification_enabled(&self.node);
            if is_quiet {
                spatial::set_global_transform(&self.node, transform);
            }
            is_quiet
        }
    }

    pub fn velocity(&self) -> Option<Vec3> {
        // SAFETY: see the type.
        self.character.as_ref().map(|node| unsafe { spatial::get_velocity(node) }.glam())
    }

    pub fn set_velocity(&self, velocity: Vec3) -> Option<()> {
        // SAFETY: see the type.
        self.character.as_ref().map(|node| unsafe { spatial::set_velocity(node, &velocity.engine()) })
    }

    pub fn up(&self) -> Option<Vec3> {
        // SAFETY: see the type.
        self.character.as_ref().map(|node| unsafe { spatial::get_up_direction(node) }.glam())
    }

    pub fn is_on_floor(&self) -> bool {
        // SAFETY: see the type.
        self.character.as_ref().is_some_and(|node| unsafe { spatial::is_on_floor(node) })
    }
}

//! The Camera3D that a rig moves: the user's child, or else one of its own.

use footwork_core::camera::CameraPose;
use glam::Mat3;
use godot::classes::Camera3D;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::prelude::*;

use crate::convert::ToEngine;

/// Metres between the near plane's corners and a wall. With less, rounding clips the wall; more crowds the camera.
const NEAR_MARGIN: f32 = 0.01;
const MAX_FOV: f32 = 179.0;

#[derive(Clone)]
pub struct ViewCamera {
    pub camera: Gd<Camera3D>,
    is_own: bool,
    /// In degrees. It is added and taken away again, so the game can still change the field of view.
    fov_kick: f32,
}

pub fn child_cameras(rig: &Node) -> impl Iterator<Item = Gd<Camera3D>> {
    (0..rig.get_child_count()).filter_map(|index| rig.get_child(index)?.try_cast().ok())
}

impl ViewCamera {
    /// Keeps `old` if it is still the right one. May add a child, which can run scripts.
    pub fn choose(rig: &mut Node, old: Option<Self>) -> Self {
        let child = child_cameras(rig).next();
        let old = match old.filter(|old| old.camera.is_instance_valid()) {
            Some(old) if child.as_ref().map_or(old.is_own, |child| *child == old.camera) => return old,
            old => old,
        };
        let is_own = child.is_none();
        let mut camera = child.unwrap_or_else(Camera3D::new_alloc);
        // The rig places it anew each frame, so neither the parent's motion nor interpolation may add to that.
        camera.set_as_top_level(true);
        camera.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        if is_own {
            rig.add_child_ex(&camera).internal(InternalMode::BACK).done();
        }
        if let Some(mut old) = old {
            old.set_fov_kick(0.0);
            if old.is_own {
                if old.camera.is_current() {
                    camera.make_current();
                }
                old.camera.queue_free();
            }
        }
        Self { camera, is_own, fov_kick: 0.0 }
    }

    pub fn is_in_tree(&self) -> bool {
        self.camera.is_instance_valid() && self.camera.is_inside_tree()
    }

    /// Godot shows the first camera that it meets, even another player's, and then none until told.
    pub fn follow_ownership(&mut self, is_local: bool) {
        if !is_local {
            self.camera.clear_current();
        } else if self.camera.get_viewport().is_some_and(|viewport| viewport.get_camera_3d().is_none()) {
            self.camera.make_current();
        }
    }

    /// Frees the rig as soon as another camera enters its viewport.
    pub fn yield_to_other_cameras(&self) {
        let own = self.camera.clone();
        let watch = Callable::from_linked_fn("give_way", &self.camera, move |arguments| {
            if let Ok(mut other) = arguments[0].try_to::<Gd<Camera3D>>()
                && other != own
                && other.get_viewport() == own.get_viewport()
                && let Some(mut rig) = own.get_parent()
            {
                if own.is_current() {
                    other.make_current();
                }
                rig.queue_free();
            }
        });
        self.camera.get_tree().connect("node_added", &watch);
    }

    /// From the camera to just past a corner of its near plane.
    pub fn near_radius(&self) -> f32 {
        let camera = &*self.camera;
        let near = camera.get_near();
        // An orthogonal camera's near plane is as wide as the view, and would fit in no room.
        if camera.get_projection() == ProjectionType::ORTHOGONAL {
            return near + NEAR_MARGIN;
        }
        let [x, y, shift, _] = camera.get_camera_projection().cols;
        let corner = Vector3::new((1.0 + shift.x.abs()) / x.x, (1.0 + shift.y.abs()) / y.y, 1.0) * near;
        // A viewport of no size has no projection.
        Some(corner.length()).filter(|reach| reach.is_finite()).unwrap_or(near) + NEAR_MARGIN
    }

    pub fn show(&mut self, pose: CameraPose) {
        self.camera.set_transform(Transform3D::new(Mat3::from_quat(pose.rotation).engine(), pose.position.engine()));
        self.set_fov_kick(pose.fov_kick.to_degrees());
    }

    fn set_fov_kick(&mut self, kick: f32) {
        if kick != self.fov_kick {
            let plain = (self.camera.get_fov() - self.fov_kick).max(1.0);
            let fov = (plain + kick).min(MAX_FOV);
            self.camera.set_fov(fov);
            self.fov_kick = fov - plain;
        }
    }
}

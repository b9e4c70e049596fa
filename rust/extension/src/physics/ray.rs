//! Rays through one hidden RayCast3D, which costs a quarter of `intersect_ray` and its Dictionary.

use glam::Vec3;
use godot::classes::RayCast3D;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::space::SharedSpace;
use crate::convert::{ToEngine, ToGlam};
use crate::direct::spatial;

#[derive(Default)]
pub(super) struct SharedRay {
    /// The node, and the mover that it lodges under so as to be in the right world.
    lodged: Option<(Gd<RayCast3D>, InstanceId)>,
    /// What the node is set to.
    mask: u32,
    motion: Vec3,
    has_exceptions: bool,
}

pub(super) struct RayHit {
    pub point: Vec3,
    pub normal: Vec3,
    pub body: Rid,
}

pub fn has_ray(space: &SharedSpace) -> bool {
    space.borrow().ray.lodged.is_some()
}

/// Adds an internal child, which notifies `host`, so pass it from `base_mut()`.
pub fn lodge_ray(space: &SharedSpace, host: &mut Node, host_id: InstanceId) {
    let mut ray = RayCast3D::new_alloc();
    ray.set_enabled(false);
    ray.set_as_top_level(true);
    ray.set_exclude_parent_body(false);
    ray.set_collision_mask(0);
    ray.set_target_position(Vector3::ZERO);
    ray.set_physics_interpolation_mode(godot::classes::node::PhysicsInterpolationMode::OFF);
    host.add_child_ex(&ray).internal(InternalMode::BACK).done();
    ray.set_transform(Transform3D::IDENTITY);
    space.borrow_mut().ray = SharedRay { lodged: Some((ray, host_id)), ..SharedRay::default() };
}

/// The next mover to step takes the ray in.
pub fn evict_ray(space: &SharedSpace, leaving: InstanceId) {
    let evicted = space.borrow_mut().ray.lodged.take_if(|(_, host)| *host == leaving);
    if let Some((mut ray, _)) = evicted.filter(|(ray, _)| ray.is_instance_valid()) {
        ray.queue_free();
    }
}

impl SharedRay {
    pub fn forget_if_freed(&mut self) {
        self.lodged.take_if(|(ray, _)| !ray.is_instance_valid());
    }

    pub fn cast(&mut self, from: Vec3, motion: Vec3, mask: u32) -> Option<RayHit> {
        let (ray, _) = self.lodged.as_mut()?;
        if std::mem::replace(&mut self.mask, mask) != mask {
            ray.set_collision_mask(mask);
        }
        // SAFETY: `forget_if_freed` has run before this batch, in which no script runs.
        unsafe {
            if std::mem::replace(&mut self.motion, motion) != motion {
                spatial::set_target_position(ray, &motion.engine());
            }
            spatial::set_position(ray, &from.engine());
            spatial::force_raycast_update(ray);
            let body = Rid::new(spatial::get_collider_rid(ray));
            body.is_valid().then(|| RayHit {
                point: spatial::get_collision_point(ray).glam(),
                normal: spatial::get_collision_normal(ray).glam(),
                body,
            })
        }
    }

    /// Of the last cast.
    pub fn collider(&self) -> Option<Gd<Object>> {
        self.lodged.as_ref()?.0.get_collider()
    }

    pub fn skip(&mut self, body: Rid) {
        if let Some((ray, _)) = &mut self.lodged {
            ray.add_exception_rid(body);
            self.has_exceptions = true;
        }
    }

    pub fn skip_nothing(&mut self) {
        if let Some((ray, _)) = self.lodged.as_mut().filter(|_| std::mem::take(&mut self.has_exceptions)) {
            ray.clear_exceptions();
        }
    }
}

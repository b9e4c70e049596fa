//! Rays through one hidden RayCast3D, which costs a quarter of `intersect_ray` and its Dictionary.

use glam::Vec3;
use godot::classes::RayCast3D;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::prelude::*;

use crate::compat::Handle;
use crate::convert::{ToEngine, ToGlam};

#[derive(Default)]
pub(super) struct SharedRay {
    /// The node, and the mover that it is a child of so as to be in the right world.
    attached: Option<(Handle<RayCast3D>, Rid)>,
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

impl SharedRay {
    pub fn attach(mut host: Gd<Node>, host_rid: Rid) -> Self {
        let mut ray = RayCast3D::new_alloc();
        ray.set_enabled(false);
        ray.set_as_top_level(true);
        ray.set_exclude_parent_body(false);
        ray.set_collision_mask(0);
        ray.set_target_position(Vector3::ZERO);
        ray.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        let handle = Handle::new(ray.clone());
        host.add_child_ex(&ray).internal(InternalMode::BACK).done();
        handle.set_global_transform_3d(&Transform3D::IDENTITY);
        Self { attached: Some((handle, host_rid)), ..Self::default() }
    }

    pub fn detach_from(&mut self, leaving: Rid) {
        if let Some((ray, _)) = self.attached.take_if(|(_, host)| *host == leaving).filter(|(ray, _)| ray.is_alive()) {
            ray.gd().queue_free();
        }
    }

    pub fn is_attached(&self) -> bool {
        self.node().is_some()
    }

    fn node(&self) -> Option<&Handle<RayCast3D>> {
        self.attached.as_ref().map(|(ray, _)| ray).filter(|ray| ray.is_alive())
    }

    pub fn cast(&mut self, from: Vec3, motion: Vec3, mask: u32) -> Option<RayHit> {
        let (old_mask, old_motion) =
            (std::mem::replace(&mut self.mask, mask), std::mem::replace(&mut self.motion, motion));
        let ray = self.node()?;
        if old_mask != mask {
            ray.gd().set_collision_mask(mask);
        }
        if old_motion != motion {
            ray.set_target_position(&motion.engine());
        }
        ray.set_position_3d(&from.engine());
        ray.force_raycast_update();
        let body = Rid::new(ray.get_collider_rid());
        body.is_valid().then(|| RayHit {
            point: ray.get_collision_point().glam(),
            normal: ray.get_collision_normal().glam(),
            body,
        })
    }

    /// Of the last cast.
    pub fn collider(&self) -> Option<Gd<Object>> {
        self.node()?.get_collider()
    }

    pub fn skip(&mut self, body: Rid) {
        if let Some(ray) = self.node() {
            ray.gd().add_exception_rid(body);
            self.has_exceptions = true;
        }
    }

    pub fn skip_nothing(&mut self) {
        if std::mem::take(&mut self.has_exceptions)
            && let Some(ray) = self.node()
        {
            ray.gd().clear_exceptions();
        }
    }
}

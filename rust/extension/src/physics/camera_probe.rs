//! The camera's queries: a swept sphere, and rays.

use footwork_core::camera::{Obstacles, SPHERES};
use glam::Vec3;
use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsShapeQueryParameters3D, SphereShape3D,
};
use godot::prelude::*;

use crate::compat::Handle;
use crate::convert::{ToEngine, ToGlam};

/// Metres within which an overlap is only contact. With less, a resting sphere is pushed for ever; more lets it sink in.
const CONTACT_DEPTH: f32 = 0.002;
/// Metres that rays keep from a surface which they are not to meet. With less they meet it; more skips thin walls.
const RAY_GAP: f32 = 0.02;
/// Metres by which Godot Physics can misplace a long sweep's hit. Less distrusts true hits; more accepts another wall's.
const SWEEP_ERROR: f32 = 0.05;
const BISECTIONS: usize = 12;
/// Godot Physics moves a sphere whose centre is in a box by one radius at a time.
const MAX_PUSHES: usize = 24;
const MAX_CONTACTS: i32 = 4;

pub struct CameraProbe {
    /// Resizing a shape is slow and Jolt cannot sweep a scaled one, so there is one for each radius in use.
    shapes: [(f32, Rid, Gd<SphereShape3D>); SPHERES],
    sphere: Handle<PhysicsShapeQueryParameters3D>,
    ray: Handle<PhysicsRayQueryParameters3D>,
    position_key: Variant,
    /// What both queries are set to.
    mask: Option<u32>,
}

impl CameraProbe {
    pub fn new() -> Self {
        Self {
            shapes: [(); SPHERES].map(|()| SphereShape3D::new_gd()).map(|shape| (0.0, shape.get_rid(), shape)),
            sphere: Handle::counted(PhysicsShapeQueryParameters3D::new_gd()),
            ray: Handle::counted(PhysicsRayQueryParameters3D::new_gd()),
            position_key: "position".to_variant(),
            mask: None,
        }
    }

    /// With physics on its own thread a new size arrives by the next tick, so call this between ticks.
    pub fn resize(&mut self, radii: [f32; SPHERES]) {
        for ((size, _, shape), radius) in self.shapes.iter_mut().zip(radii) {
            if std::mem::replace(size, radius) != radius {
                shape.set_radius(radius);
            }
        }
    }

    pub fn is_sized(&self) -> bool {
        self.shapes[0].0 > 0.0
    }

    fn nearest_shape(&self, radius: f32) -> Rid {
        let nearest = self.shapes.iter().min_by(|a, b| (a.0 - radius).abs().total_cmp(&(b.0 - radius).abs()));
        nearest.map_or(Rid::Invalid, |&(_, rid, _)| rid)
    }

    pub fn ignore(&mut self, bodies: &Array<Rid>) {
        self.sphere.gd().set_exclude(bodies);
        self.ray.gd().set_exclude(bodies);
    }

    pub fn in_space(&mut self, space: Gd<PhysicsDirectSpaceState3D>, mask: u32) -> CameraQuery<'_> {
        if self.mask.replace(mask) != Some(mask) {
            self.sphere.gd().set_collision_mask(mask);
            self.ray.gd().set_collision_mask(mask);
        }
        CameraQuery { probe: self, space, known_ray: None }
    }
}

pub struct CameraQuery<'a> {
    probe: &'a mut CameraProbe,
    space: Gd<PhysicsDirectSpaceState3D>,
    /// The ends and the hit of the ray from `find_exit`. With no offsets, the arm's sweep needs that same ray.
    known_ray: Option<(Vec3, Vec3, Option<Vec3>)>,
}

impl CameraQuery<'_> {
    /// The engine's own result: empty for a miss.
    pub fn cast_ray(&mut self, from: Vec3, to: Vec3) -> VarDictionary {
        self.probe.ray.set_from(&from.engine());
        self.probe.ray.set_to(&to.engine());
        self.space.intersect_ray(&*self.probe.ray)
    }

    fn first_surface(&mut self, from: Vec3, to: Vec3) -> Option<Vec3> {
        if let Some((start, end, surface)) = self.known_ray
            && start.distance(from).max(end.distance(to)) < 2.0 * CONTACT_DEPTH
        {
            return surface;
        }
        let hit = Some(self.cast_ray(from, to)).filter(|hit| !hit.is_empty())?;
        hit.get(&self.probe.position_key)?.try_to::<Vector3>().ok().map(ToGlam::glam)
    }

    fn place_sphere(&mut self, centre: Vec3, radius: f32, motion: Vec3) {
        let sphere = &self.probe.sphere;
        sphere.set_shape_rid(&self.probe.nearest_shape(radius).to_u64());
        sphere.set_transform(&Transform3D::new(Basis::IDENTITY, centre.engine()));
        sphere.set_motion(&motion.engine());
    }

    /// The move that ends the sphere's deepest overlap.
    fn overlap(&mut self, centre: Vec3, radius: f32) -> Option<Vec3> {
        self.place_sphere(centre, radius, Vec3::ZERO);
        let points = self.space.collide_shape_ex(&*self.probe.sphere).max_results(MAX_CONTACTS).done();
        let pushes = (1..points.len()).step_by(2).map(|other| (points.at(other) - points.at(other - 1)).glam());
        pushes.max_by(|a, b| a.length().total_cmp(&b.length())).filter(|push| push.length() > CONTACT_DEPTH)
    }

    /// The last distance that the engine finds free, and the first that it finds blocked.
    fn cast_sphere(&mut self, from: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<(f32, f32)> {
        self.place_sphere(from, radius, direction * length);
        let &[free, blocked] = self.space.cast_motion(&*self.probe.sphere).as_slice() else { return None };
        (free < 1.0).then_some((free * length, blocked * length))
    }

    /// Finds by halving where the sphere, clear at 0 and not at `blocked`, first overlaps.
    fn back_off(&mut self, from: Vec3, direction: Vec3, mut blocked: f32, radius: f32) -> f32 {
        let mut free = 0.0;
        for _ in 0..BISECTIONS {
            let middle = (free + blocked) / 2.0;
            *if self.overlap(from + direction * middle, radius).is_some() { &mut blocked } else { &mut free } = middle;
        }
        free
    }
}

impl Obstacles for CameraQuery<'_> {
    /// Rays pass out of a solid unseen, and a triangle mesh has no inside to overlap. So a surface that is met only
    /// on the way back is one that `from` is behind.
    fn find_exit(&mut self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let surface = self.first_surface(from, to);
        self.known_ray = Some((from, to, surface));
        let turn = surface.map_or(to, |surface| surface.move_towards(from, RAY_GAP));
        let exit = (turn.distance(from) > RAY_GAP).then(|| self.first_surface(turn, from))??;
        Some(exit.move_towards(to, RAY_GAP))
    }

    fn is_clear(&mut self, centre: Vec3, radius: f32) -> bool {
        self.overlap(centre, radius).is_none()
    }

    fn depenetrate(&mut self, mut centre: Vec3, radius: f32) -> Vec3 {
        for _ in 0..MAX_PUSHES {
            let Some(push) = self.overlap(centre, radius) else { break };
            centre += push;
        }
        centre
    }

    /// Near a large box, Godot Physics' sweeps now and then hit thin air or miss the box. Its rays and overlap tests are
    /// sound, so a ray bounds the sweep and an overlap test confirms its answer.
    fn sweep(&mut self, from: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<f32> {
        let surface = self.first_surface(from, from + direction * length);
        let bound = surface.map(|surface| (surface.distance(from) - RAY_GAP).max(0.0));
        let mut end = bound.unwrap_or(length);
        if let Some((free, blocked)) = self.cast_sphere(from, direction, end, radius) {
            let past = (blocked + SWEEP_ERROR).min(end);
            if let Some(push) = self.overlap(from + direction * past, radius) {
                // The sweep's steps are a share of its length, and would show as jitter along a wall. A depth is exact.
                let touch = past + push.length_squared() / push.dot(direction);
                if (free - SWEEP_ERROR..past).contains(&touch) {
                    return Some(touch.max(0.0));
                }
                end = free;
            }
        }
        if self.overlap(from + direction * end, radius).is_some() {
            return Some(self.back_off(from, direction, end, radius));
        }
        (end < length).then_some(end)
    }
}

//! One shape in one world: the queries that every stage of a move is built from.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{BVec3, Vec3};

use super::plane_set::{PlaneSet, Planes};
use super::shape::Probe;
use super::tolerances::{
    DEPTH_PRECISION, DYNAMIC_GAP, HEIGHT_TOLERANCE, MAX_SUBSTEPS, MIN_PROBE_DEPTH, SKIN, WALL_GAP,
};
use super::{Contacts, Hit, Plane, Pose, Shape, World, horizontal, nearest_point};

/// Nothing in it changes during a move. Points that go in and come out are in solver space.
pub struct Solver<'a, W> {
    pub world: &'a mut W,
    /// Where solver space lies in the world.
    pub space: Pose,
    pub(super) shape: Shape,
    probe: Probe,
    /// World axes along which the body may not move.
    locked: BVec3,
    /// Lengths below this are rounding, which grows with distance from the world's origin.
    pub(super) precision: f32,
}

impl<'a, W: World> Solver<'a, W> {
    /// The probe stays `clearance` above the feet, so that level ground costs no contact.
    pub fn new(world: &'a mut W, feet: Pose, shape: Shape, clearance: f32, locked: BVec3) -> Self {
        let precision = DEPTH_PRECISION.max(feet.position.abs().max_element() * 3.0 * f32::EPSILON);
        Self { world, space: feet, shape, probe: Probe::around(shape, clearance), locked, precision }
    }

    /// Whether the shape fits at the origin, looking only above the height `known_free`.
    pub fn has_headroom(&mut self, known_free: f32) -> bool {
        // A mesh has no inside: one that cuts the shape below its middle is not an overlap to every engine.
        let from = known_free / 2.0;
        !self.collide(Vec3::ZERO, 0.0).iter().any(|contact| contact.depth > MIN_PROBE_DEPTH && contact.top() > from)
            && self.cast_ray(Vec3::Y * from, Vec3::Y * (self.shape.height() - from)).is_none()
    }

    /// Whether a shape that has just been turned at the origin fits there, or after as much of a push as turning can
    /// call for.
    pub fn has_turning_room(&mut self) -> bool {
        let contacts = self.collide(Vec3::ZERO, 0.0);
        let walls = contacts.iter().filter(|contact| contact.normal.y.abs() < FRAC_1_SQRT_2).map(|contact| {
            let (normal, sideways) = horizontal(contact.normal).normalize_and_length();
            Plane { normal, offset: contact.depth / sideways }
        });
        nearest_point(&walls.collect::<Planes>(), Vec3::ZERO)
            .is_some_and(|push| push.length() <= self.shape.outer_radius() - self.shape.thickness() + SKIN)
    }

    /// The longest move that is made in full.
    pub fn range(&self) -> f32 {
        MAX_SUBSTEPS as f32 * self.shape.thickness() / 2.0
    }

    pub fn to_world(&self, hit: Hit) -> Hit {
        Hit { point: self.space.point_to_world(hit.point), normal: self.space.to_world(hit.normal), ..hit }
    }

    pub(super) fn cast_ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let hit = self.world.cast_ray(self.space.point_to_world(from), self.space.to_world(motion))?;
        Some(Hit { point: self.space.point_to_local(hit.point), normal: self.space.to_local(hit.normal), ..hit })
    }

    /// The contacts of the shape with its feet `at`, found with the probe `lowered` by some metres.
    pub(super) fn collide(&mut self, at: Vec3, lowered: f32) -> Contacts {
        let centre = self.space.point_to_world(at + Vec3::Y * (self.probe.centre - lowered));
        let mut contacts = self.world.overlap(self.probe.shape, Pose { position: centre, ..self.space });
        for contact in &mut contacts {
            contact.point = self.space.point_to_local(contact.point);
            contact.normal = self.space.to_local(contact.normal);
            let padding = self.probe.padding(self.shape, contact.normal) + lowered * contact.normal.y;
            contact.penetration = contact.depth - padding;
            let gap = if contact.body.gives_way() { DYNAMIC_GAP } else { WALL_GAP };
            let depth = contact.depth - (padding - gap).max(MIN_PROBE_DEPTH);
            contact.depth = depth - depth.clamp(-self.precision, self.precision);
            contact.normal = contact.face_normal.map_or(contact.normal, |face| self.space.to_local(face));
        }
        contacts
    }

    /// How far the probe must be lowered to find a floor that the feet only just touch.
    pub(super) fn depth_to_feet(&self) -> f32 {
        self.probe.centre - self.probe.shape.half.y + HEIGHT_TOLERANCE
    }

    /// The number of equal substeps for a move, and the part of the move that each makes.
    pub(super) fn substeps(&self, motion: Vec3, longest: f32) -> (u32, f32) {
        let needed = (motion.length() / longest.min(self.shape.thickness() / 2.0)).ceil().max(1.0);
        ((needed as u32).min(MAX_SUBSTEPS), needed.recip())
    }

    /// The set's planes, with those that hold a body at `from` to its line or plane when axes are locked.
    pub(super) fn with_axis_locks(&self, set: &PlaneSet, from: Vec3) -> Planes {
        let mut planes = set.planes();
        for (axis, _) in Vec3::AXES.into_iter().zip(<[bool; 3]>::from(self.locked)).filter(|&(_, locked)| locked) {
            let normal = self.space.to_local(axis);
            planes.extend([Plane::through(from, normal), Plane::through(from, -normal)]);
        }
        planes
    }
}

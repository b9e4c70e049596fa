//! Moves a shape through a world that it knows only by rays and overlaps.
//!
//! A move is cut into strides shorter than the shape is thick, so nothing can be skipped. For each stride:
//! 1. ask what a slightly fattened shape would overlap at the far end (in the open: nothing, and that is all);
//! 2. turn each overlap into a plane, and take the nearest point that all planes allow;
//! 3. if that point is not where we asked, ask again there.
//!
//! Inside, Y is up and the origin is where the feet started.

mod contact;
mod fence;
mod flight;
mod footing;
mod hull;
mod journey;
mod planes;
mod slide;
mod tread;
mod world;

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{BVec3, Quat, Vec3};

pub use contact::{Contact, Contacts, Pair, gather};
pub use footing::{Footing, Stance, Terrain};
pub use hull::{Form, Hull, Probe};
pub use journey::{Journey, Start};
pub use planes::{Plane, nearest};
pub use world::{BodyId, Hit, World};

/// How far the probe reaches past the shape. Contacts at rest stay this deep in it, which keeps their normals exact.
pub const SKIN: f32 = 0.02;
/// Left between the shape and a wall.
const GAP: f32 = 0.001;
/// Left to a loose body, which the engine would otherwise shove with endless force.
const LOOSE_GAP: f32 = 0.01;
/// The least that a resting contact reaches into the probe, so that it is not lost and found in turns.
pub const GRIP: f32 = 0.005;
/// Engines measure depth no better than this.
const NOISE: f32 = 0.0005;
/// More strides than this in one move are not made.
const MOST_STRIDES: u32 = 4096;

/// Where the solver's axes lie in the world.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub origin: Vec3,
    pub rotation: Quat,
}

impl Frame {
    #[inline]
    pub fn to_world(&self, direction: Vec3) -> Vec3 {
        self.rotation * direction
    }

    #[inline]
    pub fn to_local(&self, direction: Vec3) -> Vec3 {
        self.rotation.conjugate() * direction
    }

    #[inline]
    pub fn point_to_world(&self, point: Vec3) -> Vec3 {
        self.origin + self.to_world(point)
    }
}

pub struct Solver<'a, W> {
    world: &'a mut W,
    frame: Frame,
    hull: Hull,
    probe: Probe,
    /// World axes along which the body may not move.
    locked: BVec3,
    /// Lengths below this are rounding, which grows with distance from the world's origin.
    noise: f32,
    /// From the last overlap query, with each depth made into how far the shape must back off.
    contacts: Contacts,
    /// Whether a step or a ledge is in reach, where a small shift can change the height a lot.
    near_edge: bool,
    /// What has blocked the move so far.
    blockers: Contacts,
}

impl<'a, W: World> Solver<'a, W> {
    /// The probe stays `clearance` above the feet, so that level ground costs no contact.
    pub fn new(world: &'a mut W, frame: Frame, hull: Hull, clearance: f32, locked: BVec3) -> Self {
        let noise = NOISE.max(frame.origin.abs().max_element() * 3.0 * f32::EPSILON);
        let (contacts, blockers) = Default::default();
        Self { world, frame, hull, probe: hull.probe(clearance), locked, noise, contacts, near_edge: false, blockers }
    }

    /// What blocked the moves made so far, in the solver's axes.
    pub fn blockers(&mut self) -> &mut Contacts {
        &mut self.blockers
    }

    /// Whether the shape fits at the origin, looking only above the height `known_free`.
    pub fn has_headroom(&mut self, known_free: f32) -> bool {
        self.touch(Vec3::ZERO, 0.0);
        // A mesh has no inside: one that cuts the shape below its middle is not an overlap to every engine.
        let from = known_free / 2.0;
        !self.contacts.iter().any(|contact| contact.depth > GRIP && contact.top > from)
            && self.ray(Vec3::Y * from, Vec3::Y * (self.hull.height() - from)).is_none()
    }

    /// Whether a shape that has just been turned at the origin fits there, or after as much of a shove as turning can
    /// call for.
    pub fn has_turning_room(&mut self) -> bool {
        self.touch(Vec3::ZERO, 0.0);
        let walls = self.contacts.iter().filter(|contact| contact.normal.y.abs() < FRAC_1_SQRT_2).map(|contact| {
            let (normal, sideways) = flat(contact.normal).normalize_and_length();
            Plane { normal, offset: contact.depth / sideways }
        });
        let planes: fence::Planes = walls.collect();
        nearest(&planes, Vec3::ZERO)
            .is_some_and(|shove| shove.length() <= self.hull.spread() - self.hull.thickness() + SKIN)
    }

    fn ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let hit = self.world.ray(self.frame.point_to_world(from), self.frame.to_world(motion))?;
        let point = self.frame.to_local(hit.point - self.frame.origin);
        Some(Hit { point, normal: self.frame.to_local(hit.normal), body: hit.body })
    }

    /// Finds the contacts of the shape with its feet `at`, feeling `sink` lower than usual.
    fn touch(&mut self, at: Vec3, sink: f32) {
        self.contacts.clear();
        let centre = at + Vec3::Y * (self.probe.centre - sink);
        let pose = Frame { origin: self.frame.point_to_world(centre), rotation: self.frame.rotation };
        self.world.overlap(self.probe.hull, pose, &mut self.contacts);
        for contact in &mut self.contacts {
            contact.point = self.frame.to_local(contact.point - self.frame.origin);
            contact.top += contact.point.y;
            contact.normal = self.frame.to_local(contact.normal);
            let padding = self.probe.padding(self.hull, contact.normal) + sink * contact.normal.y;
            contact.sunk = contact.depth - padding;
            let gap = if contact.body.gives_way() { LOOSE_GAP } else { GAP };
            let depth = contact.depth - (padding - gap).max(GRIP);
            contact.depth = depth - depth.clamp(-self.noise, self.noise);
            contact.normal = contact.face.map_or(contact.normal, |face| self.frame.to_local(face));
        }
    }

    /// The number of equal strides for a move, and the part of the move that each makes.
    fn strides(&self, motion: Vec3, longest: f32) -> (u32, f32) {
        let needed = (motion.length() / longest.min(self.hull.thickness() / 2.0)).ceil().max(1.0);
        ((needed as u32).min(MOST_STRIDES), needed.recip())
    }
}

pub(crate) fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// How much a surface rises for each metre travelled.
fn gradient(normal: Vec3) -> Vec3 {
    -flat(normal) / normal.y
}

//! The planes that one stride has met, kept from one query to the next.

use arrayvec::ArrayVec;
use glam::{BVec3, Vec3};

use super::{Contact, Contacts, Frame, Plane, nearest};

const CAPACITY: usize = 16;
/// A newer plane this like an older one is the same surface, measured nearer.
const SAME_SURFACE: f32 = 0.9;
const BINDING: f32 = 0.0002;
/// A wedge moves a body at most this many times as far as the body is deep in it.
const LEVERAGE: f32 = 2.0;
const BISECTIONS: usize = 8;

pub(super) type Planes = ArrayVec<Plane, { CAPACITY + 8 }>;

#[derive(Default)]
pub(super) struct Fence {
    /// Those from earlier queries come first.
    walls: ArrayVec<(Plane, Contact), CAPACITY>,
    earlier: usize,
}

impl Fence {
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty()
    }

    pub fn add(&mut self, plane: Plane, contact: Contact) {
        let outdated = |(old, _): &(Plane, Contact)| old.normal.dot(plane.normal) > SAME_SURFACE;
        if let Some(index) = self.walls[..self.earlier].iter().position(outdated) {
            self.walls.remove(index);
            self.earlier -= 1;
        }
        let _full = self.walls.try_push((plane, contact));
    }

    pub fn planes(&self) -> Planes {
        self.walls.iter().map(|&(plane, _)| plane).collect()
    }

    /// Forgets the planes that `at` does not lie on, before the next query.
    pub fn keep_binding(&mut self, at: Vec3) {
        self.walls.retain(|(plane, _)| plane.gap(at) < BINDING);
        self.earlier = self.walls.len();
    }

    /// Adds to `blockers` the contacts whose planes `at` lies on.
    pub fn report(&self, at: Vec3, blockers: &mut Contacts) {
        for (_, contact) in self.walls.iter().filter(|(plane, _)| plane.gap(at) < BINDING) {
            blockers.retain(|known| known.body != contact.body || known.normal.dot(contact.normal) < 0.99);
            if blockers.is_full() {
                blockers.remove(0);
            }
            blockers.push(*contact);
        }
    }
}

/// Holds the body to its line or plane when axes are locked.
pub(super) fn add_rails(planes: &mut Planes, locked: BVec3, frame: &Frame, from: Vec3) {
    for (axis, _) in Vec3::AXES.into_iter().zip(<[bool; 3]>::from(locked)).filter(|&(_, locked)| locked) {
        let normal = frame.to_local(axis);
        planes.extend([Plane::through(from, normal), Plane::through(from, -normal)]);
    }
}

/// The nearest allowed point. A body that starts among planes which leave it no room nearby is being crushed: those
/// that it is already behind give way, so that it is neither shot out nor pressed into the others.
pub(super) fn squeeze(planes: &Planes, from: Vec3, target: Vec3) -> Vec3 {
    let deepest = planes.iter().map(|plane| -plane.gap(from)).fold(0.0, f32::max);
    let farthest = from.distance(target) + LEVERAGE * deepest + BINDING;
    let with_give = |give: f32| {
        let eased: Planes = planes
            .iter()
            .map(|plane| Plane { offset: plane.offset - give.min(-plane.gap(from)).max(0.0), ..*plane })
            .collect();
        nearest(&eased, target).filter(|point| point.distance(target) <= farthest)
    };
    with_give(0.0).unwrap_or_else(|| {
        let (mut too_little, mut enough, mut best) = (0.0, deepest, from);
        for _ in 0..BISECTIONS {
            let give = (too_little + enough) / 2.0;
            match with_give(give) {
                Some(point) => (enough, best) = (give, point),
                None => too_little = give,
            }
        }
        best
    })
}

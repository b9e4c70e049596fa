//! The collision planes that one substep has met, kept from one query to the next.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::tolerances::{
    CRUSH_BISECTIONS, MAX_WEDGE_RATIO, RESTING_DISTANCE, SAME_BLOCKER_COSINE, SAME_SURFACE_COSINE,
};
use super::{Contact, Contacts, Plane, nearest_point};

const CAPACITY: usize = 16;

/// With room for the planes of axis locks, and one more.
pub(super) type Planes = ArrayVec<Plane, { CAPACITY + 8 }>;

#[derive(Default)]
pub(super) struct PlaneSet {
    /// Those from earlier queries come first.
    entries: ArrayVec<(Plane, Contact), CAPACITY>,
    earlier: usize,
}

impl PlaneSet {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn add(&mut self, plane: Plane, contact: Contact) {
        let is_outdated = |(old, _): &(Plane, Contact)| old.normal.dot(plane.normal) > SAME_SURFACE_COSINE;
        if let Some(index) = self.entries[..self.earlier].iter().position(is_outdated) {
            self.entries.remove(index);
            self.earlier -= 1;
        }
        let _full = self.entries.try_push((plane, contact));
    }

    /// Adds the contact's own plane, as found `at` a place. What gives way only blocks a body that began at `from`.
    pub fn add_contact(&mut self, contact: Contact, at: Vec3, from: Option<Vec3>) {
        let plane = Plane::through(at + contact.normal * contact.depth, contact.normal);
        self.add(from.filter(|_| contact.body.gives_way()).map_or(plane, |from| plane.allowing(from)), contact);
    }

    pub fn planes(&self) -> Planes {
        self.entries.iter().map(|&(plane, _)| plane).collect()
    }

    pub fn contact(&self, index: usize) -> Option<&Contact> {
        self.entries.get(index).map(|(_, contact)| contact)
    }

    /// Forgets the planes that `at` does not rest on, before the next query.
    pub fn keep_active(&mut self, at: Vec3) {
        self.entries.retain(|(plane, _)| plane.distance(at) < RESTING_DISTANCE);
        self.earlier = self.entries.len();
    }

    /// The contacts whose planes `at` rests on.
    pub fn blockers(&self, at: Vec3) -> Contacts {
        let mut blockers = Contacts::new();
        let active = self.entries.iter().filter(|(plane, _)| plane.distance(at) < RESTING_DISTANCE);
        merge_blockers(&mut blockers, active.map(|(_, contact)| contact));
        blockers
    }
}

/// A newer contact replaces an older one with the same surface, or else the oldest if there is no room.
pub fn merge_blockers<'a>(blockers: &mut Contacts, newer: impl IntoIterator<Item = &'a Contact>) {
    for contact in newer {
        blockers.retain(|known| known.body != contact.body || known.normal.dot(contact.normal) < SAME_BLOCKER_COSINE);
        if blockers.is_full() {
            blockers.remove(0);
        }
        blockers.push(*contact);
    }
}

/// The allowed point nearest to `target`. A body that starts among planes which leave it no room nearby is being
/// crushed: those that it is already behind give way, so that it is neither shot out nor pressed into the others.
pub(super) fn solve_planes(planes: &Planes, from: Vec3, target: Vec3) -> Vec3 {
    let deepest = planes.iter().map(|plane| -plane.distance(from)).fold(0.0, f32::max);
    let farthest = from.distance(target) + MAX_WEDGE_RATIO * deepest + RESTING_DISTANCE;
    let relaxed_by = |slack: f32| {
        let relaxed: Planes = planes
            .iter()
            .map(|plane| Plane { offset: plane.offset - slack.min(-plane.distance(from)).max(0.0), ..*plane })
            .collect();
        nearest_point(&relaxed, target).filter(|point| point.distance(target) <= farthest)
    };
    relaxed_by(0.0).unwrap_or_else(|| {
        let (mut too_little, mut enough, mut best) = (0.0, deepest, relaxed_by(deepest).unwrap_or(from));
        for _ in 0..CRUSH_BISECTIONS {
            let slack = (too_little + enough) / 2.0;
            match relaxed_by(slack) {
                Some(point) => (enough, best) = (slack, point),
                None => too_little = slack,
            }
        }
        best
    })
}

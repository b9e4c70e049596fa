//! Makes a few meaningful contacts out of an engine's many pairs of points.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::BodyId;

/// Shorter pairs give no trustworthy direction.
const SHORTEST_PAIR: f32 = 0.0005;
/// Points this near a surface lie on it.
const FLUSH: f32 = 0.002;
const SAME_NORMAL: f32 = 0.9995;
const MOST_PATCHES: usize = 32;
const MOST_POINTS: usize = 8;

pub type Contacts = ArrayVec<Contact, 8>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    /// The middle of the touched patch.
    pub point: Vec3,
    /// The patch's highest point: from [`gather`] above `point`, and inside the solver as a height.
    pub top: f32,
    /// Out of the other body.
    pub normal: Vec3,
    pub depth: f32,
    /// How deep the hull itself is, where `depth` leaves room for a gap.
    pub sunk: f32,
    /// The normal is that of the surface there, so this is no edge or corner.
    pub on_face: bool,
    pub body: BodyId,
}

/// A point of our shape inside another body, and the point of that body's surface where it would come out.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub inside: Vec3,
    pub surface: Vec3,
}

/// Pairs on one plane become one contact. A contact that lies behind another's plane is dropped: it is a seam between
/// flush boxes or triangles, or a face buried in a mesh, and bodies snag on those. The deepest comes first.
pub fn gather(pairs: &mut [Pair], up: Vec3, contacts: &mut Contacts) {
    let depth = |pair: &Pair| pair.surface.distance_squared(pair.inside);
    pairs.sort_unstable_by(|a, b| depth(b).total_cmp(&depth(a)));
    let mut patches = ArrayVec::<Patch, MOST_PATCHES>::new();
    for pair in pairs {
        let (normal, depth) = (pair.surface - pair.inside).normalize_and_length();
        if depth < SHORTEST_PAIR || !depth.is_finite() {
            continue;
        }
        match patches.iter_mut().find(|patch| patch.holds(pair.surface, normal)) {
            Some(patch) => drop(patch.points.try_push(pair.surface)),
            None => drop(patches.try_push(Patch { normal, depth, points: [pair.surface].into_iter().collect() })),
        }
    }
    // Shallowest first, and one at a time, so that contacts which hide each other leave one.
    for index in (0..patches.len()).rev() {
        let patch = &patches[index];
        let hides = |(other_index, other): (usize, &Patch)| {
            other_index != index && patch.is_behind(other) && (other_index < index || !other.is_behind(patch))
        };
        if patches.iter().enumerate().any(hides) {
            patches.remove(index);
        }
    }
    contacts.extend(patches.iter().take(contacts.remaining_capacity()).map(|patch| patch.contact(up)));
}

struct Patch {
    normal: Vec3,
    depth: f32,
    points: ArrayVec<Vec3, MOST_POINTS>,
}

impl Patch {
    fn height_of(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.points[0])
    }

    fn holds(&self, point: Vec3, normal: Vec3) -> bool {
        self.normal.dot(normal) > SAME_NORMAL && self.height_of(point).abs() < FLUSH
    }

    fn is_behind(&self, other: &Self) -> bool {
        self.points.iter().all(|&point| other.height_of(point) < FLUSH)
    }

    fn contact(&self, up: Vec3) -> Contact {
        let first = self.points[0];
        let point = first + self.points.iter().map(|&point| point - first).sum::<Vec3>() / self.points.len() as f32;
        let top = self.points.iter().map(|&other| (other - point).dot(up)).fold(0.0, f32::max);
        Contact { point, top, normal: self.normal, depth: self.depth, ..Contact::default() }
    }
}

//! Makes a few meaningful contacts out of an engine's many pairs of points.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::{BodyId, Frame, Hit, Hull, SKIN};

/// Shorter pairs give no trustworthy direction.
const SHORTEST_PAIR: f32 = 0.0005;
/// Points this near a surface lie on it.
const FLUSH: f32 = 0.002;
const TIGHT: f32 = 0.005;
const SAME_NORMAL: f32 = 0.997;
const MOST_PATCHES: usize = 32;
const MOST_POINTS: usize = 8;

pub type Contacts = ArrayVec<Contact, 8>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    /// The middle of the touched patch.
    pub point: Vec3,
    /// One of its points. The middle can lie in a gap, between two bars or over a crack.
    pub sample: Vec3,
    /// The patch's highest point: from [`gather`] above `point`, and inside the solver as a height.
    pub top: f32,
    /// Out of the other body.
    pub normal: Vec3,
    pub depth: f32,
    /// How deep the hull itself is, where `depth` leaves room for a gap.
    pub sunk: f32,
    /// The exact normal of the surface there, in world space, unless this is an edge or a corner.
    pub face: Option<Vec3>,
    pub body: BodyId,
}

/// A point of our shape inside another body, and the point of that body's surface where it would come out.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub inside: Vec3,
    pub surface: Vec3,
}

impl Pair {
    pub fn depth(&self) -> f32 {
        self.surface.distance(self.inside)
    }

    /// Whether its end on our side is where `hull` reaches furthest into the other body, as that of a real contact is.
    pub fn fits(&self, hull: Hull, pose: Frame) -> bool {
        hull.shrunk(-SKIN / 2.0).contains(pose.to_local(self.inside - pose.origin))
            && shortfall(self.inside, (self.surface - self.inside).normalize_or_zero(), hull, pose) < SKIN
    }

    /// The pair that a whole capsule makes with the point that one sphere of it has touched.
    pub fn on_capsule(&self, capsule: Hull, pose: Frame) -> Self {
        let (radius, middle) = (capsule.half.x, capsule.half.y - capsule.half.x);
        let axis = pose.point_to_world(Vec3::Y * pose.to_local(self.surface - pose.origin).y.clamp(-middle, middle));
        // With the axis inside the solid, the way to the surface is the way out, not in.
        let outward = (self.surface - axis).try_normalize().filter(|_| self.depth() < radius);
        outward.map_or(*self, |outward| Self { inside: axis + outward * radius, surface: self.surface })
    }
}

impl Contact {
    pub fn hit(&self) -> Hit {
        Hit { point: self.point, normal: self.normal, body: self.body }
    }

    /// Puts its point elsewhere on the patch, which keeps its top.
    pub fn move_to(&mut self, point: Vec3, pose: Frame) {
        self.top = (self.top - (point - self.point).dot(pose.to_world(Vec3::Y))).max(0.0);
        self.point = point;
    }
}

/// How much further than the point `inside` the hull reaches into a surface with this normal.
fn shortfall(inside: Vec3, normal: Vec3, hull: Hull, pose: Frame) -> f32 {
    hull.reach(pose.to_local(normal)) + (inside - pose.origin).dot(normal)
}

fn is_on_plane(point: Vec3, normal: Vec3, plane_point: Vec3, plane_normal: Vec3) -> bool {
    plane_normal.dot(normal) > SAME_NORMAL && plane_normal.dot(point - plane_point).abs() < FLUSH
}

/// Pairs on one plane become one contact. A contact that lies behind another's plane is dropped: it is a seam between
/// flush boxes or triangles, or a face buried in a mesh, and bodies snag on those. The deepest comes first.
///
/// `depths_are_least` says that the engine always finds the shortest way out of each piece. A contact that is deeper
/// than its cover then has more to it than its points show, and is kept.
pub fn gather(pairs: &mut [Pair], hull: Hull, pose: Frame, depths_are_least: bool, contacts: &mut Contacts) {
    pairs.sort_unstable_by(|a, b| b.depth().total_cmp(&a.depth()));
    let mut patches = ArrayVec::<Patch, MOST_PATCHES>::new();
    for pair in pairs {
        let (normal, depth) = (pair.surface - pair.inside).normalize_and_length();
        if depth < SHORTEST_PAIR || !depth.is_finite() {
            continue;
        }
        match patches.iter_mut().find(|patch| is_on_plane(pair.surface, normal, patch.points[0], patch.normal)) {
            Some(patch) => drop(patch.points.try_push(pair.surface)),
            None => drop(patches.try_push(Patch { normal, depth, points: [pair.surface].into_iter().collect() })),
        }
    }
    // Backing off a plane clears what is behind it only if its depth is that of the whole shape.
    let covers: ArrayVec<bool, MOST_PATCHES> = patches
        .iter()
        .map(|patch| shortfall(patch.points[0] - patch.normal * patch.depth, patch.normal, hull, pose) < TIGHT)
        .collect();
    let mut kept = [true; MOST_PATCHES];
    // Deepest first, so that contacts which hide each other leave the shortest way out. The second round brings back
    // those whose cover has gone since.
    for _round in 0..2 {
        for (index, patch) in patches.iter().enumerate() {
            kept[index] = false;
            let hides = |other: usize| {
                let is_deep_enough = !depths_are_least || patches[other].depth + TIGHT > patch.depth;
                kept[other] && covers[other] && is_deep_enough && patch.is_behind(&patches[other])
            };
            kept[index] = !(0..patches.len()).any(hides);
        }
    }
    let kept = patches.iter().zip(kept).filter(|&(_, is_kept)| is_kept);
    contacts.extend(kept.take(contacts.remaining_capacity()).map(|(patch, _)| patch.contact(pose.to_world(Vec3::Y))));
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

    fn is_behind(&self, other: &Self) -> bool {
        self.points.iter().all(|&point| other.height_of(point) < FLUSH)
    }

    fn contact(&self, up: Vec3) -> Contact {
        let first = self.points[0];
        let point = first + self.points.iter().map(|&point| point - first).sum::<Vec3>() / self.points.len() as f32;
        let top = self.points.iter().map(|&other| (other - point).dot(up)).fold(0.0, f32::max);
        Contact { point, sample: first, top, normal: self.normal, depth: self.depth, ..Contact::default() }
    }
}

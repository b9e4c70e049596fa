//! Makes a few meaningful contacts out of an engine's many pairs of points.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::tolerances::{COPLANAR_COSINE, COPLANAR_DISTANCE, COVER_TOLERANCE, MIN_PAIR_DEPTH, SKIN};
use super::{Body, Hit, Pose, Shape};

const MAX_MANIFOLDS: usize = 32;
const MAX_MANIFOLD_POINTS: usize = 8;

pub type Contacts = ArrayVec<Contact, 8>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    /// The middle of the touched patch.
    pub point: Vec3,
    /// One point that was really touched. The middle can lie in a gap, between two bars or over a crack.
    pub sample: Vec3,
    /// How far the patch's highest point is above `point`.
    pub rise: f32,
    /// Out of the other body.
    pub normal: Vec3,
    /// From the world, how deep the queried shape is. From the solver, how far the body must back off to keep its gap.
    pub depth: f32,
    /// From the solver, how deep the body's own shape is. Negative if only the probe touches.
    pub penetration: f32,
    /// The exact normal of the surface there, in world space, unless this is an edge or a corner.
    pub face_normal: Option<Vec3>,
    pub body: Body,
}

impl Contact {
    pub fn hit(&self) -> Hit {
        Hit { point: self.point, normal: self.normal, body: self.body }
    }

    /// What is left of `depth` once the shape has `moved` on from where the contact was found.
    pub(super) fn depth_after(&self, moved: Vec3) -> f32 {
        self.depth - self.normal.dot(moved)
    }

    /// The height of the patch's highest point, in solver space.
    pub(super) fn top(&self) -> f32 {
        self.point.y + self.rise
    }

    /// Puts its point elsewhere on the patch.
    pub fn move_to(&mut self, point: Vec3, up: Vec3) {
        self.rise = (self.rise - (point - self.point).dot(up)).max(0.0);
        self.point = point;
    }
}

/// A point of our shape inside another body, and the point of that body's surface where it would come out.
#[derive(Clone, Copy, Debug)]
pub struct PointPair {
    pub inside: Vec3,
    pub surface: Vec3,
}

impl PointPair {
    pub fn depth(&self) -> f32 {
        self.surface.distance(self.inside)
    }

    /// Whether `inside` is where the shape reaches furthest into the other body, as it is in a real contact.
    pub fn is_plausible(&self, shape: Shape, pose: Pose) -> bool {
        shape.shrunk(-SKIN / 2.0).contains(pose.point_to_local(self.inside))
            && missed_depth(self.inside, (self.surface - self.inside).normalize_or_zero(), shape, pose) < SKIN
    }

    /// The pair that a whole capsule makes with the point that one sphere of it has touched.
    pub fn on_capsule(&self, capsule: Shape, pose: Pose) -> Self {
        let (radius, middle) = (capsule.half.x, capsule.half.y - capsule.half.x);
        let axis = pose.point_to_world(Vec3::Y * pose.point_to_local(self.surface).y.clamp(-middle, middle));
        // With the axis inside the solid, the way to the surface is the way out, not in.
        let outward = (self.surface - axis).try_normalize().filter(|_| self.depth() < radius);
        outward.map_or(*self, |outward| Self { inside: axis + outward * radius, surface: self.surface })
    }
}

/// How much further than the point `inside` the shape reaches into a surface with this normal.
fn missed_depth(inside: Vec3, normal: Vec3, shape: Shape, pose: Pose) -> f32 {
    shape.extent(pose.to_local(normal)) + (inside - pose.position).dot(normal)
}

/// Pairs on one plane become one contact. A contact that lies behind another's plane is dropped: it is a seam between
/// flush boxes or triangles, or a face buried in a mesh, and bodies snag on those. The deepest comes first.
///
/// `depths_are_minimal` says that the engine always finds the shortest way out of each piece. A contact that is deeper
/// than the one in front of it then has more to it than its points show, and is kept.
pub fn build_contacts(pairs: &mut [PointPair], shape: Shape, pose: Pose, depths_are_minimal: bool) -> Contacts {
    let manifolds = group_by_plane(pairs);
    // Backing off a plane clears what is behind it only if its depth is that of the whole shape.
    let can_hide: ArrayVec<bool, MAX_MANIFOLDS> = manifolds
        .iter()
        .map(|it| missed_depth(it.points[0] - it.normal * it.depth, it.normal, shape, pose) < COVER_TOLERANCE)
        .collect();
    let mut kept = [true; MAX_MANIFOLDS];
    // Deepest first, so that contacts which hide each other leave the shortest way out. The second round brings back
    // those that were hidden by one that has gone since.
    for _round in 0..2 {
        for (index, manifold) in manifolds.iter().enumerate() {
            kept[index] = false;
            let hides = |other: usize| {
                let is_deep_enough = !depths_are_minimal || manifolds[other].depth + COVER_TOLERANCE > manifold.depth;
                kept[other] && can_hide[other] && is_deep_enough && manifold.is_behind(&manifolds[other])
            };
            kept[index] = !(0..manifolds.len()).any(hides);
        }
    }
    let kept = manifolds.iter().zip(kept).filter(|&(_, is_kept)| is_kept);
    kept.take(Contacts::new().capacity()).map(|(manifold, _)| manifold.contact(pose.to_world(Vec3::Y))).collect()
}

fn group_by_plane(pairs: &mut [PointPair]) -> ArrayVec<Manifold, MAX_MANIFOLDS> {
    pairs.sort_unstable_by(|a, b| b.depth().total_cmp(&a.depth()));
    let mut manifolds = ArrayVec::<Manifold, MAX_MANIFOLDS>::new();
    for pair in pairs {
        let (normal, depth) = (pair.surface - pair.inside).normalize_and_length();
        if depth < MIN_PAIR_DEPTH || !depth.is_finite() {
            continue;
        }
        match manifolds.iter_mut().find(|manifold| manifold.is_coplanar(pair.surface, normal)) {
            Some(manifold) => drop(manifold.points.try_push(pair.surface)),
            None => drop(manifolds.try_push(Manifold { normal, depth, points: [pair.surface].into_iter().collect() })),
        }
    }
    manifolds
}

/// The touched points of one plane, deepest first.
struct Manifold {
    normal: Vec3,
    depth: f32,
    points: ArrayVec<Vec3, MAX_MANIFOLD_POINTS>,
}

impl Manifold {
    fn height_of(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.points[0])
    }

    fn is_coplanar(&self, point: Vec3, normal: Vec3) -> bool {
        self.normal.dot(normal) > COPLANAR_COSINE && self.height_of(point).abs() < COPLANAR_DISTANCE
    }

    fn is_behind(&self, other: &Self) -> bool {
        self.points.iter().all(|&point| other.height_of(point) < COPLANAR_DISTANCE)
    }

    fn contact(&self, up: Vec3) -> Contact {
        let first = self.points[0];
        let point = first + self.points.iter().map(|&point| point - first).sum::<Vec3>() / self.points.len() as f32;
        let rise = self.points.iter().map(|&other| (other - point).dot(up)).fold(0.0, f32::max);
        Contact { point, sample: first, rise, normal: self.normal, depth: self.depth, ..Contact::default() }
    }
}

//! The nearest place where a few planes let a body stand: on a walkable one, or in the crease between two others.

use glam::Vec3;

use super::plane_set::Planes;
use super::planes::{intersect, nearest_along};
use super::tolerances::{DEPTH_PRECISION, MIN_HORIZONTAL};
use super::{GroundLimits, Plane, gradient, horizontal, nearest_point};

#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub feet: Vec3,
    /// Of the floor, or of a floor that runs along the crease.
    pub normal: Vec3,
    /// The index of a plane that carries the body.
    pub support: usize,
}

/// Nearest as seen from above, so that a slope takes no speed.
pub fn nearest_foothold(planes: &[Plane], target: Vec3, limits: &GroundLimits) -> Option<Foothold> {
    let is_floor = |index: usize| limits.is_walkable(planes[index].normal);
    let pairs = (0..planes.len()).flat_map(|a| (a..planes.len()).map(move |b| [a, b]));
    let footholds = pairs.filter_map(|[a, b]| {
        let (feet, normal) = match (is_floor(a), is_floor(b)) {
            (true, true) if a == b => (on_floor(planes[a], planes, target)?, planes[a].normal),
            (false, false) => in_crease(planes[a], planes[b], planes, target, limits)?,
            _ => return None,
        };
        Some(Foothold { feet, normal, support: a })
    });
    let miss = |foothold: &Foothold| horizontal(foothold.feet - target).length_squared();
    footholds.min_by(|a, b| miss(a).total_cmp(&miss(b)))
}

fn on_floor(floor: Plane, planes: &[Plane], target: Vec3) -> Option<Vec3> {
    let onto_floor = |point: Vec3| point - Vec3::Y * (floor.distance(point) / floor.normal.y);
    let (start, slope) = (onto_floor(target), gradient(floor.normal));
    let mut walls = Planes::new();
    for plane in planes {
        let (normal, sideways) = (horizontal(plane.normal) + slope * plane.normal.y).normalize_and_length();
        if sideways >= MIN_HORIZONTAL {
            walls.push(Plane { normal, offset: normal.dot(start) - plane.distance(start) / sideways });
        } else if plane.distance(start) < -DEPTH_PRECISION {
            return None;
        }
    }
    nearest_point(&walls, start).map(onto_floor)
}

fn in_crease(a: Plane, b: Plane, planes: &[Plane], target: Vec3, limits: &GroundLimits) -> Option<(Vec3, Vec3)> {
    let along = a.normal.cross(b.normal).try_normalize()?;
    let normal = Vec3::Y.reject_from_normalized(along).try_normalize().filter(|&it| limits.is_walkable(it))?;
    // Both sides must push, or the body slides away from one of them.
    if a.normal.cross(normal).dot(along) < 0.0 || normal.cross(b.normal).dot(along) < 0.0 {
        return None;
    }
    let on_both = intersect(b, target - a.normal * a.distance(target), along.cross(a.normal))?;
    let start = on_both + along * (horizontal(along).dot(target - on_both) / horizontal(along).length_squared());
    Some((nearest_along(start, along, planes)?, normal))
}

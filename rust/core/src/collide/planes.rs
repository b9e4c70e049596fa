//! The nearest point that a few planes allow.

use glam::Vec3;

use super::tolerances::{PARALLEL_SINE, PLANE_TOLERANCE};

/// Allows the points with `normal · point >= offset`. The normal has unit length.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// Negative on the forbidden side.
    pub fn distance(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Moved back, if need be, until it allows `point`.
    pub fn allowing(self, point: Vec3) -> Self {
        Self { offset: self.offset.min(self.normal.dot(point)), ..self }
    }

    fn forbids(self, point: Vec3) -> bool {
        self.distance(point) < -PLANE_TOLERANCE
    }
}

/// Exact, so corners come to rest. A plane that forbids the best point so far must hold the answer, which leaves a
/// search on that plane, then on a line. `None` if the planes leave no room.
pub fn nearest_point(planes: &[Plane], target: Vec3) -> Option<Vec3> {
    planes.iter().enumerate().try_fold(target, |best, (index, &plane)| {
        if plane.forbids(best) { nearest_on(plane, &planes[..index], target) } else { Some(best) }
    })
}

fn nearest_on(surface: Plane, planes: &[Plane], target: Vec3) -> Option<Vec3> {
    let foot = target - surface.normal * surface.distance(target);
    planes.iter().enumerate().try_fold(foot, |best, (index, &plane)| {
        if !plane.forbids(best) {
            return Some(best);
        }
        let crease = surface.normal.cross(plane.normal).try_normalize()?;
        let on_crease = intersect(plane, foot, crease.cross(surface.normal))?;
        nearest_along(on_crease, crease, &planes[..index])
    })
}

pub(super) fn nearest_along(start: Vec3, direction: Vec3, planes: &[Plane]) -> Option<Vec3> {
    let best = planes.iter().try_fold(start, |best, &plane| {
        if plane.forbids(best) { intersect(plane, best, direction) } else { Some(best) }
    })?;
    // Three planes have each added their rounding by now.
    planes.iter().all(|plane| plane.distance(best) > -10.0 * PLANE_TOLERANCE).then_some(best)
}

pub(super) fn intersect(plane: Plane, start: Vec3, direction: Vec3) -> Option<Vec3> {
    let rate = plane.normal.dot(direction);
    (rate.abs() > PARALLEL_SINE).then(|| start - direction * (plane.distance(start) / rate))
}

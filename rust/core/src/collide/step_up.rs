//! Tells a step or a ledge, which can be stood on, from a wall.

use glam::Vec3;

use super::ground::{GroundSearch, gap_above};
use super::tolerances::{HEIGHT_TOLERANCE, MIN_TREAD_DEPTH, SIDE_Y, TREAD_INSET};
use super::{Contact, GroundHit, GroundLimits, Hit, ShapeKind, Solver, World, gradient, horizontal};

impl<W: World> Solver<'_, W> {
    /// What standing on this contact would mean for the shape that made it, with its feet `at`. `None` for a wall.
    /// `under` is the floor below the body's axis.
    pub(super) fn support_from(
        &mut self,
        contact: &Contact,
        at: Vec3,
        search: &GroundSearch,
        under: Option<GroundHit>,
    ) -> Option<GroundHit> {
        let Contact { point, normal, body, .. } = *contact;
        let walkable = search.limits.is_walkable(normal);
        let on_contact =
            GroundHit { height: self.height_on(contact, at, point.y, walkable), point, normal, edge: None, body };
        if walkable && contact.face_normal.is_some() {
            return Some(on_contact);
        }
        let limit = search.step_limit(point);
        if normal.y < -SIDE_Y || contact.top() > limit {
            return (walkable && search.standing_on.is_none()).then_some(on_contact);
        }
        let outward =
            horizontal(normal).try_normalize().unwrap_or_else(|| horizontal(at - point).normalize_or(Vec3::X));
        let Some(tread) = self.tread_behind(contact, outward, limit, search.limits) else {
            return walkable.then_some(GroundHit { edge: Some(outward), ..on_contact });
        };

        let touched = if normal.y > SIDE_Y { point.y } else { tread.point.y };
        let mut height = self.height_on(contact, at, touched, walkable);
        if !self.has_ground_below(&tread, outward, search.limits, under) {
            let overhang = horizontal(at - point).length();
            let is_balanced =
                self.shape.kind != ShapeKind::Capsule || overhang <= self.shape.half.x * search.limits.slope_sin;
            let is_climbing = search.standing_on.is_some() && (at - search.from).dot(outward) < 0.0;
            if !is_balanced && !is_climbing {
                return None;
            }
            // Rolling off a ledge before the fall begins would spoil jumps from its very end.
            if is_balanced && height.is_finite() {
                height = height.max(search.from.y.min(tread.point.y));
            }
        }
        Some(GroundHit { height, point: tread.point, normal: tread.normal, edge: Some(outward), body })
    }

    /// The height of the feet when the shape rests on the contact's point, raised to `top`. Minus infinity where the
    /// shape, unlike its probe, would pass beside it.
    fn height_on(&self, contact: &Contact, at: Vec3, top: f32, walkable: bool) -> f32 {
        let height = if self.shape.kind == ShapeKind::Capsule {
            let radius = self.shape.half.x;
            let above_squared = radius * radius - horizontal(at - contact.point).length_squared();
            if above_squared > 0.0 { top + above_squared.sqrt() - radius } else { f32::NEG_INFINITY }
        } else if walkable {
            at.y + contact.penetration / contact.normal.y
        } else if contact.penetration > 0.0 {
            top.max(contact.top())
        } else {
            f32::NEG_INFINITY
        };
        height + gap_above(contact.body)
    }

    /// The walkable top behind a contact, extended forward to the contact's own place.
    fn tread_behind(&mut self, contact: &Contact, outward: Vec3, limit: f32, limits: &GroundLimits) -> Option<Hit> {
        let mut top_at = |inset: f32| {
            let slack = limits.steepest_rise(inset) + 2.0 * HEIGHT_TOLERANCE;
            let from = (contact.point - outward * inset).with_y(limit + slack);
            self.cast_ray(from, Vec3::NEG_Y * (limit - contact.point.y + 2.0 * slack))
        };
        let mut tread = top_at(TREAD_INSET)?;
        if !limits.is_walkable(tread.normal) {
            tread = top_at(MIN_TREAD_DEPTH).filter(|hit| limits.is_walkable(hit.normal))?;
        }
        let slope = gradient(tread.normal);
        let top = tread.point.y + slope.dot(contact.point - tread.point);
        if top > limit || top < contact.point.y - HEIGHT_TOLERANCE {
            return None;
        }
        tread.point = contact.point.with_y(top);

        let inward = -outward - Vec3::Y * slope.dot(outward);
        let from = tread.point + (Vec3::Y - inward) * TREAD_INSET;
        let riser = self.cast_ray(from, inward * (TREAD_INSET + MIN_TREAD_DEPTH));
        riser.is_none_or(|hit| limits.is_walkable(hit.normal)).then_some(tread)
    }

    /// Whether there is ground within a step below an edge: a stair, not a cliff.
    fn has_ground_below(
        &mut self,
        tread: &Hit,
        outward: Vec3,
        limits: &GroundLimits,
        under: Option<GroundHit>,
    ) -> bool {
        let depth = limits.snap_depth + HEIGHT_TOLERANCE;
        under.is_some_and(|floor| floor.height >= tread.point.y - depth)
            || self
                .cast_ray(tread.point + outward * TREAD_INSET, Vec3::NEG_Y * depth)
                .is_some_and(|hit| limits.is_walkable(hit.normal))
    }
}

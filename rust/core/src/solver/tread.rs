//! Tells a step or a ledge, which can be stood on, from a wall.

use glam::Vec3;

use super::footing::{LEEWAY, Search, hover_over};
use super::{Contact, Footing, Form, Hit, Solver, World, flat, gradient};

/// How far past an edge its top is looked for.
const INSET: f32 = 0.03;
/// A tread must be this deep. It is also the widest bevel that is stepped over.
const SHORTEST_TREAD: f32 = 0.12;
/// A normal that points up less than this is from the side of something, not from its top edge.
const SIDEWAYS: f32 = 0.05;

impl<W: World> Solver<'_, W> {
    /// What standing on this contact would mean for the shape that made it, with its feet `at`. `None` for a wall.
    pub(super) fn support_from(
        &mut self,
        contact: &Contact,
        at: Vec3,
        search: &Search,
        floor: Option<Footing>,
    ) -> Option<Footing> {
        let Contact { point, normal, body, .. } = *contact;
        let walkable = search.terrain.walkable(normal);
        let on_contact =
            Footing { height: self.height_on(contact, at, point.y, walkable), point, normal, edge: None, body };
        if walkable && contact.face.is_some() {
            return Some(on_contact);
        }
        let limit = search.step_limit(point);
        if normal.y < -SIDEWAYS || contact.top > limit {
            return (walkable && search.stance.is_none()).then_some(on_contact);
        }
        let outward = flat(normal).try_normalize().unwrap_or_else(|| flat(at - point).normalize_or(Vec3::X));
        let Some(tread) = self.tread_behind(contact, outward, limit, search) else {
            return walkable.then_some(Footing { edge: Some(outward), ..on_contact });
        };

        let touched = if normal.y > SIDEWAYS { point.y } else { tread.point.y };
        let mut height = self.height_on(contact, at, touched, walkable);
        if !self.has_landing(&tread, outward, search, floor) {
            let overhang = flat(at - point).length();
            let balanced = self.hull.form != Form::Capsule || overhang <= self.hull.half.x * search.terrain.slope_sin;
            let climbing = search.stance.is_some() && (at - search.from).dot(outward) < 0.0;
            if !balanced && !climbing {
                return None;
            }
            // Rolling off a ledge before the fall begins would spoil jumps from its very end.
            if balanced && height.is_finite() {
                height = height.max(search.from.y.min(tread.point.y));
            }
        }
        Some(Footing { height, point: tread.point, normal: tread.normal, edge: Some(outward), body })
    }

    /// The height of the feet when the shape rests on the contact's point, raised to `top`. Minus infinity where the
    /// shape, unlike its probe, would pass beside it.
    fn height_on(&self, contact: &Contact, at: Vec3, top: f32, walkable: bool) -> f32 {
        let height = if self.hull.form == Form::Capsule {
            let radius = self.hull.half.x;
            let above_squared = radius * radius - flat(at - contact.point).length_squared();
            if above_squared > 0.0 { top + above_squared.sqrt() - radius } else { f32::NEG_INFINITY }
        } else if walkable {
            at.y + contact.sunk / contact.normal.y
        } else if contact.sunk > 0.0 {
            top.max(contact.top)
        } else {
            f32::NEG_INFINITY
        };
        height + hover_over(contact.body)
    }

    /// The walkable top behind a contact, carried forward to the contact's place on the ground plan.
    fn tread_behind(&mut self, contact: &Contact, outward: Vec3, limit: f32, search: &Search) -> Option<Hit> {
        let terrain = search.terrain;
        let mut top_at = |inset: f32| {
            let slack = terrain.steepest_rise(inset) + 2.0 * LEEWAY;
            let from = (contact.point - outward * inset).with_y(limit + slack);
            self.ray(from, Vec3::NEG_Y * (limit - contact.point.y + 2.0 * slack))
        };
        let mut tread = top_at(INSET)?;
        if !terrain.walkable(tread.normal) {
            tread = top_at(SHORTEST_TREAD).filter(|hit| terrain.walkable(hit.normal))?;
        }
        let slope = gradient(tread.normal);
        let top = tread.point.y + slope.dot(contact.point - tread.point);
        if top > limit || top < contact.point.y - LEEWAY {
            return None;
        }
        tread.point = contact.point.with_y(top);

        let inward = -outward - Vec3::Y * slope.dot(outward);
        let riser = self.ray(tread.point + (Vec3::Y - inward) * INSET, inward * (INSET + SHORTEST_TREAD));
        riser.is_none_or(|hit| terrain.walkable(hit.normal)).then_some(tread)
    }

    /// Whether there is ground within a step below an edge: a stair, not a cliff.
    fn has_landing(&mut self, tread: &Hit, outward: Vec3, search: &Search, floor: Option<Footing>) -> bool {
        let reach = search.terrain.reach + LEEWAY;
        floor.is_some_and(|floor| floor.height >= tread.point.y - reach)
            || self
                .ray(tread.point + outward * INSET, Vec3::NEG_Y * reach)
                .is_some_and(|hit| search.terrain.walkable(hit.normal))
    }
}

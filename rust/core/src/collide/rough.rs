//! A substep over ground so rough that the floor under the body's axis is not what carries it.

use glam::Vec3;

use super::foothold::nearest_foothold;
use super::ground::GroundSearch;
use super::plane_set::{PlaneSet, solve_planes};
use super::slide::{Substep, deepest};
use super::tolerances::{MAX_ESCAPE_RATIO, MAX_ROUGH_ITERATIONS, MIN_ROUGH_GAIN, PROBE_RANGE, SETTLED_DEPTH, SKIN};
use super::{GroundHit, GroundLimits, Solver, World, gradient, horizontal};

impl<W: World> Solver<'_, W> {
    /// Looks for a better end than that of a substep which followed the floor's ray, if it sank into something, was
    /// thrown aside, or was held up by a slope.
    pub(super) fn improve_on_rough_ground(
        &mut self,
        substep: Substep,
        meets_slope: bool,
        search: &GroundSearch,
        motion: Vec3,
    ) -> Substep {
        let (from, min_gain) = (search.from, motion.length() * MIN_ROUGH_GAIN);
        let miss = |substep: &Substep| horizontal(substep.feet - from).distance(motion);
        let overshoot = substep.overshoot(from, motion);
        let is_sound = substep.is_settled && overshoot <= 0.0;
        if is_sound && (!meets_slope || miss(&substep) <= min_gain + self.precision) {
            return substep;
        }
        let to_beat = if is_sound { miss(&substep) - min_gain } else { motion.length() + PROBE_RANGE };
        // The two ways measure a gap slightly differently. Closing it is no gain, and would shake the body.
        let closed = |rough: &Substep| {
            let closed = rough.blockers.iter().map(|blocker| blocker.normal.dot(from - rough.feet));
            closed.fold(0.0, f32::max).min(SETTLED_DEPTH)
        };
        if let Some(rough) = self.rough_substep(search, motion).filter(|it| miss(it) + closed(it) < to_beat) {
            return rough;
        }
        if is_sound {
            return substep;
        }
        let depth = deepest(&self.collide(from, 0.0));
        if depth >= SETTLED_DEPTH && overshoot <= MAX_ESCAPE_RATIO * depth {
            return substep;
        }
        // The floor below may be out of reach, and then the body goes on at its own height.
        let level = self.air_substep(from, motion, motion, search.limits);
        if level.is_settled && miss(&level) < motion.length() - min_gain {
            return level;
        }
        substep.undone(from)
    }

    /// Stands on what the shape touches, and casts no ray, so it climbs no steps. `None` if that carries it nowhere.
    fn rough_substep(&mut self, search: &GroundSearch, motion: Vec3) -> Option<Substep> {
        let (from, limits, plane) = (search.from, search.limits, search.standing_on?);
        let (target, lowered) = (from + motion, self.depth_to_feet());
        let (sink, reach) =
            (Vec3::NEG_Y * 2.0 * SKIN, (motion.length() + 2.0 * SKIN).min(self.shape.thickness() / 2.0));
        let mut at = target + Vec3::Y * gradient(plane.normal).dot(motion).min(0.0);
        let (mut known, mut best) = (PlaneSet::default(), None::<Substep>);
        for _ in 0..MAX_ROUGH_ITERATIONS {
            let mut here = PlaneSet::default();
            for contact in self.collide(at, lowered) {
                known.add_contact(contact, at, Some(from));
                here.add_contact(contact, at, Some(from));
            }
            let planes = self.with_axis_locks(&known, from);
            let foothold = nearest_foothold(&planes, target, limits);
            let next = foothold.map_or_else(|| solve_planes(&planes, at, at + sink), |it| it.feet);
            let has_arrived = next.distance(at) <= PROBE_RANGE;
            // Only what is touched here can carry the body: a surface from further back may have ended.
            let stand = self.stand_near(if has_arrived { next } else { at }, &here, from, limits);
            let miss = |substep: &Substep| horizontal(substep.feet - target).length();
            let stands = stand.is_some();
            best = best.into_iter().chain(stand).min_by(|a, b| miss(a).total_cmp(&miss(b)));
            if has_arrived && (stands || foothold.is_none()) {
                break;
            }
            if has_arrived {
                (known, at) = (PlaneSet::default(), at + sink);
                continue;
            }
            known.keep_active(next);
            at = at.move_towards(next, reach);
        }
        best
    }

    fn stand_near(&self, place: Vec3, set: &PlaneSet, from: Vec3, limits: &GroundLimits) -> Option<Substep> {
        let foothold = nearest_foothold(&self.with_axis_locks(set, from), place, limits)?;
        let feet = if foothold.feet.distance(from) < self.precision { from } else { foothold.feet };
        let steepest = limits.steepest_rise(horizontal(feet - from).length()) + SKIN;
        if feet.distance(place) > PROBE_RANGE || (feet.y - from.y).abs() > steepest {
            return None;
        }
        let body = set.contact(foothold.support)?.body;
        let mut blockers = set.blockers(foothold.feet);
        blockers.retain(|blocker| !limits.is_walkable(blocker.normal));
        let ground = GroundHit { height: feet.y, point: feet, normal: foothold.normal, edge: None, body };
        Some(Substep::new(feet, Some(ground), blockers))
    }
}

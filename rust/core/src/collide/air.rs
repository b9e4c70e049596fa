//! One substep through the air.

use glam::Vec3;

use super::ground::GroundSearch;
use super::plane_set::{PlaneSet, Planes, merge_blockers, solve_planes};
use super::slide::{Substep, crushing_contact, deepest, is_shallower_than};
use super::tolerances::{
    MAX_BACK_FACE_PUSH, MAX_ESCAPE_RATIO, MAX_SLIDE_ITERATIONS, MIN_SLOPE_Y, PROBE_RANGE, SETTLED_DEPTH, TROUGH_RATIO,
};
use super::{Body, Contact, Contacts, GroundHit, GroundLimits, Plane, Solver, World, horizontal, nearest_point};

/// What a move through the air makes of walkable surfaces.
#[derive(Clone, Copy, PartialEq)]
enum Floors {
    /// Sinks into them, to be stood on them after: sliding off their slope would shift the landing downhill.
    Enter,
    Slide,
}

struct AirMove {
    feet: Vec3,
    blockers: Contacts,
    /// Something pointed up at the feet.
    may_land: bool,
    /// One of the steep surfaces that hold the body up between them.
    trough: Option<Body>,
    deep_contact: Option<Contact>,
    /// It did not have to stay where it began for want of a better place.
    is_settled: bool,
    /// Where its planes led, if that is clear, even if it was too far off to go to.
    way_out: Option<Vec3>,
}

impl AirMove {
    fn substep(self, ground: Option<GroundHit>) -> Substep {
        let Self { feet, blockers, deep_contact, is_settled, .. } = self;
        Substep { feet, ground, blockers, deep_contact, is_settled }
    }
}

impl<W: World> Solver<'_, W> {
    pub(super) fn air_substep(&mut self, from: Vec3, motion: Vec3, guess: Vec3, limits: &GroundLimits) -> Substep {
        let substep = self.fall_or_rise(from, motion, guess, limits);
        if substep.is_settled && substep.overshoot(from, motion) <= 0.0 {
            return substep;
        }
        let depth = deepest(&self.collide(from, 0.0));
        let is_sound = |substep: &Substep| {
            (substep.is_settled || depth >= SETTLED_DEPTH)
                && substep.overshoot(from, motion) <= MAX_ESCAPE_RATIO * depth
        };
        if is_sound(&substep) {
            return substep;
        }
        // A false contact, or a landing that has no room. A shorter move may miss either.
        for shorter in [motion / 2.0, Vec3::Y * motion.y, Vec3::Y * motion.y / 4.0] {
            let mut retried = self.fall_or_rise(from, shorter, shorter, limits);
            if is_sound(&retried) {
                merge_blockers(&mut retried.blockers, &substep.blockers);
                return retried;
            }
        }
        if substep.ground.is_none() && motion.y < 0.0 {
            // Among faces met from behind, every way down is a long push. That is better than hanging there for good.
            let fall = self.move_in_air(from, motion, motion, limits, Floors::Slide);
            let reach = motion.length() + self.shape.thickness() * MAX_BACK_FACE_PUSH;
            if let Some(feet) = fall.way_out.filter(|it| it.distance(from) <= reach) {
                return Substep::new(feet, None, fall.blockers);
            }
        }
        substep.undone(from)
    }

    fn fall_or_rise(&mut self, from: Vec3, motion: Vec3, guess: Vec3, limits: &GroundLimits) -> Substep {
        let is_falling = motion.y <= 0.0;
        let mut blockers = Contacts::new();
        if is_falling {
            let fall = self.move_in_air(from, motion, guess, limits, Floors::Enter);
            if !fall.may_land {
                return fall.substep(None);
            }
            let landing = self.land(fall.feet, limits);
            merge_blockers(&mut blockers, fall.blockers.iter().chain(&landing.blockers));
            if landing.ground.is_some() {
                return Substep { blockers, ..landing };
            }
        }
        let moved = self.move_in_air(from, motion, guess, limits, Floors::Slide);
        merge_blockers(&mut blockers, &moved.blockers);
        let level_ground =
            |body| GroundHit { height: moved.feet.y, point: moved.feet, normal: Vec3::Y, edge: None, body };
        let ground = moved.trough.filter(|_| is_falling).map(level_ground);
        Substep { blockers, ..moved.substep(ground) }
    }

    /// Stands the body on whatever it touches or is sunk in.
    pub(super) fn land(&mut self, at: Vec3, limits: &GroundLimits) -> Substep {
        let search = GroundSearch { limits, from: at, standing_on: None };
        self.slide_substep(at, Vec3::ZERO, Vec3::ZERO, |solver, at| solver.place_on_ground(at, &search)).0
    }

    fn move_in_air(&mut self, from: Vec3, motion: Vec3, guess: Vec3, limits: &GroundLimits, floors: Floors) -> AirMove {
        let (target, lowered) = (from + motion, self.depth_to_feet());
        let (mut at, mut may_land, mut trough) = (from + guess, false, None);
        let (mut planes, mut is_escaping) = (PlaneSet::default(), false);
        let mut is_strict = false;
        for _ in 0..MAX_SLIDE_ITERATIONS {
            let contacts = self.collide(at, lowered);
            let mut enters_floor = false;
            for contact in &contacts {
                may_land |= contact.normal.y > MIN_SLOPE_Y;
                if floors == Floors::Slide || !limits.is_walkable(contact.normal) {
                    planes.add_contact(*contact, at, (!is_strict).then_some(from));
                } else {
                    enters_floor = true;
                }
            }
            let (next, is_in_trough) = self.solve_in_air(&planes, from, target, limits);
            if is_in_trough {
                trough = contacts.iter().find(|contact| contact.normal.y > 0.0).map(|side| side.body).or(trough);
            }
            if next.distance(at) <= PROBE_RANGE {
                let suspect = self.suspect_depth(&contacts, from, motion, at, next).filter(|_| !enters_floor);
                let stays = suspect.is_some_and(|depth| is_shallower_than(&self.collide(from, lowered), depth));
                // As on the ground, a plane that gave way may have been that of a curved surface.
                if stays && !is_strict && contacts.iter().any(|contact| contact.body.gives_way()) {
                    (planes, is_strict) = (PlaneSet::default(), true);
                    continue;
                }
                let (feet, blockers) = (if stays { from } else { next }, planes.blockers(next));
                let deep_contact = crushing_contact(&contacts, feet - at).filter(|_| !stays && !enters_floor);
                let is_clear = |it: &Contact| it.depth_after(next - at) < SETTLED_DEPTH;
                let way_out = contacts.iter().all(is_clear).then_some(next);
                return AirMove { feet, blockers, may_land, trough, deep_contact, is_settled: !stays, way_out };
            }
            planes.keep_active(next);
            (at, is_escaping) = self.next_query(at, next);
        }
        let (feet, blockers) = if is_escaping { (at, Contacts::new()) } else { (from, planes.blockers(at)) };
        AirMove { feet, blockers, may_land, trough, deep_contact: None, is_settled: is_escaping, way_out: None }
    }

    /// Steep slopes give no way up, and a fall slides down them. Also says whether it cannot, because they form a trough
    /// that is level enough to stand in.
    fn solve_in_air(&self, set: &PlaneSet, from: Vec3, target: Vec3, limits: &GroundLimits) -> (Vec3, bool) {
        if set.is_empty() {
            return (target, false);
        }
        let mut planes = self.with_axis_locks(set, from);
        let is_steep = |plane: &Plane| plane.normal.y > 0.0 && !limits.is_walkable(plane.normal);
        let upright = |height: f32| -> Planes {
            planes.iter().map(|plane| if is_steep(plane) { upright_at(*plane, height) } else { *plane }).collect()
        };

        let sliding = solve_planes(&planes, from, target);
        let farthest = sliding.distance(target) * TROUGH_RATIO / limits.slope_sin + self.precision;
        if let Some(pushed) = nearest_point(&upright(target.y), target).filter(|it| it.distance(target) <= farthest) {
            if target.y >= from.y || !planes.iter().any(is_steep) {
                return (pushed, false);
            }
            // The slope stops the horizontal part as a wall would, and only turns the fall.
            let level = nearest_point(&upright(from.y), target.with_y(from.y))
                .filter(|it| it.distance(target) <= from.distance(target) + farthest);
            return (level.map_or(pushed, |level| solve_planes(&planes, from, level.with_y(target.y))), false);
        }
        planes.push(Plane::through(from.max(target), Vec3::NEG_Y));
        let is_near = |held: &Vec3| held.distance(target) <= from.distance(target) + PROBE_RANGE;
        let held = nearest_point(&planes, target).filter(is_near).unwrap_or(sliding);
        (if held.distance(from) < self.precision { from } else { held }, held.y > target.y)
    }
}

/// The vertical plane that meets this one at a height.
fn upright_at(plane: Plane, height: f32) -> Plane {
    let (normal, sideways) = horizontal(plane.normal).normalize_and_length();
    Plane { normal, offset: (plane.offset - plane.normal.y * height) / sideways }
}

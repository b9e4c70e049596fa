//! A walker's whole move for one step, on the ground and through the air.

use glam::Vec3;

use super::ground::GroundSearch;
use super::plane_set::merge_blockers;
use super::slide::Substep;
use super::tolerances::{CEILING_Y, MAX_WALK_SUBSTEP, MIN_SLOPE_Y, MIN_STEP_RISE, SIDE_Y};
use super::{Body, Contact, Contacts, GroundHit, GroundLimits, GroundPlane, Solver, World, gradient, horizontal};

#[derive(Clone, Copy, Debug)]
pub enum Start {
    Standing(GroundPlane),
    Airborne,
    /// Just placed: it stands if it is on or in the ground.
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct MoveResult {
    pub feet: Vec3,
    pub ground: Option<GroundHit>,
    /// The walls and ceilings that were in the way.
    pub blockers: Contacts,
    /// The change of height that no slope accounts for.
    pub stepped: f32,
    pub hit_ceiling: bool,
    /// What is still deep in the shape, since there is no way out of it.
    pub deep_contact: Option<Contact>,
}

impl<W: World> Solver<'_, W> {
    /// A standing body follows the ground, and uses the vertical part of `motion` only once it has left it.
    /// `guess` is as for [`Self::slide`].
    pub fn walk(&mut self, from: Vec3, motion: Vec3, guess: Vec3, start: Start, limits: &GroundLimits) -> MoveResult {
        let mut result = MoveResult { feet: from, ..MoveResult::default() };
        let mut standing_on = match start {
            Start::Standing(plane) => Some(plane),
            Start::Airborne => None,
            Start::Unknown => {
                let Substep { feet, ground, blockers, .. } = self.land(from, limits);
                result.blockers = blockers;
                if ground.is_some() {
                    (result.feet, result.stepped) = (feet, step_rise(feet - from, Vec3::Y, Vec3::Y));
                }
                ground.filter(|_| motion.y <= 0.0).map(|ground| ground.plane(feet))
            }
        };
        let (count, part) = self.substeps(motion, MAX_WALK_SUBSTEP);
        let (mut motion, mut guess) = (motion * part, guess * part);
        for _ in 0..count {
            let at = result.feet;
            let substep = match standing_on {
                Some(plane) => self.ground_substep(at, horizontal(motion), horizontal(guess), plane, limits),
                None => self.air_substep(at, motion, guess.with_y(motion.y), limits),
            };
            if let (Some(before), Some(after)) = (standing_on, substep.ground) {
                result.stepped += step_rise(substep.feet - at, before.normal, after.normal);
            }
            standing_on = substep.ground.map(|ground| ground.plane(substep.feet));
            (result.feet, result.ground, result.deep_contact) = (substep.feet, substep.ground, substep.deep_contact);
            merge_blockers(&mut result.blockers, &substep.blockers);
            result.hit_ceiling |= substep.blockers.iter().any(|blocker| blocker.normal.y < CEILING_Y);
            if standing_on.is_some() || result.hit_ceiling && motion.y > 0.0 {
                motion.y = 0.0;
            }
            if substep.feet == at {
                break;
            }
            guess = horizontal(substep.feet - at).clamp_length_max(horizontal(motion).length());
        }
        result
    }

    /// Moves with a platform, which is already where it is going and so must not be in the way.
    pub fn ride(&mut self, motion: Vec3, platform: Body) -> Vec3 {
        self.world.ignore(Some(platform));
        let (end, _) = self.slide(horizontal(motion), horizontal(motion));
        self.world.ignore(None);
        end.with_y(motion.y)
    }

    /// Ends a move through the air on what the body touches, if that can be stood on.
    pub fn land_at_end(&mut self, moved: &mut MoveResult, limits: &GroundLimits) {
        let Substep { feet, ground: ground @ Some(_), .. } = self.land(moved.feet, limits) else { return };
        (moved.feet, moved.ground) = (feet, ground);
        moved.blockers.retain(|blocker| !limits.is_walkable(blocker.normal));
    }

    /// What a standing body is on, without moving it.
    pub fn find_ground(&mut self, plane: GroundPlane, limits: &GroundLimits) -> Option<GroundHit> {
        self.place_on_ground(Vec3::ZERO, &GroundSearch { limits, from: Vec3::ZERO, standing_on: Some(plane) }).ground
    }

    fn ground_substep(
        &mut self,
        from: Vec3,
        motion: Vec3,
        guess: Vec3,
        plane: GroundPlane,
        limits: &GroundLimits,
    ) -> Substep {
        let search = GroundSearch { limits, from, standing_on: Some(plane) };
        let (mut substep, walls) =
            self.slide_substep(from, motion, guess, |solver, at| solver.place_on_ground(at, &search));
        if substep.ground.is_none() && walls.iter().any(|wall| wall.normal.y > MIN_SLOPE_Y) {
            // Only a fall finds out whether steep sides still hold the body between them.
            let fall = Vec3::NEG_Y * self.shape.thickness().min(MAX_WALK_SUBSTEP) / 2.0;
            let held = self.air_substep(substep.feet, fall, fall, limits);
            merge_blockers(&mut substep.blockers, &held.blockers);
            if held.ground.is_some() {
                (substep.feet, substep.ground) = (held.feet, held.ground);
            }
        }
        let meets_slope = substep.blockers.iter().chain(&walls).any(|wall| wall.normal.y.abs() > SIDE_Y);
        self.improve_on_rough_ground(substep, meets_slope, &search, motion)
    }
}

/// The part of a rise that is a step. Between two slopes, any rise up to theirs is smooth already.
fn step_rise(moved: Vec3, normal_before: Vec3, normal_after: Vec3) -> f32 {
    let (a, b) = (gradient(normal_before).dot(moved), gradient(normal_after).dot(moved));
    let rise = moved.y - moved.y.clamp(a.min(b).min(0.0), a.max(b).max(0.0));
    if rise.abs() > MIN_STEP_RISE { rise } else { 0.0 }
}

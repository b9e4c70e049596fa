//! A walker's whole move for one tick, on the ground and through the air.

use glam::Vec3;

use super::flight::UPWARD;
use super::footing::Search;
use super::slide::Spot;
use super::{BodyId, Footing, Solver, Stance, Terrain, World, flat, gradient};

/// Shorter than any tread, so that no stair is skipped.
const LONGEST_STRIDE: f32 = 0.15;
const CEILING: f32 = -0.7;

#[derive(Clone, Copy, Debug)]
pub enum Start {
    Standing(Stance),
    Airborne,
    /// Just placed: it stands if it is on or in the ground.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Journey {
    pub end: Vec3,
    pub footing: Option<Footing>,
    /// The change of height that no slope accounts for.
    pub stepped: f32,
    pub hit_ceiling: bool,
}

impl<W: World> Solver<'_, W> {
    /// A standing body follows the ground, and uses the vertical part of `motion` only once it has left it.
    /// `guess` is as for [`Self::glide`].
    pub fn walk(&mut self, from: Vec3, motion: Vec3, guess: Vec3, start: Start, terrain: &Terrain) -> Journey {
        let mut journey = Journey { end: from, footing: None, stepped: 0.0, hit_ceiling: false };
        let mut stance = match start {
            Start::Standing(stance) => Some(stance),
            Start::Airborne => None,
            Start::Unknown => {
                let spot = self.land(from, terrain);
                if spot.footing.is_some() {
                    (journey.end, journey.stepped) = (spot.at, unexplained_rise(spot.at - from, Vec3::Y, Vec3::Y));
                }
                spot.footing.filter(|_| motion.y <= 0.0).map(|footing| footing.stance(spot.at))
            }
        };
        let (count, part) = self.strides(motion, LONGEST_STRIDE);
        let (mut stride, mut guess) = (motion * part, guess * part);
        for _ in 0..count {
            let at = journey.end;
            let spot = match stance {
                Some(stance) => self.step(at, flat(stride), flat(guess), stance, terrain),
                None => self.fly(at, stride, guess.with_y(stride.y), terrain),
            };
            if let (Some(stance), Some(footing)) = (stance, spot.footing) {
                journey.stepped += unexplained_rise(spot.at - at, stance.normal, footing.normal);
            }
            stance = spot.footing.map(|footing| footing.stance(spot.at));
            (journey.end, journey.footing) = (spot.at, spot.footing);
            journey.hit_ceiling |= self.blockers.iter().any(|blocker| blocker.normal.y < CEILING);
            if stance.is_some() || journey.hit_ceiling && stride.y > 0.0 {
                stride.y = 0.0;
            }
            if spot.at == at {
                break;
            }
            guess = flat(spot.at - at).clamp_length_max(flat(stride).length());
        }
        journey
    }

    /// Moves with a platform, which is already where it is going and so must not be in the way.
    pub fn ride(&mut self, motion: Vec3, platform: BodyId) -> Vec3 {
        self.world.ignore(Some(platform));
        let end = self.glide(Vec3::ZERO, flat(motion), flat(motion)).with_y(motion.y);
        self.world.ignore(None);
        self.blockers.clear();
        end
    }

    /// What a standing body is on, without moving it.
    pub fn footing(&mut self, stance: Stance, terrain: &Terrain) -> Option<Footing> {
        self.stand(Vec3::ZERO, &Search { terrain, from: Vec3::ZERO, stance: Some(stance) }).footing
    }

    fn step(&mut self, from: Vec3, motion: Vec3, guess: Vec3, stance: Stance, terrain: &Terrain) -> Spot {
        let search = Search { terrain, from, stance: Some(stance) };
        let spot = self.slide(from, motion, guess, |solver, at| solver.stand(at, &search));
        if spot.footing.is_some() || !self.contacts.iter().any(|contact| contact.normal.y > UPWARD) {
            return spot;
        }
        // Only a fall finds out whether steep sides still hold the body between them.
        let fall = Vec3::NEG_Y * self.hull.thickness().min(LONGEST_STRIDE) / 2.0;
        Some(self.fly(spot.at, fall, fall, terrain)).filter(|held| held.footing.is_some()).unwrap_or(spot)
    }
}

/// Between two slopes, any rise up to theirs is smooth already.
fn unexplained_rise(moved: Vec3, before: Vec3, after: Vec3) -> f32 {
    let (a, b) = (gradient(before).dot(moved), gradient(after).dot(moved));
    let rise = moved.y - moved.y.clamp(a.min(b).min(0.0), a.max(b).max(0.0));
    if rise.abs() > 0.002 { rise } else { 0.0 }
}

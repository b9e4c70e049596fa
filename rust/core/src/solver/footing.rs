//! Finds what a walker stands on, and how high its feet then are.
//!
//! One ray finds the floor, and in the open that is all. Anything else that the shape would sink into there is either
//! something to stand on, which lifts it, or a wall.

use glam::Vec3;

use super::flight::UPWARD;
use super::slide::Spot;
use super::{BodyId, Contact, Hit, LOOSE_GAP, SKIN, Solver, World, flat, gradient};

/// Heights within this count as equal when held against a limit.
pub(super) const LEEWAY: f32 = 0.005;
/// A shape that rides no higher than this on a slope needs no second ray to check the slope under its toe.
const TRUSTED_HOVER: f32 = 0.004;
const MOST_LIFTS: usize = 4;

/// What counts as ground.
#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    pub step_height: f32,
    /// The deepest drop that is walked down.
    pub reach: f32,
    pub(super) slope_sin: f32,
    pub(super) slope_cos: f32,
}

impl Terrain {
    pub fn new(step_height: f32, reach: f32, max_slope: f32) -> Self {
        // A slope built to exactly the limit is walkable.
        let (slope_sin, slope_cos) = (max_slope + 0.001).sin_cos();
        Self { step_height, reach: reach.max(step_height), slope_sin, slope_cos }
    }

    pub fn walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.slope_cos
    }

    pub(super) fn steepest_rise(&self, run: f32) -> f32 {
        run * self.slope_sin / self.slope_cos
    }
}

/// The surface last stood on, from which steps are measured.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub normal: Vec3,
    /// Its height at the body's axis, above the feet. A round shape hangs below an edge that it is crossing.
    pub level: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// Of the feet.
    pub height: f32,
    pub point: Vec3,
    /// Of the surface, even where only its edge is touched.
    pub normal: Vec3,
    /// The level direction out of that edge.
    pub edge: Option<Vec3>,
    pub body: BodyId,
}

impl Footing {
    pub fn stance(&self, feet: Vec3) -> Stance {
        let level = self.point.y + gradient(self.normal).dot(feet - self.point) - feet.y;
        Stance { normal: self.normal, level }
    }
}

/// One search for ground.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub terrain: &'a Terrain,
    pub from: Vec3,
    /// `None` for a body that arrives from the air, which takes only what it already touches.
    pub stance: Option<Stance>,
}

impl Search<'_> {
    /// The highest surface at `point` that may be stepped on to.
    pub fn step_limit(&self, point: Vec3) -> f32 {
        let base = self.stance.map_or(0.0, |stance| stance.level + gradient(stance.normal).dot(point - self.from));
        self.from.y + base.max(0.0) + self.terrain.step_height + LEEWAY
    }

    /// The lowest that the feet may go to reach a floor with this normal.
    fn drop_limit(&self, at: Vec3, normal: Vec3) -> f32 {
        let Some(stance) = self.stance else { return self.from.y - LEEWAY };
        let slope = gradient(normal).length().max(gradient(stance.normal).length());
        self.from.y + stance.level.max(0.0) - self.terrain.reach - slope * at.distance(self.from) - LEEWAY
    }

    /// The lowest that the feet may go to rest on an edge.
    fn lowest(&self, at: Vec3) -> f32 {
        let drop = self.stance.map_or(0.0, |_| self.terrain.reach + self.terrain.steepest_rise(at.distance(self.from)));
        self.from.y - drop - LEEWAY
    }
}

impl<W: World> Solver<'_, W> {
    /// Leaves in `contacts` only the walls at the spot found. With nothing to stand on, the height stays as it was.
    pub(super) fn stand(&mut self, at: Vec3, search: &Search) -> Spot {
        let seen = self.floor_under(at, search);
        let floor = seen.filter(|floor| floor.height >= search.drop_limit(at, floor.normal));
        let bottom = floor.map_or_else(|| search.lowest(at), |floor| floor.height);
        // Without a floor, only the probe can find the ground, so it has to reach down to the feet.
        let sink = if floor.is_none() { self.sole_depth() } else { 0.0 };
        let mut height = search.from.y;
        let mut stage = if floor.is_some() { self.hull.thickness() / 2.0 } else { LEEWAY };
        loop {
            // In stages, because contacts that are deeper than the shape is thick point the wrong way.
            height = (height - std::mem::replace(&mut stage, self.hull.thickness() / 2.0)).max(bottom);
            self.touch(at.with_y(height), sink);
            if let Some(support) = self.take_supports(at.with_y(height), search, seen) {
                return self.rise_on_to(support, at, search, seen);
            }
            if height <= bottom && floor.is_some() {
                return Spot { at: at.with_y(bottom), footing: floor };
            }
            let stride = at.distance(search.from) + SKIN;
            let is_on_steep = self.contacts.iter().any(|contact| contact.normal.y > UPWARD && contact.depth > stride);
            if height <= bottom || is_on_steep {
                break;
            }
        }
        if height < at.y - LEEWAY {
            self.touch(at, 0.0);
            self.take_supports(at, search, seen);
        }
        Spot { at, footing: None }
    }

    /// How far the probe must sink to feel a floor that the feet only just touch.
    pub(super) fn sole_depth(&self) -> f32 {
        self.probe.centre - self.probe.hull.half.y + LEEWAY
    }

    fn rise_on_to(&mut self, mut support: Footing, at: Vec3, search: &Search, floor: Option<Footing>) -> Spot {
        for _ in 0..MOST_LIFTS {
            self.touch(at.with_y(support.height), 0.0);
            match self.take_supports(at.with_y(support.height + self.noise), search, floor) {
                Some(higher) => support = higher,
                None => return Spot { at: at.with_y(support.height), footing: Some(support) },
            }
        }
        // An edge that is still in the way after so many lifts is too steep to be a step.
        self.touch(at.with_y(support.height), 0.0);
        self.contacts.retain(|contact| !search.terrain.walkable(contact.normal));
        Spot { at: at.with_y(support.height), footing: Some(support) }
    }

    /// Removes from `contacts` all that can be stood on, and returns the one that lifts the feet most above `at`.
    fn take_supports(&mut self, at: Vec3, search: &Search, floor: Option<Footing>) -> Option<Footing> {
        let mut highest: Option<Footing> = None;
        for index in (0..self.contacts.len()).rev() {
            let contact: Contact = self.contacts[index];
            let Some(support) = self.support_from(&contact, at, search, floor) else { continue };
            self.contacts.remove(index);
            self.near_edge |= support.edge.is_some();
            if support.height > highest.map_or(at.y, |highest| highest.height) {
                highest = Some(support);
            }
        }
        highest
    }

    fn floor_under(&mut self, at: Vec3, search: &Search) -> Option<Footing> {
        let terrain = search.terrain;
        // A body that arrives may have been placed with its middle on the floor.
        let above = if search.stance.is_some() { self.hull.thickness() } else { self.hull.half.y * 1.1 };
        let below = terrain.reach + terrain.steepest_rise(self.hull.spread() + at.distance(search.from)) + LEEWAY;
        let hit = self.ray(at + Vec3::Y * above, Vec3::NEG_Y * (above + below))?;
        if !terrain.walkable(hit.normal) {
            return None;
        }
        let (height, Hit { point, normal, body }) = self.rest_on_slope(hit, terrain);
        Some(Footing { height: height + hover_over(body), point, normal, edge: None, body })
    }

    /// The shape touches a slope uphill of its axis, where the slope may already have ended.
    fn rest_on_slope(&mut self, floor: Hit, terrain: &Terrain) -> (f32, Hit) {
        let toe = self.hull.toe(floor.normal);
        let rise = gradient(floor.normal).dot(toe);
        let on_plane = floor.point.y + rise - toe.y;
        if rise - toe.y <= TRUSTED_HOVER {
            return (on_plane, floor);
        }
        let above_toe = floor.point + flat(toe) + Vec3::Y * (rise + SKIN);
        let found = self.ray(above_toe, Vec3::NEG_Y * (rise + 2.0 * SKIN)).filter(|hit| terrain.walkable(hit.normal));
        let higher = found.filter(|hit| hit.point.y - toe.y > floor.point.y);
        higher.map_or((floor.point.y, floor), |hit| ((hit.point.y - toe.y).min(on_plane), hit))
    }
}

pub(super) fn hover_over(body: BodyId) -> f32 {
    if body.loose { LOOSE_GAP } else { 0.0 }
}

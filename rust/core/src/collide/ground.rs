//! Finds what a walker stands on, and how high its feet then are.
//!
//! One ray finds the floor, and in the open that is all. Anything else that the shape would sink into there is either
//! a support, which lifts it, or a wall.

use glam::Vec3;

use super::slide::Placement;
use super::tolerances::{
    DYNAMIC_GAP, HEIGHT_TOLERANCE, MAX_STEP_UPS, MAX_UNCHECKED_HOVER, MIN_SLOPE_Y, PLACEMENT_REACH, SKIN,
    SLOPE_TOLERANCE,
};
use super::{Body, Hit, Solver, World, gradient, horizontal};

/// What counts as ground.
#[derive(Clone, Copy, Debug)]
pub struct GroundLimits {
    pub step_height: f32,
    /// The deepest drop that is walked down.
    pub snap_depth: f32,
    pub(super) slope_sin: f32,
    pub(super) slope_cos: f32,
}

impl GroundLimits {
    pub fn new(step_height: f32, snap_depth: f32, max_slope: f32) -> Self {
        let (slope_sin, slope_cos) = (max_slope + SLOPE_TOLERANCE).sin_cos();
        Self { step_height, snap_depth: snap_depth.max(step_height), slope_sin, slope_cos }
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.slope_cos
    }

    pub(super) fn steepest_rise(&self, run: f32) -> f32 {
        run * self.slope_sin / self.slope_cos
    }
}

/// The surface last stood on, from which steps are measured.
#[derive(Clone, Copy, Debug)]
pub struct GroundPlane {
    pub normal: Vec3,
    /// Its height at the body's axis, above the feet. A round shape hangs below an edge that it is crossing.
    pub offset: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct GroundHit {
    /// The height of the feet when they rest on it.
    pub height: f32,
    pub point: Vec3,
    /// Of the surface, even where only its edge is touched.
    pub normal: Vec3,
    /// The horizontal direction out of that edge.
    pub edge: Option<Vec3>,
    pub body: Body,
}

impl GroundHit {
    pub fn plane(&self, feet: Vec3) -> GroundPlane {
        let offset = self.point.y + gradient(self.normal).dot(feet - self.point) - feet.y;
        GroundPlane { normal: self.normal, offset }
    }

    pub fn hit(&self) -> Hit {
        Hit { point: self.point, normal: self.normal, body: self.body }
    }
}

/// One search for ground, by a body whose substep began at `from`.
#[derive(Clone, Copy)]
pub(super) struct GroundSearch<'a> {
    pub limits: &'a GroundLimits,
    pub from: Vec3,
    /// `None` for a body that arrives from the air, which takes only what it already touches.
    pub standing_on: Option<GroundPlane>,
}

impl GroundSearch<'_> {
    /// The highest surface at `point` that may be stepped onto.
    pub fn step_limit(&self, point: Vec3) -> f32 {
        let base = self.standing_on.map_or(0.0, |plane| plane.offset + gradient(plane.normal).dot(point - self.from));
        self.from.y + base.max(0.0) + self.limits.step_height + HEIGHT_TOLERANCE
    }

    /// The lowest that the feet may go to reach a floor with this normal.
    fn floor_limit(&self, at: Vec3, normal: Vec3) -> f32 {
        let Some(plane) = self.standing_on else { return self.from.y - HEIGHT_TOLERANCE };
        let slope = gradient(normal).length().max(gradient(plane.normal).length());
        self.from.y + plane.offset.max(0.0) - self.limits.snap_depth - slope * at.distance(self.from) - HEIGHT_TOLERANCE
    }

    /// The lowest that the feet may go to rest on an edge.
    fn edge_limit(&self, at: Vec3) -> f32 {
        let drop = self.limits.snap_depth + self.limits.steepest_rise(at.distance(self.from));
        self.from.y - self.standing_on.map_or(0.0, |_| drop) - HEIGHT_TOLERANCE
    }
}

impl<W: World> Solver<'_, W> {
    /// With nothing to stand on, the height stays as it was.
    pub(super) fn place_on_ground(&mut self, at: Vec3, search: &GroundSearch) -> Placement {
        let under = self.floor_under(at, search);
        let floor = under.filter(|floor| floor.height >= search.floor_limit(at, floor.normal));
        let bottom = floor.map_or_else(|| search.edge_limit(at), |floor| floor.height);
        // Without a floor, only the probe can find the ground, so it has to reach down to the feet.
        let lowered = if floor.is_none() { self.depth_to_feet() } else { 0.0 };
        // It goes down in stages, because contacts that are deeper than the shape is thick point the wrong way.
        let stage = self.shape.thickness() / 2.0;
        let mut height = (search.from.y - if floor.is_some() { stage } else { HEIGHT_TOLERANCE }).max(bottom);
        let mut near_edge = false;
        loop {
            let mut placed = self.find_supports(at.with_y(height), lowered, height, search, under);
            near_edge |= placed.near_edge;
            if let Some(support) = placed.ground {
                let raised = self.rise_onto(support, at, search, under);
                return Placement { near_edge: near_edge || raised.near_edge, ..raised };
            }
            if height <= bottom && floor.is_some() {
                (placed.ground, placed.near_edge) = (floor, near_edge);
                return placed;
            }
            let moved = at.distance(search.from) + SKIN;
            let is_on_steep = placed.walls.iter().any(|wall| wall.normal.y > MIN_SLOPE_Y && wall.depth > moved);
            if height <= bottom || is_on_steep {
                if height < at.y - HEIGHT_TOLERANCE {
                    placed = self.find_supports(at, 0.0, at.y, search, under);
                    if let Some(support) = placed.ground {
                        return Placement { near_edge: true, ..self.rise_onto(support, at, search, under) };
                    }
                }
                return Placement { feet: at, ground: None, near_edge: near_edge || placed.near_edge, ..placed };
            }
            height = (height - stage).max(bottom);
        }
    }

    fn rise_onto(&mut self, first: GroundHit, at: Vec3, search: &GroundSearch, under: Option<GroundHit>) -> Placement {
        let (mut support, mut near_edge) = (first, false);
        for _ in 0..MAX_STEP_UPS {
            let feet = at.with_y(support.height);
            let placed = self.find_supports(feet, 0.0, feet.y + self.precision, search, under);
            near_edge |= placed.near_edge;
            match placed.ground {
                Some(higher) => support = higher,
                None => return Placement { ground: Some(support), near_edge, ..placed },
            }
        }
        // An edge that is still in the way after so many lifts is too steep to be a step.
        let feet = at.with_y(support.height);
        let mut walls = self.collide(feet, 0.0);
        walls.retain(|wall| !search.limits.is_walkable(wall.normal));
        Placement { feet, ground: Some(support), walls, near_edge }
    }

    /// Sorts the contacts at `feet` into walls and supports. The ground is the support that lifts the feet most, if that
    /// is above the height `least`.
    fn find_supports(
        &mut self,
        feet: Vec3,
        lowered: f32,
        least: f32,
        search: &GroundSearch,
        under: Option<GroundHit>,
    ) -> Placement {
        let mut placed = Placement { feet, ground: None, walls: self.collide(feet, lowered), near_edge: false };
        for index in (0..placed.walls.len()).rev() {
            let Some(support) = self.support_from(&placed.walls[index], feet.with_y(least), search, under) else {
                continue;
            };
            placed.walls.remove(index);
            placed.near_edge |= support.edge.is_some();
            if support.height > placed.ground.map_or(least, |highest| highest.height) {
                placed.ground = Some(support);
            }
        }
        placed
    }

    fn floor_under(&mut self, at: Vec3, search: &GroundSearch) -> Option<GroundHit> {
        let (limits, shape) = (search.limits, self.shape);
        let above = if search.standing_on.is_some() { shape.thickness() } else { shape.half.y * PLACEMENT_REACH };
        let run = shape.outer_radius() + at.distance(search.from);
        let below = limits.snap_depth + limits.steepest_rise(run) + HEIGHT_TOLERANCE;
        let hit = self.cast_ray(at + Vec3::Y * above, Vec3::NEG_Y * (above + below))?;
        if !limits.is_walkable(hit.normal) {
            return None;
        }
        let (height, Hit { point, normal, body }) = self.rest_on_slope(hit, limits);
        Some(GroundHit { height: height + gap_above(body), point, normal, edge: None, body })
    }

    /// The shape touches a slope uphill of its axis, where the slope may already have ended.
    fn rest_on_slope(&mut self, floor: Hit, limits: &GroundLimits) -> (f32, Hit) {
        let support = self.shape.support_point(floor.normal);
        let rise = gradient(floor.normal).dot(support);
        let on_plane = floor.point.y + rise - support.y;
        if rise - support.y <= MAX_UNCHECKED_HOVER {
            return (on_plane, floor);
        }
        let above_support = floor.point + horizontal(support) + Vec3::Y * (rise + SKIN);
        let found = self.cast_ray(above_support, Vec3::NEG_Y * (rise + 2.0 * SKIN));
        let higher = found.filter(|hit| limits.is_walkable(hit.normal) && hit.point.y - support.y > floor.point.y);
        higher.map_or((floor.point.y, floor), |hit| ((hit.point.y - support.y).min(on_plane), hit))
    }
}

/// How far above a body the feet rest.
pub(super) fn gap_above(body: Body) -> f32 {
    if body.is_dynamic() { DYNAMIC_GAP } else { 0.0 }
}

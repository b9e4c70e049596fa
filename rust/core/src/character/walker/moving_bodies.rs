//! A walk among bodies that move by themselves: those that catch the walker up, and those that crush it.

use glam::Vec3;

use crate::collide::{Body, BodyKind, GroundLimits, Hit, MoveResult, Solver, Start, World};

/// One step's move, in solver space.
pub struct Move<'a> {
    /// Where the platform has carried the feet.
    pub from: Vec3,
    pub motion: Vec3,
    pub guess: Vec3,
    pub start: Start,
    pub limits: &'a GroundLimits,
    /// The vertical speed at the end of the step.
    pub upward: f32,
    pub old_floor: Option<Body>,
    pub was_crushed: bool,
}

impl Move<'_> {
    /// Also returns what crushes the body. A floor that does so is passed through, since static geometry never is.
    pub fn make<W: World>(&self, solver: &mut Solver<W>) -> (MoveResult, Option<Hit>) {
        let mut moved = solver.walk(self.from, self.motion, self.guess, self.start, self.limits);
        if moved.ground.is_none() && self.is_caught_up(&moved, solver) {
            solver.land_at_end(&mut moved, self.limits);
        }
        let deep = moved.deep_contact.filter(|deep| matches!(deep.body.kind, BodyKind::Static | BodyKind::Kinematic));
        let Some(floor) = moved.ground.filter(|floor| floor.body.kind != BodyKind::Static || self.from.y > 0.0) else {
            return (moved, crusher(deep.map(|deep| deep.hit())));
        };
        let presses_up = deep.is_some_and(|deep| deep.body.kind == BodyKind::Static && deep.normal.y < 0.0);
        let has_passed_down = self.was_crushed && self.old_floor != Some(floor.body) && moved.feet.y > self.from.y;
        if !presses_up && !has_passed_down {
            return (moved, crusher(deep.map(|deep| deep.hit())));
        }
        solver.world.ignore(Some(floor.body));
        let moved = solver.walk(self.from.with_y(0.0), self.motion, self.guess, self.start, self.limits);
        solver.world.ignore(None);
        (moved, Some(floor.hit()))
    }

    /// Whether a floor that it touches rises faster than it does.
    fn is_caught_up<W: World>(&self, moved: &MoveResult, solver: &mut Solver<W>) -> bool {
        let mut floors = moved
            .blockers
            .iter()
            .filter(|it| it.body.kind == BodyKind::Kinematic && self.limits.is_walkable(it.normal));
        floors.any(|floor| {
            let velocity = solver.world.velocity_at(floor.body, solver.space.point_to_world(floor.point));
            solver.space.to_local(velocity).y >= self.upward
        })
    }
}

fn crusher(deep: Option<Hit>) -> Option<Hit> {
    deep.filter(|deep| deep.body.kind == BodyKind::Kinematic)
}

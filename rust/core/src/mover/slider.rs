//! A body that keeps its height and slides along what is in its way.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::motion::Walls;
use super::settings::{SlideMode, SliderSettings, Sliding};
use super::{Motion, Surroundings};
use crate::solver::{Contact, Contacts, Frame, GRIP, Solver, World};

/// A wall that is off an axis by less than this, as a sine, follows it.
const ALIGNED: f32 = 0.02;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slider {
    pub motion: Motion,
    /// Whether the last move was.
    pub blocked: bool,
}

impl Slider {
    /// The first half of a step: from intent to velocity. A script's hook may then change it.
    pub fn plan(&mut self, settings: &SliderSettings, around: &Surroundings) {
        self.motion.stand_upright(around);
        self.motion.steer(self.motion.wish(settings.moving.move_speed, around), &settings.moving, 1.0, 0.0, around);
        self.motion.velocity = around.level(self.motion.velocity);
    }

    /// The second half. Returns how far it moved, and what was in the way.
    pub fn advance(
        &mut self,
        settings: &SliderSettings,
        around: &Surroundings,
        world: &mut impl World,
    ) -> (Vec3, Contacts) {
        let swing = self.motion.turn(0.0, settings.moving.turn_rate, around, world);
        self.motion.velocity = around.level(self.motion.velocity);
        let motion = self.motion.velocity * around.delta + swing;
        let guess = motion - self.motion.press * around.delta;
        let (moved, blockers, walls) = self.travel(motion, guess, &settings.sliding, around, world);
        self.motion.meet(&walls);
        (moved - swing, blockers)
    }

    /// Moves at once, sliding as a step would, and leaves the velocity alone.
    pub fn shift(
        &mut self,
        displacement: Vec3,
        sliding: &Sliding,
        around: &Surroundings,
        world: &mut impl World,
    ) -> Result<(Vec3, Contacts), String> {
        check_range(displacement, self.solver(sliding, around, world).0.range())?;
        let (moved, blockers, _) = self.travel(displacement, displacement, sliding, around, world);
        Ok((moved, blockers))
    }

    /// The distance that is free along `displacement` and what ends it, or `None` if all of it is.
    pub fn cast(
        &self,
        displacement: Vec3,
        sliding: &Sliding,
        around: &Surroundings,
        world: &mut impl World,
    ) -> Result<Option<(f32, Contact)>, String> {
        let (mut solver, frame) = self.solver(sliding, around, world);
        check_range(displacement, solver.range())?;
        let motion = frame.to_local(displacement).with_y(0.0);
        Ok(solver.cast(motion).map(|(part, mut contact)| {
            (contact.point, contact.normal) = (frame.point_to_world(contact.point), frame.to_world(contact.normal));
            (part * motion.length(), contact)
        }))
    }

    fn solver<'a, W: World>(
        &self,
        sliding: &Sliding,
        around: &Surroundings,
        world: &'a mut W,
    ) -> (Solver<'a, W>, Frame) {
        let frame = around.figure.frame(&self.motion, around.up);
        (Solver::new(world, frame, around.figure.hull, sliding.floor_clearance - GRIP, around.locked), frame)
    }

    fn travel(
        &mut self,
        motion: Vec3,
        guess: Vec3,
        sliding: &Sliding,
        around: &Surroundings,
        world: &mut impl World,
    ) -> (Vec3, Contacts, Walls) {
        let (mut solver, frame) = self.solver(sliding, around, world);
        let local = |vector| frame.to_local(around.free(vector)).with_y(0.0);
        let mut moved = frame.to_world(solver.glide(Vec3::ZERO, local(motion), local(guess)));
        if sliding.slide_mode == SlideMode::Axes
            && let Some(wall) = solver.blockers().first().map(|blocker| around.level(frame.to_world(blocker.normal)))
            && let Some(along_axis) = along_axis(around.level(motion), moved, wall, sliding.axis_threshold)
        {
            moved = frame.to_world(solver.glide(Vec3::ZERO, local(along_axis), local(along_axis)));
        }
        let moved = around.free(around.level(moved));
        self.motion.position += moved;
        let mut blockers = solver.blockers().take();
        let walls = Walls::of(&mut blockers, &frame, Vec3::ZERO);
        (moved, blockers, walls)
    }
}

fn check_range(displacement: Vec3, range: f32) -> Result<(), String> {
    if displacement.length() <= range {
        return Ok(());
    }
    Err(format!(
        "the displacement {displacement} is out of range; use a finite one of at most {range:.0} m, or teleport()"
    ))
}

/// The move that reaches a wall which follows an axis, then spends the rest of its length along it, or not at all.
fn along_axis(motion: Vec3, slid: Vec3, wall: Vec3, threshold: f32) -> Option<Vec3> {
    let wall = wall.try_normalize()?;
    let free = [Vec3::X, Vec3::Z].into_iter().find(|axis| axis.dot(wall).abs() < ALIGNED)?;
    let (length, towards) = (motion.length(), motion.dot(wall));
    if towards >= 0.0 {
        return None;
    }
    let reached = (slid.dot(wall) / towards).clamp(0.0, 1.0);
    let lean = motion.dot(free) / length;
    let rest = if lean.abs() + 1e-5 >= threshold && lean != 0.0 { free * lean.signum() * length } else { Vec3::ZERO };
    Some(motion * reached + rest * (1.0 - reached))
}

//! A body that keeps its height and slides along what is in its way: the halves of its step, and its direct moves.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::settings::SlideMode;
use super::velocity::Traction;
use super::{Event, Input, Outcome, State, StepContext, facing};
use crate::collide::{Hit, World, merge_blockers};

/// The sine of the angle (1°) within which a wall follows an axis. With less, a wall placed by eye does not count; with
/// more, sliding along the axis leaves or enters it.
const AXIS_SINE: f32 = 0.02;
/// The sine of the angle by which a move must point into a wall to be blocked by it. Less counts a parallel move.
const BLOCKING_SINE: f32 = 1e-3;
/// Of the input, so that a stick exactly at `axis_threshold` is not lost to rounding.
const THRESHOLD_TOLERANCE: f32 = 1e-5;

/// What blocked the last move, so that each body is announced once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "bool", into = "bool")]
pub(super) enum Blocked {
    #[default]
    No,
    /// Their handles, and then zeros.
    By([u64; 4]),
    /// A snapshot says only that something did, since each run has its own handles.
    ByUnknown,
}

impl From<bool> for Blocked {
    fn from(is_blocked: bool) -> Self {
        if is_blocked { Self::ByUnknown } else { Self::No }
    }
}

impl From<Blocked> for bool {
    fn from(blocked: Blocked) -> Self {
        blocked != Blocked::No
    }
}

pub(super) fn accelerate(state: &mut State, input: &Input, context: &StepContext) {
    facing::stand_upright(state, context);
    let moving = &context.settings.moving;
    let wish = context.unlocked(input.horizontal_direction(state.up) * moving.move_speed);
    state.velocity.steer(wish, moving, Traction { control: 1.0, drag: 0.0, drag_above: 0.0 }, state.up, context.delta);
    state.velocity.own = state.horizontal(state.velocity.own);
}

pub(super) fn advance(outcome: &mut Outcome, input: &Input, context: &StepContext, world: &mut impl World) {
    let state = &mut outcome.state;
    let swing = facing::turn(state, input, 0.0, context, world);
    state.velocity.own = state.horizontal(state.velocity.own);
    let motion = (state.velocity.own + context.drift) * context.delta + swing;
    let guess = motion - state.velocity.blocked * context.delta;
    slide(outcome, motion, guess, context, world);
    outcome.displacement -= swing;
    outcome.state.velocity.clip(&outcome.contacts, Vec3::ZERO, outcome.state.up);
}

/// Moves at once, sliding as a step would, and leaves the velocity alone.
pub fn move_by(
    state: &State,
    displacement: Vec3,
    context: &StepContext,
    world: &mut impl World,
) -> Result<Outcome, String> {
    check_range(displacement, context.solver(state, world).range())?;
    let mut outcome = Outcome { state: *state, ..Outcome::default() };
    slide(&mut outcome, displacement, displacement, context, world);
    Ok(outcome)
}

/// The distance that is free along `displacement` and what ends it, or `None` if all of it is free.
pub fn cast(
    state: &State,
    displacement: Vec3,
    context: &StepContext,
    world: &mut impl World,
) -> Result<Option<(f32, Hit)>, String> {
    let mut solver = context.solver(state, world);
    check_range(displacement, solver.range())?;
    let motion = solver.space.to_local(displacement).with_y(0.0);
    Ok(solver.cast(motion).map(|(part, contact)| (part * motion.length(), solver.to_world(contact.hit()))))
}

fn slide(outcome: &mut Outcome, motion: Vec3, guess: Vec3, context: &StepContext, world: &mut impl World) {
    let (state, sliding) = (&mut outcome.state, &context.settings.sliding);
    let mut solver = context.solver(state, world);
    let space = solver.space;
    let local = |vector| space.to_local(context.unlocked(vector)).with_y(0.0);
    let (mut end, mut blockers) = solver.slide(local(motion), local(guess));
    if sliding.slide_mode == SlideMode::Axes
        && let Some(wall) = blockers.first().map(|blocker| state.horizontal(space.to_world(blocker.normal)))
        && let Some(turned) = along_axis(state.horizontal(motion), space.to_world(end), wall, sliding.axis_threshold)
    {
        let more;
        (end, more) = solver.slide(local(turned), local(turned));
        merge_blockers(&mut blockers, &more);
    }
    outcome.displacement = context.unlocked(state.horizontal(space.to_world(end)));
    state.pose.position += outcome.displacement;
    outcome.contacts.extend(blockers.iter().map(|blocker| solver.to_world(blocker.hit())));
    note_blockers(outcome, motion);
}

fn note_blockers(outcome: &mut Outcome, motion: Vec3) {
    let is_in_the_way = |contact: &&Hit| contact.normal.dot(motion) < -BLOCKING_SINE * motion.length();
    let is_new = |contact: &&Hit| match outcome.state.blocked {
        Blocked::No => true,
        Blocked::By(handles) => !handles.contains(&contact.body.handle),
        Blocked::ByUnknown => false,
    };
    let mut in_the_way = outcome.contacts.iter().filter(is_in_the_way).peekable();
    let is_blocked = in_the_way.peek().is_some();
    outcome.events.extend(in_the_way.find(is_new).copied().map(Event::Blocked));
    let handle = |index: usize| outcome.contacts.get(index).map_or(0, |contact| contact.body.handle);
    outcome.state.blocked = if is_blocked { Blocked::By(std::array::from_fn(handle)) } else { Blocked::No };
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
    let free = [Vec3::X, Vec3::Z].into_iter().find(|axis| axis.dot(wall).abs() < AXIS_SINE)?;
    let (length, towards) = (motion.length(), motion.dot(wall));
    if towards >= 0.0 {
        return None;
    }
    let reached = (slid.dot(wall) / towards).clamp(0.0, 1.0);
    let lean = motion.dot(free) / length;
    let slides = lean.abs() + THRESHOLD_TOLERANCE >= threshold && lean != 0.0;
    let rest = if slides { free * lean.signum() * length } else { Vec3::ZERO };
    Some(motion * reached + rest * (1.0 - reached))
}

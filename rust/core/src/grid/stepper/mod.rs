//! One stepper's state, and how time moves it on.
//!
//! A tick is a series of events. The node asks for one at a time and tells the game, which may change anything before
//! the next. Time left over from one step goes into the next, so the pace is exact at any tick rate.

mod decide;
mod path;

use std::collections::VecDeque;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Direction, GridView, Layout, Route, Stepping, check_cell};
use crate::input::Controlled;

pub const MAX_ROUTE: usize = 400_000;
const MAX_TAPS: usize = 3;
/// The share of a step that counts as all of it, since twelve twelfths add up to a hair under one.
const ARRIVED: f64 = 1.0 - 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepperEvent {
    StepStarted { from: IVec2, to: IVec2, starts_walk: bool },
    StepFinished(IVec2),
    Bumped(IVec2),
    PathFinished,
    PathFailed,
    WalkFinished,
}

/// What a player can ask of a stepper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Steer(Vec2),
    /// See [`StepperState::tap`].
    Tap(Vec2, Option<Vec2>),
    Step(Direction),
    MoveTo(IVec2),
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    direction: Direction,
    progress: f64,
    /// How many plain straight steps it is worth.
    cost: f32,
    /// A held direction began it, so the throttle applies.
    steered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PathKind {
    Goal(IVec2),
    Steps,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepperState {
    cell: IVec2,
    pub facing: Direction,
    step: Option<Step>,
    /// From the first step of a walk until the game has been told of its end.
    walking: bool,
    move_direction: Vec2,
    pub sprinting: bool,
    #[serde(default)]
    pub controlled: Controlled,
    taps: VecDeque<Vec2>,
    /// The direction in which a held key has already bumped.
    bumped: Option<Direction>,
    path: Option<PathKind>,
    route: Route,
    /// Seconds until a held direction steps, after a turn.
    turn_timer: f64,
    /// Seconds until the next wandering step or search.
    pause_timer: f64,
    /// Seconds for which the path has been blocked.
    blocked_time: f64,
    /// The cell that wandering keeps near.
    home: IVec2,
    /// Seeds the next wandering step.
    wander_count: u32,
    /// The pathfinder's count of openings when the path was last checked for a shortcut.
    #[serde(skip)]
    openings_seen: Option<u32>,
}

impl StepperState {
    #[inline]
    pub fn cell(&self) -> IVec2 {
        self.cell
    }

    pub fn is_stepping(&self) -> bool {
        self.step.is_some()
    }

    /// The direction of the step under way, and how far along it is.
    #[inline]
    pub fn current_step(&self) -> Option<(Direction, f64)> {
        self.step.map(|step| (step.direction, step.progress))
    }

    pub fn move_direction(&self) -> Vec2 {
        self.move_direction
    }

    pub fn next_step(&self) -> Option<Direction> {
        self.route.front().copied()
    }

    pub fn path(&self, layout: Layout) -> impl ExactSizeIterator<Item = IVec2> {
        layout.trace(self.cell, self.route.iter())
    }

    /// A new direction takes over from a path.
    pub fn steer(&mut self, direction: Vec2) {
        if direction == Vec2::ZERO {
            self.bumped = None;
        } else if direction != self.move_direction {
            self.drop_path();
        }
        self.move_direction = direction;
    }

    /// Takes the held input of a copy that a script has written to meanwhile.
    pub fn take_input_from(&mut self, other: &Self) {
        if other.move_direction != self.move_direction {
            self.steer(other.move_direction);
        }
        (self.sprinting, self.controlled) = (other.sprinting, other.controlled);
    }

    /// Asks for one step, as soon as the one under way ends. It replaces a waiting tap of `instead_of`.
    pub fn tap(&mut self, direction: Vec2, instead_of: Option<Vec2>) {
        if instead_of.is_some() && self.taps.back() == instead_of.as_ref() {
            self.taps.pop_back();
        }
        // When taps come faster than steps, the newest still counts.
        self.taps.truncate(MAX_TAPS - 1);
        self.taps.push_back(direction);
        self.drop_path();
    }

    /// Drops the path and any taps. The step under way still finishes.
    pub fn stop(&mut self) {
        self.taps.clear();
        self.drop_path();
    }

    pub fn teleport(&mut self, cell: IVec2) {
        self.stop();
        (self.cell, self.home, self.step, self.bumped) = (cell, cell, None, None);
        (self.turn_timer, self.pause_timer) = (0.0, 0.0);
    }

    /// Ends the step and the path on the cell that it holds.
    pub fn stop_on_cell(&mut self) {
        self.teleport(self.cell);
    }

    /// Wandering keeps near the cell that it stands on now.
    pub fn set_home(&mut self) {
        self.home = self.cell;
    }

    /// Starts a step at once, or bumps. `None` while a step is under way.
    pub fn try_step(&mut self, view: &GridView, direction: Direction) -> Option<StepperEvent> {
        if self.is_stepping() {
            return None;
        }
        self.facing = direction;
        let started = self.start_step(view, direction, false);
        if started.is_some() {
            self.drop_path();
        }
        started.or(Some(StepperEvent::Bumped(view.layout.neighbour(self.cell, direction))))
    }

    /// Spends `time` on the step under way, and leaves in it what is not needed.
    pub fn advance_step(&mut self, time: &mut f64, stepping: &Stepping) -> Option<StepperEvent> {
        let step = self.step?;
        if self.try_advance_quietly(*time, stepping, false) {
            *time = 0.0;
            return None;
        }
        *time = (*time - (1.0 - step.progress) / self.pace(step, stepping)).max(0.0);
        self.step = None;
        Some(StepperEvent::StepFinished(self.cell))
    }

    /// Lets `time` pass if nothing happens in it, and otherwise changes nothing and returns false. It needs no map.
    #[inline]
    pub fn try_advance_quietly(&mut self, time: f64, stepping: &Stepping, wanders: bool) -> bool {
        match self.step {
            Some(step) => {
                let progress = step.progress + self.pace(step, stepping) * time;
                self.step = Some(if progress < ARRIVED { Step { progress, ..step } } else { step });
                progress < ARRIVED
            }
            None if self.has_commands() || (wanders && self.pause_timer <= time) => false,
            None => {
                self.pause_timer -= if wanders { time } else { 0.0 };
                true
            }
        }
    }

    /// In steps a second.
    #[inline]
    fn pace(&self, step: Step, stepping: &Stepping) -> f64 {
        let sprint = if self.sprinting { stepping.sprint_multiplier } else { 1.0 };
        // Once the stick is let go, the step ends at full pace rather than never.
        let is_throttled = step.steered && self.move_direction != Vec2::ZERO;
        let throttle = if is_throttled { self.move_direction.length().min(1.0) } else { 1.0 };
        f64::from(stepping.cells_per_second) * f64::from(sprint * throttle) / f64::from(step.cost)
    }

    /// Refuses a state from a file or the network that no stepper could have been in.
    pub fn check(&self) -> Result<(), String> {
        let goal = if let Some(PathKind::Goal(goal)) = self.path { goal } else { self.cell };
        [self.cell, self.home, goal].into_iter().try_for_each(check_cell)?;
        let step_is_sane = |step: Step| (0.0..ARRIVED).contains(&step.progress) && (1e-3..1e4).contains(&step.cost);
        let is_time = |seconds: f64| (0.0..1e6).contains(&seconds);
        let checks = [
            ("step", self.step.is_none_or(step_is_sane)),
            ("move_direction", self.move_direction.is_finite()),
            ("taps", self.taps.len() <= MAX_TAPS && self.taps.iter().all(|tap| tap.is_finite())),
            ("route", self.route.len() <= MAX_ROUTE),
            ("turn_timer", is_time(self.turn_timer)),
            ("pause_timer", is_time(self.pause_timer)),
            ("blocked_time", is_time(self.blocked_time)),
        ];
        match checks.into_iter().find(|(_, is_sane)| !is_sane) {
            Some((field, _)) => Err(format!("its `{field}` is out of range; pass what the stepper gave, unchanged")),
            None => Ok(()),
        }
    }

    fn start_step(&mut self, view: &GridView, direction: Direction, steered: bool) -> Option<StepperEvent> {
        let cost = view.cost(self.cell, direction)?;
        let (from, to) = (self.cell, view.layout.neighbour(self.cell, direction));
        self.step = Some(Step { direction, progress: 0.0, cost, steered });
        (self.cell, self.facing, self.bumped) = (to, direction, None);
        (self.turn_timer, self.pause_timer, self.blocked_time) = (0.0, 0.0, 0.0);
        Some(StepperEvent::StepStarted { from, to, starts_walk: !std::mem::replace(&mut self.walking, true) })
    }
}

//! Walking a path or a queue of steps, and what happens when it is blocked.

use glam::{IVec2, Vec2};

use super::decide::spend_on_timer;
use super::{MAX_ROUTE, PathKind, StepperEvent, StepperState};
use crate::grid::{GridAxes, GridView, OnBlocked, StepperSettings};

/// Seconds between the searches of a stepper that finds no way.
pub(super) const RETRY_DELAY: f64 = 0.25;

impl StepperState {
    /// Plans a path that begins when the step under way ends. If there is none, nothing changes.
    pub fn move_to(&mut self, goal: IVec2, view: &GridView, settings: &StepperSettings) -> bool {
        let paths = &settings.paths;
        let mut plan = |view: &GridView, or_nearest| view.find_path(self.cell, goal, or_nearest, &mut self.route);
        let found = match paths.on_blocked {
            OnBlocked::Wait => plan(view, false) || plan(&view.without_occupants(), paths.go_to_nearest),
            _ => plan(view, paths.go_to_nearest),
        };
        if found {
            self.begin_path(PathKind::Goal(goal));
            self.openings_seen = openings(view);
        }
        found
    }

    /// Adds steps to the end of the path, which from then on is kept to as it is. False if there are too many.
    pub fn queue(&mut self, wishes: &[Vec2], view: &GridView, axes: GridAxes) -> bool {
        if self.route.len() + wishes.len() > MAX_ROUTE {
            return false;
        }
        let end = self.route.iter().fold(view.layout.point(self.cell), |point, step| point + step.offset());
        let mut cell = view.layout.cell(end);
        for &wish in wishes {
            let direction = view.heading(cell, wish, axes);
            cell = view.layout.neighbour(cell, direction);
            self.route.push_back(direction);
        }
        self.begin_path(PathKind::Steps);
        true
    }

    pub(super) fn follow_path(
        &mut self,
        time: &mut f64,
        view: &GridView,
        settings: &StepperSettings,
    ) -> Option<StepperEvent> {
        let paths = &settings.paths;
        let goal = match self.path {
            Some(PathKind::Goal(goal)) if paths.on_blocked == OnBlocked::Replan => Some(goal),
            _ => None,
        };
        let seen = std::mem::replace(&mut self.openings_seen, openings(view));
        if let Some(goal) = goal.filter(|_| seen.is_some() && seen != self.openings_seen) {
            view.find_path(self.cell, goal, paths.go_to_nearest, &mut self.route);
        }
        if let Some(event) = self.advance(view) {
            return Some(event);
        }
        self.facing = self.route.front().copied().unwrap_or(self.facing);
        self.blocked_time += *time;
        let mut gives_up = paths.on_blocked == OnBlocked::Stop || self.blocked_time >= f64::from(paths.max_wait);
        if let Some(goal) = goal.filter(|_| spend_on_timer(&mut self.pause_timer, time) || gives_up) {
            self.pause_timer = RETRY_DELAY;
            // If only other steppers are in the way, it walks up to them and waits there.
            gives_up |= !view.find_path(self.cell, goal, paths.go_to_nearest, &mut self.route)
                && !view.without_occupants().find_path(self.cell, goal, false, &mut self.route);
            if let Some(event) = self.advance(view) {
                return Some(event);
            }
        }
        *time = 0.0;
        gives_up.then(|| self.end_path(StepperEvent::PathFailed))
    }

    /// `None` if the next step is blocked.
    fn advance(&mut self, view: &GridView) -> Option<StepperEvent> {
        let Some(&direction) = self.route.front() else { return Some(self.end_path(StepperEvent::PathFinished)) };
        let started = self.start_step(view, direction, false)?;
        self.route.pop_front();
        Some(started)
    }

    fn begin_path(&mut self, path: PathKind) {
        self.taps.clear();
        (self.path, self.pause_timer, self.blocked_time) = (Some(path), 0.0, 0.0);
    }

    pub(super) fn drop_path(&mut self) {
        self.route.clear();
        (self.path, self.blocked_time) = (None, 0.0);
    }

    fn end_path(&mut self, event: StepperEvent) -> StepperEvent {
        self.drop_path();
        event
    }
}

fn openings(view: &GridView) -> Option<u32> {
    view.pathfinder.try_borrow().ok().map(|pathfinder| pathfinder.openings())
}

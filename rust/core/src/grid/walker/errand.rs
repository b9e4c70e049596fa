//! Walking a path or a queue of steps, and what happens when it is blocked.

use glam::{IVec2, Vec2};

use super::decide::run_down;
use super::{Errand, Event, LONGEST_ROUTE, Walker};
use crate::grid::{Compass, OnBlocked, Site, StepperSettings};

/// Seconds between the searches of a stepper that finds no way.
pub(super) const RETRY: f64 = 0.25;

impl Walker {
    /// Plans a path that begins when the step under way ends. If there is none, nothing changes.
    pub fn move_to(&mut self, goal: IVec2, site: &Site, settings: &StepperSettings) -> bool {
        let paths = &settings.paths;
        let mut plan = |site: &Site, or_nearest| site.find_path(self.cell, goal, or_nearest, &mut self.route);
        let found = match paths.on_blocked {
            OnBlocked::Wait => plan(site, false) || plan(&site.deserted(), paths.go_to_nearest),
            _ => plan(site, paths.go_to_nearest),
        };
        if found {
            self.begin_errand(Errand::Goal(goal));
            self.openings_seen = openings(site);
        }
        found
    }

    /// Adds steps to the end of the path, which from then on is kept to as it is. False if there are too many.
    pub fn queue(&mut self, wishes: &[Vec2], site: &Site, compass: Compass) -> bool {
        if self.route.len() + wishes.len() > LONGEST_ROUTE {
            return false;
        }
        let end = self.route.iter().fold(site.layout.point(self.cell), |point, step| point + step.offset());
        let mut cell = site.layout.cell(end);
        for &wish in wishes {
            let direction = site.heading(cell, wish, compass);
            cell = site.layout.neighbour(cell, direction);
            self.route.push_back(direction);
        }
        self.begin_errand(Errand::Steps);
        true
    }

    pub(super) fn run_errand(&mut self, time: &mut f64, site: &Site, settings: &StepperSettings) -> Option<Event> {
        let paths = &settings.paths;
        let goal = match self.errand {
            Some(Errand::Goal(goal)) if paths.on_blocked == OnBlocked::Replan => Some(goal),
            _ => None,
        };
        let seen = std::mem::replace(&mut self.openings_seen, openings(site));
        if let Some(goal) = goal.filter(|_| seen.is_some() && seen != self.openings_seen) {
            site.find_path(self.cell, goal, paths.go_to_nearest, &mut self.route);
        }
        if let Some(event) = self.advance(site) {
            return Some(event);
        }
        self.facing = self.route.front().copied().unwrap_or(self.facing);
        self.waited += *time;
        let mut is_hopeless = paths.on_blocked == OnBlocked::Stop || self.waited >= f64::from(paths.max_wait);
        if let Some(goal) = goal.filter(|_| run_down(&mut self.resting, time) || is_hopeless) {
            self.resting = RETRY;
            // If only other steppers are in the way, it walks up to them and waits there.
            is_hopeless |= !site.find_path(self.cell, goal, paths.go_to_nearest, &mut self.route)
                && !site.deserted().find_path(self.cell, goal, false, &mut self.route);
            if let Some(event) = self.advance(site) {
                return Some(event);
            }
        }
        *time = 0.0;
        is_hopeless.then(|| self.end_errand(Event::PathFailed))
    }

    /// `None` if the next step is blocked.
    fn advance(&mut self, site: &Site) -> Option<Event> {
        let Some(&direction) = self.route.front() else { return Some(self.end_errand(Event::PathFinished)) };
        let started = self.start_step(site, direction, false)?;
        self.route.pop_front();
        Some(started)
    }

    fn begin_errand(&mut self, errand: Errand) {
        self.taps.clear();
        (self.errand, self.resting, self.waited) = (Some(errand), 0.0, 0.0);
    }

    pub(super) fn drop_errand(&mut self) {
        self.route.clear();
        (self.errand, self.waited) = (None, 0.0);
    }

    fn end_errand(&mut self, event: Event) -> Event {
        self.drop_errand();
        event
    }
}

fn openings(site: &Site) -> Option<u32> {
    site.navigator.try_borrow().ok().map(|navigator| navigator.openings())
}

//! What a stepper does next, once it stands on a cell: taps, then a path, a held direction, a leader, a stroll.

use glam::Vec2;

use super::errand::RETRY;
use super::{Event, Walker};
use crate::grid::{Direction, Leader, Site, StepperSettings};

/// Spends `time` on a timer, and says whether the timer has run out.
pub(super) fn run_down(timer: &mut f64, time: &mut f64) -> bool {
    let spent = timer.min(*time);
    (*timer, *time) = (*timer - spent, *time - spent);
    *timer <= 0.0
}

impl Walker {
    /// Whether [`Self::decide`] has anything to do besides following and strolling.
    #[inline]
    pub fn has_orders(&self) -> bool {
        self.walking || self.move_direction != Vec2::ZERO || !self.taps.is_empty() || self.errand.is_some()
    }

    pub fn decide(&mut self, time: &mut f64, site: &Site, settings: &StepperSettings) -> Option<Event> {
        let event = if let Some(tap) = self.taps.pop_front() {
            (self.bumped, self.turning) = (None, 0.0);
            self.head(tap, false, time, site, settings)
        } else if self.errand.is_some() {
            self.run_errand(time, site, settings)
        } else if self.move_direction != Vec2::ZERO {
            self.head(self.move_direction, true, time, site, settings)
        } else if let Some(leader) = site.leader {
            self.follow(leader, time, site, settings)
        } else {
            self.wander(time, site, settings)
        };
        event.or_else(|| std::mem::take(&mut self.walking).then_some(Event::WalkFinished))
    }

    fn head(
        &mut self,
        wish: Vec2,
        held: bool,
        time: &mut f64,
        site: &Site,
        settings: &StepperSettings,
    ) -> Option<Event> {
        let direction = site.heading(self.cell, wish.clamp(Vec2::splat(-1e9), Vec2::splat(1e9)), site.compass);
        if std::mem::replace(&mut self.facing, direction) != direction && !self.walking {
            self.turning = settings.stepping.turn_time.into();
        }
        if self.turning > 0.0 && !(run_down(&mut self.turning, time) && held) {
            return None;
        }
        self.start_step(site, direction, held).or_else(|| {
            let is_news = self.bumped.replace(direction) != Some(direction);
            is_news.then(|| Event::Bumped(site.layout.neighbour(self.cell, direction)))
        })
    }

    fn follow(&mut self, leader: Leader, time: &mut f64, site: &Site, settings: &StepperSettings) -> Option<Event> {
        let is_close = site.distance(self.cell, leader.cell) <= settings.roaming.follow_distance as u32;
        if is_close || !run_down(&mut self.resting, time) {
            return None;
        }
        self.resting = RETRY;
        let found = site.find_path_to_stepper(self.cell, leader.cell, &mut self.route)
            || site.deserted().find_path(self.cell, leader.cell, false, &mut self.route);
        let first = self.route.pop_front().filter(|_| found);
        self.route.clear();
        let first = first?;
        // Taking the leader's next cell would turn it aside, and the two could sidestep each other for ever.
        let wanted = leader.next_step.map(|step| site.layout.neighbour(leader.cell, step));
        if wanted == Some(site.layout.neighbour(self.cell, first)) {
            self.resting = 0.0;
            return None;
        }
        self.start_step(site, first, false)
    }

    fn wander(&mut self, time: &mut f64, site: &Site, settings: &StepperSettings) -> Option<Event> {
        let roaming = &settings.roaming;
        if roaming.wander_radius == 0 || !run_down(&mut self.resting, time) {
            return None;
        }
        self.strolls = self.strolls.wrapping_add(1);
        let mut dice = fastrand::Rng::with_seed(roaming.wander_seed as u64);
        for part in [self.home.x as u32, self.home.y as u32, self.strolls] {
            dice = fastrand::Rng::with_seed(dice.u64(..) ^ u64::from(part));
        }
        // From outside its range, it may take any step that leads no farther away.
        let range = site.distance(self.home, self.cell).max(roaming.wander_radius as u32);
        let mut directions = Direction::ALL;
        dice.shuffle(&mut directions);
        let started = directions.into_iter().find_map(|direction| {
            let in_range = site.distance(self.home, site.layout.neighbour(self.cell, direction)) <= range;
            in_range.then(|| self.start_step(site, direction, false)).flatten()
        });
        let pause = f64::from(roaming.wander_pause) * (0.5 + dice.f64());
        self.resting = if started.is_some() { pause } else { pause.max(RETRY) };
        started
    }
}

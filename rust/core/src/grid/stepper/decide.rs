//! What a stepper does next, once it stands on a cell: taps, then a path, a held direction, a leader, wandering.

use glam::Vec2;

use super::path::RETRY_DELAY;
use super::{StepperEvent, StepperState};
use crate::grid::{Direction, GridView, Leader, StepperSettings};

/// Spends `time` on a timer, and says whether the timer has run out.
pub(super) fn spend_on_timer(timer: &mut f64, time: &mut f64) -> bool {
    let spent = timer.min(*time);
    (*timer, *time) = (*timer - spent, *time - spent);
    *timer <= 0.0
}

impl StepperState {
    /// Whether [`Self::decide`] has anything to do besides following and wandering.
    #[inline]
    pub fn has_commands(&self) -> bool {
        self.walking || self.move_direction != Vec2::ZERO || !self.taps.is_empty() || self.path.is_some()
    }

    pub fn decide(&mut self, time: &mut f64, view: &GridView, settings: &StepperSettings) -> Option<StepperEvent> {
        let event = if let Some(tap) = self.taps.pop_front() {
            (self.bumped, self.turn_timer) = (None, 0.0);
            self.step_towards(tap, false, time, view, settings)
        } else if self.path.is_some() {
            self.follow_path(time, view, settings)
        } else if self.move_direction != Vec2::ZERO {
            self.step_towards(self.move_direction, true, time, view, settings)
        } else if let Some(leader) = view.leader {
            self.follow(leader, time, view, settings)
        } else {
            self.wander(time, view, settings)
        };
        event.or_else(|| std::mem::take(&mut self.walking).then_some(StepperEvent::WalkFinished))
    }

    fn step_towards(
        &mut self,
        wish: Vec2,
        held: bool,
        time: &mut f64,
        view: &GridView,
        settings: &StepperSettings,
    ) -> Option<StepperEvent> {
        let direction = view.heading(self.cell, wish.clamp(Vec2::splat(-1e9), Vec2::splat(1e9)), view.axes);
        if std::mem::replace(&mut self.facing, direction) != direction && !self.walking {
            self.turn_timer = settings.stepping.turn_time.into();
        }
        if self.turn_timer > 0.0 && !(spend_on_timer(&mut self.turn_timer, time) && held) {
            return None;
        }
        self.start_step(view, direction, held).or_else(|| {
            let is_new = self.bumped.replace(direction) != Some(direction);
            is_new.then(|| StepperEvent::Bumped(view.layout.neighbour(self.cell, direction)))
        })
    }

    fn follow(
        &mut self,
        leader: Leader,
        time: &mut f64,
        view: &GridView,
        settings: &StepperSettings,
    ) -> Option<StepperEvent> {
        let is_close = view.distance(self.cell, leader.cell) <= settings.wandering.follow_distance as u32;
        if is_close || !spend_on_timer(&mut self.pause_timer, time) {
            return None;
        }
        self.pause_timer = RETRY_DELAY;
        let found = view.find_path_to_stepper(self.cell, leader.cell, &mut self.route)
            || view.without_occupants().find_path(self.cell, leader.cell, false, &mut self.route);
        let first = self.route.pop_front().filter(|_| found);
        self.route.clear();
        let first = first?;
        // Taking the leader's next cell would turn it aside, and the two could sidestep each other for ever.
        let wanted = leader.next_step.map(|step| view.layout.neighbour(leader.cell, step));
        if wanted == Some(view.layout.neighbour(self.cell, first)) {
            self.pause_timer = 0.0;
            return None;
        }
        self.start_step(view, first, false)
    }

    fn wander(&mut self, time: &mut f64, view: &GridView, settings: &StepperSettings) -> Option<StepperEvent> {
        let wandering = &settings.wandering;
        if wandering.wander_radius == 0 || !spend_on_timer(&mut self.pause_timer, time) {
            return None;
        }
        self.wander_count = self.wander_count.wrapping_add(1);
        let mut random = fastrand::Rng::with_seed(wandering.wander_seed as u64);
        for part in [self.home.x as u32, self.home.y as u32, self.wander_count] {
            random = fastrand::Rng::with_seed(random.u64(..) ^ u64::from(part));
        }
        // From outside its range, it may take any step that leads no farther away.
        let range = view.distance(self.home, self.cell).max(wandering.wander_radius as u32);
        let mut directions = Direction::ALL;
        random.shuffle(&mut directions);
        let started = directions.into_iter().find_map(|direction| {
            let in_range = view.distance(self.home, view.layout.neighbour(self.cell, direction)) <= range;
            in_range.then(|| self.start_step(view, direction, false)).flatten()
        });
        let pause = f64::from(wandering.wander_pause) * (0.5 + random.f64());
        self.pause_timer = if started.is_some() { pause } else { pause.max(RETRY_DELAY) };
        started
    }
}

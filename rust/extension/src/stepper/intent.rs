//! A stepper's commands, and those as bytes for recordings and the network.

use footwork_core::grid::Command;
use footwork_core::net::{Bytes, Intent, StepperIntent};
use godot::global::Error;

use super::Stepper;
use crate::compat::Lock;
use crate::report::Report;

impl Lock<'_, Stepper> {
    pub fn intent(&mut self) -> Bytes {
        if self.ensure_placed() {
            self.read_controls();
        }
        let state = self.state();
        let (direction, sprinting, controlled) = (state.move_direction(), state.sprinting, state.controlled);
        Intent::Stepper(StepperIntent { direction, sprinting, controlled, ..self.pending.clone() }).write()
    }

    pub fn apply_intent(&mut self, bytes: &[u8]) -> Error {
        let Some(Intent::Stepper(intent)) = Intent::read(bytes) else {
            return self.outcome(Err(Intent::REFUSAL.into()), "cannot apply the intent");
        };
        for command in intent.commands.into_iter().chain([Command::Steer(intent.direction)]) {
            self.run_command(command);
        }
        self.state_mut().sprinting = intent.sprinting;
        self.state_mut().controlled = intent.controlled;
        self.was_restored = false;
        self.update_hot_state();
        Error::OK
    }

    /// Every command goes through here, so that `get_intent()` misses none. Returns whether it could be carried out.
    pub fn run_command(&mut self, command: Command) -> bool {
        let changes_nothing = command == Command::Steer(self.state().move_direction());
        if !changes_nothing && !self.hot.borrow().steps_itself() {
            self.pending.add(command);
        }
        if self.is_in_hook && !matches!(command, Command::Steer(_)) {
            self.revision = self.revision.wrapping_add(1);
        }
        match command {
            Command::Steer(direction) => self.state_mut().steer(direction),
            Command::Tap(direction, instead_of) => self.state_mut().tap(direction, instead_of),
            Command::Stop => self.state_mut().stop(),
            Command::MoveTo(cell) => {
                let settings = std::rc::Rc::clone(&self.settings);
                return self.with_view(|state, view| state.move_to(cell, view, &settings)).unwrap_or(false);
            }
            Command::Step(direction) => {
                let Some(event) = self.with_view(|state, view| state.try_step(view, direction)).flatten() else {
                    return false;
                };
                let has_started = self.state().is_stepping();
                self.announce(event);
                return has_started;
            }
        }
        true
    }
}

//! What a mover is asked to do in one step. An intent holds no position or speed, so it cannot be used to cheat.

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Bytes, decode};
use crate::character::Input;
use crate::grid::{Command, check_cell};
use crate::input::Controlled;
use crate::storage::snapshot;

pub(super) const MAX_COMMANDS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepperIntent {
    /// Those given since the last step, oldest first.
    pub commands: ArrayVec<Command, MAX_COMMANDS>,
    pub direction: Vec2,
    pub sprinting: bool,
    pub controlled: Controlled,
}

impl StepperIntent {
    pub fn add(&mut self, command: Command) {
        // A server makes at most one search a step for each client.
        self.commands.retain(|earlier| !matches!((*earlier, command), (Command::MoveTo(_), Command::MoveTo(_))));
        if self.commands.is_full() {
            self.commands.remove(0);
        }
        self.commands.push(command);
    }

    fn is_valid(&self) -> bool {
        let is_valid = |command: &Command| match *command {
            Command::Steer(direction) => direction.is_finite(),
            Command::Tap(direction, instead_of) => direction.is_finite() && instead_of.is_none_or(Vec2::is_finite),
            Command::MoveTo(cell) => check_cell(cell).is_ok(),
            Command::Step(_) | Command::Stop => true,
        };
        let searches = self.commands.iter().filter(|command| matches!(command, Command::MoveTo(_))).count();
        self.direction.is_finite() && searches <= 1 && self.commands.iter().all(is_valid)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Body(Input),
    Stepper(StepperIntent),
}

impl Intent {
    pub const REFUSAL: &str =
        "these bytes are not an intent for this kind of node; pass those from get_intent() unchanged";

    pub fn read(bytes: &[u8]) -> Option<Self> {
        decode(bytes).filter(|intent| match intent {
            Self::Body(body) => body.check().is_ok(),
            Self::Stepper(stepper) => stepper.is_valid(),
        })
    }

    pub fn write(&self) -> Bytes {
        snapshot::encode(self)
    }

    /// The intent to do nothing, for the same kind of mover.
    pub fn idle(&self) -> Self {
        match self {
            Self::Body(_) => Self::Body(Input::default()),
            Self::Stepper(_) => Self::Stepper(StepperIntent::default()),
        }
    }
}

//! A mover as it is stored: in a save, a snapshot or a packet.

use serde::{Deserialize, Serialize};

use super::{Input, State};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub body: State,
    pub input: Input,
}

impl Snapshot {
    /// A floor that stays still is left out, since the next step finds it again.
    pub fn new(state: &State, input: &Input) -> Self {
        Self {
            body: State { platform: state.platform.filter(|platform| platform.id.is_some()), ..*state },
            input: *input,
        }
    }

    pub fn check(&self) -> Result<(), String> {
        self.body.check().and(self.input.check())
    }
}

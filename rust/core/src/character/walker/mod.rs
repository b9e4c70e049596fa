//! The two halves of a step for a body that walks, jumps and crouches: the character and the rigid mover.

mod accelerate;
mod advance;
mod moving_bodies;

pub(super) use accelerate::accelerate;
pub(super) use advance::advance;

use super::{Input, State, StepContext};

/// Whether nothing is pending that would move a body which has no speed.
pub(super) fn is_settled(state: &State, input: &Input, context: &StepContext) -> bool {
    state.ground.is_supported() && state.crouched == input.crouch && state.jump.is_idle(&context.settings.jumping)
}

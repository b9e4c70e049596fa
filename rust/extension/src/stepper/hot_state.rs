//! The part of a stepper that an uneventful tick needs, which the crowd can reach without going through the node.

use footwork_core::grid::{StepperState, Stepping};
use godot::prelude::*;

use super::map::CellGeometry;
use crate::steppable::LeaseSlot;

pub struct HotState {
    pub state: StepperState,
    /// The position that the node was last given.
    pub shown: Option<Vector2>,
    pub stepping: Stepping,
    pub wanders: bool,
    /// It has controls to read, a leader to watch or a restored key to let go of, so none of its ticks is uneventful.
    pub needs_every_tick: bool,
    pub auto_step: bool,
    pub lease: LeaseSlot,
    pub is_paused: bool,
    /// Its place in the crowd, or 0 while it has none.
    pub ticket: u64,
}

impl Default for HotState {
    fn default() -> Self {
        Self {
            state: StepperState::default(),
            shown: None,
            stepping: Stepping::default(),
            wanders: false,
            needs_every_tick: false,
            auto_step: true,
            lease: LeaseSlot::default(),
            is_paused: false,
            ticket: 0,
        }
    }
}

impl HotState {
    #[inline]
    pub fn steps_itself(&self) -> bool {
        self.auto_step && !self.lease.is_held()
    }

    /// Takes the tick if it is uneventful.
    #[inline]
    pub fn try_advance_quietly(&mut self, delta: f64) -> bool {
        !self.needs_every_tick
            && (!self.steps_itself() || self.state.try_advance_quietly(delta, &self.stepping, self.wanders))
    }

    /// The position that the node must be given, unless it has it already.
    #[inline]
    pub fn next_position(&mut self, geometry: &CellGeometry, grid_to_parent: Transform2D) -> Option<Vector2> {
        let short = self.state.current_step().map(|(direction, progress)| (direction, 1.0 - progress));
        let (place, Transform2D { a, b, origin }) = (geometry.place(self.state.cell(), short), grid_to_parent);
        let position = Vector2::new(a.x * place.x + b.x * place.y + origin.x, a.y * place.x + b.y * place.y + origin.y);
        (self.shown.replace(position) != Some(position)).then_some(position)
    }
}

//! The part of a stepper that an uneventful tick needs, which the crowd can reach without going through the node.

use footwork_core::grid::{Stepping, Walker};
use godot::prelude::*;

use super::map::Frame;

pub struct Body {
    pub walker: Walker,
    /// The position that the node was last given.
    pub shown: Option<Vector2>,
    pub stepping: Stepping,
    pub wanders: bool,
    /// It has controls to read or a leader to watch, so none of its ticks is uneventful.
    pub is_attentive: bool,
    pub auto_step: bool,
    pub is_paused: bool,
    /// Its place in the crowd, or 0 while it has none.
    pub ticket: u64,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            walker: Walker::default(),
            shown: None,
            stepping: Stepping::default(),
            wanders: false,
            is_attentive: false,
            auto_step: true,
            is_paused: false,
            ticket: 0,
        }
    }
}

impl Body {
    /// Takes the tick if it is uneventful.
    #[inline]
    pub fn coast(&mut self, delta: f64) -> bool {
        !self.is_attentive && (!self.auto_step || self.walker.coast(delta, &self.stepping, self.wanders))
    }

    /// The position that the node must be given, unless it has it already.
    #[inline]
    pub fn next_position(&mut self, frame: &Frame, grid_to_parent: Transform2D) -> Option<Vector2> {
        let short = self.walker.stride().map(|(direction, progress)| (direction, 1.0 - progress));
        let (place, Transform2D { a, b, origin }) = (frame.place(self.walker.cell(), short), grid_to_parent);
        let position = Vector2::new(a.x * place.x + b.x * place.y + origin.x, a.y * place.x + b.y * place.y + origin.y);
        (self.shown.replace(position) != Some(position)).then_some(position)
    }
}

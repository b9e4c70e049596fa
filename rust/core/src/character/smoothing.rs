//! Eases what is shown of stairs and crouching. It never affects the motion.

use crate::ease::remaining;

/// Metres below which an offset is dropped. Less keeps a resting body awake for longer.
const MIN_OFFSET: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Smoothing {
    /// From the body to where it should be shown, upwards.
    pub step_offset: f32,
    /// How far the head is below its standing height.
    pub crouch_drop: f32,
}

impl Smoothing {
    /// The offset never lags by more than `limit`, so the model stays out of the stairs on a long flight.
    pub fn advance(&mut self, stepped: f32, crouch_drop: f32, limit: f32, half_life: f32, delta: f32) {
        if stepped == 0.0 && *self == (Self { step_offset: 0.0, crouch_drop }) {
            return;
        }
        let kept = remaining(half_life, delta);
        let ease = |left: f32| Some(left * kept).filter(|left| left.abs() > MIN_OFFSET).unwrap_or(0.0);
        self.step_offset = ease(self.step_offset - stepped).clamp(-limit, limit);
        self.crouch_drop = crouch_drop + ease(self.crouch_drop - crouch_drop);
    }
}

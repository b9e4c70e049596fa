//! When a jump happens.

use serde::{Deserialize, Serialize};

use super::Input;
use super::settings::Jumping;
use super::state::require;

/// Seconds that timers have to spare. With less, rounding loses a whole number of ticks; it must stay far below a tick.
const TIME_TOLERANCE: f32 = 1e-4;
/// Seconds at which timers stop, so that they stay finite.
const MAX_TIMER: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jump {
    since_pressed: f32,
    since_take_off: f32,
    pub air_time: f32,
    air_jumps_used: u8,
    /// The ground was last left by walking off it.
    coyote: bool,
    /// On the way up from a jump that has not been cut short.
    rising: bool,
    released: bool,
}

impl Default for Jump {
    fn default() -> Self {
        Self {
            since_pressed: MAX_TIMER,
            since_take_off: MAX_TIMER,
            air_time: 0.0,
            air_jumps_used: 0,
            coyote: false,
            rising: false,
            released: false,
        }
    }
}

impl Jump {
    pub(super) fn check(&self) -> Result<(), String> {
        let timers = [self.since_pressed, self.since_take_off, self.air_time];
        require(timers.iter().all(|timer| (0.0..=MAX_TIMER).contains(timer)), "jump")
    }

    pub(super) fn read(&mut self, input: &Input) {
        if input.jump {
            (self.since_pressed, self.released) = (0.0, false);
        }
        self.released |= input.release_jump;
    }

    /// For a body that something else has thrown into the air, which can then neither jump late nor be cut short.
    pub(super) fn cancel(&mut self) {
        (self.coyote, self.rising) = (false, false);
    }

    /// No timer is running that could change a later step.
    pub(super) fn is_idle(&self, settings: &Jumping) -> bool {
        self.since_pressed > settings.jump_buffer + TIME_TOLERANCE && self.since_take_off >= settings.jump_cooldown
    }

    /// Returns the take-off speed if a jump starts now.
    pub(super) fn take_off(&mut self, settings: &Jumping, grounded: bool, supported: bool) -> Option<f32> {
        if self.since_pressed > settings.jump_buffer + TIME_TOLERANCE || settings.jump_height * settings.gravity == 0.0
        {
            return None;
        }
        if grounded || self.coyote && self.air_time <= settings.coyote_time + TIME_TOLERANCE {
            if self.since_take_off + TIME_TOLERANCE < settings.jump_cooldown {
                return None;
            }
            self.since_take_off = 0.0;
        } else if !supported && i32::from(self.air_jumps_used) < settings.air_jumps {
            self.air_jumps_used += 1;
        } else {
            return None;
        }
        (self.since_pressed, self.coyote, self.rising) = (MAX_TIMER, false, true);
        Some((2.0 * settings.gravity * settings.jump_height).sqrt())
    }

    /// The upward speed after an early release.
    pub(super) fn cut(&mut self, upward: f32, settings: &Jumping) -> f32 {
        self.rising &= upward > 0.0;
        if !(self.rising && self.released) {
            return upward;
        }
        self.rising = false;
        upward * settings.jump_release
    }

    pub(super) fn advance(&mut self, delta: f32, grounded: bool, supported: bool) {
        for timer in [&mut self.since_pressed, &mut self.since_take_off, &mut self.air_time] {
            *timer = (*timer + delta).min(MAX_TIMER);
        }
        if supported {
            (self.air_time, self.coyote, self.rising) = (0.0, grounded, false);
        }
        if grounded {
            self.air_jumps_used = 0;
        }
    }
}

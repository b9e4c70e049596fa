//! When a jump happens.

use serde::{Deserialize, Serialize};

use super::motion::require;
use super::settings::Jumping;

/// Timers compare with this much to spare, so that a whole number of ticks is not lost to rounding.
const SLACK: f32 = 1e-4;
/// Timers stop here, in seconds.
const LONG_AGO: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jump {
    since_asked: f32,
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
            since_asked: LONG_AGO,
            since_take_off: LONG_AGO,
            air_time: 0.0,
            air_jumps_used: 0,
            coyote: false,
            rising: false,
            released: false,
        }
    }
}

impl Jump {
    pub fn check(&self) -> Result<(), String> {
        let timers = [self.since_asked, self.since_take_off, self.air_time];
        require(timers.iter().all(|timer| (0.0..=LONG_AGO).contains(timer)), "jump")
    }

    pub fn ask(&mut self) {
        (self.since_asked, self.released) = (0.0, false);
    }

    pub fn release(&mut self) {
        self.released = true;
    }

    /// Asked for since the last step.
    pub fn is_newly_asked(&self) -> bool {
        self.since_asked == 0.0
    }

    pub fn is_released(&self) -> bool {
        self.released
    }

    /// Something else threw the body into the air.
    pub fn thrown(&mut self) {
        (self.coyote, self.rising) = (false, false);
    }

    /// No timer is running that could change a later step.
    pub fn is_idle(&self, settings: &Jumping) -> bool {
        self.since_asked > settings.jump_buffer + SLACK && self.since_take_off >= settings.jump_cooldown
    }

    /// Returns the take-off speed if a jump starts now.
    pub fn take_off(&mut self, settings: &Jumping, grounded: bool, supported: bool) -> Option<f32> {
        if self.since_asked > settings.jump_buffer + SLACK || settings.jump_height * settings.gravity == 0.0 {
            return None;
        }
        if grounded || self.coyote && self.air_time <= settings.coyote_time + SLACK {
            if self.since_take_off + SLACK < settings.jump_cooldown {
                return None;
            }
            self.since_take_off = 0.0;
        } else if !supported && i32::from(self.air_jumps_used) < settings.air_jumps {
            self.air_jumps_used += 1;
        } else {
            return None;
        }
        (self.since_asked, self.coyote, self.rising) = (LONG_AGO, false, true);
        Some((2.0 * settings.gravity * settings.jump_height).sqrt())
    }

    /// The upward speed after an early release.
    pub fn cut(&mut self, upward: f32, settings: &Jumping) -> f32 {
        self.rising &= upward > 0.0;
        if !(self.rising && self.released) {
            return upward;
        }
        self.rising = false;
        upward * settings.jump_release
    }

    pub fn advance(&mut self, delta: f32, grounded: bool, supported: bool) {
        for timer in [&mut self.since_asked, &mut self.since_take_off, &mut self.air_time] {
            *timer = (*timer + delta).min(LONG_AGO);
        }
        if supported {
            (self.air_time, self.coyote, self.rising) = (0.0, grounded, false);
        }
        if grounded {
            self.air_jumps_used = 0;
        }
    }
}

/// The upward speed after `delta` under gravity, and its mean over that time, which gives the same arc at any tick rate.
pub fn fall(upward: f32, gravity: f32, terminal_speed: f32, delta: f32) -> (f32, f32) {
    let after = (upward - gravity * delta).max(upward.min(-terminal_speed));
    (after, (upward + after) / 2.0)
}

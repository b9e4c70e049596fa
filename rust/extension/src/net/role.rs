//! What one peer does for one mover in a tick.

use footwork_core::net::{Authority, Playback, Predictor};
use godot::prelude::*;

use crate::steppable::Steppable;

pub enum Role {
    /// The server, for a mover of its own. This is also how it runs offline.
    Host(Authority),
    /// The server, for a client's mover.
    Server(Authority),
    Owner(Box<Predictor>),
    Watcher(Playback),
}

/// Times in steps.
pub struct Timing {
    pub delta: f64,
    pub leeway: u32,
    pub delay: u64,
    pub update_period: u32,
}

/// Where the mover was before a correction, and after it.
pub type Correction = [[Vector3; 2]; 2];

impl Role {
    pub fn new(is_server: bool, is_owner: bool, earlier: Option<Self>) -> Self {
        // Watchers ignore updates whose step count has gone back.
        let mut authority = match earlier {
            Some(Self::Host(authority) | Self::Server(authority)) => authority,
            _ => Authority::default(),
        };
        authority.change_owner();
        match (is_server, is_owner) {
            (true, true) => Self::Host(authority),
            (true, false) => Self::Server(authority),
            (false, true) => Self::Owner(Box::default()),
            (false, false) => Self::Watcher(Playback::default()),
        }
    }

    /// Leaves in `packet` what there is to send, if `sends`. An owner sends on every tick.
    pub fn tick(
        &mut self,
        mover: &mut dyn Steppable,
        timing: &Timing,
        sends: bool,
        packet: &mut Vec<u8>,
    ) -> Option<Correction> {
        let (delta, mut correction) = (timing.delta, None);
        packet.clear();
        match self {
            Self::Host(authority) => {
                // Asking makes a stepper read its controls now, rather than at the end of the tick.
                mover.intent();
                authority.run_own(mover, delta);
            }
            Self::Server(authority) => {
                let idle = mover.idle_intent();
                authority.run(mover, delta, &idle, timing.leeway);
            }
            Self::Owner(predictor) => {
                let intent = mover.intent();
                if predictor.needs_correcting() {
                    correction = Some(with_signals_muted(mover, |mover| predictor.correct(mover, delta, &intent)));
                }
                predictor.predict(mover, delta, intent, packet);
            }
            Self::Watcher(playback) => {
                let snapshot = playback.run(mover, delta, timing.delay).filter(|due| *due != mover.snapshot());
                correction = snapshot.map(|snapshot| with_signals_muted(mover, |mover| mover.restore(&snapshot)));
            }
        }
        if let (Self::Host(authority) | Self::Server(authority), true) = (self, sends) {
            authority.update(&mover.snapshot()).write(packet);
        }
        correction
    }
}

/// The game has already heard the signals of steps that are gone over again.
fn with_signals_muted(mover: &mut dyn Steppable, correct: impl FnOnce(&mut dyn Steppable)) -> Correction {
    let (before, was_muted) = (mover.location(), mover.set_signals_muted(true));
    correct(mover);
    mover.set_signals_muted(was_muted);
    [before, mover.location()]
}

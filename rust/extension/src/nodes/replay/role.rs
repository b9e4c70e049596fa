//! What one peer does for one mover in a tick.

use footwork_core::replay::{Playback, Predictor, Referee, Simulation};
use godot::prelude::*;

use super::driven::Driven;
use super::easing::whereabouts;

pub enum Role {
    /// The server, for a mover of its own. This is also how it runs offline.
    Host(Referee),
    /// The server, for a client's mover.
    Judge(Referee),
    Owner(Predictor),
    Watcher(Playback),
}

/// Times in steps.
pub struct Timing {
    pub delta: f64,
    pub leeway: u32,
    pub delay: u64,
}

/// Where the mover was before a correction, and after it.
pub type Jump = [[Vector3; 2]; 2];

impl Role {
    pub fn new(is_server: bool, is_owner: bool, earlier: Option<Self>) -> Self {
        // Watchers ignore updates whose step count has gone back.
        let mut referee = match earlier {
            Some(Self::Host(referee) | Self::Judge(referee)) => referee,
            _ => Referee::default(),
        };
        referee.hand_over();
        match (is_server, is_owner) {
            (true, true) => Self::Host(referee),
            (true, false) => Self::Judge(referee),
            (false, true) => Self::Owner(Predictor::default()),
            (false, false) => Self::Watcher(Playback::default()),
        }
    }

    /// Leaves in `packet` what there is to send, if `sends`. An owner sends on every tick.
    pub fn tick(&mut self, mover: &mut Driven, timing: &Timing, sends: bool, packet: &mut Vec<u8>) -> Option<Jump> {
        let (delta, mut jump) = (timing.delta, None);
        packet.clear();
        match self {
            Self::Host(referee) => {
                // Asking makes a stepper read its controls now, rather than at the end of the tick.
                mover.intent();
                referee.run_own(mover, delta);
            }
            Self::Judge(referee) => {
                let idle = mover.idle.clone();
                referee.run(mover, delta, &idle, timing.leeway);
            }
            Self::Owner(predictor) => {
                let intent = mover.intent();
                if predictor.needs_correcting() {
                    jump = Some(quietly(mover, |mover| predictor.correct(mover, delta, &intent)));
                }
                predictor.predict(mover, delta, intent, packet);
            }
            Self::Watcher(playback) => {
                let snapshot = playback.run(mover, delta, timing.delay).filter(|due| *due != mover.snapshot());
                jump = snapshot.map(|snapshot| quietly(mover, |mover| mover.restore(&snapshot)));
            }
        }
        if let (Self::Host(referee) | Self::Judge(referee), true) = (self, sends) {
            referee.update(&mover.snapshot()).write(packet);
        }
        jump
    }
}

/// The game has already heard the signals of steps that are gone over again.
fn quietly(mover: &mut Driven, correct: impl FnOnce(&mut Driven)) -> Jump {
    let (before, was_muted) = (whereabouts(&mover.node), mover.swap("signals_muted", true));
    correct(mover);
    mover.swap("signals_muted", was_muted);
    [before, whereabouts(&mover.node)]
}

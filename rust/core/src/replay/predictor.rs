//! The owner's side of one mover: it steps at once, and goes over its steps again if the server disagrees.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::packet::{REPEATS, Submission};
use super::{Bytes, Simulation, Update, encode};

/// The most steps that are remembered, and so replayed in one tick.
const LONGEST_HISTORY: usize = 240;

struct Guess {
    intent: Bytes,
    /// A digest of the snapshot after the step.
    outcome: u64,
}

#[derive(Default)]
pub struct Predictor {
    /// The steps that the server has not dealt with yet.
    guesses: VecDeque<Guess>,
    /// The number of the intent before those, and the digest of the state that it led to.
    settled: (u64, Option<u64>),
    /// The server's step count and acknowledgement in the newest update.
    newest: (u64, u64),
    correction: Option<Bytes>,
}

fn digest(snapshot: &[u8]) -> u64 {
    FixedState::default().hash_one(snapshot)
}

impl Predictor {
    pub fn receive(&mut self, update: Update) {
        if (update.steps, update.acknowledged) < self.newest {
            return;
        }
        self.newest = (update.steps, update.acknowledged);
        while self.settled.0 < update.acknowledged && self.settle_oldest() {}
        let agrees = self.correction.is_none() && self.settled == (update.acknowledged, Some(digest(update.snapshot)));
        self.correction = (!agrees).then(|| update.snapshot.into());
    }

    pub fn needs_correcting(&self) -> bool {
        self.correction.is_some()
    }

    /// Goes to the server's state and replays the later steps. The intent for the coming step is kept.
    pub fn correct(&mut self, mover: &mut impl Simulation, delta: f64, coming: &[u8]) {
        let Some(snapshot) = self.correction.take() else { return };
        mover.restore(&snapshot);
        self.settled.1 = Some(digest(&snapshot));
        for guess in &mut self.guesses {
            mover.apply_intent(&guess.intent);
            mover.step(delta);
            guess.outcome = digest(&mover.snapshot());
        }
        mover.apply_intent(coming);
    }

    /// Takes one step with the `intent` that the mover has, and returns the packet for the server.
    pub fn predict<'a>(
        &mut self,
        mover: &mut impl Simulation,
        delta: f64,
        intent: Bytes,
        buffer: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        mover.step(delta);
        if self.guesses.len() == LONGEST_HISTORY {
            self.settle_oldest();
        }
        self.guesses.push_back(Guess { intent, outcome: digest(&mover.snapshot()) });
        let skipped = self.guesses.len().saturating_sub(REPEATS);
        let intents = self.guesses.range(skipped..).map(|guess| guess.intent.as_slice()).collect();
        encode(&Submission { first: self.settled.0 + 1 + skipped as u64, intents }, buffer)
    }

    fn settle_oldest(&mut self) -> bool {
        self.guesses.pop_front().map(|guess| self.settled = (self.settled.0 + 1, Some(guess.outcome))).is_some()
    }
}

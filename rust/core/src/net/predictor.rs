//! The owner's side of one mover: it steps at once, and goes over its steps again if the server disagrees.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::packet::{IntentPacket, REPEATS};
use super::{Bytes, Simulation, StatePacket, encode};

/// The most steps that are remembered, and so replayed in one tick.
const MAX_HISTORY: usize = 240;

struct PredictedStep {
    intent: Bytes,
    /// A digest of the snapshot after the step.
    outcome: u64,
}

#[derive(Default)]
pub struct Predictor {
    /// The steps that the server has not dealt with yet.
    pending: VecDeque<PredictedStep>,
    /// The number of the intent before those, and the digest of the state that it led to.
    acknowledged: (u64, Option<u64>),
    /// The server's step count and acknowledgement in the newest update.
    newest: (u64, u64),
    correction: Option<Bytes>,
}

fn digest(snapshot: &[u8]) -> u64 {
    FixedState::default().hash_one(snapshot)
}

impl Predictor {
    pub fn receive(&mut self, update: StatePacket) {
        if (update.steps, update.acknowledged) < self.newest {
            return;
        }
        self.newest = (update.steps, update.acknowledged);
        while self.acknowledged.0 < update.acknowledged && self.acknowledge_oldest() {}
        let agrees =
            self.correction.is_none() && self.acknowledged == (update.acknowledged, Some(digest(update.snapshot)));
        self.correction = (!agrees).then(|| update.snapshot.into());
    }

    pub fn needs_correcting(&self) -> bool {
        self.correction.is_some()
    }

    /// Goes to the server's state and replays the later steps. The intent for the coming step is kept.
    pub fn correct(&mut self, mover: &mut dyn Simulation, delta: f64, coming: &[u8]) {
        let Some(snapshot) = self.correction.take() else { return };
        mover.restore(&snapshot);
        self.acknowledged.1 = Some(digest(&snapshot));
        for step in &mut self.pending {
            mover.apply_intent(&step.intent);
            mover.step(delta);
            step.outcome = digest(&mover.snapshot());
        }
        mover.apply_intent(coming);
    }

    /// Takes one step with the `intent` that the mover has, and returns the packet for the server.
    pub fn predict<'a>(
        &mut self,
        mover: &mut dyn Simulation,
        delta: f64,
        intent: Bytes,
        buffer: &'a mut Vec<u8>,
    ) -> &'a [u8] {
        mover.step(delta);
        if self.pending.len() == MAX_HISTORY {
            self.acknowledge_oldest();
        }
        self.pending.push_back(PredictedStep { intent, outcome: digest(&mover.snapshot()) });
        let skipped = self.pending.len().saturating_sub(REPEATS);
        let intents = self.pending.range(skipped..).map(|step| step.intent.as_slice()).collect();
        encode(&IntentPacket { first: self.acknowledged.0 + 1 + skipped as u64, intents }, buffer)
    }

    fn acknowledge_oldest(&mut self) -> bool {
        self.pending.pop_front().map(|step| self.acknowledged = (self.acknowledged.0 + 1, Some(step.outcome))).is_some()
    }
}

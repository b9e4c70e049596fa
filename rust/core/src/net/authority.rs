//! The server's side of one mover: it runs the owner's intents, but no faster than time passes.

use std::collections::VecDeque;

use super::packet::IntentPacket;
use super::{Bytes, Intent, Simulation, StatePacket};

/// This many intents may wait, so that uneven packets still give one step a tick.
const JITTER_BUFFER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotOwner,
    TooFast,
    Malformed,
}

#[derive(Default)]
pub struct Authority {
    waiting: VecDeque<(u64, Bytes)>,
    /// The number of the last intent that has arrived, or 0.
    received: u64,
    /// The steps that time has earned the owner, and that it has not used yet.
    budget: u32,
    steps: u64,
}

impl Authority {
    /// Starts afresh, for a new owner.
    pub fn change_owner(&mut self) {
        *self = Self { steps: self.steps, ..Self::default() };
    }

    /// Takes a packet from the owner. `leeway` is how many steps it may be ahead of the server's clock, or behind it.
    pub fn receive(&mut self, packet: &[u8], idle: &Intent, leeway: u32) -> Result<(), Refusal> {
        let IntentPacket { first, intents } = IntentPacket::read(packet).ok_or(Refusal::Malformed)?;
        if !intents.iter().all(|bytes| Intent::read(bytes).is_some_and(|intent| intent.idle() == *idle)) {
            return Err(Refusal::Malformed);
        }
        if self.received == 0 {
            self.budget = leeway;
        }
        let (mut result, known) = (Ok(()), self.received);
        for (number, intent) in (first..).zip(intents).filter(|&(number, _)| number > known) {
            self.received = number;
            if self.budget == 0 {
                result = Err(Refusal::TooFast);
            } else {
                self.budget -= 1;
                self.waiting.push_back((number, intent.into()));
            }
        }
        result
    }

    /// A tick for a mover that a client owns.
    pub fn run(&mut self, mover: &mut dyn Simulation, delta: f64, idle: &Intent, leeway: u32) {
        let due = self.waiting.len().saturating_sub(JITTER_BUFFER).max(1).min(self.waiting.len());
        for (_, intent) in self.waiting.drain(..due) {
            mover.apply_intent(&intent);
            mover.step(delta);
            self.steps += 1;
        }
        if self.budget < 2 * leeway {
            self.budget += 1;
        } else {
            // Or an owner could hang in the air by sending nothing.
            mover.apply_intent(&idle.write());
            self.run_own(mover, delta);
        }
    }

    /// A tick for a mover that the server owns.
    pub fn run_own(&mut self, mover: &mut dyn Simulation, delta: f64) {
        mover.step(delta);
        self.steps += 1;
    }

    pub fn update<'a>(&self, snapshot: &'a [u8]) -> StatePacket<'a> {
        let acknowledged = self.waiting.front().map_or(self.received, |(number, _)| number - 1);
        StatePacket { steps: self.steps, acknowledged, snapshot }
    }
}

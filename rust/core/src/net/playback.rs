//! Another player's mover, shown a little in the past so that it moves evenly however the updates arrive.
//!
//! A snapshot holds the intent too, so between two updates the mover simply steps on.

use std::collections::VecDeque;

use super::{Bytes, Simulation, StatePacket};

/// More updates than this wait only while the game is paused.
const MAX_WAITING: usize = 256;

#[derive(Default)]
pub struct Playback {
    /// By the server's step count, in order.
    waiting: VecDeque<(u64, Bytes)>,
    /// The server's step that is being shown, once there is one.
    shown: Option<u64>,
    newest: u64,
}

impl Playback {
    pub fn receive(&mut self, update: StatePacket) {
        if self.shown.is_some() && update.steps <= self.newest {
            return;
        }
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.newest = self.newest.max(update.steps);
        self.waiting.push_back((update.steps, update.snapshot.into()));
    }

    /// Takes a step unless that would pass the newest update, and returns the server's state for that moment if it
    /// has come. `delay` is how many steps to stay behind.
    pub fn run(&mut self, mover: &mut dyn Simulation, delta: f64, delay: u64) -> Option<Bytes> {
        let Some(shown) = &mut self.shown else {
            // The first update is shown at once, and held while the next ones gather.
            let (first, snapshot) = self.waiting.front()?;
            self.shown = (self.newest >= first + delay).then_some(*first);
            return Some(snapshot.clone());
        };
        if self.newest - *shown > 3 * delay + 3 {
            *shown = self.newest - delay;
        } else if *shown < self.newest {
            *shown += 1;
            mover.step(delta);
        }
        let due = self.waiting.partition_point(|(steps, _)| steps <= shown);
        self.waiting.drain(..due).next_back().map(|(_, snapshot)| snapshot)
    }
}

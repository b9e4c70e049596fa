//! Running the same intents again: from a file, on a server, or after a correction. All bytes here are untrusted.

mod authority;
mod intent;
mod migrate;
mod packet;
mod playback;
mod predictor;
mod recording;

pub use authority::{Authority, Refusal};
pub use intent::{Intent, StepperIntent};
pub use packet::StatePacket;
pub use playback::Playback;
pub use predictor::Predictor;
pub use recording::{Playhead, Recording};

pub use crate::storage::snapshot::Bytes;

/// A mover that takes explicit steps.
pub trait Simulation {
    fn intent(&mut self) -> Bytes;
    fn apply_intent(&mut self, intent: &[u8]);
    fn step(&mut self, delta: f64);
    fn snapshot(&mut self) -> Bytes;
    fn restore(&mut self, snapshot: &[u8]);
}

/// Decodes a value that takes up all of `bytes`.
fn decode<'a, T: serde::Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().and_then(|(value, rest)| rest.is_empty().then_some(value))
}

/// Replaces what `buffer` holds.
fn encode<'a>(value: &impl serde::Serialize, buffer: &'a mut Vec<u8>) -> &'a [u8] {
    buffer.clear();
    *buffer = postcard::to_extend(value, std::mem::take(buffer)).unwrap_or_default();
    buffer
}

//! What goes over the wire. Either packet may be lost, repeated or late.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{decode, encode};

/// Each packet repeats this many intents, so one is lost only if as many packets in a row are.
pub(super) const REPEATS: usize = 16;
/// Counters past this are nonsense, and refusing them keeps sums from overflowing.
const MAX_COUNT: u64 = 1 << 48;

/// From the owner to the server.
#[derive(Serialize, Deserialize)]
pub(super) struct IntentPacket<'a> {
    /// The number of the first intent. They count from 1.
    pub first: u64,
    #[serde(borrow)]
    pub intents: ArrayVec<&'a [u8], REPEATS>,
}

impl<'a> IntentPacket<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        decode(bytes).filter(|packet: &Self| (1..MAX_COUNT).contains(&packet.first))
    }
}

/// From the server to everyone.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StatePacket<'a> {
    /// How many steps the mover has taken on the server.
    pub steps: u64,
    /// The last of the owner's intents that the server has dealt with.
    pub acknowledged: u64,
    pub snapshot: &'a [u8],
}

impl<'a> StatePacket<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        decode(bytes).filter(|update: &Self| update.steps.max(update.acknowledged) < MAX_COUNT)
    }

    pub fn write(self, buffer: &mut Vec<u8>) -> &[u8] {
        encode(&self, buffer)
    }
}

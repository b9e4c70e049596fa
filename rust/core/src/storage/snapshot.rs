//! Snapshots: a node's state as a few bytes, for rollback within one build.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The first byte, so that one node's snapshot is never read as another's.
#[derive(Clone, Copy, Debug)]
pub enum Tag {
    Character = 0xC1,
    Slider = 0x51,
    Stepper = 0x71,
}

/// Writes into `buffer` and returns the part used, or `None` if the state does not fit.
pub fn write<'a>(tag: Tag, state: &impl Serialize, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    postcard::to_slice(&(tag as u8, state), buffer).ok().map(|used| &*used)
}

/// Checks the shape only. Whether the numbers make sense is for the state's owner to say.
pub fn read<T: DeserializeOwned>(tag: Tag, bytes: &[u8]) -> Result<T, String> {
    match bytes.strip_prefix(&[tag as u8]).map(postcard::take_from_bytes) {
        Some(Ok((state, []))) => Ok(state),
        _ => Err(format!(
            "these {} bytes are not a snapshot of this kind of node; pass the bytes from snapshot() unchanged",
            bytes.len()
        )),
    }
}

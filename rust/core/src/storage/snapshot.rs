//! Snapshots: a node's state as a few bytes, for rollback within one build.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The first byte, so that one node's snapshot is never read as another's.
#[derive(Clone, Copy, Debug)]
pub enum Tag {
    Character = 0xC1,
    Slider = 0x51,
    Stepper = 0x71,
}

/// A snapshot or an intent. It grows to any size, and holds most without an allocation.
pub type Bytes = smallvec::SmallVec<[u8; 256]>;

pub fn write(tag: Tag, state: &impl Serialize) -> Bytes {
    encode(&(tag as u8, state))
}

pub(crate) fn encode(value: &impl Serialize) -> Bytes {
    postcard::serialize_with_flavor(value, Growing::default()).expect("every stored type has a known length")
}

/// postcard's own growing output appends one byte at a time.
#[derive(Default)]
struct Growing(Bytes);

impl Flavor for Growing {
    type Output = Bytes;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Bytes> {
        Ok(self.0)
    }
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

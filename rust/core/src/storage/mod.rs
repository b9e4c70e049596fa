//! The formats that leave a node: presets and saves as JSON, snapshots as bytes. All input here is untrusted.

mod document;
mod migrate;
pub mod preset;
pub mod save;
pub mod snapshot;

pub use document::{check_size, decode_text};

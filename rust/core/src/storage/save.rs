//! Saves: a node's state as JSON that outlives the run.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::document::Format;
use super::migrate;

const FORMAT: Format = Format { body_key: "state", version: 2 };

pub fn write(node: &str, state: &impl Serialize) -> String {
    serde_json::to_string(&FORMAT.wrap(node, state)).unwrap_or_default()
}

/// Checks the shape only. Whether the numbers make sense is for the state's owner to say.
pub fn read<T: DeserializeOwned>(text: &str, node: &str) -> Result<T, String> {
    let (state, version) = FORMAT.unwrap(text, node)?;
    let state = if version == 1 { migrate::save_from_version_1(state, node) } else { state };
    serde_path_to_error::deserialize(state).map_err(|error| {
        let path = if error.path().iter().len() == 0 { FORMAT.body_key.into() } else { error.path().to_string() };
        let cause = error.inner().to_string();
        format!("`{path:.60}` is damaged ({cause:.120}); pass the text from save_state() unchanged")
    })
}

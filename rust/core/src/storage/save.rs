//! Saves: a node's state as JSON that outlives the run.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::document;

const BODY: &str = "state";

pub fn write(node: &str, state: &impl Serialize) -> String {
    serde_json::to_string(&document::wrap(node, BODY, state)).unwrap_or_default()
}

/// Checks the shape only. Whether the numbers make sense is for the state's owner to say.
pub fn read<T: DeserializeOwned>(text: &str, node: &str) -> Result<T, String> {
    serde_path_to_error::deserialize(document::unwrap(text, node, BODY)?).map_err(|error| {
        let path = if error.path().iter().len() == 0 { BODY.into() } else { error.path().to_string() };
        let cause = error.inner().to_string();
        format!("`{path:.60}` is damaged ({cause:.120}); pass the text from save_state() unchanged")
    })
}

//! The envelope that presets and saves share: `{"version": 1, "node": "...", <body>: {...}}`.

use serde::Serialize;
use serde_json::{Map, Value as Json};

const MAX_BYTES: u64 = 1_000_000;

#[derive(Serialize)]
struct Envelope<'a, T> {
    version: u64,
    node: &'a str,
    #[serde(flatten)]
    body: std::collections::BTreeMap<&'a str, T>,
}

pub struct Format {
    pub body_key: &'static str,
    /// The one that is written. Earlier ones are read too.
    pub version: u64,
}

impl Format {
    pub fn wrap<T: Serialize>(&self, node: &str, body: T) -> impl Serialize {
        Envelope { version: self.version, node, body: [(self.body_key, body)].into() }
    }

    /// Checks the envelope, and returns its body and version.
    pub fn unwrap(&self, text: &str, node: &str) -> Result<(Json, u64), String> {
        let Self { body_key, version } = *self;
        check_size(text.len() as u64)?;
        let mut json: Json = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("it is not JSON ({error}); mend the text there"))?;
        restore_integers(&mut json);
        let shape = format!("{{\"version\": {version}, \"node\": \"{node}\", \"{body_key}\": {{...}}}}");
        let Json::Object(mut fields) = json else {
            return Err(format!("it is not a JSON object; write it as {shape}"));
        };
        let missing = |key: &str| format!("`{key}` is missing; write it as {shape}");

        // The version comes first, because a newer format may have keys that this one lacks.
        let version = self.check_version(fields.get("version").ok_or_else(|| missing("version"))?)?;
        check_keys(&fields, &["version", "node", body_key], &shape)?;
        let owner = fields.get("node").ok_or_else(|| missing("node"))?;
        if owner != node {
            return Err(format!("its `node` is {}; use one made for \"{node}\"", excerpt(owner)));
        }
        Ok((fields.remove(body_key).ok_or_else(|| missing(body_key))?, version))
    }

    fn check_version(&self, version: &Json) -> Result<u64, String> {
        match version.as_u64() {
            Some(newer) if newer > self.version => Err(format!(
                "its `version` is {newer} and this Footwork reads up to {}; update the addon",
                self.version
            )),
            Some(known @ 1..) => Ok(known),
            _ => Err(format!("`version` cannot be {}; use {}", excerpt(version), self.version)),
        }
    }
}

pub fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MAX_BYTES {
        return Err(format!("it has {bytes} bytes and the limit is 1 MB; check that it is the right file"));
    }
    Ok(())
}

pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// A value as the user wrote it, cut to fit in a message.
pub fn excerpt(json: &Json) -> String {
    format!("{:.60}", json.to_string())
}

fn check_keys(fields: &Map<String, Json>, known: &[&str], shape: &str) -> Result<(), String> {
    match fields.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(format!("`{key:.60}` does not belong at the top; write it as {shape}")),
        None => Ok(()),
    }
}

/// Godot's own JSON class turns 1 into 1.0, and games pass saves through it.
fn restore_integers(json: &mut Json) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(restore_integers),
        Json::Object(fields) => fields.values_mut().for_each(restore_integers),
        Json::Number(number) if number.is_f64() => {
            let float = number.as_f64().unwrap_or_default();
            if (float as i64 as f64).to_bits() == float.to_bits() {
                *number = (float as i64).into();
            }
        }
        _ => {}
    }
}

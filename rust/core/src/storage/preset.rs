//! Presets: a node's feel as readable JSON.

use glam::{Vec2, Vec3};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::document::{self, Format};
use crate::settings::{Kind, Settings, Spec, Value};

const FORMAT: Format = Format { body_key: "settings", version: 1 };
/// From 0 to 1. Keys less alike than this are not offered as what the user meant.
const MIN_SIMILARITY: f64 = 0.7;

pub fn write<S: Settings>(settings: &S) -> String {
    let body: Map<_, _> = settings
        .specs()
        .filter(|(_, spec)| !spec.wiring)
        .filter_map(|(index, spec)| Some((spec.name.into(), to_json(spec, settings.get(index)?))))
        .collect();
    serde_json::to_string_pretty(&FORMAT.wrap(settings.node(), body)).unwrap_or_default() + "\n"
}

/// Returns `current` with the preset's settings laid over it, or why the whole preset is refused.
pub fn read<S: Settings>(text: &str, current: &S) -> Result<S, String> {
    let (Json::Object(body), _) = FORMAT.unwrap(text, current.node())? else {
        return Err("`settings` is not an object; write it as {\"name\": value, ...}".into());
    };
    let mut settings = current.clone();
    for (key, json) in &body {
        let (index, spec) =
            current.specs().find(|(_, spec)| spec.name == key).ok_or_else(|| unknown_key(key, current))?;
        if spec.wiring {
            return Err(format!("`{key}` belongs to the scene, not to a preset; remove it and set it on the node"));
        }
        let value = from_json(spec, json).ok_or_else(|| spec.refusal(&document::excerpt(json)))?;
        settings.set(index, value)?;
    }
    settings.conflict().map_or(Ok(settings), Err)
}

fn unknown_key(key: &str, settings: &impl Settings) -> String {
    let key = format!("{key:.60}");
    let nearest = settings
        .specs()
        .filter(|(_, spec)| !spec.wiring)
        .map(|(_, spec)| (strsim::normalized_damerau_levenshtein(&key.to_lowercase(), spec.name), spec.name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((similarity, name)) if similarity >= MIN_SIMILARITY => {
            format!("there is no setting `{key}`; did you mean `{name}`?")
        }
        _ => format!("there is no setting `{key}`; remove it, or call save_preset() to see every name"),
    }
}

fn to_json(spec: &Spec, value: Value) -> Json {
    match (spec.kind, value) {
        (Kind::Choice(choices), Value::Int(index)) => choices[index as usize].name.into(),
        (_, Value::Flag(flag)) => flag.into(),
        (_, Value::Int(int)) => int.into(),
        (_, Value::Number(number)) => shortest(number),
        (_, Value::Pair(pair)) => pair.to_array().into_iter().map(shortest).collect(),
        (_, Value::Triple(triple)) => triple.to_array().into_iter().map(shortest).collect(),
        (_, Value::Text(text)) => text.into(),
    }
}

/// Widening would write 0.35 as 0.3499999940395355.
fn shortest(number: f32) -> Json {
    number.to_string().parse::<f64>().unwrap_or_default().into()
}

fn from_json(spec: &Spec, json: &Json) -> Option<Value> {
    match spec.kind {
        Kind::Flag => json.as_bool().map(Value::Flag),
        Kind::Count | Kind::Layers => json.as_i64().map(Value::Int),
        Kind::Number => f32::deserialize(json).ok().map(Value::Number),
        Kind::Pair => Vec2::deserialize(json).ok().map(Value::Pair),
        Kind::Triple => Vec3::deserialize(json).ok().map(Value::Triple),
        Kind::Text => json.as_str().map(|text| Value::Text(text.into())),
        Kind::Choice(choices) => {
            choices.iter().position(|choice| json == choice.name).map(|index| Value::Int(index as i64))
        }
    }
}

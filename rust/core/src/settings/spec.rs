//! What a setting is and which values it takes.

use super::Value;

/// In bytes.
const MAX_TEXT: usize = 256;
/// The share of a limit by which a value may pass it, since a limit typed in degrees comes back a few bits off.
const LIMIT_TOLERANCE: f32 = 1e-6;

#[derive(Debug)]
pub struct Spec {
    pub name: &'static str,
    pub doc: &'static str,
    /// The inspector's heading; empty for none.
    pub group: &'static str,
    /// Wiring (masks, actions) belongs to the scene, so presets leave it out.
    pub wiring: bool,
    pub kind: Kind,
    pub range: Range,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Flag,
    Count,
    /// A 3D physics layer mask.
    Layers,
    Number,
    Pair,
    Triple,
    Text,
    Choice(&'static [Choice]),
}

#[derive(Debug, PartialEq)]
pub struct Choice {
    pub name: &'static str,
    pub doc: &'static str,
}

/// Bounds a number, or each part of a vector.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub min: f32,
    pub max: f32,
    /// The inspector shows `rad` and `rad/s` in degrees.
    pub unit: &'static str,
}

impl Range {
    pub const ANY: Self = Self { min: f32::MIN, max: f32::MAX, unit: "" };

    fn fit(self, number: f32) -> Option<f32> {
        let fitted = number.clamp(self.min, self.max);
        ((fitted - number).abs() <= LIMIT_TOLERANCE * fitted.abs()).then_some(fitted)
    }
}

impl Spec {
    pub fn accept(&self, value: Value) -> Result<Value, String> {
        self.fit(&value).ok_or_else(|| self.refusal(&value.to_string()))
    }

    /// The message for a value, as the user wrote it, that this setting cannot take.
    pub fn refusal(&self, written: &str) -> String {
        format!("`{}` cannot be {written}; use {}", self.name, self.expectation())
    }

    fn fit(&self, value: &Value) -> Option<Value> {
        let range = self.range;
        let kept_if = |fits: bool| fits.then(|| value.clone());
        match (self.kind, value) {
            (Kind::Flag, Value::Flag(_)) => kept_if(true),
            (Kind::Count, &Value::Int(count)) => kept_if((range.min as i64..=range.max as i64).contains(&count)),
            // Scripts write "every layer" as -1 and "all but one" as ~bit.
            (Kind::Layers, &Value::Int(mask)) => Some(Value::Int(i64::from(mask as u32))),
            (Kind::Choice(choices), &Value::Int(index)) => kept_if((0..choices.len() as i64).contains(&index)),
            (Kind::Number, &Value::Number(number)) => range.fit(number).map(Value::Number),
            (Kind::Pair, &Value::Pair(pair)) => kept_if(pair.to_array().iter().all(|&part| range.fit(part).is_some())),
            (Kind::Triple, &Value::Triple(triple)) => {
                kept_if(triple.to_array().iter().all(|&part| range.fit(part).is_some()))
            }
            (Kind::Text, Value::Text(text)) => kept_if(text.len() <= MAX_TEXT),
            _ => None,
        }
    }

    fn expectation(&self) -> String {
        let Range { min, max, unit } = self.range;
        let bounds = format!("from {min} to {max} {unit}");
        let bounds = bounds.trim_end();
        match self.kind {
            Kind::Flag => "true or false".into(),
            Kind::Count => format!("a whole number {bounds}"),
            Kind::Layers => "a layer mask".into(),
            Kind::Number => format!("a number {bounds}"),
            Kind::Pair => format!("two numbers [x, y], each {bounds}"),
            Kind::Triple => format!("three numbers [x, y, z], each {bounds}"),
            Kind::Text => format!("a name of at most {MAX_TEXT} bytes"),
            Kind::Choice(choices) => {
                let names: Vec<_> = choices.iter().map(|choice| format!("\"{}\"", choice.name)).collect();
                format!("one of {}", names.join(", "))
            }
        }
    }
}

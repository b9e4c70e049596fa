//! Settings' values, as they pass between typed fields, the engine and files.

use std::borrow::Cow;
use std::fmt;

use glam::{Vec2, Vec3};

use super::Kind;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    /// A count, a layer mask or the index of a choice.
    Int(i64),
    Number(f32),
    Pair(Vec2),
    Triple(Vec3),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(out),
            Self::Int(int) => int.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Pair(pair) => pair.fmt(out),
            Self::Triple(triple) => triple.fmt(out),
            Self::Text(text) => write!(out, "\"{text:.40}\""),
        }
    }
}

/// The name of an input action. Most nodes keep the default, which then costs no memory.
pub type Name = Cow<'static, str>;

/// A Rust type that a setting can have. `i32` is a count and `u32` a 3D layer mask.
pub trait SettingType: Sized {
    const KIND: Kind;

    fn to_value(&self) -> Value;
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! setting_types {
    ($($type:ty => $kind:ident as $variant:ident),*) => {$(
        impl SettingType for $type {
            const KIND: Kind = Kind::$kind;

            fn to_value(&self) -> Value {
                Value::$variant(self.clone().into())
            }

            fn from_value(value: Value) -> Option<Self> {
                match value {
                    Value::$variant(inner) => inner.try_into().ok(),
                    _ => None,
                }
            }
        }
    )*};
}

setting_types!(
    bool => Flag as Flag,
    i32 => Count as Int,
    i64 => Count as Int,
    u32 => Layers as Int,
    f32 => Number as Number,
    Vec2 => Pair as Pair,
    Vec3 => Triple as Triple,
    String => Text as Text,
    Name => Text as Text
);

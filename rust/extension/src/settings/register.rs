//! Registers settings as real class properties, so that typed GDScript and the inspector both know them.

use footwork_core::settings::{Kind, Range, Spec};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::{Table, constants, enum_name};
use crate::compat::registry::{add_constant, add_group, add_property};

/// A slider over a wider range than this is too coarse to use.
const MAX_SLIDER_RANGE: f32 = 50.0;

impl Table {
    pub fn register(&self) {
        let class = StringName::from(self.class);
        for property in &self.properties {
            let name = &property.info.property_name;
            let setter = if property.is_read_only { String::new() } else { format!("set_{name}") };
            add_property(&class, &property.info, [setter, format!("get_{name}")], None);
        }
        let mut heading = None;
        for &(index, spec) in &self.specs {
            if heading.replace(spec.group) != Some(spec.group) {
                add_group(&class, spec.group);
            }
            add_setting(&class, index, spec);
            for (name, value, _) in constants(spec) {
                add_constant(&class, &StringName::from(&enum_name(spec)), &StringName::from(&name), value);
            }
        }
    }
}

fn add_setting(class: &StringName, index: usize, spec: &Spec) {
    let (variant_type, accessor) = storage_type(spec.kind);
    let (hint, hint_string) = hint(spec);
    let hint = PropertyHintInfo { hint, hint_string: GString::from(&hint_string) };
    let info = PropertyInfo {
        variant_type,
        class_name: StringName::default(),
        property_name: spec.name.into(),
        hint_info: hint,
        usage: PropertyUsageFlags::DEFAULT,
    };
    add_property(class, &info, ["_set", "_get"].map(|verb| format!("{verb}_{accessor}")), Some(index));
}

/// The engine's type, and the accessors from `stored_api!` that carry it.
pub(super) fn storage_type(kind: Kind) -> (VariantType, &'static str) {
    match kind {
        Kind::Flag => (VariantType::BOOL, "flag"),
        Kind::Count | Kind::Layers | Kind::Choice(_) => (VariantType::INT, "int"),
        Kind::Number => (VariantType::FLOAT, "number"),
        Kind::Pair => (VariantType::VECTOR2, "pair"),
        Kind::Triple => (VariantType::VECTOR3, "triple"),
        Kind::Text => (VariantType::STRING_NAME, "text"),
    }
}

fn hint(spec: &Spec) -> (PropertyHint, String) {
    let Range { min, max, unit } = spec.range;
    match spec.kind {
        Kind::Flag | Kind::Text => (PropertyHint::NONE, String::new()),
        Kind::Layers => (PropertyHint::LAYERS_3D_PHYSICS, String::new()),
        Kind::Choice(choices) => {
            let labels: Vec<_> =
                choices.iter().map(|choice| GString::from(choice.name).capitalize().to_string()).collect();
            (PropertyHint::ENUM, labels.join(","))
        }
        Kind::Count => (PropertyHint::RANGE, format!("{min},{max},1,suffix:{unit}")),
        Kind::Number | Kind::Pair | Kind::Triple => {
            let text = match unit.strip_prefix("rad") {
                Some(per) => {
                    format!("{:.1},{:.1},0.1,radians_as_degrees,suffix:°{per}", min.to_degrees(), max.to_degrees())
                }
                None if max - min > MAX_SLIDER_RANGE => format!("{min},{max},0.001,hide_slider,suffix:{unit}"),
                None => format!("{min},{max},0.001,suffix:{unit}"),
            };
            (PropertyHint::RANGE, text)
        }
    }
}

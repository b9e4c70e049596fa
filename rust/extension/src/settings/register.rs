//! Registers settings as real class properties, so that typed GDScript and the inspector both know them.
//!
//! The crate's `#[export]` can neither share fields between classes nor validate them, hence the raw interface.

use footwork_core::settings::{Kind, Range, Spec};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use godot::sys::{self, interface_fn};

use super::{Table, constants, enum_name};

/// A slider over a wider range than this is too coarse to use.
const WIDEST_SLIDER: f32 = 50.0;
const NO_INDEX: i64 = -1;

impl Table {
    pub fn register(&self) {
        let class = StringName::from(self.class);
        for property in self.properties() {
            let info = if property.kind == VariantType::OBJECT {
                PropertyInfo::new_export::<Option<Gd<Node3D>>>(property.name)
            } else {
                describe(property.name, property.kind, PropertyHintInfo::none(), PropertyUsageFlags::NONE)
            };
            add_property(&class, &info, ["set", "get"].map(|verb| format!("{verb}_{}", property.name)), NO_INDEX);
        }
        let mut heading = None;
        for (index, spec) in self.specs().enumerate() {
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

fn add_group(class: &StringName, heading: &str) {
    let (heading, prefix) = (GString::from(heading), GString::new());
    // SAFETY: the class is registered, and the engine copies the strings before it returns.
    unsafe {
        interface_fn!(classdb_register_extension_class_property_group)(
            sys::get_library(),
            class.string_sys(),
            heading.string_sys(),
            prefix.string_sys(),
        );
    }
}

fn add_setting(class: &StringName, index: usize, spec: &Spec) {
    let (variant_type, accessor) = storage_type(spec.kind);
    let (hint, hint_string) = hint(spec);
    let hint = PropertyHintInfo { hint, hint_string: GString::from(&hint_string) };
    let info = describe(spec.name, variant_type, hint, PropertyUsageFlags::DEFAULT);
    add_property(class, &info, ["_set", "_get"].map(|verb| format!("{verb}_{accessor}")), index as i64);
}

fn describe(
    name: &str,
    variant_type: VariantType,
    hint_info: PropertyHintInfo,
    usage: PropertyUsageFlags,
) -> PropertyInfo {
    PropertyInfo { variant_type, class_name: StringName::default(), property_name: name.into(), hint_info, usage }
}

fn add_property(class: &StringName, info: &PropertyInfo, accessors: [String; 2], index: i64) {
    let [setter, getter] = accessors.each_ref().map(StringName::from);
    // SAFETY: as above; `info` outlives the pointers taken from it.
    unsafe {
        interface_fn!(classdb_register_extension_class_property_indexed)(
            sys::get_library(),
            class.string_sys(),
            &info.property_sys(),
            setter.string_sys(),
            getter.string_sys(),
            index,
        );
    }
}

fn add_constant(class: &StringName, enum_name: &StringName, name: &StringName, value: usize) {
    // SAFETY: as above.
    unsafe {
        interface_fn!(classdb_register_extension_class_integer_constant)(
            sys::get_library(),
            class.string_sys(),
            enum_name.string_sys(),
            name.string_sys(),
            value as i64,
            sys::conv::SYS_FALSE,
        );
    }
}

/// The engine's type, and the accessors from `footwork_api!` that carry it.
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
                None if max - min > WIDEST_SLIDER => format!("{min},{max},0.001,hide_slider,suffix:{unit}"),
                None => format!("{min},{max},0.001,suffix:{unit}"),
            };
            (PropertyHint::RANGE, text)
        }
    }
}

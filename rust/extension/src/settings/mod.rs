//! Shows the core's settings to the engine, as properties, constants and help.

mod help;
mod register;

use footwork_core::settings::{Choice, Kind, Settings, Spec};
use godot::builtin::VariantType;
pub use help::{help_pages, load_help};

use crate::node::FootworkNode;

/// A property that is not a setting, such as an intent, and that several classes share. Each has `get_` and `set_`
/// methods of its name. One of the kind `OBJECT` holds a Node3D, and is shown in the inspector and stored.
pub struct Property {
    pub name: &'static str,
    pub kind: VariantType,
    pub doc: &'static str,
}

/// One node's settings, without its type.
pub struct Table {
    pub class: &'static str,
    groups: &'static [&'static [Spec]],
    properties: &'static [&'static [Property]],
}

impl Table {
    pub const fn of<N: FootworkNode>() -> Self {
        Self { class: N::Settings::NODE, groups: N::Settings::GROUPS, properties: &[] }
    }

    pub const fn with(self, properties: &'static [&'static [Property]]) -> Self {
        Self { properties, ..self }
    }

    fn properties(&self) -> impl Iterator<Item = &'static Property> {
        self.properties.iter().copied().flatten()
    }

    pub fn specs(&self) -> impl Iterator<Item = &'static Spec> {
        self.groups.iter().copied().flatten()
    }
}

pub fn in_editor() -> bool {
    godot::init::is_editor_hint()
}

/// Each choice of a setting, with its name and value for scripts.
fn constants(spec: &Spec) -> impl Iterator<Item = (String, usize, &'static Choice)> {
    let choices = if let Kind::Choice(choices) = spec.kind { choices } else { &[] };
    choices
        .iter()
        .enumerate()
        .map(|(value, choice)| (format!("{}_{}", spec.name, choice.name).to_uppercase(), value, choice))
}

fn enum_name(spec: &Spec) -> godot::builtin::GString {
    godot::builtin::GString::from(spec.name).to_pascal_case()
}

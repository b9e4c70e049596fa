//! Shows the core's settings to the engine, as properties, constants and help.

mod help;
mod register;

use footwork_core::settings::{Choice, Kind, Settings, Spec};
pub use help::{help_pages, load_help};

use crate::node::FootworkNode;

/// One node's settings, without its type.
pub struct Table {
    pub class: &'static str,
    groups: &'static [&'static [Spec]],
}

impl Table {
    pub const fn of<N: FootworkNode>() -> Self {
        Self { class: N::Settings::NODE, groups: N::Settings::GROUPS }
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

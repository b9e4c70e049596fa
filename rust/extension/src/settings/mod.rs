//! Shows the core's settings to the engine, as properties, constants and help.

mod help;
mod register;

use footwork_core::settings::{Choice, Kind, Settings, Spec};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
pub use help::{help_pages, load_help};

/// A property that is not a setting, such as an intent or a link to another node. Its class has `get_` and `set_`
/// methods of its name.
pub struct Property {
    info: PropertyInfo,
    doc: &'static str,
    is_read_only: bool,
}

impl Property {
    /// Shown in the inspector and stored in scenes.
    pub fn exported<T: Export>(name: &str, doc: &'static str) -> Self {
        Self { info: PropertyInfo::new_export::<T>(name), doc, is_read_only: false }
    }

    pub fn for_scripts<T: Var>(name: &str, doc: &'static str) -> Self {
        let info = PropertyInfo { usage: PropertyUsageFlags::NONE, ..PropertyInfo::new_var::<T>(name) };
        Self { info, doc, is_read_only: false }
    }

    pub fn read_only(self) -> Self {
        Self { is_read_only: true, ..self }
    }

    /// `range` is in the engine's form for `@export_range`.
    pub fn with_range(mut self, range: &str) -> Self {
        self.info.hint_info = PropertyHintInfo { hint: PropertyHint::RANGE, hint_string: range.into() };
        self
    }
}

/// The members that one class gets besides those that the crate registers.
pub struct Table {
    pub class: &'static str,
    /// Each with its index in the settings.
    pub specs: Vec<(usize, &'static Spec)>,
    properties: Vec<Property>,
}

impl Table {
    pub fn new(settings: &impl Settings, properties: impl IntoIterator<Item = Property>) -> Self {
        Self { class: settings.node(), specs: settings.specs().collect(), properties: properties.into_iter().collect() }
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

fn enum_name(spec: &Spec) -> GString {
    GString::from(spec.name).to_pascal_case()
}

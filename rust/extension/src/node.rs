//! What all five nodes have: settings, presets and saves.

use footwork_core::settings::{SettingType, Settings, Value};
use footwork_core::storage::{preset, save};
use godot::global::Error;
use godot::obj::WithBaseField;
use godot::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{report, storage};

/// Implement this, call [`footwork_api!`] and add the class to [`crate::nodes::TABLES`].
pub trait FootworkNode: WithBaseField<Base: Inherits<Node>> {
    type Settings: Settings;
    type State: Serialize + DeserializeOwned;

    fn settings(&self) -> &Self::Settings;
    fn settings_mut(&mut self) -> &mut Self::Settings;

    /// Follows any change of settings, also before the node is in a tree.
    fn settings_changed(&mut self);

    fn capture_state(&self) -> Self::State;

    /// Takes an untrusted state whole, or says why not and changes nothing.
    fn apply_state(&mut self, state: Self::State) -> Result<(), String>;

    fn report(&self, message: &str) {
        report::error(self.base().upcast_ref(), message);
    }

    fn outcome(&self, result: Result<(), String>, doing: &str) -> Error {
        report::outcome(self.base().upcast_ref(), result, doing)
    }
}

pub fn setting<N: FootworkNode, T: SettingType + Default>(node: &N, index: u32) -> T {
    node.settings().get(index as usize).and_then(T::from_value).unwrap_or_default()
}

pub fn set_setting<N: FootworkNode>(node: &mut N, index: u32, value: Value) {
    // Flags and choices decide which other settings the inspector shows.
    let reshapes_inspector = matches!(value, Value::Flag(_) | Value::Int(_))
        && crate::settings::in_editor()
        && node.settings().get(index as usize).as_ref() != Some(&value);
    match node.settings_mut().set(index as usize, value) {
        Ok(()) => settle(node, reshapes_inspector),
        Err(cause) => node.report(&cause),
    }
}

fn settle<N: FootworkNode>(node: &mut N, reshapes_inspector: bool) {
    node.settings_changed();
    if crate::settings::in_editor() {
        let mut base = node.base_mut();
        let base: &mut Node = base.upcast_mut();
        base.update_configuration_warnings();
        if reshapes_inspector {
            base.notify_property_list_changed();
        }
    }
}

pub fn load_preset<N: FootworkNode>(node: &mut N, path: &GString) -> Error {
    let read = storage::read_text(path)
        .and_then(|text| preset::read(&text, node.settings()).map_err(|cause| (Error::ERR_INVALID_DATA, cause)));
    match read {
        Ok(settings) => {
            *node.settings_mut() = settings;
            settle(node, true);
            Error::OK
        }
        Err((code, cause)) => {
            node.report(&format!("cannot load the preset \"{path}\": {cause}"));
            code
        }
    }
}

pub fn save_preset<N: FootworkNode>(node: &N, path: &GString) -> Error {
    // A file that `load_preset` would refuse must not replace a good one.
    let written = match node.settings().conflict() {
        Some(cause) => Err((Error::ERR_INVALID_DATA, cause)),
        None => storage::replace_file(path, preset::write(node.settings()).as_bytes()),
    };
    written.map_or_else(
        |(code, cause)| {
            node.report(&format!("cannot save the preset \"{path}\": {cause}"));
            code
        },
        |()| Error::OK,
    )
}

pub fn save_state<N: FootworkNode>(node: &N) -> GString {
    GString::from(&save::write(N::Settings::NODE, &node.capture_state()))
}

pub fn load_state<N: FootworkNode>(node: &mut N, json: &GString) -> Error {
    let result = footwork_core::storage::check_size(json.len() as u64)
        .and_then(|()| save::read(&json.to_string(), N::Settings::NODE))
        .and_then(|state| node.apply_state(state));
    node.outcome(result, "cannot load the state")
}

/// Gives a [`FootworkNode`] its shared methods. The class needs a primary `#[godot_api]` block before this call.
macro_rules! footwork_api {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Loads tuning from a JSON preset. Settings that it does not name keep their values. A faulty file is
            /// refused whole, with an error that says why.
            #[func]
            fn load_preset(&mut self, path: GString) -> godot::global::Error {
                $crate::node::load_preset(self, &path)
            }

            /// Saves this node's tuning as a JSON preset. If that fails, an older file at `path` stays as it was.
            #[func]
            fn save_preset(&self, path: GString) -> godot::global::Error {
                $crate::node::save_preset(self, &path)
            }

            /// Returns where this node is and what it is doing, as JSON for a saved game.
            #[func]
            fn save_state(&self) -> GString {
                $crate::node::save_state(self)
            }

            /// Carries on from the text that `save_state()` gave, in this run or an earlier one. Damaged text is
            /// refused whole.
            #[func]
            fn load_state(&mut self, json: GString) -> godot::global::Error {
                $crate::node::load_state(self, &json)
            }

            // GDScript takes a property's type from its getter, so each type has its own pair.
            #[func]
            fn _get_flag(&self, index: u32) -> bool {
                $crate::node::setting(self, index)
            }

            #[func]
            fn _set_flag(&mut self, index: u32, value: bool) {
                $crate::node::set_setting(self, index, footwork_core::settings::Value::Flag(value));
            }

            #[func]
            fn _get_int(&self, index: u32) -> i64 {
                $crate::node::setting(self, index)
            }

            #[func]
            fn _set_int(&mut self, index: u32, value: i64) {
                $crate::node::set_setting(self, index, footwork_core::settings::Value::Int(value));
            }

            #[func]
            fn _get_number(&self, index: u32) -> f32 {
                $crate::node::setting(self, index)
            }

            #[func]
            fn _set_number(&mut self, index: u32, value: f32) {
                $crate::node::set_setting(self, index, footwork_core::settings::Value::Number(value));
            }

            #[func]
            fn _get_pair(&self, index: u32) -> Vector2 {
                $crate::convert::ToEngine::engine($crate::node::setting::<_, glam::Vec2>(self, index))
            }

            #[func]
            fn _set_pair(&mut self, index: u32, value: Vector2) {
                let value = footwork_core::settings::Value::Pair($crate::convert::ToGlam::glam(value));
                $crate::node::set_setting(self, index, value);
            }

            #[func]
            fn _get_triple(&self, index: u32) -> Vector3 {
                $crate::convert::ToEngine::engine($crate::node::setting::<_, glam::Vec3>(self, index))
            }

            #[func]
            fn _set_triple(&mut self, index: u32, value: Vector3) {
                let value = footwork_core::settings::Value::Triple($crate::convert::ToGlam::glam(value));
                $crate::node::set_setting(self, index, value);
            }

            #[func]
            fn _get_text(&self, index: u32) -> StringName {
                StringName::from(&$crate::node::setting::<_, String>(self, index))
            }

            #[func]
            fn _set_text(&mut self, index: u32, value: StringName) {
                $crate::node::set_setting(self, index, footwork_core::settings::Value::Text(value.to_string()));
            }
        }
    };
}

pub(crate) use footwork_api;

//! What all five nodes have: settings, presets and saves.

use footwork_core::settings::{Groups, SettingType, Settings, Value};
use footwork_core::storage::{check_size, preset, save};
use godot::global::Error;
use godot::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::compat::Lock;
use crate::files;
use crate::report::Report;
use crate::settings::in_editor;

pub trait Stored: Report + Sized {
    type Settings: Settings;
    type State: Serialize + DeserializeOwned;

    fn settings(&self) -> &Self::Settings;

    /// Takes checked settings, also before the node is in a tree.
    fn set_settings(this: &mut Lock<Self>, settings: Self::Settings);

    fn capture_state(this: &mut Lock<Self>) -> Self::State;

    /// Takes an untrusted state whole, or says why not and changes nothing.
    fn apply_state(this: &mut Lock<Self>, state: Self::State) -> Result<(), String>;
}

impl<T: Stored> Lock<'_, T> {
    pub fn setting<V: SettingType + Default>(&self, index: u32) -> V {
        self.settings().get(index as usize).and_then(V::from_value).unwrap_or_default()
    }

    pub fn set_setting(&mut self, index: u32, value: Value) {
        if self.settings().get(index as usize).as_ref() == Some(&value) {
            return;
        }
        // Flags and choices decide which other settings the inspector shows.
        let changes_inspector = matches!(value, Value::Flag(_) | Value::Int(_));
        let mut settings = self.settings().clone();
        match settings.set(index as usize, value) {
            Ok(()) => self.change_settings(settings, changes_inspector),
            Err(cause) => self.error(&cause),
        }
    }

    pub fn load_preset(&mut self, path: &GString) -> Error {
        let read = files::read_text(path)
            .and_then(|text| preset::read(&text, self.settings()).map_err(|cause| (Error::ERR_INVALID_DATA, cause)));
        let loaded = read.map(|settings| self.change_settings(settings, true));
        self.file_outcome(loaded, &format!("cannot load the preset \"{path}\""))
    }

    pub fn save_preset(&self, path: &GString) -> Error {
        // A file that `load_preset` would refuse must not replace a good one.
        let written = match self.settings().conflict() {
            Some(cause) => Err((Error::ERR_INVALID_DATA, cause)),
            None => files::replace_file(path, preset::write(self.settings()).as_bytes()),
        };
        self.file_outcome(written, &format!("cannot save the preset \"{path}\""))
    }

    pub fn save_state(&mut self) -> String {
        let state = T::capture_state(self);
        save::write(self.settings().node(), &state)
    }

    pub fn load_state(&mut self, json: &GString) -> Error {
        let result = check_size(json.len() as u64)
            .and_then(|()| save::read(&json.to_string(), self.settings().node()))
            .and_then(|state| T::apply_state(self, state));
        self.outcome(result, "cannot load the state")
    }

    /// Makes the editor show the node's warnings anew, and its properties too if asked.
    pub fn refresh_editor(&mut self, changes_inspector: bool) {
        if in_editor() {
            let mut node = self.as_node();
            self.unlocked(|| {
                node.update_configuration_warnings();
                if changes_inspector {
                    node.notify_property_list_changed();
                }
            });
        }
    }

    fn change_settings(&mut self, settings: T::Settings, changes_inspector: bool) {
        T::set_settings(self, settings);
        self.refresh_editor(changes_inspector);
    }
}

//! The inspector's Load Preset and Save Preset buttons.

use godot::classes::control::SizeFlags;
use godot::classes::editor_file_dialog::FileMode;
use godot::classes::editor_toaster::Severity;
use godot::classes::{
    Button, EditorFileDialog, EditorInspectorPlugin, EditorInterface, HBoxContainer, IEditorInspectorPlugin,
};
use godot::global::Error;
use godot::prelude::*;

use super::table_of;

const SHIPPED_PRESETS: &str = "res://addons/footwork/presets";

#[derive(Clone, Copy, Debug, GodotConvert)]
#[godot(via = u8)]
enum Action {
    Load,
    Save,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct FootworkInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for FootworkInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| table_of(&object).is_some())
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some(node) = object else { return };
        let mut row = HBoxContainer::new_alloc();
        row.add_child(&self.button(Action::Load, &node));
        row.add_child(&self.button(Action::Save, &node));
        self.base_mut().add_custom_control(&row);
    }
}

#[godot_api]
impl FootworkInspector {
    #[func]
    fn ask_for_file(&self, action: Action, node: Gd<Object>) {
        let Some(mut editor) = EditorInterface::singleton().get_base_control() else { return };
        let mut dialog = EditorFileDialog::new_alloc();
        dialog.add_filter("*.json;Footwork preset");
        match action {
            Action::Load => {
                dialog.set_file_mode(FileMode::OPEN_FILE);
                dialog.set_current_dir(SHIPPED_PRESETS);
            }
            // Not among the shipped presets, which an update of the addon replaces.
            Action::Save => {
                dialog.set_current_path(&format!("res://{}.json", node.get("name").stringify().to_snake_case()))
            }
        }
        dialog.connect("file_selected", &self.base().callable("use_file").bind(vslice![action, node]));
        let close = dialog.callable("queue_free");
        dialog.connect("file_selected", &close.unbind(1));
        dialog.connect("canceled", &close);
        editor.add_child(&dialog);
        dialog.popup_file_dialog();
    }

    #[func]
    fn use_file(path: GString, action: Action, node: Gd<Object>) {
        let code = match action {
            Action::Load => load(node, path),
            Action::Save => save(node, path),
        };
        if let Some(mut toaster) = EditorInterface::singleton().get_editor_toaster().filter(|_| code != Error::OK) {
            toaster.push_toast_ex("The preset failed. The Output panel says why.").severity(Severity::ERROR).done();
        }
    }

    fn button(&self, action: Action, node: &Gd<Object>) -> Gd<Button> {
        let (text, icon, tooltip) = match action {
            Action::Load => ("Load Preset", "Load", "Takes this node's tuning from a JSON file. Can be undone."),
            Action::Save => ("Save Preset", "Save", "Writes this node's tuning to a JSON file."),
        };
        let mut button = Button::new_alloc();
        button.set_text(text);
        button.set_tooltip_text(tooltip);
        button.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let theme = EditorInterface::singleton().get_editor_theme();
        button.set_button_icon(theme.and_then(|theme| theme.get_icon(icon, "EditorIcons")).as_ref());
        button.connect("pressed", &self.base().callable("ask_for_file").bind(vslice![action, *node]));
        button
    }
}

/// Loads a preset as one step of the scene's undo history.
fn load(mut node: Gd<Object>, path: GString) -> Error {
    let settings = table_of(&node).into_iter().flat_map(|table| table.specs);
    let mut changed: Vec<_> = settings.map(|(_, spec)| (spec.name, node.get(spec.name))).collect();
    let code = node.call("load_preset", vslice![path]).to();
    changed.retain(|(name, old)| node.get(*name) != *old);
    if let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo().filter(|_| !changed.is_empty()) {
        history.create_action_ex("Load Preset").custom_context(&node).done();
        for (name, old) in changed {
            history.add_do_property(&node, name, &node.get(name));
            history.add_undo_property(&node, name, &old);
        }
        history.commit_action_ex().execute(false).done();
    }
    code
}

fn save(mut node: Gd<Object>, path: GString) -> Error {
    let code = node.call("save_preset", vslice![path]).to();
    if let Some(mut files) = EditorInterface::singleton().get_resource_filesystem().filter(|_| code == Error::OK) {
        files.update_file(&path);
    }
    code
}

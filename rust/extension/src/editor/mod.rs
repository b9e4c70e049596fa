//! What the addon adds to the editor. None of it is registered in a game.

mod presets;

use godot::classes::{DisplayServer, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use presets::FootworkInspector;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct FootworkEditor {
    inspector: Gd<FootworkInspector>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for FootworkEditor {
    fn enter_tree(&mut self) {
        let inspector = self.inspector.clone();
        self.base_mut().add_inspector_plugin(&inspector);
        if DisplayServer::singleton().get_name() == "headless" {
            self.run_deferred(|_| wait_for_help());
        }
    }

    fn exit_tree(&mut self) {
        let inspector = self.inspector.clone();
        self.base_mut().remove_inspector_plugin(&inspector);
    }
}

/// On finding a new extension Godot reloads its help on a thread, and crashes if it quits before that is done, as a
/// first `--headless --import` does (godot#111048). Inspecting any object makes it wait for the thread.
fn wait_for_help() {
    if let Some(mut inspector) = EditorInterface::singleton().get_inspector() {
        let shown = inspector.get_edited_object();
        inspector.edit(&Resource::new_gd());
        inspector.edit(shown.as_ref());
    }
}

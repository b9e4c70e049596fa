//! What the addon adds to the editor. None of it is registered in a game.
//!
//! Signals go to methods, not closures: the crate warns about each closure still connected when the editor quits.

mod gizmos;
mod presets;

use godot::classes::{DisplayServer, EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::nodes::tables;
use crate::settings::{Table, help_pages};
use gizmos::FootworkGizmos;
use presets::FootworkInspector;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct FootworkEditor {
    inspector: Gd<FootworkInspector>,
    #[init(val = FootworkGizmos::with_materials())]
    gizmos: Gd<FootworkGizmos>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for FootworkEditor {
    fn enter_tree(&mut self) {
        let (inspector, gizmos) = (self.inspector.clone(), self.gizmos.clone());
        self.base_mut().add_inspector_plugin(&inspector);
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        // A gizmo also depends on other nodes, such as a shape or a target, so it follows every edit.
        let refresh = self.base().callable("refresh_gizmos");
        if let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() {
            history.connect("history_changed", &refresh);
            history.connect("version_changed", &refresh);
        }
        if DisplayServer::singleton().get_name() == "headless" {
            self.run_deferred(|_| wait_for_help());
        }
    }

    fn exit_tree(&mut self) {
        let (inspector, gizmos) = (self.inspector.clone(), self.gizmos.clone());
        self.base_mut().remove_inspector_plugin(&inspector);
        self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
    }
}

#[godot_api]
impl FootworkEditor {
    #[func]
    fn refresh_gizmos() {
        let Some(root) = EditorInterface::singleton().get_edited_scene_root() else { return };
        for table in tables() {
            let found = root.find_children_ex("*").type_(table.class).done();
            let nodes = found.iter_shared().chain([root.clone()]);
            nodes.filter_map(|node| node.try_cast::<Node3D>().ok()).for_each(|mut node| node.update_gizmos());
        }
    }

    /// For `cargo xtask docs`: the engine has no way to read help back.
    #[func]
    fn get_help_pages() -> VarDictionary {
        help_pages(&tables()).map(|(class, page)| (class.to_variant(), page.to_variant())).collect()
    }
}

fn table_of(node: &Gd<Object>) -> Option<Table> {
    tables().into_iter().find(|table| node.is_class(table.class))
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

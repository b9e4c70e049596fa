//! What the editor warns of.

use godot::classes::Engine;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::prelude::*;

use super::TileStepper2D;
use super::map::{Role, Tiles};
use crate::report::sentence;

/// Editor frames between looks at a warning that stands.
const RECHECK: u64 = 30;

impl TileStepper2D {
    /// Most remedies are edits to the map, which tells nobody of them.
    pub(super) fn watch_warnings(&mut self, what: Notification) {
        let stands = !self.shown_warnings.get_mut().is_empty();
        let is_due = || stands && Engine::singleton().get_process_frames().is_multiple_of(RECHECK);
        match what {
            Notification::ENTER_TREE => {
                self.base_mut().set_process_internal(true);
                self.base_mut().set_notify_transform(true);
            }
            Notification::TRANSFORM_CHANGED => self.base_mut().update_configuration_warnings(),
            // Once for each change, since every request postpones the editor's redraw.
            Notification::INTERNAL_PROCESS if is_due() && self.note_warnings() => {
                self.base_mut().update_configuration_warnings();
            }
            _ => {}
        }
    }

    /// Brings `shown_warnings` up to date, and says whether they have changed.
    pub(super) fn note_warnings(&self) -> bool {
        self.shown_warnings.replace(self.warnings()) != *self.shown_warnings.borrow()
    }

    fn warnings(&self) -> Vec<GString> {
        let recipe = match self.recipe() {
            Ok(recipe) => recipe,
            Err(cause) => return vec![sentence(cause)],
        };
        let mut warnings = Vec::new();
        if self.obstacle_layers.clone().upcast_any_array().iter_shared().any(|layer| !layer.booleanize()) {
            warnings.push(sentence("`obstacle_layers` has an empty entry; assign a TileMapLayer to it, or remove it"));
        }
        let Some((layer, role)) = recipe.first() else { return warnings };
        let name = layer.get_name();
        let Some(tile_set) = layer.get_tile_set() else {
            warnings.push(sentence(&format!("the layer \"{name}\" has no tile set; give it one, or set `tile_map`")));
            return warnings;
        };
        if *role == Role::Floor {
            warnings.extend(Tiles::read(&tile_set, &self.settings.tiles).problem.as_deref().map(sentence));
            let is_placed = layer.is_inside_tree() && self.base().is_inside_tree();
            let cell = is_placed.then(|| layer.local_to_map(layer.to_local(self.base().get_global_position())));
            if cell.is_some_and(|cell| layer.get_cell_source_id(cell) == -1) {
                warnings.push(sentence(&format!(
                    "the layer \"{name}\" has no tile here; move the stepper onto the floor or, if that layer holds \
                     only walls, list it in `obstacle_layers`"
                )));
            }
        }
        warnings
    }
}

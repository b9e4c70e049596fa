//! What the editor warns of, and which settings it shows.

use footwork_core::grid::{OnBlocked, StepperSettings};
use godot::classes::Engine;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::prelude::*;

use super::Stepper;
use super::map::{Role, Tiles};
use crate::compat::Lock;
use crate::report::sentence;

/// Editor frames between looks at a warning that stands.
const RECHECK_FRAMES: u64 = 30;

impl Lock<'_, Stepper> {
    /// Most remedies are edits to the map, which tells nobody of them.
    pub(super) fn watch_warnings(&mut self, what: Notification) {
        let stands = !self.shown_warnings.is_empty();
        let is_due = || stands && Engine::singleton().get_process_frames().is_multiple_of(RECHECK_FRAMES);
        match what {
            Notification::ENTER_TREE => {
                self.node.gd().set_process_internal(true);
                self.node.gd().set_notify_transform(true);
            }
            Notification::TRANSFORM_CHANGED => self.refresh_editor(false),
            // Once for each change, since every request postpones the editor's redraw.
            Notification::INTERNAL_PROCESS if is_due() && self.note_warnings() => {
                self.refresh_editor(false);
            }
            _ => {}
        }
    }

    /// Brings `shown_warnings` up to date, and says whether they have changed.
    fn note_warnings(&mut self) -> bool {
        let warnings = self.find_warnings();
        std::mem::replace(&mut self.shown_warnings, warnings) != self.shown_warnings
    }

    pub fn warnings(&mut self) -> PackedStringArray {
        self.note_warnings();
        self.shown_warnings.as_slice().into()
    }

    /// Whether the inspector should show a setting.
    pub fn uses(&self, setting: &str) -> bool {
        let StepperSettings { stepping, paths, wandering, player, .. } = &*self.settings;
        match setting {
            "cut_corners" => stepping.allow_diagonals,
            "max_wait" => paths.on_blocked != OnBlocked::Stop,
            "follow_distance" => self.leader.is_some(),
            "wander_pause" | "wander_seed" => wandering.wander_radius > 0,
            "cell_size" => !self.layer_stack().is_ok_and(|layers| !layers.is_empty()),
            "gamepad" => player.player_controlled && player.use_gamepad,
            "use_keyboard" | "use_gamepad" | "click_to_move" => player.player_controlled,
            name => player.player_controlled || !name.starts_with("action_"),
        }
    }

    fn find_warnings(&self) -> Vec<GString> {
        let layer_stack = match self.layer_stack() {
            Ok(layer_stack) => layer_stack,
            Err(cause) => return vec![sentence(cause)],
        };
        let mut warnings = Vec::new();
        if self.obstacle_layers.clone().upcast_any_array().iter_shared().any(|layer| !layer.booleanize()) {
            warnings.push(sentence("`obstacle_layers` has an empty entry; assign a TileMapLayer to it, or remove it"));
        }
        let Some((layer, role)) = layer_stack.first() else { return warnings };
        let name = layer.get_name();
        let Some(tile_set) = layer.get_tile_set() else {
            warnings.push(sentence(&format!("the layer \"{name}\" has no tile set; give it one, or set `tile_map`")));
            return warnings;
        };
        if *role == Role::Floor {
            warnings.extend(Tiles::read(&tile_set, &self.settings.tiles).problem.as_deref().map(sentence));
            let is_placed = layer.is_inside_tree() && self.node.is_inside_tree();
            let cell = is_placed.then(|| layer.local_to_map(layer.to_local(self.node.get_global_position())));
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

//! What the editor warns of.

use godot::prelude::*;

use super::TileStepper2D;
use super::map::{Role, Tiles};

impl TileStepper2D {
    pub(super) fn warnings(&self) -> Vec<String> {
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

fn sentence(message: &str) -> String {
    format!("{}{}.", message[..1].to_uppercase(), &message[1..])
}

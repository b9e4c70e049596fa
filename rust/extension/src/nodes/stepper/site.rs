//! Hands the core's rules the map, the crowd and the script's hook.

use std::rc::Rc;

use footwork_core::grid::{Leader, Site, Walker};
use glam::IVec2;
use godot::prelude::*;

use super::TileStepper2D;
use super::map::Map;
use crate::convert::{ToEngine, ToGlam};
use crate::node::FootworkNode;

impl TileStepper2D {
    /// Runs the rules against the map as it is now. `None` if there is no map.
    pub(super) fn on_site<R>(&mut self, rules: impl FnOnce(&mut Walker, &Site) -> R) -> Option<R> {
        // The array can be changed in place, without its setter.
        if self.footing.as_ref().is_some_and(|footing| footing.obstacles_hash != self.obstacle_layers.hash_u32()) {
            self.attach();
        }
        if self.is_new && !self.is_in_hook {
            self.settle_in();
        }
        let leader = self.leader();
        let footing = self.find_footing().then_some(self.footing.as_ref())??;
        let (map, grid_to_world) = (Rc::clone(&footing.mount.map), footing.mount.grid_to_world());
        let (has_hook, id) = (footing.has_method(&map.names._can_enter), footing.node.instance_id_unchecked().to_i64());
        if let Some(problem) = map.new_problem() {
            self.report(&problem);
        }
        let ground = map.look(grid_to_world);
        let (frame, stepping) = (map.frame(), &self.settings.stepping);
        let site = Site {
            ground: &ground,
            navigator: &map.navigator,
            occupancy: &map.occupancy,
            layout: frame.layout,
            moves: frame.layout.moves(stepping.allow_diagonals, stepping.cut_corners),
            compass: frame.compass_under(grid_to_world),
            id,
            mask: self.settings.crowding.occupancy_mask,
            rule: None,
            leader,
        };
        if self.is_in_hook || !has_hook {
            return Some(rules(&mut self.walker_mut(), &site));
        }
        Some(self.with_hook(&map, site, rules))
    }

    /// The script may look at this node from its hook, so the node is let go meanwhile and shows a copy of its state.
    fn with_hook<R>(&mut self, map: &Map, site: Site, rules: impl FnOnce(&mut Walker, &Site) -> R) -> R {
        let likeness = self.walker().likeness();
        let mut walker = std::mem::replace(&mut *self.walker_mut(), likeness);
        let node = self.to_gd().upcast::<Object>();
        let hook = |cell: IVec2| {
            // A hook that fails with a script error returns null, and the engine has already said so.
            let verdict = node.clone().call(&map.names._can_enter, &[cell.engine().to_variant()]).booleanize();
            map.drop_freed_layers();
            verdict
        };
        (self.is_in_hook, self.has_run_script) = (true, true);
        let result = {
            let _released = self.base_mut();
            rules(&mut walker, &Site { rule: Some(&hook), ..site })
        };
        self.is_in_hook = false;
        *self.walker_mut() = walker;
        self.hold_cell();
        result
    }

    fn leader(&mut self) -> Option<Leader> {
        if self.follow_target.take_if(|leader| !leader.is_instance_valid()).is_some() {
            self.report("its `follow_target` has been freed; set it to null before you free the leader");
            self.brief_body();
        }
        let leader = self.follow_target.as_ref().filter(|leader| leader.is_inside_tree())?.bind();
        let next_step = leader.walker().next_step();
        Some(Leader { cell: leader.get_cell().glam(), next_step })
    }
}

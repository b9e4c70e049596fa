//! Hands the core's rules the map, the other steppers and the script's hook.

use std::cell::Cell;
use std::rc::Rc;

use footwork_core::grid::{GridView, Leader, StepperState};
use glam::IVec2;
use godot::prelude::*;

use super::Stepper;
use super::map::Map;
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};
use crate::report::Report;

impl Lock<'_, Stepper> {
    /// Runs the rules against the map as it is now. `None` if there is no map, or if the hook has overruled them.
    pub(super) fn with_view<R>(&mut self, rules: impl FnOnce(&mut StepperState, &GridView) -> R) -> Option<R> {
        if !self.is_usable() {
            return None;
        }
        // The array can be changed in place, without its setter.
        if self.placement.as_ref().is_some_and(|placement| placement.obstacles_hash != self.obstacle_layers.hash_u32())
        {
            self.attach();
        }
        if self.is_new && !self.is_in_hook {
            self.finish_set_up();
        }
        let leader = self.find_leader();
        let placement = self.ensure_placed().then_some(self.placement.as_ref())??;
        let (map, grid_to_world) = (Rc::clone(&placement.space.map), placement.space.grid_to_world());
        if let Some(problem) = map.new_problem() {
            self.error(&problem);
        }
        let tiles = map.refresh(grid_to_world);
        let (geometry, stepping) = (map.geometry(), &self.settings.stepping);
        let view = GridView {
            map: &tiles,
            pathfinder: &map.pathfinder,
            occupancy: &map.occupancy,
            layout: geometry.layout,
            moves: geometry.layout.moves(stepping.allow_diagonals, stepping.cut_corners),
            axes: geometry.axes_under(grid_to_world),
            id: self.id(),
            mask: self.settings.occupancy.occupancy_mask,
            rule: None,
            leader,
        };
        if self.is_in_hook || !self.node.has_method(&map.names._can_enter) {
            return Some(rules(&mut self.state_mut(), &view));
        }
        self.with_hook(&map, view, rules)
    }

    /// The script may read and change this node from its hook, so the rules work on a copy of its state. If the script
    /// stops it or moves it, that stands, and the copy is dropped.
    fn with_hook<R>(
        &mut self,
        map: &Map,
        view: GridView,
        rules: impl FnOnce(&mut StepperState, &GridView) -> R,
    ) -> Option<R> {
        let (mut state, node, revision) = (self.state().clone(), self.node.clone(), self.revision);
        let (stepper, gave_no_answer) = (self.share(), Cell::new(false));
        let hook = |cell: IVec2| {
            if stepper.lock().revision != revision {
                return false;
            }
            let answer = node.call_script(&map.names._can_enter, [cell.engine().to_variant()]).unwrap_or_default();
            map.drop_freed_layers();
            gave_no_answer.set(gave_no_answer.get() || answer.is_nil());
            answer.booleanize()
        };
        (self.is_in_hook, self.has_run_script) = (true, true);
        let result = self.unlocked(|| rules(&mut state, &GridView { rule: Some(&hook), ..view }));
        self.is_in_hook = false;
        if !self.node.is_alive() {
            return None;
        }
        if gave_no_answer.get() && !std::mem::replace(&mut self.has_reported_hook, true) {
            self.error(
                "`_can_enter` returned nothing, which closes the cell; make it take (cell) and return true or false",
            );
        }
        if self.revision != revision {
            return None;
        }
        state.take_input_from(&self.state());
        *self.state_mut() = state;
        self.hold_cell();
        Some(result)
    }

    fn find_leader(&mut self) -> Option<Leader> {
        if self.leader.take_if(|(node, _)| !node.is_instance_valid()).is_some() {
            self.error("its `follow_target` has been freed; set it to null before you free the leader");
            self.update_hot_state();
        }
        let leader = self.leader.as_ref().filter(|(node, _)| node.is_inside_tree())?.1.upgrade()?;
        let leader = leader.try_lock()?;
        let next_step = leader.state().next_step();
        Some(Leader { cell: leader.cell().glam(), next_step })
    }
}

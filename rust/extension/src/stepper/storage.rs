//! A stepper's settings, saves and snapshots.

use std::rc::Rc;

use footwork_core::grid::{StepperSettings, StepperState};
use footwork_core::net::{Bytes, Intent, Simulation, StepperIntent};
use footwork_core::storage::snapshot::{self, Tag};
use godot::global::Error;
use godot::prelude::*;

use super::Stepper;
use crate::compat::{Lock, Shared};
use crate::report::Report;
use crate::steppable::{Lease, Steppable};
use crate::stored::Stored;

impl Stored for Stepper {
    type Settings = StepperSettings;
    type State = StepperState;

    fn settings(&self) -> &StepperSettings {
        &self.settings
    }

    fn set_settings(stepper: &mut Lock<Self>, settings: StepperSettings) {
        let new = Rc::new(settings);
        let old = std::mem::replace(&mut stepper.settings, Rc::clone(&new));
        if stepper.placement.is_some() && (old.tiles != new.tiles || old.open_grid != new.open_grid) {
            stepper.attach();
        }
        stepper.update_hot_state();
        if old.occupancy != new.occupancy {
            stepper.hold_cell();
        }
        let controls =
            |it: &StepperSettings| (it.player.clone(), it.clicking.clone(), it.actions.clone(), it.sprint.clone());
        if stepper.is_running && controls(&old) != controls(&new) {
            stepper.node.gd().queue_redraw();
            stepper.reset_controls();
        }
    }

    fn capture_state(stepper: &mut Lock<Self>) -> StepperState {
        // Outside the tree its map is out of reach, and the cell on which it left is still right.
        if stepper.left_at != Some(stepper.node.position_2d()) && !stepper.is_in_hook {
            stepper.ensure_placed();
        }
        stepper.state().clone()
    }

    fn apply_state(stepper: &mut Lock<Self>, state: StepperState) -> Result<(), String> {
        state.check()?;
        (stepper.wanted_facing, stepper.was_restored) = (None, true);
        stepper.update_hot_state();
        stepper.relocate(|own| *own = state);
        Ok(())
    }
}

impl Lock<'_, Stepper> {
    pub fn snapshot(&mut self) -> Bytes {
        snapshot::write(Tag::Stepper, &Stepper::capture_state(self))
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Error {
        let result = snapshot::read(Tag::Stepper, bytes).and_then(|state| Stepper::apply_state(self, state));
        self.outcome(result, "cannot restore the snapshot")
    }
}

impl Shared<Stepper> {
    fn if_alive<R: Default>(&self, action: impl FnOnce(&mut Lock<Stepper>) -> R) -> R {
        let mut stepper = self.lock();
        if stepper.node.is_alive() { action(&mut stepper) } else { R::default() }
    }
}

impl Simulation for Shared<Stepper> {
    fn intent(&mut self) -> Bytes {
        self.if_alive(|stepper| stepper.intent())
    }

    fn apply_intent(&mut self, intent: &[u8]) {
        self.if_alive(|stepper| _ = stepper.apply_intent(intent));
    }

    fn step(&mut self, delta: f64) {
        self.if_alive(|stepper| stepper.step_by(delta));
    }

    fn snapshot(&mut self) -> Bytes {
        self.if_alive(|stepper| stepper.snapshot())
    }

    fn restore(&mut self, snapshot: &[u8]) {
        self.if_alive(|stepper| _ = stepper.restore(snapshot));
    }
}

impl Steppable for Shared<Stepper> {
    fn boxed(&self) -> Box<dyn Steppable> {
        Box::new(self.clone())
    }

    fn idle_intent(&self) -> Intent {
        Intent::Stepper(StepperIntent::default())
    }

    fn lease(&self, lease: &Rc<Lease>) {
        self.lock().hot.borrow_mut().lease.set(lease);
    }

    fn set_signals_muted(&self, is_muted: bool) -> bool {
        std::mem::replace(&mut self.lock().signals_muted, is_muted)
    }

    fn save_state(&self) -> String {
        self.if_alive(|stepper| stepper.save_state())
    }

    fn load_state(&self, json: &GString) -> Error {
        self.if_alive(|stepper| Some(stepper.load_state(json))).unwrap_or(Error::FAILED)
    }

    fn location(&self) -> [Vector3; 2] {
        let flat = self.if_alive(|stepper| [stepper.node.global_transform_2d().origin, stepper.cell().to_vector2()]);
        flat.map(|place| Vector3::new(place.x, place.y, 0.0))
    }
}

//! A mover's settings, saves, snapshots and intents.

use std::rc::Rc;

use footwork_core::character::settings::{MoverKind, MoverSettings};
use footwork_core::character::{Input, Snapshot, State, VelocityDrive};
use footwork_core::net::{Bytes, Intent, Simulation};
use footwork_core::storage::snapshot::{self, Tag};
use godot::global::Error;
use godot::prelude::*;

use super::{EngineBody, LastStep, Motor};
use crate::compat::{Lock, Shared};
use crate::convert::{ToEngine, ToGlam};
use crate::report::Report;
use crate::steppable::{Lease, Steppable};
use crate::stored::Stored;

impl Stored for Motor {
    type Settings = MoverSettings;
    type State = Snapshot;

    fn settings(&self) -> &MoverSettings {
        &self.settings
    }

    fn set_settings(motor: &mut Lock<Self>, settings: MoverSettings) {
        *Rc::make_mut(&mut motor.settings) = settings;
        motor.reconcile_floor_settings();
        motor.reset_controls();
        motor.set_up.request();
        motor.sleep.wake();
    }

    fn capture_state(motor: &mut Lock<Self>) -> Snapshot {
        motor.read_node();
        Snapshot::new(&motor.state, &motor.input)
    }

    fn apply_state(motor: &mut Lock<Self>, mut saved: Snapshot) -> Result<(), String> {
        // A save is of a place in the world. The platform may be anywhere by now.
        saved.body.forget_platform();
        motor.resume(saved, true)
    }
}

impl Lock<'_, Motor> {
    pub fn snapshot(&mut self) -> Bytes {
        snapshot::write(self.tag(), &Motor::capture_state(self))
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Error {
        let result = snapshot::read(self.tag(), bytes).and_then(|snapshot| self.resume(snapshot, false));
        self.outcome(result, "cannot restore")
    }

    fn resume(&mut self, snapshot: Snapshot, cuts: bool) -> Result<(), String> {
        snapshot.check()?;
        self.read_node();
        (self.input, self.controls.was_restored) = (snapshot.input, true);
        self.replace_state(snapshot.body, cuts);
        Ok(())
    }

    /// Goes to another place or time. `cuts` is for a jump that is not to be eased over.
    pub(super) fn replace_state(&mut self, state: State, cuts: bool) {
        let velocity = state.velocity.total();
        (self.state, self.revision) = (state, self.revision.wrapping_add(1));
        self.last = LastStep { velocity, ..LastStep::default() };
        self.sleep.wake();
        match &mut self.body {
            EngineBody::Kinematic { node, .. } => {
                if node.get_up_direction().glam() != state.up {
                    node.gd().set_up_direction(state.up.engine());
                }
                self.write_node();
            }
            EngineBody::Dynamic { node, drive, .. } => {
                *drive = VelocityDrive::starting(velocity);
                node.gd().set_linear_velocity(velocity.engine());
                self.write_pose(state.pose);
            }
        }
        self.hold_pose_for_world();
        if cuts {
            self.cut();
        }
    }
}

impl Motor {
    pub fn intent(&self) -> Bytes {
        Intent::Body(self.input).write()
    }

    pub fn apply_intent(&mut self, bytes: &[u8]) -> Error {
        let Some(Intent::Body(input)) = Intent::read(bytes) else {
            return self.outcome(Err(Intent::REFUSAL.into()), "cannot apply the intent");
        };
        (self.input, self.controls.was_restored) = (input, false);
        self.sleep.wake();
        Error::OK
    }

    fn tag(&self) -> Tag {
        if self.settings.kind == MoverKind::Slider { Tag::Slider } else { Tag::Character }
    }
}

impl Shared<Motor> {
    fn if_alive<R: Default>(&self, action: impl FnOnce(&mut Lock<Motor>) -> R) -> R {
        let mut motor = self.lock();
        if motor.node.is_alive() { action(&mut motor) } else { R::default() }
    }
}

impl Simulation for Shared<Motor> {
    fn intent(&mut self) -> Bytes {
        self.lock().intent()
    }

    fn apply_intent(&mut self, intent: &[u8]) {
        self.if_alive(|motor| _ = motor.apply_intent(intent));
    }

    fn step(&mut self, delta: f64) {
        self.if_alive(|motor| motor.step_by(delta));
    }

    fn snapshot(&mut self) -> Bytes {
        self.if_alive(|motor| motor.snapshot())
    }

    fn restore(&mut self, snapshot: &[u8]) {
        self.if_alive(|motor| _ = motor.restore(snapshot));
    }
}

impl Steppable for Shared<Motor> {
    fn boxed(&self) -> Box<dyn Steppable> {
        Box::new(self.clone())
    }

    fn idle_intent(&self) -> Intent {
        Intent::Body(Input::default())
    }

    fn lease(&self, lease: &Rc<Lease>) {
        self.lock().lease.set(lease);
    }

    fn set_signals_muted(&self, is_muted: bool) -> bool {
        std::mem::replace(&mut self.lock().signals_muted, is_muted)
    }

    fn save_state(&self) -> String {
        self.if_alive(|motor| motor.save_state())
    }

    fn load_state(&self, json: &GString) -> Error {
        self.if_alive(|motor| Some(motor.load_state(json))).unwrap_or(Error::FAILED)
    }

    fn location(&self) -> [Vector3; 2] {
        [self.lock().node.global_transform_3d().origin; 2]
    }
}

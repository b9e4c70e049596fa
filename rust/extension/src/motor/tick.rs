//! Drives a mover from notifications, which a user's script cannot replace.

use std::rc::Rc;

use glam::BVec3;
use godot::classes::notify::Node3DNotification as Notification;

use super::problems::Problem;
use super::{EngineBody, Motor};
use crate::compat::{Lock, Runtime, is_main_thread, physics_frame};
use crate::physics::QueryContext;
use crate::report::{Report, SUB_THREAD};
use crate::settings::in_editor;

impl Runtime for Motor {
    fn notify(motor: &mut Lock<Self>, what: i32) {
        match Notification::from(what) {
            Notification::PHYSICS_PROCESS | Notification::INTERNAL_PHYSICS_PROCESS if !is_main_thread() => {
                motor.problems.set(Problem::SubThread, true);
                motor.log_problems();
            }
            // The internal tick comes before the script's, which can then read or overrule the controls.
            Notification::INTERNAL_PHYSICS_PROCESS => motor.read_controls(),
            Notification::PHYSICS_PROCESS => motor.tick(),
            // Before `_ready`, so that a script can still turn processing off there.
            Notification::ENTER_TREE if !motor.node.is_node_ready() => {
                motor.node.gd().set_physics_process(true);
                motor.reset_controls();
            }
            Notification::ENTER_WORLD => motor.enter_world(),
            Notification::EXIT_WORLD => motor.exit_world(),
            Notification::POST_ENTER_TREE => motor.check_set_up(),
            Notification::READY if !in_editor() => motor.listen(),
            Notification::CHILD_ORDER_CHANGED => motor.set_up.request(),
            // The platform has stood still too, so those ticks are not missed.
            Notification::PAUSED if motor.node.get_tree().is_paused() => motor.last_tick = None,
            Notification::DISABLED => motor.state.forget_platform(),
            _ => {}
        }
    }
}

impl Lock<'_, Motor> {
    fn tick(&mut self) {
        let (delta, tick) = (self.node.get_physics_process_delta_time() as f32, physics_frame());
        if self.last_tick.replace(tick).is_some_and(|last| tick > last + 1) {
            self.state.forget_platform();
        }
        self.check_set_up_if_due(delta);
        if delta <= 0.0 || in_editor() {
            return;
        }
        self.release_restored_controls();
        let steps_itself = self.settings.stepping.auto_step && !self.lease.is_held();
        if steps_itself && !self.stays_asleep() && self.prepare().is_ok() {
            self.step(delta, true);
        }
        self.log_problems();
    }

    /// Readies the mover for queries. The error says why it cannot make any now.
    pub(super) fn prepare(&mut self) -> Result<(), &'static str> {
        const NOT_IN_TREE: &str = "it is not in the scene tree; add it first";

        if !is_main_thread() {
            return Err(SUB_THREAD);
        }
        let queries = self.queries.as_ref().ok_or(NOT_IN_TREE)?;
        if !queries.is_open() {
            return Err("physics runs on its own thread; call this from `_physics_process`");
        }
        if !queries.has_ray() {
            let queries = Rc::clone(queries);
            self.unlocked(|| queries.attach_ray());
        }
        if self.set_up.is_requested() {
            self.check_set_up();
        }
        self.queries.as_ref().ok_or(NOT_IN_TREE)?.begin(self.collision_mask());
        Ok(())
    }

    fn enter_world(&mut self) {
        self.queries = QueryContext::new(&self.node, self.inset()).map(Rc::new);
        if let EngineBody::Kinematic { node, inherited, .. } = &mut self.body {
            inherited.reset(node);
        }
        self.set_up.request();
        self.sleep.wake();
        self.carry_pose_into_world();
    }

    fn exit_world(&mut self) {
        self.read_pose();
        if let Some(queries) = self.queries.take() {
            queries.leave();
            let local = self.node.get_transform();
            self.pose.leave_world(local);
        }
        if let Some(mut server) = self.server.take() {
            server.hold(BVec3::FALSE, self.locked);
        }
        self.state.forget_platform();
        self.revision = self.revision.wrapping_add(1);
    }
}

impl Motor {
    pub(super) fn collision_mask(&self) -> u32 {
        if self.shape.collides { self.node.collision_mask() as u32 } else { 0 }
    }

    /// Whether queries can be made now.
    pub(super) fn open_queries(&self) -> Option<&Rc<QueryContext>> {
        self.queries.as_ref().filter(|queries| is_main_thread() && queries.is_open())
    }

    pub(super) fn log_problems(&mut self) {
        if let Some([errors, warnings]) = self.problems.take_new().filter(|_| self.node.is_alive()) {
            errors.for_each(|message| self.error(message));
            warnings.for_each(|message| self.warning(message));
        }
    }
}

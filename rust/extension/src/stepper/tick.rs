//! The stepper's life in the tree, and its tick.

use std::rc::Rc;

use footwork_core::grid::StepperEvent;
use glam::IVec2;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::prelude::*;

use super::names::Names;
use super::placement::Origin;
use super::{Stepper, crowd};
use crate::compat::{Lock, Runtime};
use crate::convert::ToEngine;
use crate::settings::in_editor;

/// The most cells that one call of `step` crosses.
const MAX_STEPS: usize = 10_000;
/// Handlers can answer one event with another without any time passing. The rest wait for the next tick.
const MAX_EVENTS_PER_CELL: usize = 8;

impl Runtime for Stepper {
    fn notify(stepper: &mut Lock<Self>, what: i32) {
        match Notification::from(what) {
            what if in_editor() => stepper.watch_warnings(what),
            Notification::INTERNAL_PHYSICS_PROCESS if stepper.is_running => stepper.first_tick(),
            Notification::PAUSED | Notification::UNPAUSED => stepper.update_hot_state(),
            Notification::POST_ENTER_TREE => stepper.enter(),
            Notification::EXIT_TREE if stepper.is_running => stepper.leave(),
            Notification::DRAW if stepper.is_running => stepper.draw_stand_in(),
            _ => {}
        }
    }
}

impl Lock<'_, Stepper> {
    fn enter(&mut self) {
        self.left_at = None;
        (self.is_running, self.is_new) = (true, true);
        self.attach();
        self.reset_controls();
    }

    /// The node comes to rest on its cell, and finds its place again from there if it returns.
    fn leave(&mut self) {
        if self.placement.as_ref().is_some_and(|placement| placement.space.map.is_alive()) && self.ensure_placed() {
            self.state_mut().stop_on_cell();
            self.show();
        }
        (self.is_running, self.placement, self.origin) = (false, None, Origin::Position);
        self.hot.borrow_mut().shown = None;
        self.revision = self.revision.wrapping_add(1);
        self.left_at = Some(self.node.position_2d());
        self.leave_crowd();
    }

    /// It then takes a tick of its own, in which it joins again.
    pub(super) fn leave_crowd(&mut self) {
        self.hot.borrow_mut().ticket = 0;
        let is_running = self.is_running;
        self.node.gd().set_physics_process_internal(is_running);
    }

    fn first_tick(&mut self) {
        self.node.gd().set_physics_process_internal(false);
        if !self.is_usable() {
            return;
        }
        if std::mem::take(&mut self.is_new) {
            self.finish_set_up();
        }
        if let Some(space) = self.ensure_placed().then(|| Some(self.placement.as_ref()?.space.clone())).flatten() {
            let (stepper, node, hot) = (self.share(), self.node.clone(), Rc::clone(&self.hot));
            self.unlocked(|| crowd::join(stepper, &node, &hot, space));
            self.node.gd().set_physics_process_internal(false);
            self.tick(self.node.get_physics_process_delta_time());
            self.show();
        }
    }

    /// Copies into the hot state what the crowd needs to know.
    pub(super) fn update_hot_state(&mut self) {
        let is_paused = self.is_running && self.node.is_alive() && !self.node.can_process();
        let mut hot = self.hot.borrow_mut();
        (hot.stepping, hot.wanders) = (self.settings.stepping.clone(), self.settings.wandering.wander_radius > 0);
        (hot.needs_every_tick, hot.is_paused) =
            (self.controls.is_some() || self.leader.is_some() || self.was_restored, is_paused);
    }

    /// Leaves moving the node to the caller, and says whether any script has run.
    pub(super) fn tick(&mut self, delta: f64) -> bool {
        self.has_run_script = false;
        if self.ensure_placed() {
            self.release_restored_controls();
            self.read_controls();
            if self.hot.borrow().steps_itself() {
                self.advance(delta);
            }
        }
        self.has_run_script
    }

    pub(super) fn advance(&mut self, delta: f64) {
        let (mut time, mut steps, mut events) = (delta, 0, 0);
        while steps < MAX_STEPS && events < MAX_EVENTS_PER_CELL {
            let Some(event) = self.next_event(&mut time) else { break };
            (steps, events) =
                if matches!(event, StepperEvent::StepFinished(_)) { (steps + 1, 0) } else { (steps, events + 1) };
            self.announce(event);
            // A handler may have taken the node out of the tree, or moved it.
            if self.has_run_script && (self.placement.is_none() || !self.ensure_placed()) {
                return;
            }
        }
    }

    fn next_event(&mut self, time: &mut f64) -> Option<StepperEvent> {
        if self.state().is_stepping() {
            return self.state_mut().advance_step(time, &self.settings.stepping);
        }
        if !self.state().has_commands() && self.settings.wandering.wander_radius == 0 && self.leader.is_none() {
            return None;
        }
        let settings = Rc::clone(&self.settings);
        let event = self.with_view(|state, view| state.decide(time, view, &settings))?;
        self.wanted_facing = None;
        event
    }

    pub(super) fn announce(&mut self, event: StepperEvent) {
        (self.wanted_facing, self.origin) = (None, Origin::Position);
        match event {
            StepperEvent::StepStarted { from, to, starts_walk } => {
                self.hold_cell();
                if starts_walk {
                    self.signal(|names| &names.walk_started, []);
                }
                self.signal(|names| &names.step_started, [from, to]);
            }
            StepperEvent::StepFinished(cell) => self.signal(|names| &names.step_finished, [cell]),
            StepperEvent::Bumped(cell) => self.signal(|names| &names.bumped, [cell]),
            StepperEvent::PathFinished => self.signal(|names| &names.path_finished, []),
            StepperEvent::PathFailed => self.signal(|names| &names.path_failed, []),
            StepperEvent::WalkFinished => self.signal(|names| &names.walk_finished, []),
        }
    }

    /// In a crowd, most signals have no listener, and asking costs far less than emitting.
    fn signal<const N: usize>(&mut self, pick: impl Fn(&Names) -> &StringName, cells: [IVec2; N]) {
        let Some(placement) = self.placement.as_ref().filter(|_| !self.signals_muted) else { return };
        let name = pick(&placement.space.map.names);
        if self.node.has_connections(name) {
            let name = name.clone();
            self.show();
            self.with_stepper_node(|node| node.emit_signal(&name, &cells.map(|cell| cell.engine().to_variant())));
            self.has_run_script = true;
        }
    }

    /// A bare, player-controlled stepper shows as a disc, so that there is something to see it by.
    fn draw_stand_in(&mut self) {
        let is_bare = self.controls.is_some() && self.node.get_child_count() == 0 && self.node.get_script().is_none();
        if let Some(placement) = self.placement.as_ref().filter(|_| is_bare) {
            let axes = placement.space.map.geometry().axes;
            let radius = axes.x.length().min(axes.y.length()) * 0.4;
            self.node.gd().draw_circle(Vector2::ZERO, radius, Color::from_rgb(0.95, 0.55, 0.2));
        }
    }
}

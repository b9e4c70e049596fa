//! The stepper's life in the tree, and its tick.

use std::rc::Rc;

use footwork_core::grid::{Event, OnBlocked, StepperSettings, Walker};
use glam::IVec2;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::footing::Origin;
use super::names::Names;
use super::{TileStepper2D, crowd};
use crate::convert::ToEngine;
use crate::node::FootworkNode;
use crate::settings::in_editor;

/// The most cells that one call of `step` crosses.
const MOST_STEPS: usize = 10_000;
/// Handlers can answer one event with another without any time passing. The rest wait for the next tick.
const MOST_EVENTS_A_CELL: usize = 8;

#[godot_api]
impl INode2D for TileStepper2D {
    fn on_notification(&mut self, what: Notification) {
        match what {
            _ if in_editor() => self.watch_warnings(what),
            Notification::INTERNAL_PHYSICS_PROCESS if self.is_running => self.first_tick(),
            Notification::PAUSED | Notification::UNPAUSED => self.brief_body(),
            Notification::POST_ENTER_TREE => self.enter(),
            Notification::EXIT_TREE if self.is_running => self.leave(),
            Notification::DRAW if self.is_running => self.draw_stand_in(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.note_warnings();
        self.shown_warnings.borrow().as_slice().into()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let StepperSettings { stepping, paths, roaming, player, .. } = &*self.settings;
        let has_map = || self.recipe().is_ok_and(|layers| !layers.is_empty());
        let is_used = match property.property_name.to_string().as_str() {
            _ if !in_editor() => true,
            "cut_corners" => stepping.allow_diagonals,
            "max_wait" => paths.on_blocked != OnBlocked::Stop,
            "follow_distance" => self.follow_target.is_some(),
            "wander_pause" | "wander_seed" => roaming.wander_radius > 0,
            "cell_size" => !has_map(),
            "gamepad" => player.player_controlled && player.use_gamepad,
            "use_keyboard" | "use_gamepad" | "click_to_move" => player.player_controlled,
            name => player.player_controlled || !name.starts_with("action_"),
        };
        if !is_used {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

impl TileStepper2D {
    fn enter(&mut self) {
        (self.is_running, self.is_new) = (true, true);
        self.attach();
        self.reset_controls();
    }

    /// The node comes to rest on its cell, and finds its place again from there if it returns.
    fn leave(&mut self) {
        if self.footing.as_ref().is_some_and(|footing| footing.mount.map.is_alive()) && self.find_footing() {
            self.walker_mut().halt();
            self.show();
        }
        (self.is_running, self.footing, self.origin) = (false, None, Origin::Position);
        self.body.borrow_mut().shown = None;
        self.leave_crowd();
    }

    /// It then takes a tick of its own, in which it joins again.
    pub(super) fn leave_crowd(&mut self) {
        self.body.borrow_mut().ticket = 0;
        let is_running = self.is_running;
        self.base_mut().set_physics_process_internal(is_running);
    }

    fn first_tick(&mut self) {
        self.base_mut().set_physics_process_internal(false);
        if !godot::sys::is_main_thread() {
            return self.report("steppers share their map, so they must stay in the main thread's process group");
        }
        if std::mem::take(&mut self.is_new) {
            self.settle_in();
        }
        if let Some(footing) = self.find_footing().then_some(self.footing.as_ref()).flatten() {
            crowd::join(footing.node.clone(), &self.body, footing.mount.clone());
            self.base_mut().set_physics_process_internal(false);
            self.tick(self.base().get_physics_process_delta_time());
            self.show();
        }
    }

    /// Copies into the body what the crowd needs to know.
    pub(super) fn brief_body(&mut self) {
        let is_paused = self.is_running && !self.base().can_process();
        let mut body = self.body.borrow_mut();
        (body.stepping, body.wanders) = (self.settings.stepping.clone(), self.settings.roaming.wander_radius > 0);
        (body.is_attentive, body.is_paused) = (self.controls.is_some() || self.follow_target.is_some(), is_paused);
    }

    /// Leaves moving the node to the caller, and says whether any script has run.
    pub(super) fn tick(&mut self, delta: f64) -> bool {
        self.has_run_script = false;
        if self.find_footing() {
            self.read_controls();
            if self.body.borrow().auto_step {
                self.advance(delta);
            }
        }
        self.has_run_script
    }

    pub(super) fn advance(&mut self, delta: f64) {
        let (mut time, mut steps, mut events) = (delta, 0, 0);
        while steps < MOST_STEPS && events < MOST_EVENTS_A_CELL {
            let Some(event) = self.next_event(&mut time) else { break };
            (steps, events) =
                if matches!(event, Event::StepFinished(_)) { (steps + 1, 0) } else { (steps, events + 1) };
            self.announce(event);
            // A handler may have taken the node out of the tree, or moved it.
            if self.has_run_script && (self.footing.is_none() || !self.find_footing()) {
                return;
            }
        }
    }

    fn next_event(&mut self, time: &mut f64) -> Option<Event> {
        if self.walker().is_stepping() {
            return self.walker_mut().glide(time, &self.settings.stepping);
        }
        if !self.walker().has_orders() && self.settings.roaming.wander_radius == 0 && self.follow_target.is_none() {
            return None;
        }
        let settings = Rc::clone(&self.settings);
        let event = self.on_site(|walker, site| walker.decide(time, site, &settings))?;
        self.wanted_facing = None;
        event
    }

    pub(super) fn announce(&mut self, event: Event) {
        (self.wanted_facing, self.origin) = (None, Origin::Position);
        match event {
            Event::StepStarted { from, to, starts_walk } => {
                self.hold_cell();
                if starts_walk {
                    self.signal(|names| &names.walk_started, []);
                }
                self.signal(|names| &names.step_started, [from, to]);
            }
            Event::StepFinished(cell) => self.signal(|names| &names.step_finished, [cell]),
            Event::Bumped(cell) => self.signal(|names| &names.bumped, [cell]),
            Event::PathFinished => self.signal(|names| &names.path_finished, []),
            Event::PathFailed => self.signal(|names| &names.path_failed, []),
            Event::WalkFinished => self.signal(|names| &names.walk_finished, []),
        }
    }

    /// In a crowd, most signals have no listener, and asking costs far less than emitting.
    fn signal<const N: usize>(&mut self, pick: impl Fn(&Names) -> &StringName, cells: [IVec2; N]) {
        let Some(footing) = self.footing.as_ref().filter(|_| !self.signals_muted) else { return };
        let name = pick(&footing.mount.map.names);
        if footing.is_heard(name) {
            let name = name.clone();
            self.show();
            self.base_mut().emit_signal(&name, &cells.map(|cell| cell.engine().to_variant()));
            self.has_run_script = true;
        }
    }

    /// A bare, player-controlled stepper shows as a disc, so that there is something to see it by.
    fn draw_stand_in(&mut self) {
        let is_bare =
            self.controls.is_some() && self.base().get_child_count() == 0 && self.base().get_script().is_none();
        if let Some(footing) = self.footing.as_ref().filter(|_| is_bare) {
            let compass = footing.mount.map.frame().compass;
            let radius = compass.x.length().min(compass.y.length()) * 0.4;
            self.base_mut().draw_circle(Vector2::ZERO, radius, Color::from_rgb(0.95, 0.55, 0.2));
        }
    }
}

impl FootworkNode for TileStepper2D {
    type Settings = StepperSettings;
    type State = Walker;

    fn settings(&self) -> &StepperSettings {
        &self.settings
    }

    fn settings_mut(&mut self) -> &mut StepperSettings {
        self.settings_before.get_or_insert_with(|| Rc::clone(&self.settings));
        Rc::make_mut(&mut self.settings)
    }

    fn settings_changed(&mut self) {
        let (Some(old), new) = (self.settings_before.take(), Rc::clone(&self.settings)) else { return };
        if self.footing.is_some() && (old.tiles != new.tiles || old.open_grid != new.open_grid) {
            self.attach();
        }
        self.brief_body();
        if old.crowding != new.crowding {
            self.hold_cell();
        }
        let controls =
            |it: &StepperSettings| (it.player.clone(), it.clicking.clone(), it.actions.clone(), it.sprint.clone());
        if self.is_running && controls(&old) != controls(&new) {
            self.reset_controls();
            self.base_mut().queue_redraw();
        }
    }

    fn capture_state(&self) -> Walker {
        let mut state = self.walker().clone();
        self.moved_cell().into_iter().for_each(|cell| state.teleport(cell));
        state
    }

    fn apply_state(&mut self, state: Walker) -> Result<(), String> {
        state.check()?;
        self.wanted_facing = None;
        self.relocate(|walker| *walker = state);
        Ok(())
    }
}

//! The built-in controls: direction keys, sprint and click-to-move.

use std::cell::Cell;
use std::rc::Rc;

use footwork_core::grid::{Command, Keys, StepperSettings};
use footwork_core::input::Controlled;
use glam::Vec2;
use godot::classes::{InputEvent, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;

use super::Stepper;
use super::map::inverse;
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};
use crate::input::{Binding, Fallback, InputRelay, PlayerInput, Stage, is_local};

const SPRINT: usize = 4;

pub struct Controls {
    input: PlayerInput,
    keys: Keys,
    /// What the player really holds. The state's own flags may have come from a save.
    pub held: Controlled,
    click: Rc<Cell<Option<Vector2>>>,
    _click_relay: Option<InputRelay>,
}

impl Controls {
    fn new(owner: &mut Node, settings: &StepperSettings) -> Self {
        let mut bindings = Binding::directions(&settings.actions);
        bindings.push(Binding::new(&settings.sprint.action_sprint, Fallback::SPRINT));
        let click = Rc::new(Cell::new(None));
        let clicked = Rc::clone(&click);
        let on_event = move |event: &Gd<InputEvent>, stage| {
            if let (Stage::Unhandled, Ok(button)) = (stage, event.clone().try_cast::<InputEventMouseButton>())
                && button.is_pressed()
                && button.get_button_index() == MouseButton::LEFT
            {
                clicked.set(Some(button.get_position()));
            }
        };
        Self {
            input: PlayerInput::new(owner, &settings.player, bindings),
            keys: Keys::default(),
            held: Controlled::default(),
            click,
            _click_relay: settings.clicking.click_to_move.then(|| InputRelay::attach(owner, on_event)),
        }
    }
}

impl Lock<'_, Stepper> {
    /// Makes the controls anew, after their settings have changed. What they were holding is let go.
    pub(super) fn reset_controls(&mut self) {
        if self.controls.take().is_some_and(|old| old.held != Controlled::default()) {
            self.hold(Vec2::ZERO, false);
        }
        if self.settings.player.player_controlled && self.node.is_inside_tree() {
            let settings = Rc::clone(&self.settings);
            let controls = self.with_stepper_node(|node| Controls::new(node, &settings));
            self.controls = Some(Box::new(controls));
        }
        self.update_hot_state();
    }

    /// Takes what the controls hold now. A part that they neither hold nor held is left to scripts.
    fn hold(&mut self, direction: Vec2, sprint: bool) {
        let now = Controlled { direction: direction != Vec2::ZERO, sprint, crouch: false };
        let before = std::mem::replace(&mut self.state_mut().controlled, now);
        if before.direction || now.direction {
            self.run_command(Command::Steer(direction));
        }
        if before.sprint != sprint {
            self.state_mut().sprinting = sprint;
        }
    }

    /// A key that was held in a save is let go, also where there are no controls to do that. On another peer's stepper
    /// it stays held, since there it stands for that player's key.
    pub(super) fn release_restored_controls(&mut self) {
        if std::mem::take(&mut self.was_restored) {
            if self.controls.is_none() && !self.hot.borrow().lease.mutes_controls() && is_local(&self.node) {
                self.hold(Vec2::ZERO, false);
            }
            self.update_hot_state();
        }
    }

    pub(super) fn read_controls(&mut self) {
        let Some(space) = self.placement.as_ref().map(|placement| &placement.space) else { return };
        let (map, grid_to_world) = (Rc::clone(&space.map), space.grid_to_world());
        let Some(mut controls) = self.controls.take() else { return };
        controls.input.poll(&self.node);
        if !is_local(&self.node) || self.hot.borrow().lease.mutes_controls() {
            if std::mem::take(&mut controls.held) != Controlled::default() {
                self.hold(Vec2::ZERO, false);
            }
            controls.click.take();
            self.controls = Some(controls);
            return;
        }

        // Keys mean directions on screen, however the camera is turned.
        let screen_to_world = inverse(self.node.get_canvas_transform()).unwrap_or_default();
        let in_world = |keys: Vec2| screen_to_world.basis_xform(keys.engine()).glam().normalize_or_zero();
        let geometry = map.geometry();
        let axes = geometry.axes_under(grid_to_world);
        let moves = geometry.layout.moves(self.settings.stepping.allow_diagonals, false);
        let direction = in_world(controls.keys.read(
            controls.input.presses(),
            std::array::from_fn(|key| controls.input.held(key)),
            |keys| axes.nearest(in_world(keys), moves).1.is_none(),
            |keys, instead_of| _ = self.run_command(Command::Tap(in_world(keys), instead_of.map(in_world))),
        ));
        self.hold(direction, controls.input.held(SPRINT));
        controls.held = self.state().controlled;

        let click = controls.click.take();
        self.controls = Some(controls);
        if let (Some(click), Some(world_to_grid)) = (click, inverse(grid_to_world)) {
            self.move_to(map.cell_at(world_to_grid * (screen_to_world * click)).engine());
        }
    }
}

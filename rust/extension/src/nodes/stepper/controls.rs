//! The built-in controls: direction keys, sprint and click-to-move.

use std::cell::Cell;
use std::rc::Rc;

use footwork_core::grid::{Keys, Order, StepperSettings};
use glam::Vec2;
use godot::classes::{InputEvent, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;

use super::TileStepper2D;
use super::map::inverse;
use crate::convert::{ToEngine, ToGlam};
use crate::input::{Binding, Fallback, InputRelay, PlayerInput, Stage, is_local};

const SPRINT: usize = 4;

pub struct Controls {
    input: PlayerInput,
    keys: Keys,
    /// What the controls last asked for. They write only changes, so a script can steer while no key is down.
    direction: Vec2,
    sprinting: bool,
    click: Rc<Cell<Option<Vector2>>>,
    _click_relay: Option<InputRelay>,
}

impl Controls {
    fn new(owner: &mut Node, settings: &StepperSettings) -> Self {
        let mut bindings = Binding::directions(&settings.actions);
        bindings.push(Binding::new(&settings.sprint.action_sprint, Fallback::SPRINT));
        let click = Rc::new(Cell::new(None));
        let heard = Rc::clone(&click);
        let hear = move |event: &Gd<InputEvent>, stage| {
            if let (Stage::Unhandled, Ok(button)) = (stage, event.clone().try_cast::<InputEventMouseButton>())
                && button.is_pressed()
                && button.get_button_index() == MouseButton::LEFT
            {
                heard.set(Some(button.get_position()));
            }
        };
        Self {
            input: PlayerInput::new(owner, &settings.player, bindings),
            keys: Keys::default(),
            direction: Vec2::ZERO,
            sprinting: false,
            click,
            _click_relay: settings.clicking.click_to_move.then(|| InputRelay::attach(owner, hear)),
        }
    }
}

impl TileStepper2D {
    /// Makes the controls anew, after their settings have changed. What they were holding is let go.
    pub(super) fn reset_controls(&mut self) {
        if let Some(old) = self.controls.take() {
            if old.direction != Vec2::ZERO {
                self.walker_mut().steer(Vec2::ZERO);
            }
            self.walker_mut().sprinting &= !old.sprinting;
        }
        if self.settings.player.player_controlled && self.base().is_inside_tree() {
            let settings = Rc::clone(&self.settings);
            let controls = Controls::new(&mut self.base_mut(), &settings);
            self.controls = Some(Box::new(controls));
        }
        self.brief_body();
    }

    pub(super) fn read_controls(&mut self) {
        let Some(footing) = &self.footing else { return };
        let Some(mut controls) = self.controls.take() else { return };
        let (map, grid_to_world) = (Rc::clone(&footing.mount.map), footing.mount.grid_to_world());
        controls.input.poll(&self.base());

        // Keys mean directions on screen, however the camera is turned.
        let screen_to_world = inverse(self.base().get_canvas_transform()).unwrap_or_default();
        let in_world = |keys: Vec2| screen_to_world.basis_xform(keys.engine()).glam().normalize_or_zero();
        let frame = map.frame();
        let compass = frame.compass_under(grid_to_world);
        let moves = frame.layout.moves(self.settings.stepping.allow_diagonals, false);
        let direction = in_world(controls.keys.read(
            controls.input.presses(),
            std::array::from_fn(|key| controls.input.held(key)),
            |keys| compass.nearest(in_world(keys), moves).1.is_none(),
            |keys, instead_of| _ = self.obey(Order::Tap(in_world(keys), instead_of.map(in_world))),
        ));
        if std::mem::replace(&mut controls.direction, direction) != direction || direction != Vec2::ZERO {
            self.obey(Order::Steer(direction));
        }
        let sprinting = controls.input.held(SPRINT);
        if std::mem::replace(&mut controls.sprinting, sprinting) != sprinting {
            self.walker_mut().sprinting = sprinting;
        }

        let click = controls.click.take().filter(|_| is_local(&self.base()));
        self.controls = Some(controls);
        if let (Some(click), Some(world_to_grid)) = (click, inverse(grid_to_world)) {
            self.move_to(map.cell_at(world_to_grid * (screen_to_world * click)).engine());
        }
    }
}

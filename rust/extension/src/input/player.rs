//! Reads a list of controls once a tick, missing no tap between ticks.

use std::cell::RefCell;
use std::rc::Rc;

use footwork_core::input::Player;
use glam::Vec2;
use godot::classes::{
    Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey, InputMap, LineEdit, TextEdit,
};
use godot::global::Key;
use godot::prelude::*;

use super::binding::Devices;
use super::{Binding, InputRelay, Stage, is_local};

/// Of a stick's travel. With less, a worn stick drifts; with more, slow walks are lost.
const DEAD_ZONE: f32 = 0.2;
/// The strength from which a trigger or stick counts as a pressed button, as in the engine.
const PRESS_THRESHOLD: f32 = 0.5;
/// Presses pile up while nobody polls.
const MAX_PRESSES: usize = 8;

/// The part that the relay writes to.
struct Listener {
    bindings: Vec<Binding>,
    devices: Devices,
    follows_gamepad: bool,
    presses: Vec<usize>,
}

impl Listener {
    fn handle_event(&mut self, event: &Gd<InputEvent>) {
        if let Ok(key) = event.clone().try_cast::<InputEventKey>() {
            self.devices.keys_by_letter |= key.get_physical_keycode() == Key::NONE;
        } else if self.follows_gamepad && touches_gamepad(event) {
            self.devices.gamepad = Some(event.get_device());
        }
        for (control, binding) in self.bindings.iter().enumerate() {
            if self.presses.len() < MAX_PRESSES && binding.is_pressed_by(event, self.devices) {
                self.presses.push(control);
            }
        }
    }
}

fn touches_gamepad(event: &Gd<InputEvent>) -> bool {
    match event.clone().try_cast::<InputEventJoypadMotion>() {
        Ok(motion) => motion.get_axis_value().abs() > DEAD_ZONE,
        Err(event) => event.try_cast::<InputEventJoypadButton>().is_ok(),
    }
}

/// A control is its index in the list of bindings. Make a new one when the controls' settings change.
pub struct PlayerInput {
    listener: Rc<RefCell<Listener>>,
    strengths: Vec<f32>,
    presses: Vec<usize>,
    player: Player,
    _relay: InputRelay,
}

impl PlayerInput {
    /// Adds an internal child to `owner`, which can run scripts.
    pub fn new(owner: &mut Node, player: &Player, bindings: Vec<Binding>) -> Self {
        let strengths = vec![0.0; bindings.len()];
        let presses = || Vec::with_capacity(MAX_PRESSES + strengths.len());
        let listener = Rc::new(RefCell::new(Listener {
            bindings,
            devices: Devices {
                keyboard: player.use_keyboard,
                keys_by_letter: false,
                gamepad: player.use_gamepad.then_some(player.gamepad.max(0)),
            },
            follows_gamepad: player.use_gamepad && player.gamepad < 0,
            presses: presses(),
        }));
        let shared = Rc::clone(&listener);
        let relay = InputRelay::attach(owner, move |event, stage| {
            if stage == Stage::Early {
                shared.borrow_mut().handle_event(event);
            }
        });
        Self { listener, presses: presses(), strengths, player: player.clone(), _relay: relay }
    }

    /// Whether it was made for these settings.
    pub fn reads(&self, player: &Player, bindings: &[Binding]) -> bool {
        self.player == *player && self.listener.borrow().bindings == bindings
    }

    /// Every control reads as released while another peer owns the node, or the player types in a text box.
    pub fn poll(&mut self, owner: &Node) {
        let mut listener = self.listener.borrow_mut();
        self.presses.clear();
        if !is_local(owner) || is_typing(owner) {
            listener.presses.clear();
            self.strengths.fill(0.0);
            return;
        }
        self.presses.append(&mut listener.presses);
        let (input, map) = (Input::singleton(), InputMap::singleton());
        for (control, (binding, strength)) in listener.bindings.iter().zip(&mut self.strengths).enumerate() {
            let before = std::mem::replace(strength, binding.strength(&input, &map, listener.devices));
            if before < PRESS_THRESHOLD && *strength >= PRESS_THRESHOLD && !self.presses.contains(&control) {
                self.presses.push(control);
            }
        }
    }

    /// From 0 to 1, before any dead zone.
    pub fn strength(&self, control: usize) -> f32 {
        self.strengths[control]
    }

    pub fn held(&self, control: usize) -> bool {
        self.strength(control) >= PRESS_THRESHOLD
    }

    /// The controls that went down since the poll before, oldest first, even if they are up again.
    pub fn presses(&self) -> &[usize] {
        &self.presses
    }

    /// The first four controls as a stick with a round dead zone: X is right, Y is back, and the length is at most 1.
    pub fn vector(&self) -> Vec2 {
        let raw = Vec2::new(self.strength(1) - self.strength(0), self.strength(3) - self.strength(2));
        raw.normalize_or_zero() * ((raw.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
    }
}

fn is_typing(node: &Node) -> bool {
    let focus = node.get_viewport().and_then(|viewport| viewport.gui_get_focus_owner());
    focus.is_some_and(|focus| match focus.try_cast::<LineEdit>() {
        Ok(line) => line.is_editing(),
        Err(focus) => focus.try_cast::<TextEdit>().is_ok_and(|text| text.is_editable()),
    })
}

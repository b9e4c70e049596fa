//! One control: an action's name, and what stands in for it.

use footwork_core::input::MoveActions;
use godot::classes::{Input, InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey, InputMap};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Fallback {
    /// Places on the keyboard, whatever its layout.
    pub keys: &'static [Key],
    pub button: Option<JoyButton>,
    /// An axis, and the sign of the half that counts.
    pub stick: Option<(JoyAxis, f32)>,
}

impl Fallback {
    pub const JUMP: Self = Self::button(&[Key::SPACE], JoyButton::A);
    pub const SPRINT: Self = Self::button(&[Key::SHIFT], JoyButton::LEFT_STICK);
    pub const CROUCH: Self = Self::button(&[Key::CTRL], JoyButton::B);

    pub const fn button(keys: &'static [Key], button: JoyButton) -> Self {
        Self { keys, button: Some(button), stick: None }
    }

    const fn direction(keys: &'static [Key], button: JoyButton, axis: JoyAxis, sign: f32) -> Self {
        Self { keys, button: Some(button), stick: Some((axis, sign)) }
    }
}

/// Where fallbacks are read.
#[derive(Clone, Copy)]
pub(super) struct Devices {
    pub keyboard: bool,
    /// Some sources, such as on-screen keyboards, give a key's letter but not its place.
    pub keys_by_letter: bool,
    pub gamepad: Option<i32>,
}

#[derive(Clone, PartialEq)]
pub struct Binding {
    action: StringName,
    fallback: Fallback,
}

impl Binding {
    pub fn new(action: &str, fallback: Fallback) -> Self {
        Self { action: action.into(), fallback }
    }

    /// Left, right, forward and back, in the order that [`super::PlayerInput::vector`] takes.
    pub fn directions(actions: &MoveActions) -> Vec<Self> {
        let (x, y) = (JoyAxis::LEFT_X, JoyAxis::LEFT_Y);
        vec![
            Self::new(&actions.action_left, Fallback::direction(&[Key::A, Key::LEFT], JoyButton::DPAD_LEFT, x, -1.0)),
            Self::new(&actions.action_right, Fallback::direction(&[Key::D, Key::RIGHT], JoyButton::DPAD_RIGHT, x, 1.0)),
            Self::new(&actions.action_forward, Fallback::direction(&[Key::W, Key::UP], JoyButton::DPAD_UP, y, -1.0)),
            Self::new(&actions.action_back, Fallback::direction(&[Key::S, Key::DOWN], JoyButton::DPAD_DOWN, y, 1.0)),
        ]
    }

    /// From 0 to 1, before any dead zone.
    pub(super) fn strength(&self, input: &Input, map: &InputMap, devices: Devices) -> f32 {
        if map.has_action(&self.action) {
            return input.get_action_raw_strength(&self.action);
        }
        let Fallback { keys, button, stick } = self.fallback;
        let is_down =
            |&key| input.is_physical_key_pressed(key) || (devices.keys_by_letter && input.is_key_pressed(key));
        if devices.keyboard && keys.iter().any(is_down) {
            return 1.0;
        }
        let Some(gamepad) = devices.gamepad else { return 0.0 };
        if button.is_some_and(|button| input.is_joy_button_pressed(gamepad, button)) {
            return 1.0;
        }
        stick.map_or(0.0, |(axis, sign)| (input.get_joy_axis(gamepad, axis) * sign).max(0.0))
    }

    /// Sticks are left to polling: they send many events for one push.
    pub(super) fn is_pressed_by(&self, event: &Gd<InputEvent>, devices: Devices) -> bool {
        if !event.is_pressed() || event.is_echo() || event.clone().try_cast::<InputEventJoypadMotion>().is_ok() {
            return false;
        }
        if InputMap::singleton().has_action(&self.action) {
            return event.is_action_pressed(&self.action);
        }
        if let Ok(key) = event.clone().try_cast::<InputEventKey>() {
            let place = Some(key.get_physical_keycode()).filter(|&place| place != Key::NONE);
            return devices.keyboard && self.fallback.keys.contains(&place.unwrap_or_else(|| key.get_keycode()));
        }
        event.clone().try_cast::<InputEventJoypadButton>().is_ok_and(|button| {
            devices.gamepad == Some(button.get_device()) && self.fallback.button == Some(button.get_button_index())
        })
    }
}

//! When the mouse turns the view, and when the cursor is captured for that.

use footwork_core::camera::{CameraSettings, Mode, OrbitButton};
use glam::Vec2;
use godot::classes::{
    InputEvent, InputEventKey, InputEventMagnifyGesture, InputEventMouseButton, InputEventMouseMotion,
    InputEventPanGesture,
};
use godot::global::{Key, MouseButton};
use godot::prelude::*;

use super::cursor::{self, Capture};
use crate::convert::ToGlam;
use crate::input::Stage;

/// A two-finger scroll reports about this much for the travel of one wheel notch.
const PAN_PER_NOTCH: f32 = 2.0;
/// The engine delivers each trackpad gesture twice.
const COPIES: f32 = 2.0;

pub enum Gesture {
    Turn { pixels: Vec2 },
    Zoom { notches: f32 },
}

#[derive(Default)]
pub struct Mouse {
    capture: Option<Capture>,
    is_dragging: bool,
    /// The player or the game has asked for the cursor, and keeps it until a click on the world.
    is_released: bool,
    /// Acted on in the next frame, so that a game's own handler for Esc still finds the cursor captured.
    saw_escape: bool,
}

impl Mouse {
    /// Brings the cursor in line with the mode.
    pub fn update(&mut self, settings: &CameraSettings) {
        let mode = settings.general.mode;
        if std::mem::take(&mut self.saw_escape) || self.capture.as_ref().is_some_and(Capture::was_overruled) {
            self.release();
        } else if !mode.captures_cursor() || (self.is_released && cursor::is_captured()) {
            self.is_released = false;
        }
        self.is_dragging &= mode == Mode::Orbit;
        let is_wanted = self.is_dragging || (mode.captures_cursor() && !self.is_released);
        if is_wanted && settings.controls.manage_cursor {
            self.capture.get_or_insert_with(|| Capture::take(mode.captures_cursor()));
        } else {
            self.capture = None;
        }
    }

    /// Frees the cursor until the next [`Self::update`].
    pub fn suspend(&mut self) {
        *self = Self { is_released: self.is_released, ..Self::default() };
    }

    pub fn release(&mut self) {
        *self = Self { is_released: true, ..Self::default() };
    }

    /// While the mouse turns the view its events are taken before the GUI, as the hidden cursor may rest on a HUD.
    pub fn handle_event(&mut self, event: &Gd<InputEvent>, stage: Stage, settings: &CameraSettings) -> Option<Gesture> {
        let is_ours = (stage == Stage::Early) == self.is_looking(settings);
        match_class! { event.clone(),
            motion @ InputEventMouseMotion => {
                // Events that a script makes up often carry only the scaled distance.
                let unscaled = Some(motion.get_screen_relative()).filter(|&pixels| pixels != Vector2::ZERO);
                let pixels = unscaled.unwrap_or_else(|| motion.get_relative()).glam();
                (is_ours && stage == Stage::Early).then_some(Gesture::Turn { pixels })
            },
            button @ InputEventMouseButton => is_ours.then(|| self.handle_button(&button, stage, settings))?,
            pan @ InputEventPanGesture => is_ours.then(|| Gesture::Zoom { notches: pan.get_delta().y / PAN_PER_NOTCH / COPIES }),
            pinch @ InputEventMagnifyGesture => {
                is_ours.then(|| Gesture::Zoom { notches: -pinch.get_factor().log(1.0 + settings.zoom.zoom_step) / COPIES })
            },
            key @ InputEventKey => {
                let is_escape = key.is_pressed() && [key.get_keycode(), key.get_physical_keycode()].contains(&Key::ESCAPE);
                self.saw_escape |= is_escape && self.capture.is_some();
                None
            },
            _ => None,
        }
    }

    fn is_looking(&self, settings: &CameraSettings) -> bool {
        let is_captured = if settings.controls.manage_cursor { self.capture.is_some() } else { cursor::is_captured() };
        !self.saw_escape && (self.is_dragging || (settings.general.mode.captures_cursor() && is_captured))
    }

    fn handle_button(
        &mut self,
        event: &InputEventMouseButton,
        stage: Stage,
        settings: &CameraSettings,
    ) -> Option<Gesture> {
        let orbit_button = match settings.controls.orbit_button {
            OrbitButton::Right => MouseButton::RIGHT,
            OrbitButton::Middle => MouseButton::MIDDLE,
            OrbitButton::Left => MouseButton::LEFT,
        };
        // Wheels that cannot tell how far they turned report 0.
        let notches = Some(event.get_factor()).filter(|&factor| factor > 0.0).unwrap_or(1.0);
        match (event.get_button_index(), event.is_pressed()) {
            (MouseButton::WHEEL_UP, true) => return Some(Gesture::Zoom { notches: -notches }),
            (MouseButton::WHEEL_DOWN, true) => return Some(Gesture::Zoom { notches }),
            (button, pressed) if button == orbit_button && settings.general.mode == Mode::Orbit => {
                self.is_dragging = pressed;
            }
            (MouseButton::LEFT | MouseButton::RIGHT, true) if stage == Stage::Unhandled => self.is_released = false,
            _ => return None,
        }
        self.update(settings);
        None
    }
}

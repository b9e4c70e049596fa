//! The built-in controls of a rig: where their events come from, and what they do.

use footwork_core::camera::{CameraSettings, Rig};
use glam::Vec2;
use godot::classes::{Engine, InputEvent, Window};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;

use super::CameraRuntime;
use super::mouse::{Gesture, Mouse};
use crate::compat::WeakShared;
use crate::input::{Binding, Fallback, InputRelay, PlayerInput, Stage};

const NOTCHES_PER_SECOND: f32 = 8.0;

#[derive(Clone, Copy)]
enum Control {
    Left,
    Right,
    Up,
    Down,
    ZoomIn,
    ZoomOut,
    SwapShoulder,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Viewport(Stage),
    /// A SubViewport gets only the mouse events over it, and a captured cursor may be over another player's.
    Window,
}

pub struct Controls {
    buttons: PlayerInput,
    _relay: InputRelay,
    window_link: Option<(Gd<Window>, Callable)>,
    /// In a frame with events from the window, the viewport's are copies.
    last_window_frame: Option<u64>,
}

impl Controls {
    /// Adds internal children, which can run scripts.
    pub fn new(rig: &mut Gd<Node3D>, runtime: WeakShared<CameraRuntime>, settings: &CameraSettings) -> Self {
        let deliver = move |event: &Gd<InputEvent>, source| {
            if let Some(runtime) = runtime.upgrade() {
                runtime.lock().handle_event(event, source);
            }
        };
        let outer_window = rig.get_window().filter(|window| Some(window.clone().upcast()) != rig.get_viewport());
        let window_link = outer_window.map(|mut window| {
            let deliver = deliver.clone();
            let listener = Callable::from_fn("window_input", move |arguments| {
                deliver(&arguments[0].to(), Source::Window);
            });
            window.connect("window_input", &listener);
            (window, listener)
        });
        Self {
            buttons: PlayerInput::new(rig, &settings.player, bindings(settings)),
            _relay: InputRelay::attach(rig, move |event, stage| deliver(event, Source::Viewport(stage))),
            window_link,
            last_window_frame: None,
        }
    }

    pub fn handle_event(
        &mut self,
        event: &Gd<InputEvent>,
        source: Source,
        mouse: &mut Mouse,
        rig: &mut Rig,
        settings: &mut CameraSettings,
    ) {
        let frame = Some(Engine::singleton().get_process_frames());
        let stage = match source {
            Source::Window => {
                self.last_window_frame = frame;
                Stage::Early
            }
            Source::Viewport(Stage::Early) if self.last_window_frame == frame => return,
            Source::Viewport(stage) => stage,
        };
        match mouse.handle_event(event, stage, settings) {
            Some(Gesture::Turn { pixels }) if pixels.is_finite() => {
                rig.turn(settings.looking.mouse_turn(pixels), settings)
            }
            Some(Gesture::Zoom { notches }) if notches.is_finite() => rig.zoom(notches, settings),
            _ => {}
        }
    }

    /// Reads the controls even when they are not to `steer`, so that old presses do not pile up.
    pub fn poll(&mut self, owner: &Node, steer: bool, rig: &mut Rig, settings: &mut CameraSettings, delta: f32) {
        self.buttons.poll(owner);
        if !steer {
            return;
        }
        let axis =
            |less: Control, more: Control| self.buttons.strength(more as usize) - self.buttons.strength(less as usize);
        // Slow motion must not slow the player's aim, as it does not slow the mouse.
        let real_delta = delta / (Engine::singleton().get_time_scale() as f32).max(f32::EPSILON);
        let stick = Vec2::new(axis(Control::Left, Control::Right), axis(Control::Up, Control::Down));
        rig.turn(settings.looking.stick_turn(stick, real_delta), settings);
        let held = |control: Control| f32::from(self.buttons.held(control as usize));
        rig.zoom((held(Control::ZoomOut) - held(Control::ZoomIn)) * NOTCHES_PER_SECOND * real_delta, settings);
        rig.left_shoulder ^= self.buttons.presses().contains(&(Control::SwapShoulder as usize));
    }
}

impl Drop for Controls {
    fn drop(&mut self) {
        if let Some((mut window, listener)) = self.window_link.take().filter(|(window, _)| window.is_instance_valid()) {
            window.disconnect("window_input", &listener);
        }
    }
}

/// In the order of [`Control`].
fn bindings(settings: &CameraSettings) -> Vec<Binding> {
    let actions = &settings.controls;
    let nothing = Fallback { keys: &[], button: None, stick: None };
    let stick = |axis, sign| Fallback { stick: Some((axis, sign)), ..nothing };
    vec![
        Binding::new(&actions.action_look_left, stick(JoyAxis::RIGHT_X, -1.0)),
        Binding::new(&actions.action_look_right, stick(JoyAxis::RIGHT_X, 1.0)),
        Binding::new(&actions.action_look_up, stick(JoyAxis::RIGHT_Y, -1.0)),
        Binding::new(&actions.action_look_down, stick(JoyAxis::RIGHT_Y, 1.0)),
        Binding::new(&actions.action_zoom_in, nothing),
        Binding::new(&actions.action_zoom_out, nothing),
        Binding::new(&actions.action_swap_shoulder, Fallback::button(&[Key::V], JoyButton::RIGHT_STICK)),
    ]
}

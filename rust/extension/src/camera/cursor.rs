//! Captures the cursor, and restores it afterwards.

use std::cell::Cell;

use godot::classes::display_server::Feature;
use godot::classes::input::MouseMode;
use godot::classes::{DisplayServer, Input};
use godot::prelude::*;

#[derive(Clone, Copy)]
struct SavedCursor {
    /// Rigs hand over to one another in any order, so the first to capture notes the cursor and the last returns it.
    holders: u32,
    mode: MouseMode,
    position: Option<Vector2i>,
}

thread_local! {
    static SAVED: Cell<Option<SavedCursor>> = const { Cell::new(None) };
}

pub fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
}

/// Keeps the cursor captured until it is dropped.
pub struct Capture {
    /// False where there is no cursor, as on a server.
    was_granted: bool,
}

impl Capture {
    /// With `frees`, a cursor that the game had already captured is freed at the end too.
    pub fn take(frees: bool) -> Self {
        let saved = SAVED.get().unwrap_or_else(|| {
            let display = DisplayServer::singleton();
            let has_place = display.has_feature(Feature::MOUSE_WARP) && !is_captured();
            SavedCursor {
                holders: 0,
                mode: if frees && is_captured() { MouseMode::VISIBLE } else { Input::singleton().get_mouse_mode() },
                position: has_place.then(|| display.mouse_get_position() - display.window_get_position()),
            }
        });
        SAVED.set(Some(SavedCursor { holders: saved.holders + 1, ..saved }));
        Input::singleton().set_mouse_mode(MouseMode::CAPTURED);
        Self { was_granted: is_captured() }
    }

    /// Whether the game has since set a mouse mode of its own, which then stands.
    pub fn was_overruled(&self) -> bool {
        self.was_granted && !is_captured()
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        let Some(saved) = SAVED.take() else { return };
        if saved.holders > 1 {
            SAVED.set(Some(SavedCursor { holders: saved.holders - 1, ..saved }));
        } else if is_captured() {
            Input::singleton().set_mouse_mode(saved.mode);
            if let Some(position) = saved.position {
                DisplayServer::singleton().warp_mouse(position);
            }
        }
    }
}

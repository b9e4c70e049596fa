//! Borrowing the cursor and giving it back as it was.

use std::cell::Cell;

use godot::classes::display_server::Feature;
use godot::classes::input::MouseMode;
use godot::classes::{DisplayServer, Input};
use godot::prelude::*;

#[derive(Clone, Copy)]
struct Loan {
    /// Rigs hand over to one another in any order, so the first to capture notes the cursor and the last returns it.
    holders: u32,
    mode: MouseMode,
    position: Option<Vector2i>,
}

thread_local! {
    static LOAN: Cell<Option<Loan>> = const { Cell::new(None) };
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
        let loan = LOAN.get().unwrap_or_else(|| {
            let display = DisplayServer::singleton();
            let has_place = display.has_feature(Feature::MOUSE_WARP) && !is_captured();
            Loan {
                holders: 0,
                mode: if frees && is_captured() { MouseMode::VISIBLE } else { Input::singleton().get_mouse_mode() },
                position: has_place.then(|| display.mouse_get_position() - display.window_get_position()),
            }
        });
        LOAN.set(Some(Loan { holders: loan.holders + 1, ..loan }));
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
        let Some(loan) = LOAN.take() else { return };
        if loan.holders > 1 {
            LOAN.set(Some(Loan { holders: loan.holders - 1, ..loan }));
        } else if is_captured() {
            Input::singleton().set_mouse_mode(loan.mode);
            if let Some(position) = loan.position {
                DisplayServer::singleton().warp_mouse(position);
            }
        }
    }
}

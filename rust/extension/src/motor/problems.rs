//! Faults in how a mover is set up. The editor shows them beside the node; a game logs each once.

use crate::report::{FREED_VISUAL, SUB_THREAD};

#[derive(Clone, Copy)]
pub enum Problem {
    Concave,
    Scaled,
    SeveralShapes,
    NoGroundLayer,
    FloorNotGround,
    HookOutOfRange,
    HookWrongType,
    FreedVisual,
    SubThread,
    LostTransform,
}

/// The others are warnings.
const ERRORS: u16 = 1 << Problem::HookWrongType as u16 | 1 << Problem::SubThread as u16;

const MESSAGES: [&str; 10] = [
    "its collision shape is concave, so the box around it is used. Give it a capsule, cylinder, box or sphere",
    "it is scaled, which physics engines handle badly. Reset its scale and its parents', and resize the shape instead",
    "it has several enabled collision shapes, and only the first stops it. Keep one, and move the rest to an Area3D",
    "no layer is in both `collision_mask` and `ground_mask`, so it is never grounded. Add the floor's layer to both",
    "it stands on a floor that is not in `ground_mask`, and cannot jump there. If it should, add the floor's layer",
    "`_modify_velocity` returned NaN or a huge velocity, which is ignored. Return a finite Vector3",
    "`_modify_velocity` returned no Vector3, and is ignored. Make it take (velocity, delta) and end in `return velocity`",
    FREED_VISUAL,
    SUB_THREAD,
    "its position or velocity was set to NaN or a huge value, which is undone. Use finite numbers",
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Problems {
    present: u16,
    logged: u16,
}

impl Problems {
    pub fn set(&mut self, problem: Problem, is_present: bool) {
        let bit = 1 << problem as u16;
        self.present = if is_present { self.present | bit } else { self.present & !bit };
    }

    pub fn has(&self, problem: Problem) -> bool {
        self.present & 1 << problem as u16 != 0
    }

    pub fn present(&self) -> impl Iterator<Item = &'static str> + use<> {
        messages(self.present)
    }

    /// The errors and the warnings that have not been logged yet, if there are any.
    pub fn take_new(&mut self) -> Option<[impl Iterator<Item = &'static str> + use<>; 2]> {
        let new = self.present & !self.logged;
        self.logged |= new;
        (new != 0).then(|| [new & ERRORS, new & !ERRORS].map(messages))
    }
}

fn messages(bits: u16) -> impl Iterator<Item = &'static str> {
    MESSAGES.into_iter().enumerate().filter(move |(index, _)| bits & 1 << index != 0).map(|(_, text)| text)
}

//! Faults in how a mover is set up. The editor shows them beside the node; a game logs each once.

#[derive(Clone, Copy)]
pub enum Problem {
    Concave,
    Scaled,
    SeveralShapes,
    NoGroundLayer,
    FloorNotGround,
    HookResult,
    LostTransform,
}

const MESSAGES: [&str; 7] = [
    "its collision shape is concave, so the box around it is used. Give it a capsule, cylinder, box or sphere",
    "it is scaled, which physics engines handle badly. Reset its scale and its parents', and resize the shape instead",
    "it has several enabled collision shapes, and only the first stops it. Keep one, and move the rest to an Area3D",
    "no layer is in both `collision_mask` and `ground_mask`, so it is never grounded. Add the floor's layer to both",
    "it stands on a floor that is not in `ground_mask`, and cannot jump there. If it should, add the floor's layer",
    "`_modify_velocity` returned NaN or a huge velocity, which is ignored. Return a finite Vector3",
    "its position or velocity was set to NaN or a huge value, which is undone. Use finite numbers",
];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Problems {
    present: u8,
    told: u8,
}

impl Problems {
    pub fn set(&mut self, problem: Problem, is_present: bool) {
        let bit = 1 << problem as u8;
        self.present = if is_present { self.present | bit } else { self.present & !bit };
    }

    pub fn has(&self, problem: Problem) -> bool {
        self.present & 1 << problem as u8 != 0
    }

    pub fn present(&self) -> impl Iterator<Item = &'static str> + use<> {
        messages(self.present)
    }

    pub fn take_untold(&mut self) -> impl Iterator<Item = &'static str> + use<> {
        let untold = self.present & !self.told;
        self.told |= untold;
        messages(untold)
    }
}

fn messages(bits: u8) -> impl Iterator<Item = &'static str> {
    let count = (u8::BITS - bits.leading_zeros()) as usize;
    MESSAGES.into_iter().take(count).enumerate().filter(move |(index, _)| bits & 1 << index != 0).map(|(_, text)| text)
}

//! Which actions and devices a node listens to.

use serde::{Deserialize, Serialize};

use crate::settings;
use crate::settings::Name;

/// The parts of an input that a held key or stick wrote. Those end when it is let go, also after a restore, while what
/// a script wrote stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controlled {
    pub direction: bool,
    pub sprint: bool,
    pub crouch: bool,
}

settings! {
    pub struct Player: wiring "Controls" {
        /// Reads the built-in controls. Turn it off when a script, AI or the network drives this node.
        player_controlled: bool = true;
        /// Where an action is not in the Input Map, its usual keys stand in for it.
        use_keyboard: bool = true;
        /// Where an action is not in the Input Map, its usual gamepad stick or button stands in for it.
        use_gamepad: bool = true;
        /// Which gamepad stands in for missing actions. -1 is whichever was touched last.
        gamepad: i32 = -1, (-1, 15, "");
    }
}

settings! {
    pub struct MoveActions: wiring "Controls" {
        /// The input action for moving left. Without it: A, the left arrow, the left stick or the D-pad.
        action_left: Name = "move_left".into();
        /// The input action for moving right. Without it: D, the right arrow, the left stick or the D-pad.
        action_right: Name = "move_right".into();
        /// The input action for moving forward, or up the screen. Without it: W, the up arrow, the left stick or the D-pad.
        action_forward: Name = "move_forward".into();
        /// The input action for moving back, or down the screen. Without it: S, the down arrow, the left stick or the D-pad.
        action_back: Name = "move_back".into();
    }
}

settings! {
    pub struct SprintAction: wiring "Controls" {
        /// The input action to hold for more speed. Without it: Shift, or a press on the left stick.
        action_sprint: Name = "sprint".into();
    }
}

settings! {
    pub struct WalkActions: wiring "Controls" {
        /// The input action for jumping. Without it: Space, or the gamepad's bottom button.
        action_jump: Name = "jump".into();
        /// The input action to hold for crouching. Without it: Ctrl, or the gamepad's right button.
        action_crouch: Name = "crouch".into();
    }
}

//! The built-in controls: input actions, with the usual keys and gamepad controls where an action is missing.

mod binding;
mod player;
mod relay;

pub use binding::{Binding, Fallback};
use godot::prelude::*;
pub use player::PlayerInput;
pub use relay::{InputRelay, Stage};

/// Whether this peer owns the node, and so may steer it and look through it. Always true offline.
pub fn is_local(node: &Node) -> bool {
    use godot::classes::multiplayer_peer::ConnectionStatus;

    let peer = node.get_multiplayer().and_then(|api| api.get_multiplayer_peer());
    // Asking a closed peer for its id logs an error.
    match peer.filter(|peer| peer.get_connection_status() != ConnectionStatus::DISCONNECTED) {
        Some(peer) => peer.get_unique_id() == node.get_multiplayer_authority(),
        None => node.get_multiplayer_authority() == 1,
    }
}

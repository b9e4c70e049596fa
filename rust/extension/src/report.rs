//! Messages to the user, which always name the node.

use godot::global::{Error, push_error, push_warning};
use godot::prelude::*;

pub fn error(node: &Node, message: &str) {
    push_error(&[about(node, message)]);
}

pub fn warning(node: &Node, message: &str) {
    push_warning(&[about(node, message)]);
}

/// Turns a refusal into one error message and the code that a script gets back.
pub fn outcome(node: &Node, result: Result<(), String>, doing: &str) -> Error {
    result.map_or_else(
        |cause| {
            error(node, &format!("{doing}: {cause}"));
            Error::ERR_INVALID_DATA
        },
        |()| Error::OK,
    )
}

fn about(node: &Node, message: &str) -> Variant {
    let name = if node.is_inside_tree() { node.get_path().to_string() } else { node.get_name().to_string() };
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    format!("{} \"{name}\": {message}{stop}", node.get_class()).to_variant()
}

/// Words a message of the log as a configuration warning.
pub fn sentence(message: &str) -> GString {
    GString::from(&format!("{}{}.", message[..1].to_uppercase(), &message[1..]))
}

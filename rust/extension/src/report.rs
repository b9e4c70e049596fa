//! Messages to the user, which always name the node.

use godot::global::{Error, push_error, push_warning};
use godot::prelude::*;

use crate::files::Refusal;

pub const SUB_THREAD: &str = "it shares data with other nodes, so it runs only on the main thread; set \
    `process_thread_group` to Inherit or Main Thread, on it and on its parents";
pub const FREED_VISUAL: &str = "its `visual` was freed, so nothing is smoothed; assign another node, or null";

pub trait Report {
    fn as_node(&self) -> Gd<Node>;

    fn error(&self, message: &str) {
        push_error(&[about(&self.as_node(), message)]);
    }

    fn warning(&self, message: &str) {
        push_warning(&[about(&self.as_node(), message)]);
    }

    /// Turns a refusal into one error message and the code that a script gets back.
    fn outcome(&self, result: Result<(), String>, doing: &str) -> Error {
        self.file_outcome(result.map_err(|cause| (Error::ERR_INVALID_DATA, cause)), doing)
    }

    fn file_outcome(&self, result: Result<(), Refusal>, doing: &str) -> Error {
        let Err((code, cause)) = result else { return Error::OK };
        self.error(&format!("{doing}: {cause}"));
        code
    }
}

fn about(node: &Node, message: &str) -> Variant {
    // The engine fills a cache for a path, which is not safe on other threads.
    let has_path = node.is_inside_tree() && crate::compat::is_main_thread();
    let name = if has_path { node.get_path().to_string() } else { node.get_name().to_string() };
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    format!("{} \"{name}\": {message}{stop}", node.get_class()).to_variant()
}

/// Words a message of the log as a configuration warning.
pub fn sentence(message: &str) -> GString {
    GString::from(&format!("{}{}.", message[..1].to_uppercase(), &message[1..]))
}

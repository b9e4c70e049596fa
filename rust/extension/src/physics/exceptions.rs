//! Collision exceptions, which the space's queries do not know about.

use godot::classes::{Engine, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

/// Calls `visit` for each body that `body` passes through.
pub(super) fn each_exception(engine: &mut Engine, body: &mut PhysicsBody3D, visit: impl FnMut(Gd<PhysicsBody3D>)) {
    // The engine keeps the exception for a body that was freed, and logs an error each time that it is listed.
    let was_logging = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let listed = body.get_collision_exceptions();
    engine.set_print_error_messages(was_logging);
    if !listed.is_empty() {
        listed.upcast_any_array().iter_shared().filter_map(|entry| entry.try_to().ok()).for_each(visit);
    }
}

/// A mover's own exceptions.
#[derive(Default)]
pub(super) struct Exceptions {
    listed: Vec<(Rid, InstanceId)>,
    /// Listing costs as much as a ray, so an empty list is trusted until something is met or it is marked as stale.
    pub is_trusted: bool,
}

impl Exceptions {
    pub fn refresh(&mut self, engine: &mut Engine, body: &mut PhysicsBody3D) {
        // The editor's debugger shows even muted errors, so freed bodies are struck off while their handles are known.
        for (freed, _) in self.listed.drain(..).filter(|(_, id)| !id.lookup_validity()) {
            PhysicsServer3D::singleton().body_remove_collision_exception(body.get_rid(), freed);
        }
        each_exception(engine, body, |other| self.listed.push((other.get_rid(), other.instance_id())));
        self.is_trusted = self.listed.is_empty();
    }

    pub fn contains(&self, body: Rid) -> bool {
        self.listed.iter().any(|(listed, _)| *listed == body)
    }
}

//! Tells `exceptions` and `fast_bodies` of the bodies that come and go.

use std::cell::Cell;

use godot::classes::{AnimatableBody3D, PhysicsBody3D};
use godot::prelude::*;

use super::{exceptions, fast_bodies};

thread_local! {
    static IS_WATCHING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn start(mover: &PhysicsBody3D) {
    // Nothing steps in the editor, where the crate also warns of each closure that is connected at the end.
    if godot::init::is_editor_hint() || IS_WATCHING.replace(true) {
        return;
    }
    let mut tree = mover.get_tree();
    for (signal, note) in [("node_added", note_added as fn(_)), ("node_removed", note_removed)] {
        let listener = Callable::from_fn(signal, move |arguments| {
            if let Some(body) = arguments[0].try_to::<Gd<Node>>().ok().and_then(|node| node.try_cast().ok()) {
                note(body);
            }
        });
        tree.connect(signal, &listener);
    }
    let earlier = tree.get_root().map(|root| root.find_children_ex("*").type_("AnimatableBody3D").owned(false).done());
    earlier
        .unwrap_or_default()
        .iter_shared()
        .filter(|node| node.is_inside_tree())
        .for_each(|node| fast_bodies::add(node.cast()));
}

fn note_added(body: Gd<PhysicsBody3D>) {
    exceptions::note_added(body.get_rid());
    if let Ok(body) = body.try_cast::<AnimatableBody3D>() {
        fast_bodies::add(body);
    }
}

fn note_removed(body: Gd<PhysicsBody3D>) {
    fast_bodies::remove(body.instance_id());
    exceptions::note_removed(body);
}

//! An internal child that receives input events, since a user's script would replace its parent's own callbacks.

use godot::classes::InputEvent;
use godot::classes::node::InternalMode;
use godot::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Every event, before the GUI.
    Early,
    /// Events that nothing else took.
    Unhandled,
}

type Listener = Box<dyn FnMut(&Gd<InputEvent>, Stage)>;

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct FootworkInputRelay {
    listener: Option<Listener>,
}

#[godot_api]
impl INode for FootworkInputRelay {
    fn input(&mut self, event: Gd<InputEvent>) {
        self.relay(&event, Stage::Early);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        self.relay(&event, Stage::Unhandled);
    }
}

impl FootworkInputRelay {
    fn relay(&mut self, event: &Gd<InputEvent>, stage: Stage) {
        if let Some(listener) = &mut self.listener {
            listener(event, stage);
        }
    }
}

/// Owns the child, and frees it when dropped.
pub struct InputRelay(Gd<Node>);

impl InputRelay {
    /// Adding a child can run scripts.
    pub fn attach(parent: &mut Node, listener: impl FnMut(&Gd<InputEvent>, Stage) + 'static) -> Self {
        let relay = Gd::from_object(FootworkInputRelay { listener: Some(Box::new(listener)) });
        parent.add_child_ex(&relay).internal(InternalMode::BACK).done();
        Self(relay.upcast())
    }
}

impl Drop for InputRelay {
    fn drop(&mut self) {
        if self.0.is_instance_valid() {
            self.0.set_process_input(false);
            self.0.set_process_unhandled_input(false);
            self.0.queue_free();
        }
    }
}

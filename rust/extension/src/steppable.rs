//! What a recorder or a network helper needs of the node that it steps.

use std::rc::{Rc, Weak};

use footwork_core::net::{Intent, Simulation};
use godot::global::Error;
use godot::prelude::*;

/// While a helper holds one, its mover does not step by itself. No property changes, so nothing has to be given back,
/// and a copy of the mover is not affected.
pub struct Lease {
    pub mutes_controls: bool,
}

/// The mover's side of a [`Lease`].
#[derive(Default)]
pub struct LeaseSlot(Weak<Lease>);

impl LeaseSlot {
    pub fn set(&mut self, lease: &Rc<Lease>) {
        self.0 = Rc::downgrade(lease);
    }

    #[inline]
    pub fn is_held(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn mutes_controls(&self) -> bool {
        self.0.upgrade().is_some_and(|lease| lease.mutes_controls)
    }
}

/// Any of these can run scripts. They do nothing once the node has been freed.
pub trait Steppable: Simulation {
    fn boxed(&self) -> Box<dyn Steppable>;
    fn idle_intent(&self) -> Intent;
    fn lease(&self, lease: &Rc<Lease>);

    /// Returns what it was.
    fn set_signals_muted(&self, is_muted: bool) -> bool;

    fn save_state(&self) -> String;
    fn load_state(&self, json: &GString) -> Error;

    /// Its global position, and its place in the units that decide whether a correction snaps: metres, or cells. In
    /// 2D, Z is 0.
    fn location(&self) -> [Vector3; 2];
}

/// The classes that can be stepped.
pub trait AsSteppable {
    fn steppable(&self) -> Box<dyn Steppable>;
}

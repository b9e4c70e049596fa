//! The mover that a helper drives, through the methods that any script could use.

use footwork_core::replay::{Bytes, Intent, Simulation};
use godot::prelude::*;

pub const NO_MOVER: &str =
    "Its parent cannot take explicit steps; make it a child of a CharacterMover3D, ShapeSlider3D or TileStepper2D.";

/// Its methods emit the mover's signals, whose handlers may call the helper. So use it under `base_mut()`.
#[derive(Clone)]
pub struct Driven {
    pub node: Gd<Node>,
    pub idle: Intent,
    /// Made once, as each takes a lock and a search.
    names: [StringName; 5],
}

impl Driven {
    pub fn parent_of(helper: &Node) -> Option<Self> {
        let node = helper.get_parent().filter(|parent| parent.has_method("apply_intent"))?;
        let is_stepper = node.is_class("TileStepper2D");
        let idle = if is_stepper { Intent::Stepper(Default::default()) } else { Intent::Body(Default::default()) };
        Some(Self { node, idle, names: ["get_intent", "apply_intent", "step", "snapshot", "restore"].map(Into::into) })
    }

    pub fn warnings(helper: &Node) -> PackedStringArray {
        Self::parent_of(helper).is_none().then(|| GString::from(NO_MOVER)).into_iter().collect()
    }

    /// Sets one of the mover's flags, and returns what it was.
    pub fn swap(&mut self, flag: &str, value: bool) -> bool {
        let before = self.node.get(flag).booleanize();
        self.node.set(flag, &value.to_variant());
        before
    }

    fn fetch(&mut self, method: usize) -> Bytes {
        self.node.call(&self.names[method], &[]).try_to::<PackedByteArray>().unwrap_or_default().as_slice().into()
    }

    fn give(&mut self, method: usize, bytes: &[u8]) {
        self.node.call(&self.names[method], &[PackedByteArray::from(bytes).to_variant()]);
    }
}

impl Simulation for Driven {
    fn intent(&mut self) -> Bytes {
        self.fetch(0)
    }

    fn apply_intent(&mut self, intent: &[u8]) {
        self.give(1, intent);
    }

    fn step(&mut self, delta: f64) {
        self.node.call(&self.names[2], &[delta.to_variant()]);
    }

    fn snapshot(&mut self) -> Bytes {
        self.fetch(3)
    }

    fn restore(&mut self, snapshot: &[u8]) {
        self.give(4, snapshot);
    }
}

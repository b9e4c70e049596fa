//! What a tile stepper does: find its map, keep its node on its cell, and run the core's rules. Start at `tick`.

mod api;
mod controls;
mod crowd;
mod hot_state;
mod intent;
mod map;
mod map_space;
mod names;
mod placement;
mod properties;
mod storage;
mod tick;
mod view;
mod warnings;

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use footwork_core::grid::{StepperSettings, StepperState};
use footwork_core::net::StepperIntent;
use godot::classes::TileMapLayer;
use godot::prelude::*;

use self::controls::Controls;
use self::hot_state::HotState;
use self::placement::{Origin, Placement};
use crate::compat::{Handle, Lock, WeakShared};
use crate::report::Report;

pub struct Stepper {
    node: Handle<Node2D>,
    settings: Rc<StepperSettings>,
    tile_map: Option<Gd<TileMapLayer>>,
    pub obstacle_layers: Array<Gd<TileMapLayer>>,
    leader: Option<(Gd<Node2D>, WeakShared<Stepper>)>,
    pub signals_muted: bool,
    hot: Rc<RefCell<HotState>>,
    placement: Option<Placement>,
    origin: Origin,
    /// Outside the tree, the position with which it left.
    left_at: Option<Vector2>,
    /// The commands since the last `step()`.
    pending: StepperIntent,
    /// A facing that waits for the map, to say which neighbour it means.
    wanted_facing: Option<Vector2i>,
    controls: Option<Box<Controls>>,
    /// A state has been loaded, and no intent has been applied since.
    was_restored: bool,
    /// How many calls of `step()` are under way, through signal handlers.
    nesting: u8,
    /// Changes when a script overrules whatever the rules are deciding.
    revision: u32,
    is_running: bool,
    /// It has not had a tick since it entered the tree.
    is_new: bool,
    is_in_hook: bool,
    /// A handler or the hook has run in this tick, and may have changed anything.
    has_run_script: bool,
    /// These three keep an error from being repeated.
    lacks_map: bool,
    has_reported_hook: bool,
    has_refused_thread: bool,
    shown_warnings: Vec<GString>,
}

impl Stepper {
    pub fn new(node: Handle<Node2D>) -> Self {
        Self {
            node,
            settings: Rc::default(),
            tile_map: None,
            obstacle_layers: Array::new(),
            leader: None,
            signals_muted: false,
            hot: Rc::default(),
            placement: None,
            origin: Origin::default(),
            left_at: None,
            pending: StepperIntent::default(),
            wanted_facing: Some(Vector2i::DOWN),
            controls: None,
            was_restored: false,
            nesting: 0,
            revision: 0,
            is_running: false,
            is_new: false,
            is_in_hook: false,
            has_run_script: false,
            lacks_map: false,
            has_reported_hook: false,
            has_refused_thread: false,
            shown_warnings: Vec::new(),
        }
    }

    pub fn state(&self) -> Ref<'_, StepperState> {
        Ref::map(self.hot.borrow(), |hot| &hot.state)
    }

    fn state_mut(&self) -> RefMut<'_, StepperState> {
        RefMut::map(self.hot.borrow_mut(), |hot| &mut hot.state)
    }

    fn id(&self) -> i64 {
        self.node.instance_id_unchecked().to_i64()
    }
}

impl Report for Stepper {
    fn as_node(&self) -> Gd<Node> {
        self.node.gd().upcast()
    }
}

impl Lock<'_, Stepper> {
    /// For engine calls that can run scripts.
    fn with_stepper_node<R>(&mut self, call: impl FnOnce(&mut Gd<Node2D>) -> R) -> R {
        let mut node = self.node.gd();
        self.unlocked(|| call(&mut node))
    }
}

fn living<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid()).cloned()
}

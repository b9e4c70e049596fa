//! What all the movers in one physics space share.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::{Engine, PhysicsDirectSpaceState3D, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;

use super::bodies::BodyCache;
use super::ray::SharedRay;
use crate::compat::Handle;

thread_local! {
    static SPACES: RefCell<Vec<(Rid, Weak<RefCell<Space>>)>> = RefCell::default();
}

pub(super) struct Space {
    rid: Rid,
    engine: Gd<Engine>,
    has_own_thread: bool,
    /// Known once the state has been asked for.
    pub is_jolt: bool,
    state: Option<Handle<PhysicsDirectSpaceState3D>>,
    pub ray: SharedRay,
    pub bodies: BodyCache,
}

pub fn has_own_thread() -> bool {
    ProjectSettings::singleton().get_setting_with_override("physics/3d/run_on_separate_thread").booleanize()
}

impl Space {
    pub fn shared(rid: Rid) -> Rc<RefCell<Self>> {
        SPACES.with_borrow_mut(|spaces| {
            spaces.retain(|(_, space)| space.strong_count() > 0);
            spaces.iter().find(|(known, _)| *known == rid).and_then(|(_, space)| space.upgrade()).unwrap_or_else(|| {
                let space = Rc::new(RefCell::new(Self::new(rid)));
                spaces.push((rid, Rc::downgrade(&space)));
                space
            })
        })
    }

    fn new(rid: Rid) -> Self {
        Self {
            rid,
            engine: Engine::singleton(),
            has_own_thread: has_own_thread(),
            is_jolt: false,
            state: None,
            ray: SharedRay::default(),
            bodies: BodyCache::new(rid),
        }
    }

    /// With physics on its own thread, the space can be asked only during a physics tick.
    pub fn is_open(&self) -> bool {
        !self.has_own_thread || self.engine.is_in_physics_frame()
    }

    /// With physics on its own thread, waits until that has done all that scripts have asked of it.
    pub fn flush(&self) {
        if self.has_own_thread {
            PhysicsServer3D::singleton().space_is_active(self.rid);
        }
    }

    /// Also says whether it is Jolt's.
    pub fn state(&mut self) -> Option<(&Handle<PhysicsDirectSpaceState3D>, bool)> {
        if self.state.is_none() {
            self.state = PhysicsServer3D::singleton().space_get_direct_state(self.rid).map(Handle::new);
            self.is_jolt = self.state.as_ref().is_some_and(|state| state.get_class().begins_with("Jolt"));
        }
        Some((self.state.as_ref()?, self.is_jolt))
    }
}

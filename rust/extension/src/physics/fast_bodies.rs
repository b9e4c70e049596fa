//! Finds the AnimatableBody3Ds that move too fast for a sleeping mover's rare steps to see them coming.

use std::cell::RefCell;

use foldhash::HashMap;
use glam::Vec3;
use godot::classes::AnimatableBody3D;
use godot::prelude::*;

use crate::compat::Handle;
use crate::convert::ToGlam;

/// m/s above which a body wakes the movers near it. It must not cross their clearance between two of their steps; less
/// keeps them awake near every lift.
const FAST_SPEED: f32 = 5.0;
/// Metres from its origin within which it does. Less misses the front of a long train; more wakes a whole level.
const WAKING_RADIUS: f32 = 60.0;

#[derive(Default)]
struct Watched {
    /// Each with where it was in the tick `tick`.
    bodies: HashMap<InstanceId, (Handle<AnimatableBody3D>, Vec3)>,
    tick: u64,
    fast: Vec<Vec3>,
}

thread_local! {
    static WATCHED: RefCell<Watched> = RefCell::default();
}

pub(super) fn add(body: Gd<AnimatableBody3D>) {
    let entry = (Handle::new(body.clone()), body.get_global_position().glam());
    WATCHED.with_borrow_mut(|watched| watched.bodies.insert(body.instance_id(), entry));
}

pub(super) fn remove(body: InstanceId) {
    WATCHED.with_borrow_mut(|watched| watched.bodies.remove(&body));
}

pub(super) fn is_any_near(position: Vec3, tick: u64) -> bool {
    WATCHED.with_borrow_mut(|Watched { bodies, tick: last_tick, fast }| {
        if std::mem::replace(last_tick, tick) != tick {
            fast.clear();
            for (body, before) in bodies.values_mut() {
                let now = body.global_transform_3d().origin.glam();
                if now != *before
                    && std::mem::replace(before, now).distance(now)
                        > FAST_SPEED * body.get_physics_process_delta_time() as f32
                {
                    fast.push(now);
                }
            }
        }
        fast.iter().any(|body| body.distance(position) < WAKING_RADIUS)
    })
}

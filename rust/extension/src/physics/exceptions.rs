//! Collision exceptions, which the space's queries do not know about.
//!
//! The engine keeps the exception for a body that was freed, and logs an error each time that it is listed. So this
//! watches bodies leave the tree, and removes the freed ones from a list before it asks for that list.

use std::cell::RefCell;
use std::collections::VecDeque;

use foldhash::HashMap;
use godot::classes::{PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;

use crate::compat::{Handle, freed_count, physics_frame};

/// Freed bodies that are remembered. More makes the first meeting with an old wall slower; with less, the exceptions of
/// a body that has not been met for long can log errors.
const MAX_FREED: usize = 4096;
/// Ticks before a list is asked for again that has logged errors for bodies which were freed unseen.
const RETRY_TICKS: u64 = 600;

#[derive(Default)]
struct Tracker {
    /// Bodies that have left the tree and may come back.
    removed: HashMap<Rid, Handle<PhysicsBody3D>>,
    freed_count_seen: u64,
    /// The newest of all the `total_freed`.
    freed: VecDeque<Rid>,
    total_freed: u64,
    /// For each body, how many of those cannot be in its list.
    cleaned: HashMap<Rid, u64>,
    /// The last answer for a list that logs errors, and the tick until which it stands.
    faulty: HashMap<Rid, (Vec<Rid>, u64)>,
}

thread_local! {
    static TRACKER: RefCell<Tracker> = RefCell::default();
}

pub(super) fn note_added(body: Rid) {
    TRACKER.with_borrow_mut(|tracker| {
        if tracker.removed.remove(&body).is_none() {
            tracker.collect_freed();
            tracker.cleaned.insert(body, tracker.total_freed);
        }
    });
}

pub(super) fn note_removed(body: Gd<PhysicsBody3D>) {
    TRACKER.with_borrow_mut(|tracker| tracker.removed.insert(body.get_rid(), Handle::new(body)));
}

/// The bodies that `body` passes through.
pub(super) fn list(body: &Handle<PhysicsBody3D>, rid: Rid) -> Vec<Rid> {
    if let Some(known) = TRACKER.with_borrow_mut(|tracker| tracker.prepare(rid)) {
        return known;
    }
    let entries = body.gd().get_collision_exceptions();
    if entries.is_empty() {
        return Vec::new();
    }
    let entries = entries.upcast_any_array();
    let listed: Vec<_> =
        entries.iter_shared().filter_map(|it| it.try_to::<Gd<PhysicsBody3D>>().ok()).map(|it| it.get_rid()).collect();
    if listed.len() < entries.len() {
        TRACKER.with_borrow_mut(|it| it.faulty.insert(rid, (listed.clone(), physics_frame() + RETRY_TICKS)));
    }
    listed
}

impl Tracker {
    fn collect_freed(&mut self) {
        if std::mem::replace(&mut self.freed_count_seen, freed_count()) == self.freed_count_seen {
            return;
        }
        for (rid, _) in self.removed.extract_if(|_, body| !body.is_alive()) {
            self.cleaned.remove(&rid);
            self.faulty.remove(&rid);
            self.freed.push_back(rid);
            self.total_freed += 1;
        }
        self.freed.drain(..self.freed.len().saturating_sub(MAX_FREED));
    }

    /// Makes a body's list safe to ask for, or gives the answer that must do instead.
    fn prepare(&mut self, body: Rid) -> Option<Vec<Rid>> {
        self.collect_freed();
        if self.total_freed > 0 {
            let cleaned = std::mem::replace(self.cleaned.entry(body).or_default(), self.total_freed);
            for &freed in self.freed.iter().rev().take((self.total_freed - cleaned) as usize) {
                PhysicsServer3D::singleton().body_remove_collision_exception(body, freed);
            }
        }
        self.faulty.get(&body).filter(|(_, until)| physics_frame() < *until).map(|(known, _)| known.clone())
    }
}

//! The solver's world, answered by the engine.
//!
//! Only overlaps and rays are used. `cast_motion` reports free when it starts in contact, stops short by up to 6 cm,
//! and costs ten times as much on a mesh.

use std::cell::RefMut;

use arrayvec::ArrayVec;
use footwork_core::solver::{BodyId, Contact, Contacts, Frame, Hit, Hull, Pair, World, gather};
use glam::Vec3;
use godot::prelude::*;

use super::bodies::{Bodies, Facts, rid_of};
use super::senses::{Own, Trace};
use super::space::Space;
use crate::convert::ToGlam;

/// Asking for more costs time even when nothing is touched, and Jolt gives the first found, not the deepest.
const USUAL_PAIRS: usize = 24;
const MOST_PAIRS: usize = 384;
const MOST_SKIPPED: usize = 32;
/// Half the length of the ray that finds whose surface a contact is on.
const FEELER: f32 = 0.04;
/// Jolt rounds the edges of boxes for shapes but not for rays, which makes a groove of each seam.
const SAME_NORMAL: f32 = 0.99;
/// A character that has moved further than this in the tick, in metres, has left the place where queries see it.
const GONE: f32 = 1.0;

pub struct Query<'a> {
    space: RefMut<'a, Space>,
    own: &'a mut Own,
    delta: f32,
    ignored: Option<Rid>,
    /// Bodies found to be passed through, which overlaps leave out besides the mover itself.
    skipped: ArrayVec<Rid, MOST_SKIPPED>,
}

impl<'a> Query<'a> {
    pub(super) fn new(space: RefMut<'a, Space>, own: &'a mut Own, delta: f32) -> Self {
        Self { space, own, delta, ignored: None, skipped: ArrayVec::new() }
    }

    pub fn bodies(&mut self) -> &mut Bodies {
        &mut self.space.bodies
    }

    /// `None` if the mover passes through this body.
    fn solid(&mut self, rid: Rid) -> Option<Facts> {
        if rid == self.own.rid || Some(rid) == self.ignored || self.own.exceptions.contains(rid) {
            return None;
        }
        let facts = self.space.bodies.facts(rid);
        (!self.space.bodies.lets_through(facts, self.own.rid)).then_some(facts)
    }

    fn pairs(&mut self, most: usize) -> Array<Vector3> {
        let Some(state) = self.space.state() else { return Array::new() };
        state.collide_shape_ex(&self.own.parameters).max_results(most as i32).done()
    }

    fn gather(&mut self, hull: Hull, pose: Frame, contacts: &mut Contacts) {
        self.own.aim(hull, pose);
        let mut points = self.pairs(USUAL_PAIRS);
        let mut count = points.len() / 2;
        if count == USUAL_PAIRS {
            points = self.pairs(MOST_PAIRS);
            count = points.len() / 2;
        }
        if count > 0 {
            let pair =
                |index: usize| Pair { inside: points.at(2 * index).glam(), surface: points.at(2 * index + 1).glam() };
            let mut pairs: ArrayVec<Pair, MOST_PAIRS> = (0..count).map(pair).collect();
            gather(&mut pairs, pose.to_world(Vec3::Y), contacts);
        }
    }

    /// `collide_shape` does not say what it touched. A short ray does, and gives the exact normal of a face.
    fn owner_of(&mut self, contact: &mut Contact, pose: Frame) -> Option<Rid> {
        let reach = contact.normal * FEELER;
        let mut hit = self.space.ray.cast(contact.point + reach, -2.0 * reach, self.own.mask);
        if hit.as_ref().is_some_and(|hit| hit.body == self.own.rid) {
            self.space.ray.skip(self.own.rid);
            hit = self.space.ray.cast(contact.point + reach, -2.0 * reach, self.own.mask);
        }
        if let Some(hit) = hit.filter(|hit| !self.skipped.contains(&hit.body)) {
            contact.on_face = hit.normal.dot(contact.normal) > SAME_NORMAL;
            if contact.on_face {
                contact.normal = hit.normal;
            }
            return Some(hit.body);
        }
        // The ray grazed an edge, or began inside something.
        self.own.aim(Hull::capsule(FEELER / 2.0, 0.0), Frame { origin: contact.point, ..pose });
        let found = self.space.state()?.intersect_shape_ex(&self.own.parameters).max_results(1).done();
        found.get(0)?.get("rid")?.try_to().ok()
    }

    /// Fills in whose the contact is. `Err` names a body that has to be left out.
    fn identify(&mut self, contact: &mut Contact, pose: Frame) -> Result<(), Rid> {
        let Some(rid) = self.owner_of(contact, pose) else { return Ok(()) };
        let facts = self.solid(rid).ok_or(rid)?;
        let head_start = self.space.bodies.head_start(facts, self.delta).unwrap_or_default();
        if facts.is_kinematic && head_start.length() > GONE {
            return Err(rid);
        }
        // Without this, two movers that meet both give way in full, and shake.
        let closer = head_start.dot(contact.normal);
        contact.depth += if facts.is_kinematic { closer } else { closer.max(0.0) };
        contact.body = facts.id;
        Ok(())
    }

    fn apply_skipped(&mut self) {
        self.own.parameters.set_exclude(&self.skipped.iter().copied().chain([self.own.rid]).collect());
    }

    fn skip_nothing(&mut self) {
        self.space.ray.skip_nothing();
        if !self.skipped.take().is_empty() {
            self.apply_skipped();
        }
    }
}

impl World for Query<'_> {
    fn ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let mut found = None;
        for _ in 0..MOST_SKIPPED {
            let Some(hit) = self.space.ray.cast(from, motion, self.own.mask) else { break };
            if let Some(facts) = self.solid(hit.body) {
                found = Some(Hit { point: hit.point, normal: hit.normal, body: facts.id });
                break;
            }
            self.space.ray.skip(hit.body);
        }
        if let Some(traces) = &mut self.own.traces {
            traces.push(Trace { from, to: found.map_or(from + motion, |hit| hit.point), hit: found.is_some() });
        }
        found
    }

    fn overlap(&mut self, hull: Hull, pose: Frame, contacts: &mut Contacts) {
        loop {
            self.gather(hull, pose, contacts);
            let Err(passable) = contacts.iter_mut().try_for_each(|contact| self.identify(contact, pose)) else {
                return;
            };
            if self.skipped.try_push(passable).is_err() {
                return;
            }
            self.space.ray.skip(passable);
            self.apply_skipped();
            contacts.clear();
        }
    }

    fn ignore(&mut self, body: Option<BodyId>) {
        self.ignored = body.map(rid_of);
        self.skip_nothing();
    }
}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        self.skip_nothing();
    }
}

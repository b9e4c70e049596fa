//! The solver's world, answered by the engine.
//!
//! Only overlaps and rays are used. `cast_motion` reports free when it starts in contact, stops short by up to 6 cm,
//! and costs ten times as much on a mesh.

use std::cell::RefMut;

use arrayvec::ArrayVec;
use footwork_core::solver::{BodyId, Contact, Contacts, Frame, Hit, Hull, World, gather};
use glam::Vec3;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::bodies::{Bodies, Facts, rid_of};
use super::overlap::{Pairs, find_pairs};
use super::ray::RayHit;
use super::senses::{Own, Trace};
use super::space::Space;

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
    /// The mover, until its exceptions have been listed for this batch.
    unlisted: Option<&'a mut Gd<PhysicsBody3D>>,
    ignored: Option<Rid>,
    /// Bodies found to be passed through, which overlaps leave out besides the mover itself.
    skipped: ArrayVec<Rid, MOST_SKIPPED>,
}

impl<'a> Query<'a> {
    pub(super) fn new(space: RefMut<'a, Space>, own: &'a mut Own, body: &'a mut Gd<PhysicsBody3D>) -> Self {
        Self { space, own, unlisted: Some(body), ignored: None, skipped: ArrayVec::new() }
    }

    pub fn bodies(&mut self) -> &mut Bodies {
        &mut self.space.bodies
    }

    fn passes_through(&mut self, facts: Facts) -> bool {
        let rid = rid_of(facts.id);
        if rid == self.own.rid || Some(rid) == self.ignored {
            return true;
        }
        let is_new = !self.own.familiar.contains(&rid);
        if is_new {
            self.own.familiar = [rid, self.own.familiar[0]];
        }
        if let Some(body) = self.unlisted.take_if(|_| is_new || !self.own.exceptions.is_trusted) {
            self.own.exceptions.refresh(&mut self.space.bodies.engine, body);
        }
        self.own.exceptions.contains(rid) || self.space.bodies.lets_through(facts, self.own.rid)
    }

    /// Of the body that the ray has just hit.
    fn ray_facts(&mut self, rid: Rid) -> Facts {
        let Space { ray, bodies, .. } = &mut *self.space;
        bodies.facts(rid, || ray.collider())
    }

    /// `Err` names a body that has to be left out.
    fn find_contacts(&mut self, hull: Hull, pose: Frame, contacts: &mut Contacts) -> Result<(), Rid> {
        let mut pairs = Pairs::new();
        find_pairs(&mut self.space, self.own, hull, pose, &mut pairs);
        'gathering: while !pairs.is_empty() {
            gather(&mut pairs, hull, pose, !self.space.is_jolt, contacts);
            for contact in contacts.iter_mut() {
                // Godot Physics can put a true contact's point well off the surface.
                let found = self.owner_of(contact, pose);
                let Some(owner) =
                    found.or_else(|| if self.space.is_jolt { None } else { self.any_body_in(hull, pose) })
                else {
                    // Near a mesh's inner edges, Jolt reports points in thin air. They may have hidden real ones.
                    pairs.retain(|pair| pair.surface.distance(contact.sample) > FEELER / 8.0);
                    contacts.clear();
                    continue 'gathering;
                };
                self.describe(contact, owner)?;
            }
            break;
        }
        Ok(())
    }

    /// `collide_shape` does not say what it touched. A short ray does, and gives the exact normal of a face.
    fn owner_of(&mut self, contact: &mut Contact, pose: Frame) -> Option<Facts> {
        // A ray can slip into a seam, and one a little to the side then does not.
        let (a, b) = contact.normal.any_orthonormal_pair();
        let mut owner = None;
        for aside in [Vec3::ZERO, (a * 0.8 + b * 0.6) * FEELER / 8.0] {
            let Some(hit) = self.feel(contact.point + aside, contact.normal) else { continue };
            let facts = Some(self.ray_facts(hit.body)).filter(|_| !self.skipped.contains(&hit.body));
            if facts.is_some() && hit.normal.dot(contact.normal) > SAME_NORMAL {
                contact.face = Some(hit.normal);
                contact.move_to(hit.point - aside, pose);
                return facts;
            }
            owner = owner.or(facts);
        }
        if owner.is_some() {
            return owner;
        }
        // The ray grazed an edge, went through a gap or began inside something.
        contact.move_to(contact.sample, pose);
        self.any_body_in(Hull::capsule(FEELER / 2.0, 0.0), Frame { origin: contact.point, ..pose })
    }

    fn feel(&mut self, point: Vec3, normal: Vec3) -> Option<RayHit> {
        let (ray, reach) = (&mut self.space.ray, normal * FEELER);
        let hit = ray.cast(point + reach, -2.0 * reach, self.own.mask)?;
        if hit.body != self.own.rid {
            return Some(hit);
        }
        ray.skip(self.own.rid);
        ray.cast(point + reach, -2.0 * reach, self.own.mask)
    }

    fn any_body_in(&mut self, hull: Hull, pose: Frame) -> Option<Facts> {
        self.own.aim(hull, pose);
        let found = self.space.state()?.0.intersect_shape_ex(&self.own.parameters).max_results(1).done();
        let found = found.get(0)?;
        Some(self.space.bodies.facts(found.get("rid")?.try_to().ok()?, || found.get("collider")?.try_to().ok()))
    }

    fn describe(&mut self, contact: &mut Contact, facts: Facts) -> Result<(), Rid> {
        let rid = rid_of(facts.id);
        if self.passes_through(facts) {
            return Err(rid);
        }
        let head_start = self.space.bodies.head_start(facts);
        if head_start.is_some() && facts.is_character {
            // A character stops at our smaller shape. Backing off to our full one would let it push us along.
            contact.depth -= self.own.inset;
        }
        let head_start = head_start.unwrap_or_default();
        if head_start.length() > GONE {
            return Err(rid);
        }
        // Without this, two movers that meet both give way in full, and shake.
        contact.depth += head_start.dot(contact.normal);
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
            let facts = self.ray_facts(hit.body);
            if !self.passes_through(facts) {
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
        while let Err(passable) = self.find_contacts(hull, pose, contacts) {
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

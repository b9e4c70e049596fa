//! The core's world, answered by the engine.
//!
//! Only overlaps and rays are used. `cast_motion` reports free when it starts in contact, stops short by up to 6 cm,
//! and costs ten times as much on a mesh.

use footwork_core::collide::tolerances::SKIN;
use footwork_core::collide::{
    Body, BodyKind, Contact, Contacts, Dynamics, Hit, Pose, Shape, Surface, World, build_contacts,
};
use glam::Vec3;
use godot::classes::PhysicsPointQueryParameters3D;
use godot::prelude::*;

use super::bodies::{BodyInfo, rid_of};
use super::context::{Filter, QueryContext, Trace};
use super::overlap::{Pairs, find_pairs};
use super::ray::RayHit;
use super::space::Space;
use crate::convert::{ToEngine, ToGlam};

const MAX_SKIPPED: usize = 32;
/// Radians. Its multiples spread evenly round a circle.
const GOLDEN_ANGLE: f32 = 2.399_963;
const MAX_PILE: i32 = 2048;
/// Metres on each side of a contact along which a ray looks for its body. With less, it misses surfaces that the engine
/// has rounded; with more, it finds the body in front.
const OWNER_RAY_REACH: f32 = 0.04;
/// Metres to the side of a contact for a second such ray. With less, it slips into the same seam; with more, it misses
/// thin things.
const SEAM_OFFSET: f32 = 0.005;
/// The cosine (8°) above which a ray's normal replaces a contact's. Jolt rounds the edges of boxes for shapes but not
/// for rays, so higher leaves a groove at each seam; lower takes a real edge for a face.
const SAME_NORMAL_COSINE: f32 = 0.99;
/// Metres in one tick past which a character has left the place where queries see it. Less lets fast ones be passed.
const MAX_PENDING_MOTION: f32 = 1.0;

/// One batch of queries. Call [`QueryContext::begin`] before the first.
pub struct Query<'a> {
    context: &'a QueryContext,
    skips: Skips,
}

#[derive(Default)]
struct Skips {
    has_listed_exceptions: bool,
    ignored: Option<Rid>,
    /// Bodies found to be passed through, which overlaps leave out besides the mover itself.
    bodies: Vec<Rid>,
    has_checked_pile: bool,
}

/// What one query works on.
struct Borrowed<'a> {
    space: &'a mut Space,
    filter: &'a mut Filter,
    skips: &'a mut Skips,
}

impl<'a> Query<'a> {
    pub fn new(context: &'a QueryContext) -> Self {
        Self { context, skips: Skips::default() }
    }

    #[inline]
    fn borrowed<R>(&mut self, query: impl FnOnce(&mut Borrowed) -> R) -> R {
        let (space, filter) = (&mut *self.context.space.borrow_mut(), &mut *self.context.filter.borrow_mut());
        query(&mut Borrowed { space, filter, skips: &mut self.skips })
    }
}

impl World for Query<'_> {
    fn cast_ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        self.borrowed(|query| query.cast_ray(from, motion))
    }

    fn overlap(&mut self, shape: Shape, pose: Pose) -> Contacts {
        self.borrowed(|query| query.overlap(shape, pose))
    }

    fn ignore(&mut self, body: Option<Body>) {
        self.skips.ignored = body.map(rid_of);
        self.borrowed(|query| query.skip_nothing());
    }

    fn surface(&mut self, body: Body) -> Option<Surface> {
        self.context.space.borrow_mut().bodies.surface(body)
    }

    fn dynamics(&mut self, body: Body) -> Option<Dynamics> {
        let state = self.context.space.borrow_mut().bodies.state(body)?;
        Some(Dynamics {
            mass: state.get_inverse_mass().recip(),
            centre_of_mass: (state.get_transform().origin + state.get_center_of_mass()).glam(),
            inverse_inertia: state.get_inverse_inertia_tensor().glam(),
            velocity: state.get_linear_velocity().glam(),
        })
    }

    fn velocity_at(&mut self, body: Body, point: Vec3) -> Vec3 {
        self.context.space.borrow_mut().bodies.state(body).map_or(Vec3::ZERO, |state| {
            state.get_velocity_at_local_position(point.engine() - state.get_transform().origin).glam()
        })
    }

    fn stable_id(&mut self, body: Body) -> u32 {
        self.context.space.borrow_mut().bodies.stable_id(body)
    }
}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        self.borrowed(|query| query.skip_nothing());
    }
}

impl Borrowed<'_> {
    fn cast_ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let mut found = None;
        for _ in 0..MAX_SKIPPED {
            let Some(hit) = self.space.ray.cast(from, motion, self.filter.mask) else { break };
            let info = self.ray_info(hit.body);
            if !self.passes_through(info) {
                found = Some(Hit { point: hit.point, normal: hit.normal, body: info.body });
                break;
            }
            self.space.ray.skip(hit.body);
        }
        if let Some(traces) = &mut self.filter.traces {
            traces.push(Trace { from, to: found.map_or(from + motion, |hit| hit.point), hit: found.is_some() });
        }
        found
    }

    fn overlap(&mut self, shape: Shape, pose: Pose) -> Contacts {
        if std::mem::take(&mut self.filter.is_new) || self.filter.separation.is_some() {
            self.skip_pile(shape, pose);
        }
        let mut contacts = self.solid_contacts(shape, pose);
        let is_crushing = |it: &&Contact| it.body.kind == BodyKind::Kinematic && it.depth > shape.thickness() / 2.0;
        if let Some(crusher) = contacts.iter().find(is_crushing).map(|contact| contact.body) {
            // So deep a contact hides the walls that the body is being pressed into.
            self.skips.bodies.push(rid_of(crusher));
            self.space.ray.skip(rid_of(crusher));
            self.apply_skips();
            contacts.retain(|contact| contact.body == crusher);
            let room = contacts.remaining_capacity();
            contacts.extend(self.solid_contacts(shape, pose).into_iter().take(room));
            self.skips.bodies.retain(|&body| body != rid_of(crusher));
            self.space.ray.skip_nothing();
            self.apply_skips();
        }
        contacts
    }

    /// Leaves out the bodies that the mover passes through.
    fn solid_contacts(&mut self, shape: Shape, pose: Pose) -> Contacts {
        let mut contacts = Contacts::new();
        for _ in 0..MAX_SKIPPED {
            let Err(passable) = self.find_contacts(shape, pose, &mut contacts) else { break };
            self.skips.bodies.push(passable);
            self.space.ray.skip(passable);
            self.apply_skips();
            contacts.clear();
        }
        contacts
    }

    /// Movers that are well inside each other, as on one spawn point, have no useful contacts, and a great many. So
    /// they are left out all at once, and drift apart.
    fn skip_pile(&mut self, shape: Shape, pose: Pose) {
        if std::mem::replace(&mut self.skips.has_checked_pile, true) {
            return;
        }
        let Some(mut state) = self.space.state().map(|(state, _)| state.gd()) else { return };
        let is_expected = self.filter.separation.take().is_some();
        // Jolt takes a long time over shapes that coincide, and none over a point.
        let mut centre = PhysicsPointQueryParameters3D::new_gd();
        centre.set_position(pose.position.engine());
        centre.set_collision_mask(self.filter.mask);
        self.skip_movers(&state.intersect_point_ex(&centre).max_results(MAX_PILE).done(), pose);
        if is_expected || self.filter.separation.is_some() {
            self.filter.set_shape(shape.shrunk(2.0 * SKIN), pose);
            self.skip_movers(&state.intersect_shape_ex(&*self.filter.parameters).max_results(MAX_PILE).done(), pose);
        }
    }

    fn skip_movers(&mut self, found: &Array<VarDictionary>, pose: Pose) {
        for found in found.iter_shared() {
            let Some(rid) = found.get("rid").and_then(|rid| rid.try_to().ok()) else { continue };
            let info = self.space.bodies.info(rid, || found.get("collider")?.try_to().ok());
            let Some(other) = self.space.bodies.mover_position(info.body).filter(|_| !self.passes_through(info)) else {
                continue;
            };
            // On exactly one spot, each goes a way of its own.
            let (sine, cosine) = ((self.filter.rid.to_u64() % 1024) as f32 * GOLDEN_ANGLE).sin_cos();
            let away = (self.filter.position() - other) + pose.to_world(Vec3::new(sine, 0.0, cosine)) * SEAM_OFFSET;
            *self.filter.separation.get_or_insert_default() += away.normalize_or_zero();
            self.skips.bodies.push(rid);
            self.space.ray.skip(rid);
        }
        self.apply_skips();
    }

    fn passes_through(&mut self, info: BodyInfo) -> bool {
        let rid = rid_of(info.body);
        rid == self.filter.rid
            || Some(rid) == self.skips.ignored
            || self.filter.has_exception_for(rid, &mut self.skips.has_listed_exceptions)
            || self.space.bodies.has_exception_for(info, self.filter.rid)
    }

    /// Of the body that the ray has just hit.
    fn ray_info(&mut self, rid: Rid) -> BodyInfo {
        let Space { ray, bodies, .. } = self.space;
        bodies.info(rid, || ray.collider())
    }

    /// `Err` names a body that has to be left out.
    fn find_contacts(&mut self, shape: Shape, pose: Pose, contacts: &mut Contacts) -> Result<(), Rid> {
        let mut pairs = Pairs::new();
        find_pairs(self.space, self.filter, shape, pose, &mut pairs);
        'building: while !pairs.is_empty() {
            *contacts = build_contacts(&mut pairs, shape, pose, !self.space.is_jolt);
            for contact in contacts.iter_mut() {
                // Godot Physics can put a true contact's point well off the surface.
                let found = self.owner_of(contact, pose);
                let Some(owner) =
                    found.or_else(|| if self.space.is_jolt { None } else { self.any_body_in(shape, pose) })
                else {
                    // Near a mesh's inner edges, Jolt reports points in thin air. They may have hidden real ones.
                    pairs.retain(|pair| pair.surface.distance(contact.sample) > SEAM_OFFSET);
                    contacts.clear();
                    continue 'building;
                };
                if owner.body.is_mover() && contact.depth > shape.thickness() && !self.passes_through(owner) {
                    self.filter.separation.get_or_insert_default();
                    self.skip_pile(shape, pose);
                    return Err(rid_of(owner.body));
                }
                self.describe(contact, owner)?;
            }
            break;
        }
        Ok(())
    }

    /// `collide_shape` does not say what it touched. A short ray does, and gives the exact normal of a face.
    fn owner_of(&mut self, contact: &mut Contact, pose: Pose) -> Option<BodyInfo> {
        let ((a, b), up) = (contact.normal.any_orthonormal_pair(), pose.to_world(Vec3::Y));
        let mut owner = None;
        for aside in [Vec3::ZERO, (a * 0.8 + b * 0.6) * SEAM_OFFSET] {
            let Some(hit) = self.cast_at_surface(contact.point + aside, contact.normal) else { continue };
            let info = Some(self.ray_info(hit.body)).filter(|_| !self.skips.bodies.contains(&hit.body));
            if info.is_some() && hit.normal.dot(contact.normal) > SAME_NORMAL_COSINE {
                contact.face_normal = Some(hit.normal);
                contact.move_to(hit.point - aside, up);
                return info;
            }
            owner = owner.or(info);
        }
        if owner.is_some() {
            return owner;
        }
        // The ray grazed an edge, went through a gap or began inside something.
        contact.move_to(contact.sample, up);
        self.any_body_in(Shape::capsule(OWNER_RAY_REACH / 2.0, 0.0), Pose { position: contact.point, ..pose })
    }

    fn cast_at_surface(&mut self, point: Vec3, normal: Vec3) -> Option<RayHit> {
        let (ray, reach) = (&mut self.space.ray, normal * OWNER_RAY_REACH);
        let hit = ray.cast(point + reach, -2.0 * reach, self.filter.mask)?;
        if hit.body != self.filter.rid {
            return Some(hit);
        }
        ray.skip(self.filter.rid);
        ray.cast(point + reach, -2.0 * reach, self.filter.mask)
    }

    fn any_body_in(&mut self, shape: Shape, pose: Pose) -> Option<BodyInfo> {
        self.filter.set_shape(shape, pose);
        let found = self.space.state()?.0.gd().intersect_shape_ex(&*self.filter.parameters).max_results(1).done();
        let found = found.get(0)?;
        Some(self.space.bodies.info(found.get("rid")?.try_to().ok()?, || found.get("collider")?.try_to().ok()))
    }

    fn describe(&mut self, contact: &mut Contact, info: BodyInfo) -> Result<(), Rid> {
        let rid = rid_of(info.body);
        if self.passes_through(info) {
            return Err(rid);
        }
        let pending = self.space.bodies.pending_motion(info.body);
        if pending.is_some() && info.body.kind == BodyKind::Character {
            // A character stops at our smaller shape. Backing off to our full one would let it push us along.
            contact.depth -= self.filter.inset;
        }
        let pending = pending.unwrap_or_default();
        if pending.length() > MAX_PENDING_MOTION {
            return Err(rid);
        }
        // Without this, two movers that meet both give way in full, and shake.
        contact.depth += pending.dot(contact.normal);
        contact.body = info.body;
        Ok(())
    }

    fn apply_skips(&mut self) {
        let excluded = self.skips.bodies.iter().copied().chain([self.filter.rid]).collect();
        self.filter.parameters.gd().set_exclude(&excluded);
    }

    fn skip_nothing(&mut self) {
        self.space.ray.skip_nothing();
        if !self.skips.bodies.is_empty() {
            self.skips.bodies.clear();
            self.apply_skips();
        }
    }
}

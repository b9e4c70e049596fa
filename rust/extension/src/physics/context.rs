//! One mover's query objects, for as long as it is in a world.

use std::cell::RefCell;
use std::rc::Rc;

use arrayvec::ArrayVec;
use footwork_core::character::Impulse;
use footwork_core::collide::{Pose, Shape, ShapeKind};
use glam::{Mat3, Vec3};
use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsShapeQueryParameters3D, Shape3D};
use godot::prelude::*;

use super::ray::SharedRay;
use super::shapes::engine_shape;
use super::space::Space;
use super::{exceptions, fast_bodies, tree_watch};
use crate::compat::{Handle, physics_frame};
use crate::convert::{ToEngine, ToGlam};

/// With this many bodies near, a mover does not check that all are characters.
const MAX_NEIGHBOURS: usize = 9;

/// A ray, for the debug view.
pub struct Trace {
    pub from: Vec3,
    pub to: Vec3,
    pub hit: bool,
}

/// Its cells are borrowed for one query at a time, so a script may run between any two.
pub struct QueryContext {
    pub(super) space: Rc<RefCell<Space>>,
    pub(super) filter: RefCell<Filter>,
}

/// What one mover asks with, and what it passes through.
pub(super) struct Filter {
    body: Handle<PhysicsBody3D>,
    pub rid: Rid,
    pub mask: u32,
    /// Metres by which the shape that others meet is smaller than the one that is moved.
    pub inset: f32,
    exceptions: Vec<Rid>,
    /// Listing costs as much as a ray, so an empty list is trusted until something new is met or it is marked as stale.
    are_exceptions_trusted: bool,
    /// The bodies that were met last, such as a floor and a wall.
    recent: [Rid; 2],
    /// Whether the last overlap found anything. It decides only the order in which the engine is asked.
    pub was_touching: bool,
    pub parameters: Handle<PhysicsShapeQueryParameters3D>,
    /// Most recently used first. Holding a few keeps those that take turns from being built anew.
    shapes: ArrayVec<(Shape, Gd<Shape3D>), 4>,
    /// While it is inside other movers, which it then passes through: the way out of them.
    pub separation: Option<Vec3>,
    /// It has made no query yet, so it may have been spawned into a pile.
    pub is_new: bool,
    /// The last tick in which Godot Physics gave it a false contact.
    pub misjudged_at: Option<u64>,
    pub traces: Option<Vec<Trace>>,
}

impl QueryContext {
    pub fn new(body: &Handle<PhysicsBody3D>, inset: f32) -> Option<Self> {
        let (rid, space) = (body.get_rid(), Space::shared(body.get_world_3d()?.get_space()));
        tree_watch::start(body);
        if body.is_class("RigidBody3D") {
            space.borrow_mut().bodies.rigid_movers.insert(rid, (u64::MAX, Vec3::ZERO));
        }
        let mut parameters = PhysicsShapeQueryParameters3D::new_gd();
        parameters.set_exclude(&array![rid]);
        parameters.set_collision_mask(0);
        let filter = Filter {
            body: body.clone(),
            rid,
            mask: 0,
            inset,
            exceptions: Vec::new(),
            are_exceptions_trusted: false,
            recent: [rid; 2],
            was_touching: false,
            parameters: Handle::counted(parameters),
            shapes: ArrayVec::new(),
            separation: None,
            is_new: true,
            misjudged_at: None,
            traces: None,
        };
        Some(Self { space, filter: RefCell::new(filter) })
    }

    /// Call when the mover leaves its world. The next mover to step takes the ray over.
    pub fn leave(&self) {
        let (mut space, rid) = (self.space.borrow_mut(), self.filter.borrow().rid);
        space.bodies.rigid_movers.remove(&rid);
        space.ray.detach_from(rid);
    }

    pub fn is_open(&self) -> bool {
        self.space.borrow().is_open()
    }

    pub fn is_jolt(&self) -> bool {
        self.space.borrow().is_jolt
    }

    pub fn movers_in_space(&self) -> usize {
        Rc::strong_count(&self.space)
    }

    /// With physics on its own thread, waits until that has done all that it has been asked.
    pub fn flush(&self) {
        self.space.borrow().flush();
    }

    pub fn has_ray(&self) -> bool {
        self.space.borrow().ray.is_attached()
    }

    /// Adds an internal child to the mover, which can run scripts.
    pub fn attach_ray(&self) {
        let (body, rid) = (self.filter.borrow().body.gd(), self.filter.borrow().rid);
        let ray = SharedRay::attach(body.upcast(), rid);
        self.space.borrow_mut().ray = ray;
    }

    /// Call before a batch of queries, while the space is open.
    pub fn begin(&self, mask: u32) {
        self.space.borrow_mut().bodies.tick = physics_frame();
        let mut filter = self.filter.borrow_mut();
        if std::mem::replace(&mut filter.mask, mask) != mask {
            filter.parameters.gd().set_collision_mask(mask);
        }
    }

    pub fn has_fast_body_near(&self, position: Vec3) -> bool {
        fast_bodies::is_any_near(position, self.space.borrow().bodies.tick)
    }

    /// Whether the engine has misjudged a corner for a query in this tick or the last. Its own step would too.
    pub fn is_misjudged(&self) -> bool {
        self.filter.borrow().misjudged_at.is_some_and(|tick| tick + 1 >= self.space.borrow().bodies.tick)
    }

    pub fn is_in_pile(&self) -> bool {
        self.filter.borrow().separation.is_some()
    }

    /// The way out of the movers that it was inside in its last step, or zero.
    pub fn separation(&self) -> Vec3 {
        self.filter.borrow().separation.unwrap_or_default()
    }

    pub fn recheck_exceptions(&self) {
        self.filter.borrow_mut().are_exceptions_trusted = false;
    }

    /// Tells other movers how far the engine is about to move this one, a rigid mover.
    pub fn announce_motion(&self, motion: Vec3) {
        let bodies = &mut self.space.borrow_mut().bodies;
        bodies.rigid_movers.insert(self.filter.borrow().rid, (bodies.tick, motion));
    }

    pub fn apply_impulse(&self, impulse: &Impulse) {
        if let Some(mut state) = self.space.borrow_mut().bodies.state(impulse.body) {
            state.apply_central_impulse_ex().impulse(impulse.linear.engine()).done();
            state.apply_torque_impulse(impulse.angular.engine());
        }
    }

    /// Whether nothing but characters, which stop by themselves, is inside a box.
    pub fn is_alone(&self, half: Vec3, pose: Pose) -> bool {
        let (mut space, mut filter) = (self.space.borrow_mut(), self.filter.borrow_mut());
        filter.set_shape(Shape::new(ShapeKind::Box, half), pose);
        let Some((state, _)) = space.state() else { return false };
        let near = state.gd().intersect_shape_ex(&*filter.parameters).max_results(MAX_NEIGHBOURS as i32).done();
        let is_character = |found: VarDictionary| found.get_or_nil("collider").try_to::<Gd<CharacterBody3D>>().is_ok();
        near.is_empty() || near.len() < MAX_NEIGHBOURS && near.iter_shared().all(is_character)
    }

    /// Returns the rays since the last call, and says whether to record those that follow.
    pub fn take_traces(&self, keeps_recording: bool) -> Vec<Trace> {
        std::mem::replace(&mut self.filter.borrow_mut().traces, keeps_recording.then(Vec::new)).unwrap_or_default()
    }
}

impl Filter {
    pub fn position(&self) -> Vec3 {
        self.body.global_transform_3d().origin.glam()
    }

    pub fn set_shape(&mut self, shape: Shape, pose: Pose) {
        if self.shapes.first().is_none_or(|(current, _)| *current != shape) {
            let known = self.shapes.iter().position(|(held, _)| *held == shape);
            let entry = known.map_or_else(|| (shape, engine_shape(shape)), |index| self.shapes.remove(index));
            self.parameters.set_shape_rid(&entry.1.get_rid().to_u64());
            self.shapes.truncate(self.shapes.capacity() - 1);
            self.shapes.insert(0, entry);
        }
        let transform = Transform3D::new(Mat3::from_quat(pose.rotation).engine(), pose.position.engine());
        self.parameters.set_transform(&transform);
    }

    /// `has_listed` keeps a batch of queries from listing more than once.
    pub fn has_exception_for(&mut self, other: Rid, has_listed: &mut bool) -> bool {
        let is_new = !self.recent.contains(&other);
        if is_new {
            self.recent = [other, self.recent[0]];
        }
        if (is_new || !self.are_exceptions_trusted) && !std::mem::replace(has_listed, true) {
            self.exceptions = exceptions::list(&self.body, self.rid);
            self.are_exceptions_trusted = self.exceptions.is_empty();
        }
        self.exceptions.contains(&other)
    }
}

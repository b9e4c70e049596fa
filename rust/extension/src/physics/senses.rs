//! One mover's own query objects.

use footwork_core::solver::{Form, Frame, Hull};
use glam::{Mat3, Vec3};
use godot::classes::{CharacterBody3D, PhysicsBody3D, PhysicsShapeQueryParameters3D, Shape3D};
use godot::prelude::*;

use super::exceptions::Exceptions;
use super::query::Query;
use super::shapes::shape_for;
use super::space::{SharedSpace, Space};
use crate::convert::ToEngine;
use crate::direct::spatial;

/// With this many bodies near, a mover does not check that all are characters.
const CROWDED: usize = 9;

/// A ray, for the debug view.
pub struct Trace {
    pub from: Vec3,
    pub to: Vec3,
    pub hit: bool,
}

pub struct Senses {
    pub space: SharedSpace,
    pub(super) own: Own,
}

pub(super) struct Own {
    pub rid: Rid,
    pub mask: u32,
    /// How much smaller than its hull the shape is that others meet.
    pub inset: f32,
    pub exceptions: Exceptions,
    /// The bodies that were met last, such as a floor and a wall.
    pub familiar: [Rid; 2],
    /// Whether the last overlap found anything. It decides only the order in which the engine is asked.
    pub was_touching: bool,
    pub parameters: Gd<PhysicsShapeQueryParameters3D>,
    /// Most recently used first. Holding a few keeps those that take turns from being built anew.
    shapes: arrayvec::ArrayVec<(Hull, Gd<Shape3D>), 4>,
    pub traces: Option<Vec<Trace>>,
}

impl Senses {
    pub fn new(body: &PhysicsBody3D, inset: f32) -> Option<Self> {
        let rid = body.get_rid();
        let mut parameters = PhysicsShapeQueryParameters3D::new_gd();
        parameters.set_exclude(&array![rid]);
        parameters.set_collision_mask(0);
        let (exceptions, shapes) = Default::default();
        let own = Own {
            rid,
            mask: 0,
            inset,
            exceptions,
            familiar: [rid; 2],
            was_touching: false,
            parameters,
            shapes,
            traces: None,
        };
        Some(Self { space: Space::shared(body.get_world_3d()?.get_space()), own })
    }

    /// Asks the world on behalf of `body`, colliding with `mask`. The space must be open.
    pub fn query<'a>(&'a mut self, body: &'a mut Gd<PhysicsBody3D>, mask: u32) -> Query<'a> {
        let mut space = self.space.borrow_mut();
        space.begin();
        space.ray.forget_if_freed();
        if std::mem::replace(&mut self.own.mask, mask) != mask {
            self.own.parameters.set_collision_mask(mask);
        }
        Query::new(space, &mut self.own, body)
    }

    pub fn recheck_exceptions(&mut self) {
        self.own.exceptions.is_trusted = false;
    }

    /// Whether nothing but characters, which stop by themselves, is inside a box.
    pub fn is_alone(&mut self, half: Vec3, pose: Frame) -> bool {
        self.own.aim(Hull::new(Form::Box, half), pose);
        let mut space = self.space.borrow_mut();
        let Some((state, _)) = space.state() else { return false };
        let near = state.intersect_shape_ex(&self.own.parameters).max_results(CROWDED as i32).done();
        let is_character = |found: VarDictionary| found.get_or_nil("collider").try_to::<Gd<CharacterBody3D>>().is_ok();
        near.is_empty() || near.len() < CROWDED && near.iter_shared().all(is_character)
    }

    /// Rays are recorded here while it is `Some`.
    pub fn traces(&mut self) -> &mut Option<Vec<Trace>> {
        &mut self.own.traces
    }
}

impl Own {
    pub fn aim(&mut self, hull: Hull, pose: Frame) {
        if self.shapes.first().is_none_or(|(current, _)| *current != hull) {
            let known = self.shapes.iter().position(|(held, _)| *held == hull);
            let entry = known.map_or_else(|| (hull, shape_for(hull)), |index| self.shapes.remove(index));
            self.parameters.set_shape_rid(entry.1.get_rid());
            self.shapes.truncate(self.shapes.capacity() - 1);
            self.shapes.insert(0, entry);
        }
        let transform = Transform3D::new(Mat3::from_quat(pose.rotation).engine(), pose.origin.engine());
        // SAFETY: we hold a reference to the parameters.
        unsafe { spatial::set_transform(&self.parameters, &transform) };
    }
}

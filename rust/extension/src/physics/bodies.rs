//! Facts about the bodies that movers touch. A crowd shares its floor, so each is looked up once a tick.

use footwork_core::solver::{BodyId, Hit};
use glam::Vec3;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{CharacterBody3D, Engine, PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, StaticBody3D};
use godot::prelude::*;

use super::exceptions::each_exception;
use crate::convert::{ToEngine, ToGlam};
use crate::nodes::rigid::RigidMover3D;

const SLOTS: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub id: BodyId,
    pub is_kinematic: bool,
    has_exceptions: bool,
}

/// A body as something to stand on.
#[derive(Clone, Copy, PartialEq)]
pub struct Deck {
    /// As queries see it, which for a kinematic body can be a tick behind its node.
    pub transform: Transform3D,
    pub layer: u32,
    /// A conveyor's surface speed and spin.
    pub belt: (Vec3, Vec3),
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: Option<(Rid, u64)>,
    facts: Option<Facts>,
    deck: Option<Option<Deck>>,
}

pub struct Bodies {
    pub(super) engine: Gd<Engine>,
    server: Gd<PhysicsServer3D>,
    tick: u64,
    slots: Box<[Slot; SLOTS]>,
}

pub fn node_of<T: GodotClass>(body: BodyId) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(body.owner as i64)?).ok()
}

pub(super) fn rid_of(body: BodyId) -> Rid {
    Rid::new(body.handle)
}

impl Bodies {
    pub(super) fn new() -> Self {
        let slots = Box::new([Slot::default(); SLOTS]);
        Self { engine: Engine::singleton(), server: PhysicsServer3D::singleton(), tick: 0, slots }
    }

    pub(super) fn begin_tick(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// `None` once the body is freed or out of the world.
    pub fn state(&mut self, body: BodyId) -> Option<Gd<PhysicsDirectBodyState3D>> {
        self.server.body_get_direct_state(rid_of(body))
    }

    pub fn velocity_at(&mut self, hit: &Hit) -> Vec3 {
        self.state(hit.body).map_or(Vec3::ZERO, |state| {
            state.get_velocity_at_local_position(hit.point.engine() - state.get_transform().origin).glam()
        })
    }

    pub fn deck(&mut self, body: BodyId) -> Option<Deck> {
        let rid = rid_of(body);
        if let Some(known) = self.slot(rid).deck {
            return known;
        }
        let deck = self.state(body).map(|state| Deck {
            transform: state.get_transform(),
            layer: self.server.body_get_collision_layer(rid),
            belt: node_of::<StaticBody3D>(body).map_or_else(Default::default, |belt| {
                (belt.get_constant_linear_velocity().glam(), belt.get_constant_angular_velocity().glam())
            }),
        });
        *self.slot(rid).deck.insert(deck)
    }

    /// For a body that a query has just found.
    pub(super) fn facts(&mut self, rid: Rid) -> Facts {
        if let Some(known) = self.slot(rid).facts {
            return known;
        }
        let mut id = BodyId { handle: rid.to_u64(), ..BodyId::default() };
        // A soft body has no state, and the server logs an error if asked about it as a body.
        let mode = self.state(id).map(|_| {
            id.owner = self.server.body_get_object_instance_id(rid);
            self.server.body_get_mode(rid)
        });
        id.loose = mode.is_none_or(|mode| mode == BodyMode::RIGID || mode == BodyMode::RIGID_LINEAR);
        id.walks = id.loose && node_of::<RigidMover3D>(id).is_some();
        let mut has_exceptions = false;
        self.each_exception_of(id, |_| has_exceptions = true);
        let facts = Facts { id, is_kinematic: mode == Some(BodyMode::KINEMATIC), has_exceptions };
        *self.slot(rid).facts.insert(facts)
    }

    pub(super) fn lets_through(&mut self, facts: Facts, mover: Rid) -> bool {
        let mut listed = false;
        if facts.has_exceptions {
            self.each_exception_of(facts.id, |other| listed |= other.get_rid() == mover);
        }
        listed
    }

    /// How far another mover has already gone in this tick. Queries see it at its old place until the engine steps.
    pub(super) fn head_start(&mut self, facts: Facts, delta: f32) -> Option<Vec3> {
        if facts.id.walks {
            return Some(self.state(facts.id)?.get_linear_velocity().glam().with_y(0.0) * delta);
        }
        let character = node_of::<CharacterBody3D>(Some(facts.id).filter(|_| facts.is_kinematic)?)?;
        Some((character.get_global_position() - self.state(facts.id)?.get_transform().origin).glam())
    }

    fn each_exception_of(&mut self, body: BodyId, visit: impl FnMut(Gd<PhysicsBody3D>)) {
        if let Some(mut node) = node_of::<PhysicsBody3D>(body) {
            each_exception(&mut self.engine, &mut node, visit);
        }
    }

    fn slot(&mut self, rid: Rid) -> &mut Slot {
        let (key, slot) = (Some((rid, self.tick)), &mut self.slots[rid.to_u64() as usize % SLOTS]);
        if slot.key != key {
            *slot = Slot { key, ..Slot::default() };
        }
        slot
    }
}

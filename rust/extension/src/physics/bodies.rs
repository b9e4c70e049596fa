//! Facts about the bodies that movers touch. A crowd shares its floor, so each is looked up once a tick.

use footwork_core::solver::{BodyId, Hit};
use glam::Vec3;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    CharacterBody3D, CollisionObject3D, Engine, PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D, RigidBody3D,
    StaticBody3D,
};
use godot::prelude::*;

use super::exceptions::each_exception;
use crate::convert::{ToEngine, ToGlam};
use crate::nodes::rigid::RigidMover3D;

const SLOTS: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub id: BodyId,
    pub is_character: bool,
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
    space: Rid,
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
    pub(super) fn new(space: Rid) -> Self {
        let slots = Box::new([Slot::default(); SLOTS]);
        Self { engine: Engine::singleton(), server: PhysicsServer3D::singleton(), space, tick: 0, slots }
    }

    pub fn tick(&self) -> u64 {
        self.tick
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
        let deck = self.look_up_deck(body);
        *self.slot(rid).deck.insert(deck)
    }

    fn look_up_deck(&mut self, body: BodyId) -> Option<Deck> {
        let node = node_of::<CollisionObject3D>(body);
        let layer = match &node {
            Some(node) => node.get_collision_layer(),
            None => self.server_of(body)?.body_get_collision_layer(rid_of(body)),
        };
        let belt = node.and_then(|node| node.try_cast::<StaticBody3D>().ok()).map_or_else(Default::default, |belt| {
            (belt.get_constant_linear_velocity().glam(), belt.get_constant_angular_velocity().glam())
        });
        Some(Deck { transform: self.state(body)?.get_transform(), layer, belt })
    }

    /// For a body that a query has just found. `owner` is asked only if it is not known yet.
    pub(super) fn facts(&mut self, rid: Rid, owner: impl FnOnce() -> Option<Gd<Object>>) -> Facts {
        if let Some(known) = self.slot(rid).facts {
            return known;
        }
        let owner = owner();
        let id = BodyId { handle: rid.to_u64(), ..BodyId::default() };
        let mut facts = Facts { id, is_character: false, has_exceptions: false };
        facts.id.owner = owner.as_ref().map_or(0, |owner| owner.instance_id().to_i64() as u64);
        let node = owner.and_then(|owner| owner.try_cast::<PhysicsBody3D>().ok()).map(|mut node| {
            each_exception(&mut self.engine, &mut node, |_| facts.has_exceptions = true);
            node.upcast::<Object>()
        });
        let loose = node.and_then(|node| {
            match_class! { node,
                _ @ StaticBody3D => Some(false),
                _ @ CharacterBody3D => {
                    facts.is_character = true;
                    Some(false)
                },
                rigid @ RigidBody3D => {
                    let loose = !rigid.is_freeze_enabled();
                    facts.id.walks = loose && rigid.try_cast::<RigidMover3D>().is_ok();
                    Some(loose)
                },
                _ => None,
            }
        });
        facts.id.loose = loose.unwrap_or_else(|| {
            let mode = self.server_of(id).map(|server| server.body_get_mode(rid));
            mode.is_none_or(|mode| mode == BodyMode::RIGID || mode == BodyMode::RIGID_LINEAR)
        });
        *self.slot(rid).facts.insert(facts)
    }

    /// The server, if it knows the body as a rigid or static one: it logs an error when asked about any other. Nodes are
    /// asked where they can be, because with physics on its own thread each question waits for that thread.
    fn server_of(&mut self, body: BodyId) -> Option<&mut PhysicsServer3D> {
        // That wait also lets a queued `free` take effect first.
        self.server.space_is_active(self.space);
        self.state(body)?;
        Some(&mut self.server)
    }

    pub(super) fn lets_through(&mut self, facts: Facts, mover: Rid) -> bool {
        let mut listed = false;
        if facts.has_exceptions {
            self.each_exception_of(facts.id, |other| listed |= other.get_rid() == mover);
        }
        listed
    }

    /// How far another mover has already gone in this tick. Queries see it at its old place until the engine steps.
    pub(super) fn head_start(&mut self, facts: Facts) -> Option<Vec3> {
        if facts.id.walks {
            return node_of::<RigidMover3D>(facts.id)?.bind().way_in(self.tick);
        }
        let character = node_of::<CharacterBody3D>(Some(facts.id).filter(|_| facts.is_character)?)?;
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

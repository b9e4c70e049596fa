//! Facts about the bodies that movers touch. A crowd shares its floor, so each is looked up once a tick.

use std::hash::BuildHasher;

use foldhash::HashMap;
use footwork_core::collide::{Body, BodyKind, Pose, Surface};
use glam::{Quat, Vec3};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    AnimatableBody3D, CharacterBody3D, CollisionObject3D, PhysicsBody3D, PhysicsDirectBodyState3D, PhysicsServer3D,
    RigidBody3D, StaticBody3D,
};
use godot::prelude::*;

use super::exceptions;
use crate::compat::Handle;
use crate::convert::ToGlam;

const SLOTS: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct BodyInfo {
    pub body: Body,
    has_exceptions: bool,
}

#[derive(Default)]
struct Slot {
    rid: Option<Rid>,
    /// This lasts as long as the body does.
    owner: Option<Owner>,
    tick: u64,
    this_tick: TickFacts,
}

#[derive(Default)]
struct TickFacts {
    info: Option<BodyInfo>,
    surface: Option<Option<Surface>>,
    stable_id: Option<u32>,
    /// Where queries see it.
    position: Option<Vector3>,
}

struct Owner {
    id: u64,
    node: Option<Handle<PhysicsBody3D>>,
    /// `None` where it can change.
    kind: Option<BodyKind>,
}

impl Owner {
    fn new(object: Option<Gd<Object>>) -> Self {
        let id = object.as_ref().map_or(0, |object| object.instance_id().to_i64() as u64);
        let node = object.and_then(|object| object.try_cast::<PhysicsBody3D>().ok());
        let kind = node.clone().and_then(|node| {
            match_class! { node,
                _ @ AnimatableBody3D => Some(BodyKind::Kinematic),
                _ @ StaticBody3D => Some(BodyKind::Static),
                _ @ CharacterBody3D => Some(BodyKind::Character),
                _ => None,
            }
        });
        Self { id, node: node.map(Handle::new), kind }
    }

    fn exceptions(&self, rid: Rid) -> Vec<Rid> {
        self.node.as_ref().filter(|node| node.is_alive()).map(|node| exceptions::list(node, rid)).unwrap_or_default()
    }
}

pub(super) struct BodyCache {
    server: Gd<PhysicsServer3D>,
    space: Rid,
    pub tick: u64,
    slots: Vec<Slot>,
    /// Each with the tick of its last step, and how far the engine was to move it then.
    pub rigid_movers: HashMap<Rid, (u64, Vec3)>,
}

pub fn node_of<T: GodotClass>(body: Body) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(body.node as i64)?).ok()
}

pub(super) fn rid_of(body: Body) -> Rid {
    Rid::new(body.handle)
}

impl BodyCache {
    pub fn new(space: Rid) -> Self {
        let slots = std::iter::repeat_with(Slot::default).take(SLOTS).collect();
        Self { server: PhysicsServer3D::singleton(), space, tick: 0, slots, rigid_movers: HashMap::default() }
    }

    /// `None` once the body is freed or out of the world.
    pub fn state(&mut self, body: Body) -> Option<Gd<PhysicsDirectBodyState3D>> {
        self.server.body_get_direct_state(rid_of(body))
    }

    pub fn surface(&mut self, body: Body) -> Option<Surface> {
        let rid = rid_of(body);
        if let Some(known) = self.slot(rid).surface {
            return known;
        }
        let surface = self.look_up_surface(body);
        *self.slot(rid).surface.insert(surface)
    }

    fn look_up_surface(&mut self, body: Body) -> Option<Surface> {
        let node = node_of::<CollisionObject3D>(body);
        let layer = match &node {
            Some(node) => node.get_collision_layer(),
            None => self.server_of(body)?.body_get_collision_layer(rid_of(body)),
        };
        let conveyor = node.and_then(|node| node.try_cast::<StaticBody3D>().ok());
        let (conveyor_velocity, conveyor_spin) = conveyor.map_or_else(Default::default, |conveyor| {
            (conveyor.get_constant_linear_velocity().glam(), conveyor.get_constant_angular_velocity().glam())
        });
        let transform = self.state(body)?.get_transform();
        let rotation = Quat::from_mat3(&transform.basis.orthonormalized().glam()).normalize();
        let rotation = if rotation.is_finite() { rotation } else { Quat::IDENTITY };
        Some(Surface {
            pose: Pose { position: transform.origin.glam(), rotation },
            layer,
            conveyor_velocity,
            conveyor_spin,
        })
    }

    /// From the node's name. The names that the engine makes up differ between runs, so they all count as one.
    pub fn stable_id(&mut self, body: Body) -> u32 {
        *self.slot(rid_of(body)).stable_id.get_or_insert_with(|| {
            let name = node_of::<Node>(body).map(|node| node.get_name().to_string());
            foldhash::quality::FixedState::default().hash_one(name.filter(|name| !name.starts_with('@'))) as u32
        })
    }

    /// For a body that a query has just found. `owner` is asked only if it is not known yet.
    pub fn info(&mut self, rid: Rid, owner: impl FnOnce() -> Option<Gd<Object>>) -> BodyInfo {
        if let Some(known) = self.slot(rid).info {
            return known;
        }
        let owner = self.full_slot(rid).owner.get_or_insert_with(|| Owner::new(owner()));
        let (id, kind) = (owner.id, owner.kind);
        let has_exceptions = !owner.exceptions(rid).is_empty();
        let mut body = Body { handle: rid.to_u64(), node: id, kind: BodyKind::Static };
        body.kind = kind.unwrap_or_else(|| self.present_kind(body));
        *self.slot(rid).info.insert(BodyInfo { body, has_exceptions })
    }

    fn present_kind(&mut self, body: Body) -> BodyKind {
        match node_of::<RigidBody3D>(body).map(|node| node.is_freeze_enabled()) {
            Some(true) => BodyKind::Kinematic,
            Some(false) if self.rigid_movers.contains_key(&rid_of(body)) => BodyKind::RigidMover,
            Some(false) => BodyKind::Dynamic,
            None => match self.server_of(body).map(|server| server.body_get_mode(rid_of(body))) {
                Some(BodyMode::STATIC) => BodyKind::Static,
                Some(BodyMode::KINEMATIC) => BodyKind::Kinematic,
                _ => BodyKind::Dynamic,
            },
        }
    }

    /// The server, if it knows the body as a rigid or static one: it logs an error when asked about any other. Nodes are
    /// asked where they can be, because with physics on its own thread each question waits for that thread.
    fn server_of(&mut self, body: Body) -> Option<&mut PhysicsServer3D> {
        // That wait also lets a queued `free` take effect first.
        self.server.space_is_active(self.space);
        self.state(body)?;
        Some(&mut self.server)
    }

    pub fn has_exception_for(&mut self, info: BodyInfo, mover: Rid) -> bool {
        let rid = rid_of(info.body);
        info.has_exceptions && self.full_slot(rid).owner.as_ref().is_some_and(|it| it.exceptions(rid).contains(&mover))
    }

    /// Of its node. `None` for a body that is no mover.
    pub fn mover_position(&mut self, body: Body) -> Option<Vec3> {
        let node = self.full_slot(rid_of(body)).owner.as_ref()?.node.as_ref().filter(|_| body.is_mover())?;
        Some(node.global_transform_3d().origin.glam())
    }

    /// How far another mover has already gone in this tick. Queries see it at its old place until the engine steps.
    pub fn pending_motion(&mut self, body: Body) -> Option<Vec3> {
        match body.kind {
            BodyKind::RigidMover => self.rigid_movers.get(&rid_of(body)).filter(|it| it.0 == self.tick).map(|it| it.1),
            BodyKind::Character => {
                let rid = rid_of(body);
                let seen = self.slot(rid).position.or_else(|| Some(self.state(body)?.get_transform().origin))?;
                self.slot(rid).position = Some(seen);
                let node = self.full_slot(rid).owner.as_ref()?.node.as_ref()?;
                Some((node.global_transform_3d().origin - seen).glam())
            }
            _ => None,
        }
    }

    fn slot(&mut self, rid: Rid) -> &mut TickFacts {
        &mut self.full_slot(rid).this_tick
    }

    fn full_slot(&mut self, rid: Rid) -> &mut Slot {
        let slot = &mut self.slots[rid.to_u64() as usize % SLOTS];
        if slot.rid.replace(rid) != Some(rid) {
            (slot.owner, slot.this_tick) = Default::default();
        }
        if std::mem::replace(&mut slot.tick, self.tick) != self.tick {
            slot.this_tick = TickFacts::default();
        }
        slot
    }
}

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
use crate::convert::ToGlam;

const SLOTS: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct BodyInfo {
    pub body: Body,
    has_exceptions: bool,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: Option<(Rid, u64)>,
    info: Option<BodyInfo>,
    surface: Option<Option<Surface>>,
    stable_id: Option<u32>,
}

pub(super) struct BodyCache {
    server: Gd<PhysicsServer3D>,
    space: Rid,
    pub tick: u64,
    slots: Box<[Slot; SLOTS]>,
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
        let slots = Box::new([Slot::default(); SLOTS]);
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
        let owner = owner();
        let node = owner.as_ref().map_or(0, |owner| owner.instance_id().to_i64() as u64);
        let mut body = Body { handle: rid.to_u64(), node, kind: BodyKind::Static };
        let mut node = owner.and_then(|owner| owner.try_cast::<PhysicsBody3D>().ok());
        let has_exceptions = node.as_mut().is_some_and(|node| !exceptions::list(node, rid).is_empty());
        body.kind = node.and_then(|node| self.kind_of_node(node, rid)).unwrap_or_else(|| {
            match self.server_of(body).map(|server| server.body_get_mode(rid)) {
                Some(BodyMode::STATIC) => BodyKind::Static,
                Some(BodyMode::KINEMATIC) => BodyKind::Kinematic,
                _ => BodyKind::Dynamic,
            }
        });
        *self.slot(rid).info.insert(BodyInfo { body, has_exceptions })
    }

    fn kind_of_node(&self, node: Gd<PhysicsBody3D>, rid: Rid) -> Option<BodyKind> {
        match_class! { node,
            _ @ AnimatableBody3D => Some(BodyKind::Kinematic),
            _ @ StaticBody3D => Some(BodyKind::Static),
            _ @ CharacterBody3D => Some(BodyKind::Character),
            rigid @ RigidBody3D => Some(match rigid.is_freeze_enabled() {
                true => BodyKind::Kinematic,
                false if self.rigid_movers.contains_key(&rid) => BodyKind::RigidMover,
                false => BodyKind::Dynamic,
            }),
            _ => None,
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
        let lists = |mut node: Gd<PhysicsBody3D>| exceptions::list(&mut node, rid_of(info.body)).contains(&mover);
        info.has_exceptions && node_of(info.body).is_some_and(lists)
    }

    /// How far another mover has already gone in this tick. Queries see it at its old place until the engine steps.
    pub fn pending_motion(&mut self, body: Body) -> Option<Vec3> {
        match body.kind {
            BodyKind::RigidMover => self.rigid_movers.get(&rid_of(body)).filter(|it| it.0 == self.tick).map(|it| it.1),
            BodyKind::Character => {
                let position = node_of::<CharacterBody3D>(body)?.get_global_position();
                Some((position - self.state(body)?.get_transform().origin).glam())
            }
            _ => None,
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

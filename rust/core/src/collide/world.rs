//! All that a step asks of a physics engine. Everything here is in world space.

use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Contacts, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    #[inline]
    pub fn to_world(&self, direction: Vec3) -> Vec3 {
        self.rotation * direction
    }

    #[inline]
    pub fn to_local(&self, direction: Vec3) -> Vec3 {
        self.rotation.conjugate() * direction
    }

    #[inline]
    pub fn point_to_world(&self, point: Vec3) -> Vec3 {
        self.position + self.to_world(point)
    }

    #[inline]
    pub fn point_to_local(&self, point: Vec3) -> Vec3 {
        self.to_local(point - self.position)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BodyKind {
    #[default]
    Static,
    /// Moved by a script or an animation, as a lift is.
    Kinematic,
    /// A kinematic body that stops at others by itself.
    Character,
    /// Moved by forces, as a crate is.
    Dynamic,
    /// A dynamic body that walks by itself.
    RigidMover,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body {
    /// The engine's handle for the body, which differs from run to run.
    pub handle: u64,
    /// The engine's id for the node that owns it, or 0.
    pub node: u64,
    pub kind: BodyKind,
}

impl Body {
    pub fn is_dynamic(self) -> bool {
        matches!(self.kind, BodyKind::Dynamic | BodyKind::RigidMover)
    }

    pub fn is_mover(self) -> bool {
        matches!(self.kind, BodyKind::Character | BodyKind::RigidMover)
    }

    /// The engine pushes it out of a mover, so it must not also push the mover out of itself.
    pub fn gives_way(self) -> bool {
        self.kind == BodyKind::Dynamic
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: Vec3,
    pub normal: Vec3,
    pub body: Body,
}

/// A body as something to stand on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// As queries see it, which for a kinematic body can be a tick behind its node.
    pub pose: Pose,
    pub layer: u32,
    /// A conveyor's surface moves while its body does not.
    pub conveyor_velocity: Vec3,
    pub conveyor_spin: Vec3,
}

/// A dynamic body as something to push.
#[derive(Clone, Copy, Debug)]
pub struct Dynamics {
    pub mass: f32,
    pub centre_of_mass: Vec3,
    pub inverse_inertia: Mat3,
    pub velocity: Vec3,
}

pub trait World {
    /// The first surface met. Solids that hold `from` are passed through.
    fn cast_ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit>;

    /// The contacts of `shape` centred on `pose`, as [`super::build_contacts`] makes them, with their bodies filled in.
    fn overlap(&mut self, shape: Shape, pose: Pose) -> Contacts;

    /// Passes through this body as well, until told `None`.
    fn ignore(&mut self, body: Option<Body>);

    /// `None` once the body has gone.
    fn surface(&mut self, body: Body) -> Option<Surface>;

    fn dynamics(&mut self, body: Body) -> Option<Dynamics>;

    fn velocity_at(&mut self, body: Body, point: Vec3) -> Vec3;

    /// A number for the body that is the same in every run and on every peer.
    fn stable_id(&mut self, body: Body) -> u32;
}

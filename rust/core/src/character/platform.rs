//! Follows the body that a walker stands on.
//!
//! It compares poses rather than adding up velocities, which drifts and spirals off turntables.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::State;
use crate::collide::{Body, BodyKind, Pose, Surface, World};

/// m/s above which a floor was teleported, and gives no speed to a body that leaves it.
const TELEPORT_SPEED: f32 = 500.0;

/// The floor as of the last step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Platform {
    /// Lost in a snapshot, since each run has its own handles.
    #[serde(skip)]
    pub body: Option<Body>,
    /// Tells after a restore whether the floor is still this one. A static floor that is not moving needs none.
    pub id: Option<u32>,
    pub pose: Pose,
}

impl Platform {
    pub fn new(body: Body, surface: &Surface, has_moved: bool, world: &mut impl World) -> Self {
        let id = (has_moved || body.kind != BodyKind::Static).then(|| world.stable_id(body));
        Self { body: Some(body), id, pose: surface.pose }
    }
}

impl State {
    /// Whether the floor, if there is one, would leave a resting body where it is.
    pub fn is_floor_still(&self, world: &mut impl World) -> bool {
        let Some(platform) = self.platform else { return !self.ground.is_supported() };
        platform.body.and_then(|body| world.surface(body)).is_some_and(|now| is_still(platform.pose, &now))
    }
}

fn is_still(before: Pose, now: &Surface) -> bool {
    now.pose == before && now.conveyor_velocity == Vec3::ZERO && now.conveyor_spin == Vec3::ZERO
}

/// A floor's move in one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlatformMotion {
    pivot: Vec3,
    translation: Vec3,
    rotation: Quat,
    delta: f32,
}

impl PlatformMotion {
    /// The move of `body` since it was `last` seen, and its conveyor's move in `delta`. `None` if there was none.
    pub fn of(body: Body, last: Option<Platform>, world: &mut impl World, delta: f32) -> Option<Self> {
        let now = world.surface(body)?;
        let last = last.filter(|last| last.body == Some(body) || last.id == Some(world.stable_id(body)));
        let before = last.map_or(now.pose, |last| last.pose);
        if is_still(before, &now) {
            return None;
        }
        let has_turned = now.pose.rotation != before.rotation;
        let turned = if has_turned { now.pose.rotation * before.rotation.conjugate() } else { Quat::IDENTITY };
        Some(Self {
            pivot: before.position,
            translation: now.pose.position - before.position + now.conveyor_velocity * delta,
            rotation: (Quat::from_scaled_axis(now.conveyor_spin * delta) * turned).normalize(),
            delta,
        })
    }

    pub fn at(&self, feet: Vec3, up: Vec3) -> PlatformDelta {
        let arm = feet - self.pivot;
        let displacement = self.translation + (self.rotation * arm - arm);
        let velocity = Some(displacement / self.delta).filter(|it| it.length() < TELEPORT_SPEED).unwrap_or_default();
        PlatformDelta { displacement, turn: 2.0 * (self.rotation.xyz().dot(up) / self.rotation.w).atan(), velocity }
    }

    /// The same move, made again from where this one ended.
    pub fn repeated(&self) -> Self {
        Self { pivot: self.pivot + self.translation, ..*self }
    }
}

/// How the floor has moved the point under the feet.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlatformDelta {
    pub displacement: Vec3,
    /// Radians about the up direction.
    pub turn: f32,
    /// What the body keeps if it leaves now.
    pub velocity: Vec3,
}

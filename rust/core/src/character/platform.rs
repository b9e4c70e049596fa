//! Follows the body that a walker stands on.
//!
//! It compares poses rather than adding up velocities, which drifts and spirals off turntables.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::State;
use super::state::{MAX_SPEED, is_within, require};
use crate::collide::{Body, BodyKind, Hit, Pose, Surface, World};

/// m/s by which a floor's velocity may change in one step, besides half of what it was. A larger change is a teleport.
/// With less, a lift that starts at once loses a tick; with more, a trapdoor throws the body.
const MAX_VELOCITY_CHANGE: f32 = 6.0;
/// m/s above which a floor that has no history is being teleported.
const MAX_FIRST_SPEED: f32 = 60.0;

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
    /// Of the point under the feet, as last seen.
    velocity: Vec3,
    /// The same, leaving out teleports.
    steady_velocity: Vec3,
}

impl Platform {
    /// `carried` is what this floor did to the body in this step, if the step began on it.
    pub fn new(floor: Hit, surface: &Surface, carried: Option<&PlatformDelta>, world: &mut impl World) -> Self {
        let body = floor.body;
        let (velocity, steady_velocity) = match carried {
            Some(carried) => (carried.seen_velocity, carried.velocity),
            None if body.kind == BodyKind::Static => Default::default(),
            None => Some(world.velocity_at(body, floor.point))
                .filter(|it| it.length() < MAX_FIRST_SPEED)
                .map_or_else(Default::default, |it| (it, it)),
        };
        let id = (velocity != Vec3::ZERO || steady_velocity != Vec3::ZERO || body.kind != BodyKind::Static)
            .then(|| world.stable_id(body));
        Self { body: Some(body), id, pose: surface.pose, velocity, steady_velocity }
    }

    pub fn check(&self) -> Result<(), String> {
        require(self.velocity.is_finite() && is_within(self.steady_velocity, MAX_SPEED), "platform")
    }

    /// The velocity that it probably has, with its conveyor's left out for a floor that was just met.
    pub fn steady_velocity(&self) -> Vec3 {
        self.steady_velocity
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
    /// The floor as it was, if its pose has changed since.
    moved_from: Option<Platform>,
    is_static: bool,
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
            moved_from: last.filter(|last| last.pose != now.pose),
            is_static: body.kind == BodyKind::Static,
        })
    }

    pub fn at(&self, feet: Vec3, up: Vec3) -> PlatformDelta {
        let arm = feet - self.pivot;
        let displacement = self.translation + (self.rotation * arm - arm);
        let (velocity, turn) =
            (displacement / self.delta, 2.0 * (self.rotation.xyz().dot(up) / self.rotation.w).atan());
        let whole = PlatformDelta { displacement, turn, velocity, is_teleport: false, seen_velocity: velocity };
        let follows = |before: Vec3| velocity.distance(before) <= MAX_VELOCITY_CHANGE + before.length() / 2.0;
        match self.moved_from.filter(|last| !follows(last.velocity) && !follows(last.steady_velocity)) {
            None => PlatformDelta { velocity: velocity.clamp_length_max(MAX_SPEED), ..whole },
            // A static floor that jumps away has been taken from under the body, as it is from any other.
            Some(_) if self.is_static => PlatformDelta { seen_velocity: velocity, ..PlatformDelta::default() },
            Some(last) => PlatformDelta { velocity: last.steady_velocity, is_teleport: true, ..whole },
        }
    }

    /// The same move, made again from where this one ended.
    pub fn repeated(&self) -> Self {
        Self { pivot: self.pivot + self.translation, moved_from: None, ..*self }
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
    /// The floor was teleported, so `displacement` is not speed.
    pub is_teleport: bool,
    pub(super) seen_velocity: Vec3,
}

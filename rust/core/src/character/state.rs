//! All that one step of a mover leaves to the next.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Input;
use super::jump::Jump;
use super::platform::Platform;
use super::slider::Blocked;
use super::velocity::Velocity;
use crate::collide::Pose;

/// No speed above this, in m/s, is taken from a script or a file.
pub const MAX_SPEED: f32 = 100_000.0;
/// No position farther out than this, in metres, is taken from a script or a file.
const MAX_DISTANCE: f32 = 1e9;
/// m/s that may be added to a rise at once, and leave it a jump. Less takes a script's lighter gravity for a jump pad.
const MAX_JUMP_LIFT: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// Just placed, and not yet tested.
    #[default]
    Unknown,
    InAir,
    /// In the air, against a slope that is too steep.
    OnSteepSlope,
    /// On a floor whose layer is not in the ground mask.
    OnOtherLayer,
    OnGround,
}

impl Ground {
    pub fn is_supported(self) -> bool {
        matches!(self, Self::OnOtherLayer | Self::OnGround)
    }

    pub fn is_airborne(self) -> bool {
        matches!(self, Self::InAir | Self::OnSteepSlope)
    }
}

/// What an animation should show. Scripts see the numbers, so add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnimationState {
    Idle,
    Walking,
    Sprinting,
    Crouching,
    Rising,
    Falling,
    Sliding,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub pose: Pose,
    pub up: Vec3,
    pub velocity: Velocity,
    /// The distance that the next step covers instead of walking.
    pub root_motion: Option<Vec3>,
    pub ground: Ground,
    /// Zero in the air.
    pub ground_normal: Vec3,
    /// See [`crate::collide::GroundPlane::offset`].
    pub(super) ground_offset: f32,
    /// The normal of the steep face that it is sliding down.
    pub(super) slide_normal: Option<Vec3>,
    pub(super) platform: Option<Platform>,
    pub jump: Jump,
    /// Stays true under a low roof after the input has ended.
    pub crouched: bool,
    pub(super) blocked: Blocked,
    /// So that one crush is announced once.
    #[serde(default)]
    pub is_crushed: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            pose: Pose::default(),
            up: Vec3::Y,
            velocity: Velocity::default(),
            root_motion: None,
            ground: Ground::Unknown,
            ground_normal: Vec3::ZERO,
            ground_offset: 0.0,
            slide_normal: None,
            platform: None,
            jump: Jump::default(),
            crouched: false,
            blocked: Blocked::default(),
            is_crushed: false,
        }
    }
}

impl State {
    /// Refuses a state from a file or the network that no mover could have been in.
    pub fn check(&self) -> Result<(), String> {
        check_pose(self.pose)?;
        self.platform.map_or(Ok(()), |platform| check_pose(platform.pose).and(platform.check()))?;
        require(self.slide_normal.is_none_or(Vec3::is_normalized), "slide_normal")?;
        self.velocity.check()?;
        self.jump.check()?;
        require(self.up.is_normalized(), "up")?;
        require(self.root_motion.is_none_or(|motion| is_within(motion, MAX_DISTANCE)), "root_motion")?;
        let normal = self.ground_normal;
        require(normal.is_normalized() || normal == Vec3::ZERO && !self.ground.is_supported(), "ground_normal")?;
        require(self.ground_offset.abs() <= 1000.0, "ground_offset")
    }

    /// The part of a vector that lies along the ground.
    pub fn horizontal(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up)
    }

    pub fn teleport(&mut self, position: Vec3) {
        *self = Self { pose: Pose { position, ..self.pose }, up: self.up, crouched: self.crouched, ..Self::default() };
    }

    pub fn launch(&mut self, velocity: Vec3) {
        self.velocity.launch(velocity, self.up);
        self.jump.cancel();
    }

    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.end_jump_if_lifted(velocity - self.velocity.total());
        self.velocity.set(velocity, self.up);
    }

    pub fn add_knockback(&mut self, velocity: Vec3) {
        self.end_jump_if_lifted(velocity);
        self.velocity.add_knockback(velocity, self.up);
    }

    /// Letting go of the jump key must not cut short what a pad or a blast has added.
    pub(super) fn end_jump_if_lifted(&mut self, change: Vec3) {
        if change.dot(self.up) > MAX_JUMP_LIFT {
            self.jump.cancel();
        }
    }

    pub fn add_root_motion(&mut self, displacement: Vec3) {
        self.root_motion = Some((self.root_motion.unwrap_or_default() + displacement).clamp_length_max(MAX_SPEED));
    }

    /// For a body that has missed its floor's moves, or has been put elsewhere.
    pub fn forget_platform(&mut self) {
        self.platform = None;
    }

    pub fn animation(&self, input: &Input, is_walking: bool) -> AnimationState {
        match self.ground {
            Ground::InAir | Ground::OnSteepSlope if self.velocity.total().dot(self.up) > 0.0 => AnimationState::Rising,
            Ground::InAir => AnimationState::Falling,
            Ground::OnSteepSlope => AnimationState::Sliding,
            _ if self.crouched => AnimationState::Crouching,
            _ if !is_walking => AnimationState::Idle,
            _ if input.sprint => AnimationState::Sprinting,
            _ => AnimationState::Walking,
        }
    }
}

/// Whether each part is within ±`limit`. False for NaN.
pub fn is_within(vector: Vec3, limit: f32) -> bool {
    vector.abs().cmple(Vec3::splat(limit)).all()
}

pub fn check_position(position: Vec3) -> Result<(), String> {
    if is_within(position, MAX_DISTANCE) {
        return Ok(());
    }
    Err(format!("the position {position} is out of range; use finite numbers within {MAX_DISTANCE} m of the origin"))
}

fn check_pose(pose: Pose) -> Result<(), String> {
    check_position(pose.position)?;
    require(pose.rotation.is_normalized(), "rotation")
}

pub(super) fn require(holds: bool, field: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("`{field}` is out of range; pass what this node gave, unchanged")) }
}

//! What a camera rig and a 3D mover tell each other, so that neither needs wiring.

use footwork_core::mover::Figure;
use glam::Vec3;
use godot::prelude::*;

use super::body::{Mover, MoverParts};
use super::character::CharacterMover3D;
use super::rigid::RigidMover3D;
use super::slider::ShapeSlider3D;

/// The view that a mover supplies in a scene with no camera.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    FirstPerson,
    Orbit,
    TopDown,
}

/// A mover as of its last tick. Heights are along `up`, from the node's origin.
#[derive(Clone, Copy)]
pub struct Subject {
    pub up: Vec3,
    pub feet_height: f32,
    /// Of the standing body.
    pub eye_height: f32,
    /// Add this to any point that follows the body: it smooths stairs.
    pub step_offset: f32,
    /// How far the head is below its standing height, smoothed.
    pub crouch_drop: f32,
    /// The total angle about `up` through which platforms have turned the body, wrapped to ±π.
    pub platform_turn: f32,
    /// Changes with each teleport.
    pub teleports: u32,
    /// Real motion, relative to the platform.
    pub velocity: Vec3,
    pub grounded: bool,
    pub sprinting: bool,
}

/// Runs an expression on the target as whichever of our 3D movers it is.
macro_rules! with_mover {
    ($target:expr, |$mover:pat_param| $result:expr) => {
        match_class! { $target.clone(),
            found @ CharacterMover3D => { let $mover = found; Some($result) },
            found @ RigidMover3D => { let $mover = found; Some($result) },
            found @ ShapeSlider3D => { let $mover = found; Some($result) },
            _ => None,
        }
    };
}

/// `None` if the target is not one of our 3D movers.
pub fn subject(target: &Gd<Node3D>) -> Option<Subject> {
    with_mover!(target, |mover| mover.bind().subject())
}

/// The standing shape of one of our 3D movers.
pub fn figure(target: &Gd<Node3D>) -> Option<Figure> {
    with_mover!(target, |mover| mover.bind().body().figure())
}

/// Makes a mover take its forward from this rig rather than from the viewport's camera. Other targets ignore it.
/// A freed rig is forgotten; a rig that changes target passes `None` to the old one.
pub fn attach_view(target: &Gd<Node3D>, rig: Option<InstanceId>) {
    with_mover!(target, |mut mover| mover.bind_mut().body_mut().attach_rig(rig));
}

//! A kinematic mover's intent as bytes, for recordings and the network.

use footwork_core::replay::{BodyIntent, Intent};
use godot::global::Error;
use godot::prelude::*;

use super::kinematic::Kinematic;

pub fn read(mover: &mut impl Kinematic) -> PackedByteArray {
    let (direction, face) = (mover.motion().direction, mover.body().face_direction);
    let mut intent = BodyIntent { direction, face, ..BodyIntent::default() };
    if let Some(walker) = mover.walker() {
        (intent.sprinting, intent.crouching) = (walker.sprinting, walker.crouching);
        (intent.jumps, intent.releases_jump) = (walker.jump.is_newly_asked(), walker.jump.is_released());
    }
    Intent::Body(intent).write().as_slice().into()
}

pub fn apply(mover: &mut impl Kinematic, bytes: &PackedByteArray) -> Error {
    let Some(Intent::Body(intent)) = Intent::read(bytes.as_slice()) else {
        return mover.outcome(Err(Intent::REFUSAL.into()), "cannot apply the intent");
    };
    mover.motion_mut().direction = intent.direction;
    mover.body_mut().face(intent.face);
    if let Some(walker) = mover.walker() {
        (walker.sprinting, walker.crouching) = (intent.sprinting, intent.crouching);
        if intent.jumps {
            walker.jump.ask();
        }
        if intent.releases_jump {
            walker.jump.release();
        }
    }
    mover.body_mut().wake();
    Error::OK
}

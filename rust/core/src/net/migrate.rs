//! Reads the intents of earlier recordings.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::intent::MAX_COMMANDS;
use super::{Intent, StepperIntent, decode};
use crate::character::Input;
use crate::grid::Command;

#[derive(Deserialize)]
enum Version1 {
    Body { direction: Vec3, face_direction: Vec3, sprint: bool, crouch: bool, jump: bool, release_jump: bool },
    Stepper { commands: ArrayVec<Command, MAX_COMMANDS>, direction: Vec2, sprinting: bool },
}

pub fn intent_from_version_1(bytes: &[u8]) -> Option<Intent> {
    Some(match decode(bytes)? {
        Version1::Body { direction, face_direction, sprint, crouch, jump, release_jump } => {
            Intent::Body(Input { direction, face_direction, sprint, crouch, jump, release_jump, ..Input::default() })
        }
        Version1::Stepper { commands, direction, sprinting } => {
            Intent::Stepper(StepperIntent { commands, direction, sprinting, ..StepperIntent::default() })
        }
    })
}

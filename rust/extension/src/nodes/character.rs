//! `CharacterMover3D`.

use footwork_core::camera::Mode;
use footwork_core::character::settings::{MoverKind, MoverSettings};
use godot::classes::{CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::camera::fallback_rig;
use super::class;
use super::kinematic_api::kinematic_api;
use super::mover_api::mover_api;
use super::stored_api::stored_api;
use super::walker_api::{walker_api, walker_properties};
use crate::compat::{Owner, with};
use crate::convert::{ToEngine, ToGlam};
use crate::motor::{Motor, hide_unused};
use crate::settings::Table;

/// A character that walks, jumps and crouches on any level: stairs, slopes, seams, platforms and crates.
///
/// Add it and press play, or set `move_direction` from a script. It finds the ground with its own rays and follows
/// `up_direction`. `velocity` can be read and written, and `is_on_floor()` agrees with `is_grounded()`. It moves
/// itself, so do not call `move_and_slide()`.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody3D)]
pub struct CharacterMover3D {
    runtime: Owner<Motor>,
    base: Base<CharacterBody3D>,
}

pub fn table() -> Table {
    Table::new(&MoverSettings::new(MoverKind::Character), walker_properties())
}

#[godot_api]
impl CharacterMover3D {
    /// A jump has begun, from the ground or in the air.
    #[signal]
    fn jumped();

    /// It has come down on ground, at this speed in m/s, relative to that ground.
    #[signal]
    fn landed(fall_speed: f32);

    /// It is no longer grounded, whether it jumped, fell or was thrown.
    #[signal]
    fn left_ground();

    /// A moving body, such as a door or a lift, has pressed it against something and left it no room.
    #[signal]
    fn crushed(collider: Option<Gd<Object>>);

    /// Makes the next step cover this level distance, in world space, instead of walking. Call it each physics tick with
    /// an AnimationTree's root motion. Gravity, collision and turning work as usual.
    #[func]
    fn add_root_motion(&self, displacement: Vector3) {
        self.runtime.lock().add_root_motion(displacement);
    }
}

class!(CharacterMover3D, Motor);
stored_api!(CharacterMover3D);
mover_api!(CharacterMover3D);
walker_api!(CharacterMover3D);
kinematic_api!(CharacterMover3D);

#[godot_api]
impl ICharacterBody3D for CharacterMover3D {
    fn init(base: Base<CharacterBody3D>) -> Self {
        let runtime =
            Owner::new(&base, |node| Motor::kinematic(node, MoverKind::Character, || fallback_rig(Mode::Orbit)));
        Self { runtime, base }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.runtime.lock().warnings()
    }
}

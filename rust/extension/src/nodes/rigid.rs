//! `RigidMover3D`.

use footwork_core::camera::Mode;
use footwork_core::character::settings::{MoverKind, MoverSettings};
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{IRigidBody3D, RigidBody3D};
use godot::prelude::*;

use super::camera::fallback_rig;
use super::class;
use super::mover_api::mover_api;
use super::stored_api::stored_api;
use super::walker_api::{walker_api, walker_properties};
use crate::compat::{Owner, with};
use crate::convert::{ToEngine, ToGlam};
use crate::motor::Motor;
use crate::settings::Table;

/// In kilograms.
const MASS: f32 = 70.0;

/// A walker that is a true dynamic body, so explosions, joints and heavy crates move it.
///
/// Add it and press play for a first-person view, or set `move_direction` from a script. It walks, jumps and climbs
/// stairs the same at any `mass`. Impulses and forces act on it as knockback. `gravity_scale` and gravity areas scale
/// its own `gravity`.
#[derive(GodotClass)]
#[class(tool, base = RigidBody3D)]
pub struct RigidMover3D {
    runtime: Owner<Motor>,
    base: Base<RigidBody3D>,
}

pub fn table() -> Table {
    Table::new(&MoverSettings::new(MoverKind::Rigid), walker_properties())
}

#[godot_api]
impl RigidMover3D {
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
}

class!(RigidMover3D, Motor);
stored_api!(RigidMover3D);
mover_api!(RigidMover3D);
walker_api!(RigidMover3D);

#[godot_api]
impl IRigidBody3D for RigidMover3D {
    fn init(base: Base<RigidBody3D>) -> Self {
        let mut node = base.to_init_gd();
        node.set_mass(MASS);
        node.set_lock_rotation_enabled(true);
        node.set_linear_damp_mode(DampMode::REPLACE);
        Self { runtime: Owner::new(&base, |node| Motor::rigid(node, || fallback_rig(Mode::FirstPerson))), base }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.runtime.lock().warnings()
    }
}

//! `ShapeSlider3D`.

use footwork_core::camera::Mode;
use footwork_core::character::settings::{MoverKind, MoverSettings, SlideMode};
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::camera::fallback_rig;
use super::class;
use super::kinematic_api::kinematic_api;
use super::mover_api::{mover_api, mover_properties};
use super::stored_api::stored_api;
use crate::compat::{Owner, with};
use crate::convert::{ToEngine, ToGlam};
use crate::motor::{Motor, hide_unused};
use crate::settings::Table;
use crate::stored::Stored;

/// A top-down mover with no gravity, which tests its shape before it moves and so is never inside a wall.
///
/// Add it and press play, or set `move_direction` from a script. It keeps its height, ignores the floor, and slides
/// along what blocks it. Areas see it like any other body.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody3D)]
pub struct ShapeSlider3D {
    runtime: Owner<Motor>,
    base: Base<CharacterBody3D>,
}

pub fn table() -> Table {
    Table::new(&MoverSettings::new(MoverKind::Slider), mover_properties())
}

#[godot_api]
impl ShapeSlider3D {
    /// It has run into something. This is emitted once for each meeting, not for each step of a slide.
    #[signal]
    fn blocked(collider: Option<Gd<Object>>, normal: Vector3);

    /// Returns whether it really moved in the last step. Pressing against a wall is not walking.
    #[func]
    fn is_walking(&self) -> bool {
        self.runtime.lock().is_walking()
    }

    /// Returns whether it could go straight by `displacement`, in world space, without meeting anything.
    #[func(gd_self)]
    fn can_move(this: Gd<Self>, displacement: Vector3) -> bool {
        with(&this, |motor| motor.can_move(displacement))
    }

    /// Moves by `displacement` now, sliding along what is in the way. Returns what it met, with the keys `collider`,
    /// `point`, `normal` and `travel`, or an empty Dictionary.
    #[func(gd_self, rename = move)]
    fn move_by(this: Gd<Self>, displacement: Vector3) -> VarDictionary {
        with(&this, |motor| motor.move_by(displacement))
    }

    /// Casts its shape the way it faces, for "what am I facing". Returns what is within `distance`, with the keys
    /// `collider`, `point`, `normal` and `distance`, or an empty Dictionary.
    #[func(gd_self)]
    fn look_ahead(this: Gd<Self>, #[opt(default = 1.0)] distance: f32) -> VarDictionary {
        with(&this, |motor| motor.look_ahead(distance))
    }
}

class!(ShapeSlider3D, Motor);
stored_api!(ShapeSlider3D);
mover_api!(ShapeSlider3D);
kinematic_api!(ShapeSlider3D);

#[godot_api]
impl ICharacterBody3D for ShapeSlider3D {
    fn init(base: Base<CharacterBody3D>) -> Self {
        base.to_init_gd().set_motion_mode(MotionMode::FLOATING);
        let runtime =
            Owner::new(&base, |node| Motor::kinematic(node, MoverKind::Slider, || fallback_rig(Mode::Follow)));
        Self { runtime, base }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(property);
        if property.property_name == "axis_threshold"
            && self.runtime.lock().settings().sliding.slide_mode != SlideMode::Axes
        {
            property.usage = PropertyUsageFlags::STORAGE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.runtime.lock().warnings()
    }
}

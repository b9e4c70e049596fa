//! One module for each class.

mod body;
pub mod camera;
mod character;
pub mod link;
mod replay;
pub mod rigid;
mod slider;
mod stepper;

use self::body::api::MOVER_PROPERTIES;
use self::body::legs_api::WALKER_PROPERTIES;
use crate::settings::Table;

pub const TABLES: &[Table] = &[
    Table::of::<rigid::RigidMover3D>().with(&[MOVER_PROPERTIES, WALKER_PROPERTIES]),
    Table::of::<character::CharacterMover3D>().with(&[MOVER_PROPERTIES, WALKER_PROPERTIES]),
    Table::of::<slider::ShapeSlider3D>().with(&[MOVER_PROPERTIES]),
    Table::of::<camera::CameraRig3D>(),
    Table::of::<stepper::TileStepper2D>(),
];

//! One module for each class.

pub mod camera;
pub mod link;
mod stepper;

use crate::settings::Table;

pub const TABLES: &[Table] = &[Table::of::<camera::CameraRig3D>(), Table::of::<stepper::TileStepper2D>()];

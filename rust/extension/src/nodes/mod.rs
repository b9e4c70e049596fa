//! One module for each class.

pub mod camera;
pub mod link;

use crate::settings::Table;

pub const TABLES: &[Table] = &[Table::of::<camera::CameraRig3D>()];

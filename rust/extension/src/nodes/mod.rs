//! One file for each class: its members and their help. They only forward.
//!
//! A method that can emit a signal, call a hook or notify the node takes `gd_self` and goes through
//! [`crate::compat::with`], so that a script may free the node meanwhile.

mod camera;
mod character;
mod kinematic_api;
mod mover_api;
mod recorder;
mod rigid;
mod slider;
mod stepper;
mod stored_api;
mod sync;
mod walker_api;

pub use self::camera::CameraRig3D;
use crate::compat::NotifiedClass;
use crate::settings::Table;

pub const NOTIFIED: &[NotifiedClass] = &[
    NotifiedClass::of::<rigid::RigidMover3D>(),
    NotifiedClass::of::<character::CharacterMover3D>(),
    NotifiedClass::of::<slider::ShapeSlider3D>(),
    NotifiedClass::of::<camera::CameraRig3D>(),
    NotifiedClass::of::<stepper::TileStepper2D>(),
    NotifiedClass::of::<recorder::IntentRecorder>(),
    NotifiedClass::of::<sync::MoverSync>(),
];

pub fn tables() -> [Table; 5] {
    [rigid::table(), character::table(), slider::table(), camera::table(), stepper::table()]
}

/// For a class that keeps its runtime in the field `runtime`.
macro_rules! class {
    ($class:ident, $runtime:ty) => {
        impl $crate::compat::Class for $class {
            type Runtime = $runtime;

            fn owner(&self) -> &$crate::compat::Owner<$runtime> {
                &self.runtime
            }
        }
    };
}

use class;

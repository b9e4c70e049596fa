//! The camera's rules. A frame is a short pipeline: look, zoom, follow, blend, collide, add effects.

mod blend;
mod boom;
mod effects;
mod follow;
mod look;
mod rig;
mod save;
mod settings;
#[cfg(test)]
mod tests;
mod tick_sweep;
mod zoom;

pub use boom::{EmptySpace, Obstacles, SPHERES};
pub use follow::{TargetCapsule, TargetState};
pub use rig::{CameraPose, Rig};
pub use save::SavedRig;
pub use settings::{CameraSettings, Controls, Mode, OrbitButton};

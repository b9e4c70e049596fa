//! How the three 3D movers turn input into motion. [`step`] is the way in; collision is the solver's part.

mod context;
mod drive;
mod facing;
mod input;
mod jump;
mod outcome;
mod platform;
mod push;
pub mod settings;
pub mod slider;
mod smoothing;
mod snapshot;
mod state;
mod step;
mod velocity;
mod walker;

pub use context::StepContext;
pub use drive::{DriveCommand, VelocityDrive};
pub use input::Input;
pub use outcome::{Event, Impulse, Outcome};
pub use smoothing::Smoothing;
pub use snapshot::Snapshot;
pub use state::{AnimationState, Ground, MAX_SPEED, State, check_position, is_within};
pub use step::{HookResult, step};

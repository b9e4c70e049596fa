//! How the three 3D movers turn intent into motion. Collision is the solver's part.

mod figure;
mod jump;
mod motion;
mod push;
pub mod settings;
mod slider;
mod smoothing;
mod tow;
mod walker;

pub use figure::{Figure, Surroundings};
pub use motion::{FASTEST, Motion, is_sane};
pub use push::{push_impulse, steadying_torque, weight_impulse};
pub use slider::Slider;
pub use smoothing::Smoothing;
pub use tow::{Lead, Pull, Tow};
pub use walker::{Carry, Gait, Ground, Plan, Rules, Walked, Walker};

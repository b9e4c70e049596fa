//! Footwork's movement rules. Nothing here knows the engine.

pub mod camera;
pub mod character;
pub mod collide;
pub mod ease;
pub mod grid;
pub mod input;
pub mod net;
pub mod settings;
pub mod storage;

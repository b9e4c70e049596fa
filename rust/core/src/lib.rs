//! Footwork's movement rules. Nothing here knows the engine.

pub mod camera;
pub mod ease;
pub mod grid;
pub mod input;
pub mod mover;
pub mod replay;
pub mod settings;
pub mod solver;
pub mod storage;

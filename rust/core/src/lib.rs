//! Footwork's movement rules. Nothing here knows the engine.

//! Footwork's nodes, as a Godot extension.

use godot::prelude::*;

struct Footwork;

#[gdextension]
unsafe impl ExtensionLibrary for Footwork {}

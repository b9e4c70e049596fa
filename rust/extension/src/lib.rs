//! Footwork's nodes, as a Godot extension. Each module imports only those below it in this list:
//!
//! 1. `editor`, then `nodes`: the classes that users see;
//! 2. `net`, `camera`, then `motor` and `stepper`: what those classes do;
//! 3. `stored`, `settings`, `input`, `physics`, `files`, `report`, `convert`: what they share;
//! 4. `compat`: all that is unsafe, or private to the `godot` crate.

#![deny(unsafe_code)]

mod camera;
#[allow(unsafe_code)]
mod compat;
mod convert;
mod editor;
mod files;
mod input;
mod motor;
mod net;
mod nodes;
mod physics;
mod report;
mod settings;
mod steppable;
mod stepper;
mod stored;

use godot::init::InitStage;

struct Footwork;

impl compat::Extension for Footwork {
    const NOTIFIED: &[compat::NotifiedClass] = nodes::NOTIFIED;

    fn start(stage: InitStage) {
        match stage {
            InitStage::Scene => nodes::tables().iter().for_each(settings::Table::register),
            InitStage::Editor => settings::load_help(&nodes::tables()),
            _ => {}
        }
    }
}

compat::entry_point!(Footwork);

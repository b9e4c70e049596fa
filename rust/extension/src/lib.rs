//! Footwork's nodes, as a Godot extension.

mod convert;
mod direct;
mod editor;
mod input;
mod node;
mod nodes;
mod physics;
mod report;
mod settings;
mod storage;

use godot::init::InitStage;
use godot::prelude::*;

struct Footwork;

#[gdextension]
unsafe impl ExtensionLibrary for Footwork {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Scene => nodes::TABLES.iter().for_each(settings::Table::register),
            InitStage::Editor => settings::load_help(nodes::TABLES),
            _ => {}
        }
    }
}

//! Two helpers that take over a mover's stepping: a recorder, and one that keeps peers in step. Each is a child of its
//! mover, so it ticks after the mover's controls and script.

mod easing;
mod recorder;
mod role;
mod sync;

use godot::prelude::*;
pub use recorder::Recorder;
pub use sync::Synchronizer;

use crate::steppable::{AsSteppable, Steppable};

const NO_MOVER: &str =
    "Its parent cannot take explicit steps; make it a child of a CharacterMover3D, ShapeSlider3D or TileStepper2D.";

fn parent_mover(helper: &Node) -> Option<Box<dyn Steppable>> {
    let parent = helper.get_parent()?.try_dynify::<dyn AsSteppable>().ok()?;
    Some(parent.dyn_bind().steppable())
}

pub fn warnings(helper: &Node) -> PackedStringArray {
    parent_mover(helper).is_none().then(|| GString::from(NO_MOVER)).into_iter().collect()
}

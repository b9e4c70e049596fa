//! `IntentRecorder`.

use godot::global::Error;
use godot::prelude::*;

use super::class;
use crate::compat::{Owner, with};
use crate::net::{self, Recorder};

/// Records what its parent is asked to do, and replays it: for ghosts, kill cams and bug reports.
///
/// Add it as a child of a CharacterMover3D, ShapeSlider3D or TileStepper2D. A replay takes the same course as long as
/// the level and the mover's settings are the same.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct IntentRecorder {
    runtime: Owner<Recorder>,
    base: Base<Node>,
}

#[godot_api]
impl IntentRecorder {
    /// A replay has reached its end, or a recording its size limit.
    #[signal]
    fn finished();

    /// Starts a new recording from the mover's present state.
    #[func(gd_self)]
    fn record(this: Gd<Self>) {
        with(&this, |recorder| recorder.record());
    }

    /// Puts the mover back where the recording began, and replays it. The mover's controls are off meanwhile.
    #[func(gd_self)]
    fn play(this: Gd<Self>) -> Error {
        with(&this, |recorder| recorder.play())
    }

    /// Ends the recording or the replay, and lets the mover step by itself again if it did before.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        with(&this, |recorder| recorder.stop());
    }

    /// Whether `record()` is in effect.
    #[func]
    fn is_recording(&self) -> bool {
        self.runtime.lock().is_recording()
    }

    /// Whether `play()` is in effect.
    #[func]
    fn is_playing(&self) -> bool {
        self.runtime.lock().is_playing()
    }

    /// The length of the recording, in seconds.
    #[func]
    fn get_duration(&self) -> f64 {
        self.runtime.lock().duration()
    }

    /// Writes the recording to a file. If that fails, an older file at `path` stays as it was.
    #[func]
    fn save_recording(&self, path: GString) -> Error {
        self.runtime.lock().save(&path)
    }

    /// Reads a file from `save_recording()`, ready for `play()`. A faulty file is refused whole, with an error that says
    /// why.
    #[func(gd_self)]
    fn load_recording(this: Gd<Self>, path: GString) -> Error {
        with(&this, |recorder| recorder.load(&path))
    }
}

class!(IntentRecorder, Recorder);

#[godot_api]
impl INode for IntentRecorder {
    fn init(base: Base<Node>) -> Self {
        Self { runtime: Owner::new(&base, Recorder::new), base }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        net::warnings(&self.base())
    }
}

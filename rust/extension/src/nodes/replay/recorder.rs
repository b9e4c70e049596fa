//! `IntentRecorder`.

use std::rc::Rc;

use footwork_core::replay::{Playhead, Recording, Simulation};
use godot::classes::notify::NodeNotification as Notification;
use godot::global::Error;
use godot::prelude::*;

use super::driven::{Driven, NO_MOVER};
use crate::settings::in_editor;
use crate::{report, storage};

/// A recording or a replay that is under way.
struct Take {
    mover: Driven,
    /// `None` while recording.
    playhead: Option<Playhead>,
    /// The mover's `auto_step` and `player_controlled`, to give back afterwards.
    flags: [bool; 2],
}

/// Records what its parent is asked to do, and replays it: for ghosts, kill cams and bug reports.
///
/// Add it as a child of a CharacterMover3D, ShapeSlider3D or TileStepper2D. A replay takes the same course as long as
/// the level and the mover's settings are the same.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct IntentRecorder {
    recording: Rc<Recording>,
    take: Option<Take>,
    /// Counts the takes, so that a replay notices when a signal handler has begun another.
    takes: u32,
    base: Base<Node>,
}

#[godot_api]
impl IntentRecorder {
    /// A replay has reached its end, or a recording its size limit.
    #[signal]
    fn finished();

    /// Starts a new recording from the mover's present state.
    #[func]
    fn record(&mut self) {
        let Some(mut mover) = self.mover("record") else { return };
        self.stop();
        let start = mover.node.call("save_state", &[]).to_string();
        self.recording = Rc::new(Recording::new(mover.node.get_class().to_string(), start));
        self.begin(mover, None);
    }

    /// Puts the mover back where the recording began, and replays it. The mover's controls are off meanwhile.
    #[func]
    fn play(&mut self) -> Error {
        let Some(mut mover) = self.mover("play") else { return Error::ERR_UNCONFIGURED };
        if self.recording.is_empty() {
            report::error(&self.base(), "there is nothing to play; call record() or load_recording() first");
            return Error::ERR_UNCONFIGURED;
        }
        let start = self.recording.start.to_variant();
        self.stop();
        self.begin(mover.clone(), Some(Playhead::default()));
        let loaded = {
            let _released = self.base_mut();
            mover.node.call("load_state", &[start]).try_to().unwrap_or(Error::FAILED)
        };
        if loaded != Error::OK {
            self.end();
        }
        loaded
    }

    /// Ends the recording or the replay, and lets the mover step by itself again if it did before.
    #[func]
    fn stop(&mut self) {
        if let Some(Take { mut mover, playhead: Some(_), .. }) = self.end() {
            mover.apply_intent(&mover.idle.write());
        }
    }

    /// Whether `record()` is in effect.
    #[func]
    fn is_recording(&self) -> bool {
        self.take.as_ref().is_some_and(|take| take.playhead.is_none())
    }

    /// Whether `play()` is in effect.
    #[func]
    fn is_playing(&self) -> bool {
        self.take.as_ref().is_some_and(|take| take.playhead.is_some())
    }

    /// The length of the recording, in seconds.
    #[func]
    fn get_duration(&self) -> f64 {
        self.recording.duration()
    }

    /// Writes the recording to a file. If that fails, an older file at `path` stays as it was.
    #[func]
    fn save_recording(&self, path: GString) -> Error {
        let written = match self.recording.is_empty() {
            true => Err((Error::ERR_UNCONFIGURED, "there is none; call record() first".into())),
            false => storage::replace_file(&path, &self.recording.write()),
        };
        self.outcome(written, &format!("cannot save the recording \"{path}\""))
    }

    /// Reads a file from `save_recording()`, ready for `play()`. A faulty file is refused whole, with an error that says
    /// why.
    #[func]
    fn load_recording(&mut self, path: GString) -> Error {
        let Some(mover) = self.mover("load a recording") else { return Error::ERR_UNCONFIGURED };
        let read = storage::read_bytes(&path, Recording::check_size).and_then(|file| {
            let read = Recording::read(file.as_slice(), &mover.node.get_class().to_string(), &mover.idle);
            read.map_err(|cause| (Error::ERR_INVALID_DATA, cause))
        });
        let loaded = read.map(|recording| {
            self.stop();
            self.recording = Rc::new(recording);
        });
        self.outcome(loaded, &format!("cannot load the recording \"{path}\""))
    }
}

#[godot_api]
impl INode for IntentRecorder {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::INTERNAL_PHYSICS_PROCESS if !in_editor() => self.tick(),
            Notification::UNPARENTED => _ = self.end(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Driven::warnings(&self.base())
    }
}

impl IntentRecorder {
    fn mover(&self, doing: &str) -> Option<Driven> {
        let is_synced =
            |mover: &Driven| mover.node.get_children().iter_shared().any(|child| child.is_class("MoverSync"));
        let cause = match Driven::parent_of(&self.base()) {
            Some(mover) if is_synced(&mover) => "A MoverSync already steps its parent; use a mover without one.",
            Some(mover) => return Some(mover),
            None => NO_MOVER,
        };
        report::error(&self.base(), &format!("cannot {doing}. {cause}"));
        None
    }

    fn outcome(&self, result: Result<(), storage::Refusal>, doing: &str) -> Error {
        let Err((code, cause)) = result else { return Error::OK };
        report::error(&self.base(), &format!("{doing}: {cause}"));
        code
    }

    fn begin(&mut self, mut mover: Driven, playhead: Option<Playhead>) {
        let mut base = self.base_mut();
        let flags = [mover.swap("auto_step", false), playhead.is_some() && mover.swap("player_controlled", false)];
        base.set_physics_process_internal(true);
        drop(base);
        (self.take, self.takes) = (Some(Take { mover, playhead, flags }), self.takes.wrapping_add(1));
    }

    fn end(&mut self) -> Option<Take> {
        let mut take = self.take.take()?;
        self.takes = self.takes.wrapping_add(1);
        let mut base = self.base_mut();
        base.set_physics_process_internal(false);
        // A mover that is being freed has already let go of its children.
        if base.get_parent().is_none() && !take.mover.node.is_instance_valid() {
            return None;
        }
        take.mover.swap("auto_step", take.flags[0]);
        if take.flags[1] {
            take.mover.swap("player_controlled", true);
        }
        Some(take)
    }

    fn tick(&mut self) {
        let Some(Take { mover, playhead, .. }) = &self.take else { return };
        let (mover, delta) = (mover.clone(), self.base().get_physics_process_delta_time());
        let goes_on = match *playhead {
            Some(playhead) => self.replay(mover, playhead, delta),
            None => self.capture(mover, delta),
        };
        if !goes_on {
            self.stop();
            self.base_mut().emit_signal("finished", &[]);
        }
    }

    fn capture(&mut self, mut mover: Driven, delta: f64) -> bool {
        if !Recording::DELTAS.contains(&delta) {
            return true;
        }
        let intent = {
            let _released = self.base_mut();
            mover.intent()
        };
        // A replay that still holds the recording has been stopped by now.
        let fits = Rc::get_mut(&mut self.recording).is_some_and(|recording| recording.add(delta, &intent));
        if !fits {
            report::warning(&self.base(), "the recording has reached 16 MB and ends here; record in shorter takes");
        }
        let _released = self.base_mut();
        mover.step(delta);
        fits
    }

    fn replay(&mut self, mut mover: Driven, mut playhead: Playhead, delta: f64) -> bool {
        let (recording, this_take) = (Rc::clone(&self.recording), self.takes);
        // A tick after the last step, or a mover that steps by itself again would take two steps in one tick.
        if playhead.is_at_end(&recording) {
            return false;
        }
        playhead.owed += delta;
        loop {
            let has_stepped = {
                let _released = self.base_mut();
                playhead.advance(&recording, &mut mover)
            };
            match &mut self.take {
                Some(take) if self.takes == this_take => take.playhead = Some(playhead),
                _ => return true,
            }
            if !has_stepped {
                return true;
            }
        }
    }
}

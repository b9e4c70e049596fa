//! Records a mover's intents, and replays them.

use std::rc::Rc;

use footwork_core::net::{Playhead, Recording};
use godot::classes::notify::NodeNotification as Notification;
use godot::global::Error;
use godot::prelude::*;

use super::{NO_MOVER, parent_mover};
use crate::compat::{Handle, Lock, Runtime, is_main_thread};
use crate::files;
use crate::report::{Report, SUB_THREAD};
use crate::settings::in_editor;
use crate::steppable::{Lease, Steppable};

/// A recording or a replay that is under way.
struct Session {
    mover: Box<dyn Steppable>,
    /// `None` while recording.
    playhead: Option<Playhead>,
    lease: Rc<Lease>,
}

pub struct Recorder {
    node: Handle<Node>,
    recording: Rc<Recording>,
    session: Option<Session>,
}

impl Report for Recorder {
    fn as_node(&self) -> Gd<Node> {
        self.node.gd()
    }
}

impl Runtime for Recorder {
    fn notify(recorder: &mut Lock<Self>, what: i32) {
        match Notification::from(what) {
            Notification::INTERNAL_PHYSICS_PROCESS if !is_main_thread() => {
                recorder.error(SUB_THREAD);
                recorder.end();
            }
            Notification::INTERNAL_PHYSICS_PROCESS if !in_editor() => recorder.tick(),
            Notification::UNPARENTED => recorder.stop(),
            _ => {}
        }
    }
}

impl Recorder {
    pub fn new(node: Handle<Node>) -> Self {
        Self { node, recording: Rc::default(), session: None }
    }

    pub fn is_recording(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.playhead.is_none())
    }

    pub fn is_playing(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.playhead.is_some())
    }

    pub fn duration(&self) -> f64 {
        self.recording.duration()
    }

    pub fn save(&self, path: &GString) -> Error {
        let written = match self.recording.is_empty() {
            true => Err((Error::ERR_UNCONFIGURED, "there is none; call record() first".into())),
            false => files::replace_file(path, &self.recording.write()),
        };
        self.file_outcome(written, &format!("cannot save the recording \"{path}\""))
    }

    /// The mover and its class, or `None` after one error.
    fn mover(&self, doing: &str) -> Option<(Box<dyn Steppable>, String)> {
        let is_synced =
            |parent: &Gd<Node>| parent.get_children().iter_shared().any(|child| child.is_class("MoverSync"));
        let cause = match parent_mover(&self.node).zip(self.node.get_parent()) {
            Some((_, parent)) if is_synced(&parent) => "A MoverSync already steps its parent; use a mover without one.",
            Some((mover, parent)) => return Some((mover, parent.get_class().to_string())),
            None => NO_MOVER,
        };
        self.error(&format!("cannot {doing}. {cause}"));
        None
    }

    fn begin(&mut self, mover: Box<dyn Steppable>, playhead: Option<Playhead>) {
        let lease = Rc::new(Lease { mutes_controls: playhead.is_some() });
        mover.lease(&lease);
        self.session = Some(Session { mover, playhead, lease });
        self.node.gd().set_physics_process_internal(true);
    }

    fn end(&mut self) -> Option<Session> {
        let session = self.session.take()?;
        if self.node.is_alive() {
            self.node.gd().set_physics_process_internal(false);
        }
        Some(session)
    }
}

impl Lock<'_, Recorder> {
    pub fn record(&mut self) {
        let Some((mover, class)) = self.mover("record") else { return };
        self.stop();
        self.recording = Rc::new(Recording::new(class, self.unlocked(|| mover.save_state())));
        self.begin(mover, None);
    }

    pub fn play(&mut self) -> Error {
        let Some((mover, _)) = self.mover("play") else { return Error::ERR_UNCONFIGURED };
        if self.recording.is_empty() {
            self.error("there is nothing to play; call record() or load_recording() first");
            return Error::ERR_UNCONFIGURED;
        }
        let start = GString::from(&self.recording.start);
        self.stop();
        self.begin(mover.boxed(), Some(Playhead::default()));
        let loaded = self.unlocked(|| mover.load_state(&start));
        if loaded != Error::OK {
            self.end();
        }
        loaded
    }

    pub fn stop(&mut self) {
        if let Some(Session { mut mover, playhead: Some(_), .. }) = self.end() {
            self.unlocked(|| mover.apply_intent(&mover.idle_intent().write()));
        }
    }

    pub fn load(&mut self, path: &GString) -> Error {
        let Some((mover, class)) = self.mover("load a recording") else { return Error::ERR_UNCONFIGURED };
        let read = files::read_bytes(path, Recording::check_size).and_then(|file| {
            Recording::read(file.as_slice(), &class, &mover.idle_intent()).map_err(|it| (Error::ERR_INVALID_DATA, it))
        });
        let loaded = read.map(|recording| {
            self.stop();
            self.recording = Rc::new(recording);
        });
        self.file_outcome(loaded, &format!("cannot load the recording \"{path}\""))
    }

    fn tick(&mut self) {
        let Some(Session { mover, playhead, .. }) = &self.session else { return };
        let (mut mover, delta) = (mover.boxed(), self.node.get_physics_process_delta_time());
        let goes_on = match *playhead {
            Some(playhead) => self.replay(&mut *mover, playhead, delta),
            None => self.capture(&mut *mover, delta),
        };
        if !goes_on && self.node.is_alive() {
            self.stop();
            let mut node = self.node.gd();
            self.unlocked(|| node.emit_signal("finished", &[]));
        }
    }

    fn capture(&mut self, mover: &mut dyn Steppable, delta: f64) -> bool {
        if !Recording::DELTAS.contains(&delta) {
            return true;
        }
        let intent = self.unlocked(|| mover.intent());
        if !self.is_recording() {
            return true;
        }
        // A replay that still holds the recording has been stopped by now.
        let fits = Rc::get_mut(&mut self.recording).is_some_and(|recording| recording.add(delta, &intent));
        if !fits {
            self.warning("the recording has reached 16 MB and ends here; record in shorter takes");
        }
        self.unlocked(|| mover.step(delta));
        fits
    }

    fn replay(&mut self, mover: &mut dyn Steppable, mut playhead: Playhead, delta: f64) -> bool {
        let (recording, lease) = (Rc::clone(&self.recording), self.session.as_ref().map(|it| Rc::downgrade(&it.lease)));
        // A tick after the last step, or a mover that steps by itself again would take two steps in one tick.
        if playhead.is_at_end(&recording) {
            return false;
        }
        playhead.pending_time += delta;
        loop {
            let has_stepped = self.unlocked(|| playhead.advance(&recording, mover));
            // A signal's handler may have ended this replay, and begun another.
            let is_same = lease.as_ref().is_some_and(|lease| lease.strong_count() > 0);
            match &mut self.session {
                Some(session) if is_same => session.playhead = Some(playhead),
                _ => return true,
            }
            if !has_stepped {
                return true;
            }
        }
    }
}

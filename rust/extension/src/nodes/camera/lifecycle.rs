//! Starting, stopping and pausing a rig, and handing it the player's input.

use footwork_core::camera::{Controls as ControlSettings, Sighting};
use footwork_core::input::Player;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, InputEvent};
use godot::prelude::*;

use super::CameraRig3D;
use super::controls::{Controls, Source};
use super::lens::Lens;
use super::mouse::Mouse;
use super::tracker::Tracker;
use crate::convert::ToGlam;
use crate::input::is_local;
use crate::physics::CameraProbe;
use crate::settings::in_editor;

/// After nodes of the default priority, one of which is moving the target.
const PRIORITY: i32 = 1;

/// What a rig has only while it is in a running game's tree.
pub struct Running {
    pub probe: CameraProbe,
    pub tracker: Option<Tracker>,
    /// Where the camera stays if the target is lost.
    pub last_sighting: Sighting,
    /// The target's children when its bodies were last listed, or `None` if they must be listed again.
    pub listed_children: Option<i32>,
    /// Until the first frame, changes are set-up and are not blended.
    pub is_fresh: bool,
    /// Physics has its own thread, and answers queries only inside a tick.
    pub is_threaded: bool,
    pub children_changed: bool,
    pub is_local: bool,
    /// With the settings that they were made from.
    controls: Option<(Controls, Player, ControlSettings)>,
    mouse: Mouse,
}

impl CameraRig3D {
    pub(super) fn handle_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as On;

        match (what, &mut self.running) {
            (On::POST_ENTER_TREE | On::CHILD_ORDER_CHANGED, _) if in_editor() => {
                self.base_mut().update_configuration_warnings();
            }
            (On::POST_ENTER_TREE, _) => self.start(),
            (On::EXIT_TREE, _) => self.running = None,
            (On::PROCESS, Some(_)) => self.run_frame(),
            (On::PHYSICS_PROCESS, Some(_)) => self.run_tick(),
            (On::CHILD_ORDER_CHANGED, Some(running)) => running.children_changed = true,
            (On::PAUSED, Some(running)) => running.mouse.suspend(),
            (On::APPLICATION_FOCUS_OUT | On::WM_WINDOW_FOCUS_OUT, Some(running)) => running.mouse.dismiss(),
            _ => {}
        }
    }

    fn start(&mut self) {
        let place = self.base().get_global_transform();
        if !std::mem::replace(&mut self.has_heading, true) {
            self.rig.face(-place.basis.col_c().glam());
        }
        self.running = Some(Running {
            probe: CameraProbe::new(),
            tracker: None,
            last_sighting: Sighting::at_rest(place.origin.glam()),
            listed_children: None,
            is_fresh: true,
            is_threaded: crate::physics::has_own_thread(),
            children_changed: false,
            is_local: is_local(&self.base()),
            controls: None,
            mouse: Mouse::default(),
        });
        self.ask_for_turns();
        self.choose_lens();
        if let Some((lens, running)) = self.lens.as_mut().zip(self.running.as_ref()) {
            lens.follow_ownership(running.is_local);
            if std::mem::take(&mut self.is_fallback) {
                lens.give_way_to_others();
            }
        }
        self.renew_controls();
        self.settle_mouse();
        self.cut();
    }

    /// These notifications follow a script's own callbacks, so what the script sets shows in the same frame.
    fn ask_for_turns(&mut self) {
        let mut base = self.base_mut();
        base.set_process(true);
        base.set_physics_process(true);
        if base.get_process_priority() == 0 {
            base.set_process_priority(PRIORITY);
        }
        if base.get_physics_process_priority() == 0 {
            base.set_physics_process_priority(PRIORITY);
        }
    }

    pub(super) fn choose_lens(&mut self) -> Gd<Camera3D> {
        let old = self.lens.take();
        let lens = Lens::choose(&mut self.base_mut(), old);
        self.lens.insert(lens).camera.clone()
    }

    pub(super) fn is_showing(&self) -> bool {
        self.lens.as_ref().is_some_and(|lens| lens.is_in_tree() && lens.camera.is_current())
    }

    /// Only the rig that the local player looks through takes input.
    fn is_steered(&self) -> bool {
        let is_local = self.running.as_ref().is_some_and(|running| running.is_local);
        self.settings.player.player_controlled && is_local && self.is_showing()
    }

    fn takes_mouse(&self) -> bool {
        self.settings.controls.use_mouse && self.is_steered() && self.base().can_process()
    }

    pub(super) fn settle_mouse(&mut self) {
        let takes_mouse = self.takes_mouse();
        match &mut self.running {
            Some(running) if takes_mouse => running.mouse.settle(&self.settings),
            Some(running) => running.mouse.suspend(),
            None => {}
        }
    }

    fn renew_controls(&mut self) {
        let Some(running) = &self.running else { return };
        let wanted = self.settings.player.player_controlled.then_some((&self.settings.player, &self.settings.controls));
        if wanted == running.controls.as_ref().map(|(_, player, controls)| (player, controls)) {
            return;
        }
        let settings = wanted.map(|_| self.settings.clone());
        let controls = settings.map(|it| (Controls::new(&mut self.base_mut(), &it), it.player, it.controls));
        if let Some(running) = &mut self.running {
            running.controls = controls;
        }
    }

    pub(super) fn read_controls(&mut self, delta: f32) {
        self.renew_controls();
        self.settle_mouse();
        let (owner, is_steered) = (self.base().clone(), self.is_steered());
        if let Some(Running { controls: Some((controls, ..)), .. }) = &mut self.running {
            controls.poll(&owner, is_steered, &mut self.rig, &mut self.settings, delta);
        }
    }

    pub(super) fn hear(&mut self, event: &Gd<InputEvent>, source: Source) {
        if self.takes_mouse()
            && let Some(Running { controls: Some((controls, ..)), mouse, .. }) = &mut self.running
        {
            controls.hear(event, source, mouse, &mut self.rig, &mut self.settings);
        }
    }
}

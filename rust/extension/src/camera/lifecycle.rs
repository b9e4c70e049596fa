//! Starting, stopping and pausing a rig, and handing it the player's input.

use footwork_core::camera::{Controls as ControlSettings, TargetState};
use footwork_core::input::Player;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::{Camera3D, InputEvent};
use godot::prelude::*;

use super::CameraRuntime;
use super::controls::{Controls, Source};
use super::mouse::Mouse;
use super::tracker::Tracker;
use super::view_camera::ViewCamera;
use crate::compat::{Lock, Runtime, is_main_thread};
use crate::convert::ToGlam;
use crate::input::is_local;
use crate::physics::CameraProbe;
use crate::report::{Report, SUB_THREAD};
use crate::settings::in_editor;

/// After nodes of the default priority, one of which is moving the target.
const PRIORITY: i32 = 1;

/// What a rig has only while it is in a running game's tree.
pub struct Running {
    pub probe: CameraProbe,
    pub tracker: Option<Tracker>,
    /// Where the camera stays if the target is lost.
    pub last_target: TargetState,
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

impl Runtime for CameraRuntime {
    fn notify(this: &mut Lock<Self>, what: i32) {
        match (Notification::from(what), &mut this.running) {
            (Notification::POST_ENTER_TREE | Notification::CHILD_ORDER_CHANGED, _) if in_editor() => {
                this.refresh_editor(false);
            }
            (Notification::POST_ENTER_TREE, _) => this.start(),
            (Notification::EXIT_TREE, _) => this.running = None,
            (Notification::PROCESS | Notification::PHYSICS_PROCESS, Some(_)) if !is_main_thread() => {
                this.refuse_thread()
            }
            (Notification::PROCESS, Some(_)) => this.run_frame(),
            (Notification::PHYSICS_PROCESS, Some(_)) => this.run_tick(),
            (Notification::CHILD_ORDER_CHANGED, Some(running)) => running.children_changed = true,
            (Notification::PAUSED, Some(running)) => running.mouse.suspend(),
            (Notification::APPLICATION_FOCUS_OUT | Notification::WM_WINDOW_FOCUS_OUT, Some(running)) => {
                running.mouse.release()
            }
            _ => {}
        }
    }
}

impl Lock<'_, CameraRuntime> {
    fn start(&mut self) {
        let place = self.node.get_global_transform();
        if !std::mem::replace(&mut self.has_heading, true) {
            self.rig.face(-place.basis.col_c().glam());
        }
        let is_local = is_local(&self.node);
        self.running = Some(Running {
            probe: CameraProbe::new(),
            tracker: None,
            last_target: TargetState::at_rest(place.origin.glam()),
            listed_children: None,
            is_fresh: true,
            is_threaded: crate::physics::has_own_thread(),
            children_changed: false,
            is_local,
            controls: None,
            mouse: Mouse::default(),
        });
        self.enable_processing();
        self.choose_camera();
        self.follow_ownership(is_local);
        if let Some(view) = std::mem::take(&mut self.is_fallback).then_some(self.view.as_ref()).flatten() {
            view.yield_to_other_cameras();
        }
        self.renew_controls();
        self.update_mouse();
        self.snap();
    }

    /// `None` if a script has freed the rig meanwhile.
    pub(super) fn choose_camera(&mut self) -> Option<Gd<Camera3D>> {
        let old = self.view.take();
        let view = self.with_rig_node(|node| ViewCamera::choose(node, old));
        self.node.is_alive().then(|| self.view.insert(view).camera.clone())
    }

    pub(super) fn follow_ownership(&mut self, is_local: bool) {
        if let Some(mut view) = self.view.as_ref().filter(|view| view.is_in_tree()).cloned() {
            self.unlocked(|| view.follow_ownership(is_local));
        }
    }

    pub(super) fn renew_controls(&mut self) {
        let Some(running) = &self.running else { return };
        let wanted = self.settings.player.player_controlled.then_some((&self.settings.player, &self.settings.controls));
        if wanted == running.controls.as_ref().map(|(_, player, controls)| (player, controls)) {
            return;
        }
        let (settings, runtime) = (wanted.map(|_| self.settings.clone()), self.share().downgrade());
        let controls =
            settings.map(|it| (self.with_rig_node(|node| Controls::new(node, runtime, &it)), it.player, it.controls));
        if let Some(running) = &mut self.running {
            running.controls = controls;
        }
    }
}

impl CameraRuntime {
    /// These notifications follow a script's own callbacks, so what the script sets shows in the same frame.
    fn enable_processing(&self) {
        let mut node = self.node.gd();
        node.set_process(true);
        node.set_physics_process(true);
        if node.get_process_priority() == 0 {
            node.set_process_priority(PRIORITY);
        }
        if node.get_physics_process_priority() == 0 {
            node.set_physics_process_priority(PRIORITY);
        }
    }

    pub(super) fn refuse_thread(&mut self) {
        if !std::mem::replace(&mut self.has_refused_thread, true) {
            self.error(SUB_THREAD);
        }
    }

    pub(super) fn is_showing(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.is_in_tree() && view.camera.is_current())
    }

    /// Only the rig that the local player looks through takes input.
    fn is_steered(&self) -> bool {
        let is_local = self.running.as_ref().is_some_and(|running| running.is_local);
        self.settings.player.player_controlled && is_local && self.is_showing()
    }

    fn takes_mouse(&self) -> bool {
        is_main_thread() && self.settings.controls.use_mouse && self.is_steered() && self.node.can_process()
    }

    pub(super) fn update_mouse(&mut self) {
        let takes_mouse = self.takes_mouse();
        match &mut self.running {
            Some(running) if takes_mouse => running.mouse.update(&self.settings),
            Some(running) => running.mouse.suspend(),
            None => {}
        }
    }

    pub(super) fn read_controls(&mut self, delta: f32) {
        self.update_mouse();
        let is_steered = self.is_steered();
        if let Some(Running { controls: Some((controls, ..)), .. }) = &mut self.running {
            controls.poll(&self.node, is_steered, &mut self.rig, &mut self.settings, delta);
        }
    }

    pub(super) fn handle_event(&mut self, event: &Gd<InputEvent>, source: Source) {
        if self.takes_mouse()
            && let Some(Running { controls: Some((controls, ..)), mouse, .. }) = &mut self.running
        {
            controls.handle_event(event, source, mouse, &mut self.rig, &mut self.settings);
        }
    }
}

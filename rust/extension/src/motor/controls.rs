//! The built-in controls of a 3D mover, and the view that they steer by.

use std::rc::Rc;

use footwork_core::character::settings::{Axes, Facing, MoverKind, MoverSettings};
use footwork_core::input::Controlled;
use glam::{Quat, Vec3};
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::Motor;
use crate::compat::Lock;
use crate::convert::ToGlam;
use crate::input::{Binding, Fallback, PlayerInput, is_local};
use crate::settings::in_editor;

/// The controls after the four directions. A slider has none of them.
const JUMP: usize = 4;
const SPRINT: usize = 5;
const CROUCH: usize = 6;

/// Gives the right-hand direction of a view, or `None` once the view has gone. Unlike its forward, that stays level
/// however the view is pitched.
pub type ViewSource = Box<dyn Fn() -> Option<Vec3>>;

/// Makes the camera rig for a scene that has no camera.
pub type MakeRig = fn() -> Gd<Node3D>;

pub struct Controls {
    /// Only player-controlled movers pay for it.
    devices: Option<Box<PlayerInput>>,
    /// What the player really holds. The input's own flags may have come from a save.
    pub held: Controlled,
    holds_jump: bool,
    /// They wrote the input in the last tick.
    is_active: bool,
    /// A state has been loaded, and no intent has been applied since.
    pub was_restored: bool,
    view: Option<ViewSource>,
    make_rig: MakeRig,
    /// Whether a missing camera has been looked for, and the rig that was supplied.
    supplied_rig: Option<Option<Gd<Node3D>>>,
}

impl Controls {
    pub fn new(make_rig: MakeRig) -> Self {
        Self {
            devices: None,
            held: Controlled::default(),
            holds_jump: false,
            is_active: false,
            was_restored: false,
            view: None,
            make_rig,
            supplied_rig: None,
        }
    }
}

fn bindings(settings: &MoverSettings) -> Vec<Binding> {
    let mut bindings = Binding::directions(&settings.move_actions);
    if settings.kind != MoverKind::Slider {
        bindings.extend([
            Binding::new(&settings.walk_actions.action_jump, Fallback::JUMP),
            Binding::new(&settings.sprint_action.action_sprint, Fallback::SPRINT),
            Binding::new(&settings.walk_actions.action_crouch, Fallback::CROUCH),
        ]);
    }
    bindings
}

impl Lock<'_, Motor> {
    pub(super) fn listen(&mut self) {
        if self.settings.player.player_controlled && self.controls.devices.is_none() {
            let settings = Rc::clone(&self.settings);
            let devices = self.with_node(|node| PlayerInput::new(node, &settings.player, bindings(&settings)));
            self.controls.devices = Some(Box::new(devices));
        }
    }

    pub(super) fn read_controls(&mut self) {
        self.listen();
        let node = self.node.gd().upcast::<Node3D>();
        let is_active = is_local(&node) && !self.lease.mutes_controls();
        if is_active {
            self.supply_rig(&node);
        }
        let Some(mut devices) = self.controls.devices.take() else { return };
        devices.poll(&node);
        if is_active {
            let before = self.input;
            self.read_direction_and_buttons(&devices, &node);
            if self.input != before {
                self.sleep.wake();
            }
        } else {
            self.release_controls();
        }
        (self.controls.devices, self.controls.is_active) = (Some(devices), is_active);
    }

    fn supply_rig(&mut self, node: &Node3D) {
        if self.controls.supplied_rig.is_some() {
            return;
        }
        let has_camera = node.get_viewport().and_then(|viewport| viewport.get_camera_3d()).is_some();
        let rig = (!has_camera && self.rig_right().is_none()).then(self.controls.make_rig);
        self.controls.supplied_rig = Some(rig.clone());
        if let Some(rig) = rig {
            self.with_node(|node| node.add_child_ex(&rig).internal(InternalMode::BACK).done());
        }
    }
}

impl Motor {
    /// Makes the mover take its forward from a rig, rather than from the viewport's camera.
    pub fn set_view(&mut self, view: Option<ViewSource>) {
        self.controls.view = view;
    }

    /// Follows a change of settings, and starts or stops listening.
    pub(super) fn reset_controls(&mut self) {
        let (player, controls) = (&self.settings.player, &mut self.controls);
        let is_wanted = player.player_controlled && !in_editor();
        if controls.devices.as_ref().is_some_and(|it| is_wanted && it.reads(player, &bindings(&self.settings))) {
            return;
        }
        controls.devices = None;
        if !is_wanted {
            if let Some(mut rig) = controls.supplied_rig.take().flatten().filter(Gd::is_instance_valid) {
                rig.queue_free();
            }
            self.release_controls();
        }
        self.node.gd().set_physics_process_internal(is_wanted);
    }

    /// A key that was held in a save is let go, also where there are no controls to do that. On another peer's mover it
    /// stays held, since there it stands for that player's key.
    pub(super) fn release_restored_controls(&mut self) {
        if std::mem::take(&mut self.controls.was_restored)
            && !self.controls.is_active
            && !self.lease.mutes_controls()
            && is_local(&self.node)
        {
            self.input.release_controls();
            self.input.carries_camera = false;
        }
    }

    fn release_controls(&mut self) {
        if std::mem::take(&mut self.controls.is_active) {
            self.input.release_controls();
            self.input.release_jump |= std::mem::take(&mut self.controls.holds_jump);
            (self.input.carries_camera, self.controls.held) = Default::default();
            self.sleep.wake();
        }
    }

    fn read_direction_and_buttons(&mut self, devices: &PlayerInput, node: &Gd<Node3D>) {
        let (up, moving, stick) = (self.up(), &self.settings.moving, devices.vector());
        let (view_right, carries_camera) = self.view_right(node).unwrap_or_default();
        let view_right = view_right.reject_from_normalized(up).try_normalize();
        let (moves_by_view, faces_view) = (moving.move_relative_to == Axes::Camera, moving.facing == Facing::View);
        self.input.carries_camera = carries_camera && (moves_by_view || faces_view);
        if let Some(right) = view_right.filter(|_| faces_view) {
            self.input.face_direction = up.cross(right);
        }

        let right = view_right.filter(|_| moves_by_view).unwrap_or(Quat::from_rotation_arc(Vec3::Y, up) * Vec3::X);
        let held = |control| self.settings.kind != MoverKind::Slider && devices.held(control);
        let (holds_jump, sprint, crouch) = (held(JUMP), held(SPRINT), held(CROUCH));
        self.input.hold(right * stick.x + right.cross(up) * stick.y, sprint, crouch);
        self.controls.held = self.input.controlled;

        let repeats = holds_jump && self.settings.jumping.hold_to_jump && self.state.ground.is_supported();
        let is_pressed = repeats || devices.presses().contains(&JUMP);
        if is_pressed {
            self.input.press_jump();
        }
        let held_jump = std::mem::replace(&mut self.controls.holds_jump, holds_jump);
        self.input.release_jump |= (is_pressed || held_jump) && !holds_jump;
    }

    fn rig_right(&self) -> Option<Vec3> {
        self.controls.view.as_ref()?()
    }

    /// Also says whether the view is a plain camera that turns with the body.
    fn view_right(&self, node: &Gd<Node3D>) -> Option<(Vec3, bool)> {
        self.rig_right().map(|right| (right, false)).or_else(|| {
            let camera = node.get_viewport()?.get_camera_3d()?;
            let mut lineage =
                std::iter::successors(Some(camera.clone().upcast::<Node3D>()), |it| it.get_parent_node_3d());
            Some((camera.get_global_basis().col_a().glam(), lineage.any(|part| part == *node)))
        })
    }
}

//! `CameraRig3D`: its inspector and its API.

mod controls;
mod cursor;
mod frame;
mod lens;
mod lifecycle;
mod mouse;
mod preview;
mod tracker;

use footwork_core::camera::{CameraSettings, Mode, Rig, SavedRig};
use footwork_core::settings::Settings;
use glam::Mat3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, INode3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use self::lifecycle::Running;
pub use self::preview::Preview;
use super::link::View;
use crate::convert::{ToEngine, ToGlam};
use crate::node::{FootworkNode, footwork_api};
use crate::settings::in_editor;

/// A first-person, orbiting or top-down camera that follows any Node3D and stays out of walls.
///
/// Add it as a child of the node to follow. It moves a child Camera3D if it has one, and otherwise brings its own.
/// Move the rig away from its parent's origin to mark the head; on a Footwork mover it finds the eyes by itself.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CameraRig3D {
    base: Base<Node3D>,

    /// The node to follow. Leave it empty to follow the parent. A change in play is blended.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,

    /// A model to hide while the camera is in first person.
    #[export]
    #[var(get, set)]
    hide_in_first_person: PhantomVar<Option<Gd<Node3D>>>,

    /// The view's heading: 0 looks along -Z, and positive turns left. If it is never set, the view starts out facing
    /// the way the rig does.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    yaw: PhantomVar<f64>,

    /// The view's tilt: negative looks down. In follow mode this is `follow_pitch`.
    #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    pitch: PhantomVar<f32>,

    settings: CameraSettings,
    rig: Rig,
    chosen_target: Option<InstanceId>,
    model: Option<InstanceId>,
    has_heading: bool,
    is_fallback: bool,
    lens: Option<lens::Lens>,
    /// What `first_person_changed` last said.
    announced_first_person: bool,
    /// `None` in the editor and outside the tree.
    running: Option<Running>,
}

#[godot_api]
impl INode3D for CameraRig3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.handle_notification(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let name = property.property_name.to_string();
        if !self.settings.uses(&name) {
            // In follow mode `pitch` only mirrors `follow_pitch`, so the scene need not keep it either.
            property.usage = if name == "pitch" { PropertyUsageFlags::NONE } else { PropertyUsageFlags::STORAGE };
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let has_no_target = self.get_target().is_none() && self.base().get_parent_node_3d().is_none();
        let is_scene_root = self.base().get_owner().is_none();
        let warnings = [
            self.settings.conflict().map(|conflict| conflict + "."),
            (has_no_target && !is_scene_root)
                .then(|| "There is nothing to follow. Set `target`, or make this rig the child of a Node3D.".into()),
            lens::child_cameras(&self.base())
                .nth(1)
                .map(|_| "Only the first child Camera3D is moved. Remove the others, or give each a rig.".into()),
        ];
        warnings.iter().flatten().map(GString::from).collect()
    }
}

#[godot_api]
impl CameraRig3D {
    /// The camera has reached the target's head, or has left it. Hide the player's model while `active` is true.
    #[signal]
    fn first_person_changed(active: bool);

    /// Returns the Camera3D that this rig moves. Call `make_current()` on it to switch to this rig.
    #[func]
    fn get_camera(&mut self) -> Option<Gd<Camera3D>> {
        if in_editor() {
            return lens::child_cameras(&self.base()).next();
        }
        Some(self.choose_lens())
    }

    /// Returns the view's heading without its pitch. `get_flat_basis() * Vector3(input.x, 0, input.y)` is a direction
    /// to walk in.
    #[func]
    pub fn get_flat_basis(&self) -> Basis {
        Mat3::from_quat(self.rig.flat_rotation(&self.settings)).engine()
    }

    /// Puts the camera where it is heading, at once. Footwork's movers need no such call after a teleport.
    #[func]
    fn snap(&mut self) {
        self.cut();
    }

    /// Turns the view as the mouse would, within its limits: `x` is added to `yaw` and `y` to `pitch`, in radians.
    #[func]
    fn turn(&mut self, angles: Vector2) {
        if self.accepts("turn()", angles.is_finite()) {
            self.rig.turn(angles.glam(), &self.settings);
        }
    }

    /// Zooms as the wheel would, with easing. Positive notches move the camera out.
    #[func]
    fn zoom(&mut self, notches: f32) {
        if self.accepts("zoom()", notches.is_finite()) {
            self.rig.zoom(notches, &mut self.settings);
        }
    }

    /// Blends over to the other side of `shoulder_offset`.
    #[func]
    fn swap_shoulder(&mut self) {
        self.rig.left_shoulder ^= true;
    }

    /// Shakes the view. Strengths add up to at most 1, which swings it by `shake_angle`.
    #[func]
    fn shake(&mut self, strength: f32) {
        if strength >= 0.0 {
            self.rig.shake(strength);
        } else {
            self.report(&format!("shake() cannot take {strength}; pass a strength from 0 to 1"));
        }
    }

    /// Whether the camera is at the target's head, by its mode or by zooming.
    #[func]
    fn is_first_person(&self) -> bool {
        self.rig.is_first_person()
    }

    /// Casts a ray through the middle of the view, past the target. Returns what `intersect_ray()` does: `position`,
    /// `normal`, `collider` and more, or an empty dictionary. `mask` is every layer if left out.
    #[func]
    fn aim(&mut self, reach: f32, #[opt(default = -1)] mask: i64) -> VarDictionary {
        self.cast_through(None, reach, mask as u32)
    }

    /// As `aim()`, but through a point of the viewport, such as the mouse's position.
    #[func]
    fn pick(&mut self, point: Vector2, reach: f32, #[opt(default = -1)] mask: i64) -> VarDictionary {
        self.cast_through(Some(point), reach, mask as u32)
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.chosen_target?).ok()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node3D>>) {
        if target.as_ref().is_some_and(|target| self.base().is_ancestor_of(target)) {
            return self.report("`target` cannot be one of the rig's own children; choose a node outside the rig");
        }
        self.chosen_target = target.map(|target| target.instance_id());
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn get_hide_in_first_person(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.model?).ok()
    }

    #[func]
    fn set_hide_in_first_person(&mut self, model: Option<Gd<Node3D>>) {
        self.show_model(true);
        self.model = model.map(|model| model.instance_id());
        self.show_model(false);
    }

    #[func]
    fn get_yaw(&self) -> f64 {
        self.rig.yaw(&self.settings)
    }

    #[func]
    fn set_yaw(&mut self, yaw: f64) {
        if self.accepts("`yaw`", (yaw as f32).is_finite()) {
            self.rig.set_yaw(yaw);
            self.has_heading = true;
        }
    }

    #[func]
    fn get_pitch(&self) -> f32 {
        self.rig.pitch(&self.settings)
    }

    #[func]
    fn set_pitch(&mut self, pitch: f32) {
        if self.accepts("`pitch`", pitch.is_finite()) {
            self.rig.set_pitch(pitch, &mut self.settings);
        }
    }
}

footwork_api!(CameraRig3D);

impl CameraRig3D {
    /// The view for a mover in a scene with no camera. It frees itself when the game brings one.
    pub fn fallback(view: View) -> Gd<Self> {
        let mut node = Self::new_alloc();
        let mut this = node.bind_mut();
        let Self { rig, settings, .. } = &mut *this;
        match view {
            View::FirstPerson => settings.general.mode = Mode::FirstPerson,
            View::Orbit => rig.set_pitch(-15f32.to_radians(), settings),
            View::TopDown => {
                settings.general.mode = Mode::Follow;
                (settings.zoom.distance, settings.zoom.max_distance) = (10.0, 20.0);
            }
        }
        (this.has_heading, this.is_fallback) = (true, true);
        drop(this);
        node
    }

    fn accepts(&self, what: &str, is_finite: bool) -> bool {
        if !is_finite {
            self.report(&format!("{what} cannot take NaN or infinity; pass a finite number"));
        }
        is_finite
    }
}

impl FootworkNode for CameraRig3D {
    type Settings = CameraSettings;
    type State = SavedRig;

    fn settings(&self) -> &CameraSettings {
        &self.settings
    }

    fn settings_mut(&mut self) -> &mut CameraSettings {
        &mut self.settings
    }

    fn settings_changed(&mut self) {
        self.base_mut().update_gizmos();
        self.settle_mouse();
    }

    fn capture_state(&self) -> SavedRig {
        self.rig.save(&self.settings)
    }

    fn apply_state(&mut self, state: SavedRig) -> Result<(), String> {
        self.rig.load(&state, &mut self.settings)?;
        self.has_heading = true;
        self.cut();
        Ok(())
    }
}

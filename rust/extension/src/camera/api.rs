//! What scripts and the editor ask of a rig.

use footwork_core::camera::{CameraSettings, Mode, SavedRig};
use footwork_core::settings::Settings;
use glam::Quat;
use godot::classes::{Camera3D, Engine};
use godot::prelude::*;

use super::CameraRuntime;
use super::view_camera::child_cameras;
use crate::compat::{Lock, is_main_thread};
use crate::convert::ToGlam;
use crate::report::{Report, SUB_THREAD};
use crate::settings::in_editor;
use crate::stored::Stored;

impl CameraRuntime {
    /// Makes it the view of a mover in a scene with no camera. It frees itself when the game brings one.
    pub fn make_fallback(&mut self, mode: Mode) {
        let Self { rig, settings, .. } = self;
        settings.general.mode = mode;
        match mode {
            Mode::Orbit => rig.set_pitch(-15f32.to_radians(), settings),
            Mode::Follow => (settings.zoom.distance, settings.zoom.max_distance) = (10.0, 20.0),
            _ => {}
        }
        (self.has_heading, self.is_fallback) = (true, true);
    }

    pub fn warnings(&self) -> PackedStringArray {
        let has_no_target = self.target().is_none() && self.node.get_parent_node_3d().is_none();
        let is_scene_root = self.node.get_owner().is_none();
        let warnings = [
            self.settings.conflict().map(|conflict| conflict + "."),
            (has_no_target && !is_scene_root)
                .then(|| "There is nothing to follow. Set `target`, or make this rig the child of a Node3D.".into()),
            child_cameras(&self.node)
                .nth(1)
                .map(|_| "Only the first child Camera3D is moved. Remove the others, or give each a rig.".into()),
        ];
        warnings.iter().flatten().map(GString::from).collect()
    }

    pub fn flat_rotation(&self) -> Quat {
        self.rig.flat_rotation(&self.settings)
    }

    pub fn target(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.chosen_target?).ok()
    }

    pub fn model(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.model?).ok()
    }

    pub fn yaw(&self) -> f64 {
        self.rig.yaw(&self.settings)
    }

    pub fn set_yaw(&mut self, yaw: f64) {
        if self.accepts("`yaw`", (yaw as f32).is_finite()) {
            self.rig.set_yaw(yaw);
            self.has_heading = true;
        }
    }

    pub fn pitch(&self) -> f32 {
        self.rig.pitch(&self.settings)
    }

    pub fn set_pitch(&mut self, pitch: f32) {
        if self.accepts("`pitch`", pitch.is_finite()) {
            self.rig.set_pitch(pitch, &mut self.settings);
        }
    }

    pub fn turn(&mut self, angles: Vector2) {
        if self.accepts("turn()", angles.is_finite()) {
            self.rig.turn(angles.glam(), &self.settings);
        }
    }

    pub fn zoom(&mut self, notches: f32) {
        if self.accepts("zoom()", notches.is_finite()) {
            self.rig.zoom(notches, &mut self.settings);
        }
    }

    pub fn shake(&mut self, strength: f32) {
        if strength >= 0.0 {
            self.rig.shake(strength);
        } else {
            self.error(&format!("shake() cannot take {strength}; pass a strength from 0 to 1"));
        }
    }

    fn accepts(&self, what: &str, is_finite: bool) -> bool {
        if !is_finite {
            self.error(&format!("{what} cannot take NaN or infinity; pass a finite number"));
        }
        is_finite
    }
}

impl Lock<'_, CameraRuntime> {
    pub fn camera(&mut self) -> Option<Gd<Camera3D>> {
        if in_editor() { child_cameras(&self.node).next() } else { self.choose_camera() }
    }

    pub fn set_target(&mut self, target: Option<Gd<Node3D>>) {
        if target.as_ref().is_some_and(|target| self.node.is_ancestor_of(target)) {
            return self.error("`target` cannot be one of the rig's own children; choose a node outside the rig");
        }
        self.chosen_target = target.map(|target| target.instance_id());
        self.refresh_editor(false);
    }

    pub fn set_model(&mut self, model: Option<Gd<Node3D>>) {
        let model = model.map(|model| model.instance_id());
        self.set_model_visible(true);
        self.model = model;
        self.set_model_visible(false);
    }

    /// `None` is the middle of the view.
    pub fn cast_through(&mut self, point: Option<Vector2>, reach: f32, mask: u32) -> VarDictionary {
        self.try_cast_through(point, reach, mask).unwrap_or_else(|cause| {
            self.error(&format!("cannot cast a ray: {cause}"));
            VarDictionary::new()
        })
    }

    fn try_cast_through(
        &mut self,
        point: Option<Vector2>,
        reach: f32,
        mask: u32,
    ) -> Result<VarDictionary, &'static str> {
        const NOT_RUNNING: &str = "the rig is not in a running scene; add it to the tree first";

        if !(reach > 0.0 && reach.is_finite() && point.is_none_or(|point| point.is_finite())) {
            return Err("its numbers are out of range; pass a finite point and a finite reach above 0");
        }
        if !is_main_thread() {
            return Err(SUB_THREAD);
        }
        let is_threaded = self.running.as_ref().ok_or(NOT_RUNNING)?.is_threaded;
        if is_threaded && !Engine::singleton().is_in_physics_frame() {
            return Err("physics runs on its own thread; call this from _physics_process()");
        }
        let (camera, space) = (self.choose_camera().ok_or(NOT_RUNNING)?, self.space().ok_or(NOT_RUNNING)?);
        let (from, direction) = match point {
            Some(point) => (camera.project_ray_origin(point), camera.project_ray_normal(point)),
            None => (camera.get_camera_transform().origin, -camera.get_camera_transform().basis.col_c()),
        };
        let probe = &mut self.running.as_mut().ok_or(NOT_RUNNING)?.probe;
        Ok(probe.in_space(space, mask).cast_ray(from.glam(), (from + direction * reach).glam()))
    }
}

impl Stored for CameraRuntime {
    type Settings = CameraSettings;
    type State = SavedRig;

    fn settings(&self) -> &CameraSettings {
        &self.settings
    }

    fn set_settings(this: &mut Lock<Self>, settings: CameraSettings) {
        this.settings = settings;
        this.node.gd().update_gizmos();
        this.update_mouse();
    }

    fn capture_state(this: &mut Lock<Self>) -> SavedRig {
        let mut rig = this.rig.clone();
        // It has never been in a tree, where it will start out facing the way that its node does.
        if !this.has_heading {
            rig.face(-this.node.get_basis().col_c().glam());
        }
        rig.save(&this.settings)
    }

    fn apply_state(this: &mut Lock<Self>, state: SavedRig) -> Result<(), String> {
        let Self { rig, settings, .. } = &mut **this;
        rig.load(&state, settings)?;
        this.has_heading = true;
        this.snap();
        Ok(())
    }
}

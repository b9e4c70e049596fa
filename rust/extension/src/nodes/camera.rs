//! `CameraRig3D`.

use footwork_core::camera::{CameraSettings, Mode};
use glam::Mat3;
use godot::classes::Camera3D;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::class;
use super::stored_api::stored_api;
use crate::camera::CameraRuntime;
use crate::compat::{Owner, with};
use crate::convert::{ToEngine, ToGlam};
use crate::settings::{Property, Table};
use crate::stored::Stored;

/// A first-person, orbiting or top-down camera that follows any Node3D and stays out of walls.
///
/// Add it as a child of the node to follow. It moves a child Camera3D if it has one, and otherwise brings its own.
/// Move the rig away from its parent's origin to mark the head; on a Footwork mover it finds the eyes by itself.
#[derive(GodotClass)]
#[class(tool, base = Node3D)]
pub struct CameraRig3D {
    runtime: Owner<CameraRuntime>,
    base: Base<Node3D>,
}

pub fn table() -> Table {
    let properties = [
        Property::exported::<Option<Gd<Node3D>>>(
            "target",
            "The node to follow. Leave it empty to follow the parent. A change in play is blended.",
        ),
        Property::exported::<Option<Gd<Node3D>>>(
            "hide_in_first_person",
            "A model to hide while the camera is in first person.",
        ),
        Property::exported::<f64>(
            "yaw",
            "The view's heading: 0 looks along -Z, and positive turns left. If it is never set, the view starts out facing \
            the way the rig does.",
        ).with_range("-180,180,0.1,or_less,or_greater,radians_as_degrees"),
        Property::exported::<f32>(
            "pitch",
            "The view's tilt: negative looks down. In follow mode this is `follow_pitch`.",
        ).with_range("-90,90,0.1,radians_as_degrees"),
];
    Table::new(&CameraSettings::default(), properties)
}

#[godot_api]
impl CameraRig3D {
    /// The camera has reached the target's head, or has left it. Hide the player's model while `active` is true.
    #[signal]
    fn first_person_changed(active: bool);

    /// Returns the Camera3D that this rig moves. Call `make_current()` on it to switch to this rig.
    #[func(gd_self)]
    fn get_camera(this: Gd<Self>) -> Option<Gd<Camera3D>> {
        with(&this, |rig| rig.camera())
    }

    /// Returns the view's heading without its pitch. `get_flat_basis() * Vector3(input.x, 0, input.y)` is a direction
    /// to walk in.
    #[func]
    fn get_flat_basis(&self) -> Basis {
        Mat3::from_quat(self.runtime.lock().flat_rotation()).engine()
    }

    /// Puts the camera where it is heading, at once. Footwork's movers need no such call after a teleport.
    #[func(gd_self)]
    fn snap(this: Gd<Self>) {
        with(&this, |rig| rig.snap());
    }

    /// Turns the view as the mouse would, within its limits: `x` is added to `yaw` and `y` to `pitch`, in radians.
    #[func]
    fn turn(&self, angles: Vector2) {
        self.runtime.lock().turn(angles);
    }

    /// Zooms as the wheel would, with easing. Positive notches move the camera out.
    #[func]
    fn zoom(&self, notches: f32) {
        self.runtime.lock().zoom(notches);
    }

    /// Blends over to the other side of `shoulder_offset`.
    #[func]
    fn swap_shoulder(&self) {
        self.runtime.lock().rig.left_shoulder ^= true;
    }

    /// Shakes the view. Strengths add up to at most 1, which swings it by `shake_angle`.
    #[func]
    fn shake(&self, strength: f32) {
        self.runtime.lock().shake(strength);
    }

    /// Whether the camera is at the target's head, by its mode or by zooming.
    #[func]
    fn is_first_person(&self) -> bool {
        self.runtime.lock().rig.is_first_person()
    }

    /// Casts a ray through the middle of the view, past the target. Returns what `intersect_ray()` does: `position`,
    /// `normal`, `collider` and more, or an empty dictionary. `mask` is every layer if left out.
    #[func(gd_self)]
    fn aim(this: Gd<Self>, reach: f32, #[opt(default = -1)] mask: i64) -> VarDictionary {
        with(&this, |rig| rig.cast_through(None, reach, mask as u32))
    }

    /// As `aim()`, but through a point of the viewport, such as the mouse's position.
    #[func(gd_self)]
    fn pick(this: Gd<Self>, point: Vector2, reach: f32, #[opt(default = -1)] mask: i64) -> VarDictionary {
        with(&this, |rig| rig.cast_through(Some(point), reach, mask as u32))
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        self.runtime.lock().target()
    }

    #[func(gd_self)]
    fn set_target(this: Gd<Self>, target: Option<Gd<Node3D>>) {
        with(&this, |rig| rig.set_target(target));
    }

    #[func]
    fn get_hide_in_first_person(&self) -> Option<Gd<Node3D>> {
        self.runtime.lock().model()
    }

    #[func(gd_self)]
    fn set_hide_in_first_person(this: Gd<Self>, model: Option<Gd<Node3D>>) {
        with(&this, |rig| rig.set_model(model));
    }

    #[func]
    fn get_yaw(&self) -> f64 {
        self.runtime.lock().yaw()
    }

    #[func]
    fn set_yaw(&self, yaw: f64) {
        self.runtime.lock().set_yaw(yaw);
    }

    #[func]
    fn get_pitch(&self) -> f32 {
        self.runtime.lock().pitch()
    }

    #[func]
    fn set_pitch(&self, pitch: f32) {
        self.runtime.lock().set_pitch(pitch);
    }
}

class!(CameraRig3D, CameraRuntime);
stored_api!(CameraRig3D);

#[godot_api]
impl INode3D for CameraRig3D {
    fn init(base: Base<Node3D>) -> Self {
        Self { runtime: Owner::new(&base, CameraRuntime::new), base }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let name = property.property_name.to_string();
        if !self.runtime.lock().settings().uses(&name) {
            // In follow mode `pitch` only mirrors `follow_pitch`, so the scene need not keep it either.
            property.usage = if name == "pitch" { PropertyUsageFlags::NONE } else { PropertyUsageFlags::STORAGE };
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.runtime.lock().warnings()
    }
}

/// The view for a mover in a scene with no camera.
pub fn fallback_rig(mode: Mode) -> Gd<Node3D> {
    let node = CameraRig3D::new_alloc();
    with(&node, |rig| rig.make_fallback(mode));
    node.upcast()
}

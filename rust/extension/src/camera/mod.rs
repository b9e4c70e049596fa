//! What a camera rig does: follow a target, take the player's input, and place a Camera3D each frame.

mod api;
mod controls;
mod cursor;
mod frame;
mod lifecycle;
mod mouse;
mod preview;
mod tracker;
mod view_camera;

use footwork_core::camera::{CameraSettings, Rig};
use godot::prelude::*;

use self::lifecycle::Running;
pub use self::preview::Preview;
use self::view_camera::ViewCamera;
use crate::compat::{Handle, Lock};
use crate::report::Report;

pub struct CameraRuntime {
    node: Handle<Node3D>,
    settings: CameraSettings,
    pub rig: Rig,
    chosen_target: Option<InstanceId>,
    model: Option<InstanceId>,
    has_heading: bool,
    is_fallback: bool,
    view: Option<ViewCamera>,
    /// What `first_person_changed` last said.
    announced_first_person: bool,
    has_refused_thread: bool,
    /// `None` in the editor and outside the tree.
    running: Option<Running>,
}

impl CameraRuntime {
    pub fn new(node: Handle<Node3D>) -> Self {
        Self {
            node,
            settings: CameraSettings::default(),
            rig: Rig::default(),
            chosen_target: None,
            model: None,
            has_heading: false,
            is_fallback: false,
            view: None,
            announced_first_person: false,
            has_refused_thread: false,
            running: None,
        }
    }
}

impl Report for CameraRuntime {
    fn as_node(&self) -> Gd<Node> {
        self.node.gd().upcast()
    }
}

impl Lock<'_, CameraRuntime> {
    /// For engine calls that can run scripts.
    fn with_rig_node<R>(&mut self, call: impl FnOnce(&mut Gd<Node3D>) -> R) -> R {
        let mut node = self.node.gd();
        self.unlocked(|| call(&mut node))
    }
}

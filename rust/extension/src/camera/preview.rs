//! Where the camera will start out, for the editor's gizmo.

use footwork_core::camera::{CameraPose, EmptySpace};
use glam::Vec3;

use super::CameraRuntime;
use super::tracker::Tracker;
use crate::convert::ToGlam;

/// In world space.
pub struct Preview {
    pub head: Vec3,
    pub pivot: Vec3,
    pub camera: CameraPose,
    pub zoom_limits: [Vec3; 2],
}

impl CameraRuntime {
    /// Runs a first frame on copies of the rig, so the gizmo cannot disagree with the game.
    pub fn preview(&self) -> Option<Preview> {
        let target = self.wanted_target().filter(|target| target.is_inside_tree())?;
        let head = self.head_on(&target);
        let (state, _) = Tracker::new(target).sample(head, 0.0, true, 0.0);
        let pose = |distance: Option<f32>| {
            let (mut rig, mut settings) = (self.rig.clone(), self.settings.clone());
            if !self.has_heading {
                rig.face(-self.node.get_global_basis().col_c().glam());
            }
            if let Some(distance) = distance {
                (settings.zoom.min_distance, settings.zoom.max_distance) = (distance, distance);
            }
            rig.advance(&state, &mut settings, 0.0);
            rig.place(&mut EmptySpace, 0.0, &settings, 0.0)
        };
        let zoom = &self.settings.zoom;
        let [pivot, nearest, farthest] = [0.0, zoom.min_distance, zoom.max_distance].map(|at| pose(Some(at)).position);
        Some(Preview { head: state.head, pivot, camera: pose(None), zoom_limits: [nearest, farthest] })
    }
}

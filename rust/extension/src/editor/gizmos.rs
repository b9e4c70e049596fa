//! Lines in the 3D view for what a node has no other way to show: its body, ground ray, step height or camera arm.

use std::f32::consts::{PI, TAU};

use footwork_core::collide::Collider;
use glam::{Quat, Vec3};
use godot::classes::{EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin};
use godot::prelude::*;

use super::table_of;
use crate::camera::Preview;
use crate::compat::with;
use crate::convert::ToEngine;
use crate::motor::motor_of;
use crate::nodes::CameraRig3D;

const ARC_SEGMENTS: u8 = 32;
/// Keeps the rings clear of the body's own lines.
const RING_SPREAD: f32 = 1.3;
const MARK_SIZE: f32 = 0.08;
/// From the camera to a corner of the view's outline.
const VIEW_CORNER: Vec3 = Vec3::new(0.32, 0.18, -0.4);

#[derive(Clone, Copy)]
enum Layer {
    Body,
    Ground,
    Step,
    Camera,
}

const LAYERS: [(&str, Color); 4] = [
    ("body", Color::from_rgb(0.0, 0.6, 0.7)),
    ("ground", Color::from_rgb(0.3, 1.0, 0.4)),
    ("step", Color::from_rgb(1.0, 0.8, 0.2)),
    ("camera", Color::from_rgb(0.9, 0.5, 1.0)),
];

/// The ends of each line, for each layer.
#[derive(Default)]
struct Drawing([Vec<Vec3>; LAYERS.len()]);

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct FootworkGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
}

impl FootworkGizmos {
    pub fn with_materials() -> Gd<Self> {
        let mut plugin = Self::new_gd();
        for (name, colour) in LAYERS {
            // On top when selected, since the ground ray is mostly inside the body and the floor.
            plugin.create_material_ex(name, colour).on_top(true).done();
        }
        plugin
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for FootworkGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Footwork".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| table_of(&node.upcast()).is_some())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let Some(node) = gizmo.get_node_3d() else { return };
        let mut drawing = Drawing::default();
        let mut to_local = Transform3D::IDENTITY;
        if let Some(collider) = motor_of(&node).map(|motor| motor.lock().collider()) {
            drawing.mover(&node, collider);
            to_local = to_local.scaled(node.get_global_basis().get_scale().recip());
        } else if let Some(preview) =
            node.clone().try_cast::<CameraRig3D>().ok().and_then(|rig| with(&rig, |rig| rig.preview()))
        {
            drawing.camera(&preview);
            to_local = node.get_global_transform().affine_inverse();
        }
        for ((name, _), ends) in LAYERS.iter().zip(drawing.0).filter(|(_, ends)| !ends.is_empty()) {
            let lines: PackedVector3Array = ends.iter().map(|end| to_local * end.engine()).collect();
            let Some(material) = self.base_mut().get_material_ex(*name).gizmo(&gizmo).done() else { continue };
            gizmo.add_lines(&lines, &material);
            gizmo.add_collision_segments(&lines);
        }
    }
}

impl Drawing {
    fn mover(&mut self, node: &Gd<Node3D>, collider: Collider) {
        let (radius, centre) = (collider.shape.outer_radius(), collider.offset);
        let feet = centre.with_y(collider.feet_height());
        let ring = |drawing: &mut Self, layer, height| {
            drawing.arc(layer, feet + Vec3::Y * height, Vec3::X * radius * RING_SPREAD, Vec3::Y, TAU)
        };
        let setting = |name| node.get(name).try_to::<f32>().ok();
        // A shape of the user's has its own gizmo.
        if !node.get_children().iter_shared().any(|child| child.is_class("CollisionShape3D")) {
            self.capsule(centre, radius, collider.shape.half.y - radius);
        }
        if let Some(clearance) = setting("floor_clearance") {
            ring(self, Layer::Ground, clearance);
        }
        if let (Some(step_height), Some(reach)) = (setting("step_height"), setting("ground_reach")) {
            ring(self, Layer::Step, step_height);
            ring(self, Layer::Ground, 0.0);
            let end = feet - Vec3::Y * reach.max(step_height);
            self.path(Layer::Ground, &[centre, end]);
            self.mark(Layer::Ground, end);
        }
    }

    /// `rise` is from the centre to each cap.
    fn capsule(&mut self, centre: Vec3, radius: f32, rise: f32) {
        for up in [Vec3::Y, Vec3::NEG_Y] {
            let cap = centre + up * rise;
            self.arc(Layer::Body, cap, Vec3::X * radius, up, TAU);
            for side in [Vec3::X, Vec3::Z] {
                let arm = side * up.y * radius;
                self.arc(Layer::Body, cap, arm, side.cross(Vec3::Y), PI);
                self.path(Layer::Body, &[cap + arm, centre - up * rise + arm]);
            }
        }
    }

    fn camera(&mut self, &Preview { head, pivot, camera, zoom_limits }: &Preview) {
        self.path(Layer::Camera, &[head, pivot, camera.position]);
        self.path(Layer::Step, &[camera.position, zoom_limits[1]]);
        zoom_limits.into_iter().for_each(|limit| self.mark(Layer::Step, limit));
        self.mark(Layer::Camera, pivot);
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, y)| camera.position + camera.rotation * (VIEW_CORNER * Vec3::new(x, y, 1.0)));
        self.path(Layer::Camera, &corners);
        corners[1..].iter().for_each(|&corner| self.path(Layer::Camera, &[camera.position, corner]));
    }

    fn path(&mut self, layer: Layer, points: &[Vec3]) {
        self.0[layer as usize].extend(points.windows(2).flatten());
    }

    fn mark(&mut self, layer: Layer, at: Vec3) {
        Vec3::AXES.into_iter().for_each(|axis| self.path(layer, &[at - axis * MARK_SIZE, at + axis * MARK_SIZE]));
    }

    /// Swings `arm` about `axis`.
    fn arc(&mut self, layer: Layer, centre: Vec3, arm: Vec3, axis: Vec3, angle: f32) {
        let point =
            |index| centre + Quat::from_axis_angle(axis, angle * f32::from(index) / f32::from(ARC_SEGMENTS)) * arm;
        self.path(layer, &(0..=ARC_SEGMENTS).map(point).collect::<Vec<_>>());
    }
}

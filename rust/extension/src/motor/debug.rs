//! Draws a mover's rays, contacts and velocity.

use footwork_core::collide::Hit;
use glam::Vec3;
use godot::classes::base_material_3d::{Flags, ShadingMode};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::InternalMode;
use godot::classes::{ImmediateMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use crate::convert::ToEngine;
use crate::physics::Trace;

const NORMAL_LENGTH: f32 = 0.4;
const MARK_SIZE: f32 = 0.05;
/// The arrow shows the way covered in this many seconds.
const VELOCITY_TIME: f32 = 0.25;

pub struct DebugView {
    node: Gd<MeshInstance3D>,
    mesh: Gd<ImmediateMesh>,
}

impl DebugView {
    /// Adds an internal child, which can run scripts.
    pub fn attach(parent: &mut Node) -> Self {
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        material.set_flag(Flags::DISABLE_DEPTH_TEST, true);
        let (mut node, mesh) = (MeshInstance3D::new_alloc(), ImmediateMesh::new_gd());
        node.set_mesh(&mesh);
        node.set_material_override(&material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_as_top_level(true);
        parent.add_child_ex(&node).internal(InternalMode::BACK).done();
        node.set_transform(Transform3D::IDENTITY);
        Self { node, mesh }
    }

    pub fn draw(&mut self, rays: &[Trace], contacts: &[Hit], centre: Vec3, velocity: Vec3) {
        self.mesh.clear_surfaces();
        self.mesh.surface_begin(PrimitiveType::LINES);
        for ray in rays {
            self.pointer(ray.from, ray.to, if ray.hit { Color::YELLOW } else { Color::GRAY });
        }
        for contact in contacts {
            self.pointer(contact.point + contact.normal * NORMAL_LENGTH, contact.point, Color::RED);
        }
        self.pointer(centre, centre + velocity * VELOCITY_TIME, Color::DODGER_BLUE);
        self.mesh.surface_end();
    }

    /// A line with a cross at its end.
    fn pointer(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.mesh.surface_set_color(color);
        let cross = Vec3::AXES.map(|axis| [to - axis * MARK_SIZE, to + axis * MARK_SIZE]);
        for point in cross.into_iter().flatten().chain([from, to]) {
            self.mesh.surface_add_vertex(point.engine());
        }
    }
}

impl Drop for DebugView {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.queue_free();
        }
    }
}

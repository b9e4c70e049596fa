//! The engine's shapes for the core's. Movers of one size share them.

use std::cell::RefCell;
use std::collections::HashMap;

use footwork_core::collide::{Shape, ShapeKind};
use godot::classes::{BoxShape3D, CapsuleShape3D, CylinderShape3D, PhysicsServer3D, Shape3D};
use godot::prelude::*;

use crate::convert::ToEngine;

/// Metres by which Jolt rounds edges. Its own 4 cm would let corners sink in; with none, its queries are less exact.
const EDGE_ROUNDING: f32 = 0.005;

thread_local! {
    /// By id, so that a shape goes with its last user.
    static SHAPES: RefCell<HashMap<(ShapeKind, [u32; 3]), InstanceId>> = RefCell::default();
}

pub fn engine_shape(shape: Shape) -> Gd<Shape3D> {
    let key = (shape.kind, shape.half.to_array().map(f32::to_bits));
    SHAPES.with_borrow_mut(|shapes| {
        shapes.get(&key).and_then(|&id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(|| {
            if shapes.len() == shapes.capacity() {
                shapes.retain(|_, id| id.lookup_validity());
            }
            let built = build(shape);
            shapes.insert(key, built.instance_id());
            built
        })
    })
}

fn build(shape: Shape) -> Gd<Shape3D> {
    let mut built: Gd<Shape3D> = match shape.kind {
        ShapeKind::Capsule => {
            let mut capsule = CapsuleShape3D::new_gd();
            capsule.set_radius(shape.half.x);
            capsule.set_height(shape.height());
            capsule.upcast()
        }
        ShapeKind::Cylinder => {
            let mut cylinder = CylinderShape3D::new_gd();
            cylinder.set_radius(shape.half.x);
            cylinder.set_height(shape.height());
            cylinder.upcast()
        }
        ShapeKind::Box => {
            let mut cuboid = BoxShape3D::new_gd();
            cuboid.set_size((2.0 * shape.half).engine());
            cuboid.upcast()
        }
    };
    built.set_margin(EDGE_ROUNDING);
    // With physics on its filter thread, the size is still queued. Asking for it waits until it has arrived.
    PhysicsServer3D::singleton().shape_get_data(built.get_rid());
    built
}

//! Engine shapes for hulls. Movers of one size share them.

use std::cell::RefCell;
use std::collections::HashMap;

use footwork_core::solver::{Form, Hull};
use godot::classes::{BoxShape3D, CapsuleShape3D, CylinderShape3D, PhysicsServer3D, Shape3D};
use godot::prelude::*;

use crate::convert::ToEngine;

/// Jolt rounds edges by the margin, 4 cm unless told otherwise.
const EDGE_ROUNDING: f32 = 0.005;

thread_local! {
    /// By id, so that a shape goes with its last user.
    static SHAPES: RefCell<HashMap<(Form, [u32; 3]), InstanceId>> = RefCell::default();
}

pub fn shape_for(hull: Hull) -> Gd<Shape3D> {
    let key = (hull.form, hull.half.to_array().map(f32::to_bits));
    SHAPES.with_borrow_mut(|shapes| {
        shapes.get(&key).and_then(|&id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(|| {
            if shapes.len() == shapes.capacity() {
                shapes.retain(|_, id| id.lookup_validity());
            }
            let shape = build(hull);
            shapes.insert(key, shape.instance_id());
            shape
        })
    })
}

fn build(hull: Hull) -> Gd<Shape3D> {
    let mut shape: Gd<Shape3D> = match hull.form {
        Form::Capsule => {
            let mut capsule = CapsuleShape3D::new_gd();
            capsule.set_radius(hull.half.x);
            capsule.set_height(hull.height());
            capsule.upcast()
        }
        Form::Cylinder => {
            let mut cylinder = CylinderShape3D::new_gd();
            cylinder.set_radius(hull.half.x);
            cylinder.set_height(hull.height());
            cylinder.upcast()
        }
        Form::Box => {
            let mut cuboid = BoxShape3D::new_gd();
            cuboid.set_size((2.0 * hull.half).engine());
            cuboid.upcast()
        }
    };
    shape.set_margin(EDGE_ROUNDING);
    // With physics on its own thread, the size is still queued. Asking for it waits until it has arrived.
    PhysicsServer3D::singleton().shape_get_data(shape.get_rid());
    shape
}

//! Finds a mover's shape, supplies one if it has none, and swaps it without touching the user's resource.

use footwork_core::character::settings::BodySize;
use footwork_core::collide::{Collider, Shape, ShapeKind};
use glam::{Mat3, Quat, Vec3, Vec3Swizzles};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConvexPolygonShape3D, CylinderShape3D, PhysicsBody3D, PhysicsServer3D, Shape3D,
    SphereShape3D,
};
use godot::prelude::*;

use super::problems::{Problem, Problems};
use crate::compat::Handle;
use crate::convert::{ToEngine, ToGlam};
use crate::physics::engine_shape;

/// Metres. A thinner shape would need too many substeps, and is below the engines' precision.
const MIN_HALF_SIZE: f32 = 0.01;
/// The tangent of the angle (1°) within which a shape is upright. Less boxes in one that was stood up by eye.
const MAX_LEAN: f32 = 0.02;

/// One of the body's shape owners, and the shape that it gave.
#[derive(Clone, PartialEq)]
struct Source {
    owner: u32,
    shape: Gd<Shape3D>,
    transform: Transform3D,
}

pub struct BodyShape {
    /// Standing, in world units.
    pub collider: Collider,
    /// False while all its shapes are disabled.
    pub collides: bool,
    source: Option<Source>,
    fallback: Option<(u32, Shape)>,
    /// What the physics server has in the source's place.
    replacement: Option<(Collider, Gd<Shape3D>)>,
}

impl Default for BodyShape {
    fn default() -> Self {
        let collider = Collider::centred(fallback_shape(&BodySize::default()));
        Self { collider, collides: true, source: None, fallback: None, replacement: None }
    }
}

fn fallback_shape(size: &BodySize) -> Shape {
    Shape::capsule(size.body_radius, size.body_height)
}

impl BodyShape {
    pub fn refresh(&mut self, body: &Handle<PhysicsBody3D>, size: &BodySize, scale: Vec3, problems: &mut Problems) {
        let owners = body.shape_owners();
        let owners = owners.as_slice().iter().map(|&owner| owner as u32);
        let (mut first, mut enabled) = (None, 0);
        for owner in owners.clone().filter(|&owner| self.fallback.is_none_or(|(fallback, _)| fallback != owner)) {
            if body.shape_count_of(&owner.into()) > 0 {
                let is_enabled = !body.is_owner_disabled(&owner.into());
                enabled += usize::from(is_enabled);
                first = if is_enabled && enabled == 1 { Some(owner) } else { first.or(Some(owner)) };
            }
        }
        self.collides = first.is_none() || enabled > 0;
        problems.set(Problem::SeveralShapes, enabled > 1);
        problems.set(Problem::Scaled, scale != Vec3::ONE);

        let wanted = first.is_none().then(|| fallback_shape(size));
        if self.fallback.map(|(_, solid)| solid) != wanted {
            self.replace_fallback(&mut body.gd(), wanted);
        }
        let source = first.or(self.fallback.map(|(owner, _)| owner)).and_then(|owner| {
            Some(Source {
                owner,
                shape: body.shape_owner_get_shape(owner, 0)?,
                transform: body.transform_of(&owner.into()),
            })
        });
        if source != self.source {
            self.put_back(body);
            self.source = source;
        }
        if let Some(source) = &self.source {
            let (solid, is_solid) = collider_of(&source.shape);
            problems.set(Problem::Concave, !is_solid);
            self.collider = place(solid, source.transform, scale);
        }
    }

    /// Makes other bodies and areas meet `collider`. Areas see no exit and entry, as the shape keeps its index.
    pub fn replace_with(&mut self, body: &Gd<PhysicsBody3D>, collider: Collider, scale: Vec3) {
        if collider == self.collider {
            self.put_back(body);
        } else if self.replacement.as_ref().is_none_or(|(replacement, _)| *replacement != collider) {
            let shape = engine_shape(Shape::new(collider.shape.kind, collider.shape.half / scale.abs().max_element()));
            let transform =
                Transform3D::new(Mat3::from_quat(collider.rotation).engine(), (collider.offset / scale).engine());
            self.give_server(body, &shape, transform);
            self.replacement = Some((collider, shape));
        }
    }

    fn put_back(&mut self, body: &Gd<PhysicsBody3D>) {
        if let (Some(_replacement), Some(source)) = (self.replacement.take(), &self.source)
            && self.source_index(body).is_some()
        {
            self.give_server(body, &source.shape, body.shape_owner_get_transform(source.owner));
        }
    }

    fn give_server(&self, body: &Gd<PhysicsBody3D>, shape: &Gd<Shape3D>, transform: Transform3D) {
        if let Some(index) = self.source_index(body) {
            let mut server = PhysicsServer3D::singleton();
            server.body_set_shape(body.get_rid(), index, shape.get_rid());
            server.body_set_shape_transform(body.get_rid(), index, transform);
        }
    }

    /// `None` if the user has removed or replaced the source since it was found.
    fn source_index(&self, body: &Gd<PhysicsBody3D>) -> Option<i32> {
        let Source { owner, shape, .. } = self.source.as_ref()?;
        let is_there = body.clone().get_shape_owners().contains(*owner as i32)
            && body.shape_owner_get_shape_count(*owner) > 0
            && body.shape_owner_get_shape(*owner, 0).as_ref() == Some(shape);
        is_there.then(|| body.shape_owner_get_shape_index(*owner, 0))
    }

    fn replace_fallback(&mut self, body: &mut Gd<PhysicsBody3D>, solid: Option<Shape>) {
        if let Some((owner, _)) = self.fallback.take() {
            body.remove_shape_owner(owner);
        }
        self.fallback = solid.map(|solid| {
            let owner_node = body.clone();
            let owner = body.create_shape_owner(&owner_node);
            body.shape_owner_add_shape(owner, &engine_shape(solid));
            (owner, solid)
        });
    }
}

/// Also says whether the shape is a solid. Those that the solver does not know are boxed in.
fn collider_of(shape: &Gd<Shape3D>) -> (Collider, bool) {
    let round =
        |kind, radius, height: f32| Collider::centred(Shape::new(kind, Vec3::new(radius, height / 2.0, radius)));
    let collider = match_class! { shape.clone(),
        capsule @ CapsuleShape3D => round(ShapeKind::Capsule, capsule.get_radius(), capsule.get_height()),
        cylinder @ CylinderShape3D => round(ShapeKind::Cylinder, cylinder.get_radius(), cylinder.get_height()),
        sphere @ SphereShape3D => round(ShapeKind::Capsule, sphere.get_radius(), 0.0),
        cuboid @ BoxShape3D => Collider::centred(Shape::new(ShapeKind::Box, cuboid.get_size().glam() / 2.0)),
        mut other => {
            let bounds = other.get_debug_mesh().map(|mesh| mesh.get_aabb()).unwrap_or_default();
            let boxed = Collider::centred(Shape::new(ShapeKind::Box, bounds.size.glam() / 2.0));
            return (Collider { offset: bounds.center().glam(), ..boxed }, other.try_cast::<ConvexPolygonShape3D>().is_ok());
        }
    };
    (collider, true)
}

/// A shape that does not stand upright is boxed in.
fn place(given: Collider, transform: Transform3D, scale: Vec3) -> Collider {
    let axes = Mat3::from_diagonal(scale) * transform.basis.glam();
    let Shape { kind, half } = given.shape;
    let is_ball = kind == ShapeKind::Capsule && half.x == half.y;
    let (kind, half, rotation) = if is_ball || axes.y_axis.xz().length() < MAX_LEAN * axes.y_axis.length() {
        let half = half * Vec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::length));
        let radius = half.x.max(half.z);
        match kind {
            ShapeKind::Box => (kind, half, Quat::from_rotation_y(axes.z_axis.x.atan2(axes.z_axis.z))),
            _ => (kind, Vec3::new(radius, half.y, radius), Quat::IDENTITY),
        }
    } else {
        (ShapeKind::Box, axes.abs() * half, Quat::IDENTITY)
    };
    let offset = transform.origin.glam() * scale + axes * given.offset;
    Collider { shape: Shape::new(kind, half.max(Vec3::splat(MIN_HALF_SIZE))), offset, rotation }
}

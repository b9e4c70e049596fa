//! Finds a mover's shape, supplies one if it has none, and swaps it without touching the user's resource.

use footwork_core::mover::Figure;
use footwork_core::mover::settings::Build;
use footwork_core::solver::{Form, Hull};
use glam::{Mat3, Quat, Vec3, Vec3Swizzles};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConvexPolygonShape3D, CylinderShape3D, PhysicsBody3D, PhysicsServer3D, Shape3D,
    SphereShape3D,
};
use godot::prelude::*;

use super::problems::{Problem, Problems};
use crate::convert::{ToEngine, ToGlam};
use crate::physics::shape_for;

const THINNEST: f32 = 0.01;

/// One of the body's shape owners, and the shape that it gave.
#[derive(Clone, PartialEq)]
struct Source {
    owner: u32,
    shape: Gd<Shape3D>,
    transform: Transform3D,
}

pub struct BodyShape {
    /// Standing, in world units.
    pub figure: Figure,
    /// False while all its shapes are disabled.
    pub collides: bool,
    source: Option<Source>,
    fallback: Option<(u32, Hull)>,
    /// What the physics server has in the source's place.
    worn: Option<(Figure, Gd<Shape3D>)>,
}

impl Default for BodyShape {
    fn default() -> Self {
        let figure = Figure::centred(fallback_hull(&Build::default()));
        Self { figure, collides: true, source: None, fallback: None, worn: None }
    }
}

fn fallback_hull(build: &Build) -> Hull {
    Hull::capsule(build.body_radius, build.body_height)
}

impl BodyShape {
    pub fn refresh(&mut self, body: &mut Gd<PhysicsBody3D>, build: &Build, scale: Vec3, problems: &mut Problems) {
        let owners = body.get_shape_owners();
        let owners = owners.as_slice().iter().map(|&owner| owner as u32);
        let (mut first, mut enabled) = (None, 0);
        for owner in owners.clone().filter(|&owner| self.fallback.is_none_or(|(fallback, _)| fallback != owner)) {
            if body.shape_owner_get_shape_count(owner) > 0 {
                let is_enabled = !body.is_shape_owner_disabled(owner);
                enabled += usize::from(is_enabled);
                first = if is_enabled && enabled == 1 { Some(owner) } else { first.or(Some(owner)) };
            }
        }
        self.collides = first.is_none() || enabled > 0;
        problems.set(Problem::SeveralShapes, enabled > 1);
        problems.set(Problem::Scaled, scale != Vec3::ONE);

        let wanted = first.is_none().then(|| fallback_hull(build));
        if self.fallback.map(|(_, hull)| hull) != wanted {
            self.replace_fallback(body, wanted);
        }
        let source = first.or(self.fallback.map(|(owner, _)| owner)).and_then(|owner| {
            Some(Source {
                owner,
                shape: body.shape_owner_get_shape(owner, 0)?,
                transform: body.shape_owner_get_transform(owner),
            })
        });
        if source != self.source {
            self.take_off(body);
            self.source = source;
        }
        if let Some(source) = &self.source {
            let (hull, is_solid) = hull_of(&source.shape);
            problems.set(Problem::Concave, !is_solid);
            self.figure = place(hull, source.transform, scale);
        }
    }

    /// Makes other bodies and areas meet `figure`. Areas see no exit and entry, as the shape keeps its index.
    pub fn wear(&mut self, body: &Gd<PhysicsBody3D>, figure: Figure, scale: Vec3) {
        if figure == self.figure {
            self.take_off(body);
        } else if self.worn.as_ref().is_none_or(|(worn, _)| *worn != figure) {
            let shape = shape_for(Hull::new(figure.hull.form, figure.hull.half / scale.abs().max_element()));
            let transform = Transform3D::new(Mat3::from_quat(figure.twist).engine(), (figure.centre / scale).engine());
            self.give_server(body, &shape, transform);
            self.worn = Some((figure, shape));
        }
    }

    fn take_off(&mut self, body: &Gd<PhysicsBody3D>) {
        if let (Some(_worn), Some(source)) = (self.worn.take(), &self.source)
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

    fn replace_fallback(&mut self, body: &mut Gd<PhysicsBody3D>, hull: Option<Hull>) {
        if let Some((owner, _)) = self.fallback.take() {
            body.remove_shape_owner(owner);
        }
        self.fallback = hull.map(|hull| {
            let itself = body.clone();
            let owner = body.create_shape_owner(&itself);
            body.shape_owner_add_shape(owner, &shape_for(hull));
            (owner, hull)
        });
    }
}

/// Also says whether the shape is a solid. Those that the solver does not know are boxed in.
fn hull_of(shape: &Gd<Shape3D>) -> (Figure, bool) {
    let round = |form, radius, height: f32| Figure::centred(Hull::new(form, Vec3::new(radius, height / 2.0, radius)));
    let figure = match_class! { shape.clone(),
        capsule @ CapsuleShape3D => round(Form::Capsule, capsule.get_radius(), capsule.get_height()),
        cylinder @ CylinderShape3D => round(Form::Cylinder, cylinder.get_radius(), cylinder.get_height()),
        sphere @ SphereShape3D => round(Form::Capsule, sphere.get_radius(), 0.0),
        cuboid @ BoxShape3D => Figure::centred(Hull::new(Form::Box, cuboid.get_size().glam() / 2.0)),
        mut other => {
            let bounds = other.get_debug_mesh().map(|mesh| mesh.get_aabb()).unwrap_or_default();
            let boxed = Figure::centred(Hull::new(Form::Box, bounds.size.glam() / 2.0));
            return (Figure { centre: bounds.center().glam(), ..boxed }, other.try_cast::<ConvexPolygonShape3D>().is_ok());
        }
    };
    (figure, true)
}

/// A shape that does not stand upright is boxed in.
fn place(shape: Figure, transform: Transform3D, scale: Vec3) -> Figure {
    let axes = Mat3::from_diagonal(scale) * transform.basis.glam();
    let Hull { form, half } = shape.hull;
    let is_ball = form == Form::Capsule && half.x == half.y;
    let (form, half, twist) = if is_ball || axes.y_axis.xz().length() < 0.02 * axes.y_axis.length() {
        let half = half * Vec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::length));
        let radius = half.x.max(half.z);
        match form {
            Form::Box => (form, half, Quat::from_rotation_y(axes.z_axis.x.atan2(axes.z_axis.z))),
            _ => (form, Vec3::new(radius, half.y, radius), Quat::IDENTITY),
        }
    } else {
        (Form::Box, axes.abs() * half, Quat::IDENTITY)
    };
    let centre = transform.origin.glam() * scale + axes * shape.centre;
    Figure { hull: Hull::new(form, half.max(Vec3::splat(THINNEST))), centre, twist }
}

//! Gets a true answer out of `collide_shape`, which on each engine now and then gives a false one.

use arrayvec::ArrayVec;
use footwork_core::collide::tolerances::SKIN;
use footwork_core::collide::{PointPair, Pose, Shape, ShapeKind};
use glam::{Quat, Vec3};
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D};

use super::context::Filter;
use super::space::Space;
use crate::compat::{Handle, physics_frame};
use crate::convert::ToGlam;

/// Asking for more costs time even when nothing is touched, and Jolt gives the first found, not the deepest.
const USUAL_PAIRS: usize = 24;
const MAX_PAIRS: usize = 384;
/// Radians about each axis. With less, sides still line up; with more, the depth of a tall shape is off.
const TILT: Vec3 = Vec3::new(0.0007, 0.0011, 0.0005);
/// On each side of the middle of a capsule that is asked about as a row of spheres.
const MAX_SPHERES: f32 = 16.0;

pub(super) type Pairs = ArrayVec<PointPair, MAX_PAIRS>;
type State = Handle<PhysicsDirectSpaceState3D>;

pub(super) fn find_pairs(space: &mut Space, filter: &mut Filter, shape: Shape, pose: Pose, pairs: &mut Pairs) {
    let Some((state, is_jolt)) = space.state() else { return };
    if !is_jolt {
        ask_godot_physics(state, filter, shape, pose, pairs);
    } else if !ask_jolt(state, filter, shape, pose, pairs) {
        ask_jolt(state, filter, inner_capsule(shape), pose, pairs);
    }
    filter.was_touching = !pairs.is_empty();
}

/// Where flat sides line up, Jolt can answer with any direction at all. Slightly tilted, it does not. False if
/// no answer made sense.
fn ask_jolt(state: &State, filter: &mut Filter, shape: Shape, pose: Pose, pairs: &mut Pairs) -> bool {
    filter.set_shape(shape, pose);
    for tilt in [1.0, -1.0, 0.0] {
        collide(state, &filter.parameters, pairs);
        if pairs.is_empty() || shape.kind == ShapeKind::Capsule {
            return true;
        }
        pairs.retain(|pair| pair.depth() < shape.thickness());
        if deepest(pairs).is_some_and(|pair| pair.depth() < SKIN || pair.is_plausible(shape, pose)) {
            return true;
        }
        filter.set_shape(shape, Pose { rotation: pose.rotation * Quat::from_scaled_axis(tilt * TILT), ..pose });
    }
    // It also trims a true contact to one triangle, so in the end any plausible answer is taken.
    !pairs.is_empty()
}

/// Godot Physics knows whether shapes overlap, but near a box's corner or the edge of a face it can find no points
/// for that, or pair points that have nothing to do with each other. With spheres it is exact.
fn ask_godot_physics(state: &State, filter: &mut Filter, shape: Shape, pose: Pose, pairs: &mut Pairs) {
    filter.set_shape(shape, pose);
    let is_free = |state: &State, filter: &Filter| {
        state.gd().intersect_shape_ex(&*filter.parameters).max_results(1).done().is_empty()
    };
    if !filter.was_touching && is_free(state, filter) {
        return;
    }
    collide(state, &filter.parameters, pairs);
    let found = pairs.len();
    let harmless = if shape.kind == ShapeKind::Capsule { SKIN } else { shape.thickness() };
    pairs.retain(|pair| pair.depth() < harmless || pair.is_plausible(shape, pose));
    if found > 0 && pairs.len() == found || found == 0 && filter.was_touching && is_free(state, filter) {
        return;
    }
    if pairs.len() < found {
        filter.misjudged_at = Some(physics_frame());
    }
    let capsule = inner_capsule(shape);
    let (radius, middle) = (capsule.half.x, capsule.half.y - capsule.half.x);
    let spheres = (2.0 * middle / radius).ceil().clamp(0.0, MAX_SPHERES) as i32;
    let mut touched = Pairs::new();
    for sphere in -spheres..=spheres {
        let centre = pose.point_to_world(Vec3::Y * middle * sphere as f32 / spheres.max(1) as f32);
        filter.set_shape(Shape::capsule(radius, 0.0), Pose { position: centre, ..pose });
        collide(state, &filter.parameters, &mut touched);
        let room = pairs.remaining_capacity();
        pairs.extend(touched.iter().take(room).map(|pair| pair.on_capsule(capsule, pose)));
    }
}

fn inner_capsule(shape: Shape) -> Shape {
    Shape::capsule(shape.thickness(), shape.height())
}

fn collide(state: &State, parameters: &Handle<PhysicsShapeQueryParameters3D>, pairs: &mut Pairs) {
    let ask = |most: usize| {
        let points = state.collide_shape(parameters, most);
        (points.len() / 2, points)
    };
    let (count, points) =
        Some(ask(USUAL_PAIRS)).filter(|&(count, _)| count < USUAL_PAIRS).unwrap_or_else(|| ask(MAX_PAIRS));
    let at = |index| points.at(index).glam();
    pairs.clear();
    pairs.extend((0..count).map(|pair| PointPair { inside: at(2 * pair), surface: at(2 * pair + 1) }));
}

fn deepest(pairs: &Pairs) -> Option<&PointPair> {
    pairs.iter().max_by(|a, b| a.depth().total_cmp(&b.depth()))
}

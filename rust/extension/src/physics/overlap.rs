//! Gets a true answer out of `collide_shape`, which on each engine now and then gives a false one.

use arrayvec::ArrayVec;
use footwork_core::solver::{Form, Frame, Hull, Pair, SKIN};
use glam::{Quat, Vec3};
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;

use super::senses::Own;
use super::space::Space;
use crate::convert::ToGlam;

/// Asking for more costs time even when nothing is touched, and Jolt gives the first found, not the deepest.
const USUAL_PAIRS: usize = 24;
const MOST_PAIRS: usize = 384;
/// In radians about each axis.
const TILT: Vec3 = Vec3::new(0.0007, 0.0011, 0.0005);
/// On each side of the middle of a capsule that is asked about as a row of spheres.
const MOST_SPHERES: f32 = 16.0;

pub(super) type Pairs = ArrayVec<Pair, MOST_PAIRS>;
type State = Gd<PhysicsDirectSpaceState3D>;

pub(super) fn find_pairs(space: &mut Space, own: &mut Own, hull: Hull, pose: Frame, pairs: &mut Pairs) {
    let Some((state, is_jolt)) = space.state() else { return };
    if !is_jolt {
        ask_godot_physics(state, own, hull, pose, pairs);
    } else if !ask_jolt(state, own, hull, pose, pairs) {
        ask_jolt(state, own, inner_capsule(hull), pose, pairs);
    }
    own.was_touching = !pairs.is_empty();
}

/// Where flat sides line up, Jolt can answer with any direction at all. A hair askew, it does not. False if
/// no answer made sense.
fn ask_jolt(state: &mut State, own: &mut Own, hull: Hull, pose: Frame, pairs: &mut Pairs) -> bool {
    own.aim(hull, pose);
    for askew in [1.0, -1.0, 0.0] {
        collide(state, &own.parameters, pairs);
        if pairs.is_empty() || hull.form == Form::Capsule {
            return true;
        }
        pairs.retain(|pair| pair.depth() < hull.thickness());
        if deepest(pairs).is_some_and(|pair| pair.depth() < SKIN || pair.fits(hull, pose)) {
            return true;
        }
        own.aim(hull, Frame { rotation: pose.rotation * Quat::from_scaled_axis(askew * TILT), ..pose });
    }
    // It also trims a true contact to one triangle, so in the end any plausible answer is taken.
    !pairs.is_empty()
}

/// Godot Physics knows whether shapes overlap, but near a box's corner or the edge of a face it can find no points
/// for that, or pair points that have nothing to do with each other. With spheres it is exact.
fn ask_godot_physics(state: &mut State, own: &mut Own, hull: Hull, pose: Frame, pairs: &mut Pairs) {
    own.aim(hull, pose);
    let is_free =
        |state: &mut State, own: &Own| state.intersect_shape_ex(&own.parameters).max_results(1).done().is_empty();
    if !own.was_touching && is_free(state, own) {
        return;
    }
    collide(state, &own.parameters, pairs);
    let found = pairs.len();
    let harmless = if hull.form == Form::Capsule { SKIN } else { hull.thickness() };
    pairs.retain(|pair| pair.depth() < harmless || pair.fits(hull, pose));
    if found > 0 && pairs.len() == found || found == 0 && own.was_touching && is_free(state, own) {
        return;
    }
    let capsule = inner_capsule(hull);
    let (radius, middle) = (capsule.half.x, capsule.half.y - capsule.half.x);
    let spheres = (2.0 * middle / radius).ceil().clamp(0.0, MOST_SPHERES) as i32;
    let mut touched = Pairs::new();
    for sphere in -spheres..=spheres {
        let centre = pose.point_to_world(Vec3::Y * middle * sphere as f32 / spheres.max(1) as f32);
        own.aim(Hull::capsule(radius, 0.0), Frame { origin: centre, ..pose });
        collide(state, &own.parameters, &mut touched);
        let room = pairs.remaining_capacity();
        pairs.extend(touched.iter().take(room).map(|pair| pair.on_capsule(capsule, pose)));
    }
}

fn inner_capsule(hull: Hull) -> Hull {
    Hull::capsule(hull.thickness(), hull.height())
}

fn collide(state: &mut State, parameters: &Gd<PhysicsShapeQueryParameters3D>, pairs: &mut Pairs) {
    let mut ask = |most: usize| {
        let points = state.collide_shape_ex(parameters).max_results(most as i32).done();
        (points.len() / 2, points)
    };
    let (count, points) =
        Some(ask(USUAL_PAIRS)).filter(|&(count, _)| count < USUAL_PAIRS).unwrap_or_else(|| ask(MOST_PAIRS));
    let at = |index| points.at(index).glam();
    pairs.clear();
    pairs.extend((0..count).map(|pair| Pair { inside: at(2 * pair), surface: at(2 * pair + 1) }));
}

fn deepest(pairs: &Pairs) -> Option<&Pair> {
    pairs.iter().max_by(|a, b| a.depth().total_cmp(&b.depth()))
}

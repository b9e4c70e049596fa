//! From velocity to a new place.

use glam::Vec3;

use super::accelerate::Plan;
use super::moving_bodies::Move;
use crate::character::platform::{Platform, PlatformDelta, PlatformMotion};
use crate::character::{Event, Ground, Input, Outcome, State, StepContext, facing, push};
use crate::collide::tolerances::{MIN_SLOPE_Y, SKIN};
use crate::collide::{Body, Contact, GroundPlane, Hit, Pose, Start, World};

/// Seconds after it is placed in which a body that finds itself in a floor is stood on it. CSG floors get their
/// collision a tick or two after the scene starts; more would lift a falling body onto what it passes.
const PLACEMENT_TIME: f32 = 0.05;
/// m/s below which a floor is still. Less counts a settling crate as a platform.
const STILL_SPEED: f32 = 0.01;
/// A ground normal whose Y is below this is no floor for the present up direction.
const MIN_GROUND_Y: f32 = 0.01;

/// Moves `outcome.state`, and fills in the rest of `outcome`.
pub fn advance(outcome: &mut Outcome, plan: &Plan, input: &Input, context: &StepContext, world: &mut impl World) {
    let (state, delta) = (&mut outcome.state, context.delta);
    let (up, was) = (state.up, state.ground);
    let old_floor = current_floor(state, context, world);
    let platform_motion = old_floor.and_then(|body| PlatformMotion::of(body, state.platform, world, delta));
    if let Some(motion) = platform_motion {
        outcome.platform = motion.at(context.collider.feet(state.pose, up).position, up);
    }
    outcome.old_floor = old_floor.map(|body| (body, platform_motion));
    let swing = facing::turn(state, input, outcome.platform.turn, context, world);
    state.crouched = input.crouch || state.crouched && !can_stand(state, context, world);

    let mut solver = context.solver(state, world);
    let space = solver.space;
    let carried = space.to_local(context.unlocked(outcome.platform.displacement));
    // A short ride is put right by the move that follows.
    let is_long_ride = carried.length() >= context.collider.shape.thickness() / 4.0;
    let from = old_floor.filter(|_| is_long_ride).map_or(carried, |floor| solver.ride(carried, floor));
    let attempted = state.horizontal(state.velocity.total());
    let motion = space
        .to_local(context.unlocked((attempted + up * plan.mean_upward) * delta + swing + context.drift * delta))
        .with_y(0.0)
        + Vec3::Y * context.unlocked(up * plan.mean_upward).dot(up) * delta;
    let guess = motion - space.to_local(state.velocity.blocked) * delta;
    let start = match ground_plane(state, space) {
        Some(plane) if !plan.leaves_ground() => Start::Standing(plane),
        _ if was == Ground::Unknown => Start::Unknown,
        _ => Start::Airborne,
    };
    let limits = context.settings.ground.limits();
    let (upward, was_crushed) = (state.velocity.own.dot(up), state.is_crushed);
    let (moved, crusher) =
        Move { from, motion, guess, start, limits: &limits, upward, old_floor, was_crushed }.make(&mut solver);
    let crusher = crusher.map(|crusher| solver.to_world(crusher));
    if crusher.is_some_and(|crusher| Some(crusher.body) == old_floor) {
        outcome.platform.velocity = Vec3::ZERO;
    }

    state.pose.position += context.unlocked(space.to_world(moved.feet));
    outcome.displacement = space.to_world(moved.feet - from) - swing;
    outcome.stepped = moved.stepped;
    outcome.contacts.extend(moved.blockers.iter().map(|blocker| solver.to_world(blocker.hit())));
    outcome.floor = moved.ground.map(|ground| solver.to_world(ground.hit()));
    let sideways = state.horizontal(outcome.displacement);
    outcome.depenetration = sideways - sideways.clamp_length_max((attempted + context.drift).length() * delta + SKIN);

    let is_steep_face =
        |it: &&Contact| it.face_normal.is_some() && it.normal.y > MIN_SLOPE_Y && !limits.is_walkable(it.normal);
    let slope = moved.blockers.iter().rfind(is_steep_face).filter(|_| moved.ground.is_none() && upward <= 0.0);
    state.slide_normal = slope.map(|it| space.to_world(it.normal).normalize());
    state.velocity.fade_knockback(plan.drag, up, delta / 2.0);
    state.velocity.clip(&outcome.contacts, outcome.displacement / delta, up);
    state.slide_normal.inspect(|&normal| state.velocity.slide_down(normal, up));
    if moved.hit_ceiling && state.velocity.own.dot(up) > 0.0 {
        state.velocity.own = state.horizontal(state.velocity.own);
    }
    state.ground_offset = moved.ground.map_or(0.0, |ground| ground.plane(moved.feet).offset);
    match outcome.floor {
        Some(floor) => {
            stand_on(floor, state, (old_floor == Some(floor.body)).then_some(&outcome.platform), context, world)
        }
        None => fall(outcome, plan),
    }
    let state = &mut outcome.state;
    state.jump.advance(delta, state.ground == Ground::OnGround, state.ground.is_supported());

    outcome.events.extend(plan.jumped.then_some(Event::Jumped));
    outcome.events.extend(match (was, state.ground) {
        (Ground::OnGround | Ground::Unknown, Ground::OnGround) => None,
        (Ground::OnGround, _) => Some(Event::LeftGround),
        (_, Ground::OnGround) => {
            let floor_speed = state.platform.map_or(0.0, |platform| platform.steady_velocity().dot(up));
            Some(Event::Landed { fall_speed: (floor_speed - upward).max(0.0) })
        }
        _ => None,
    });
    outcome.note_crusher(crusher);
    push::push_bodies(outcome, attempted, context, world);
}

/// The body under the feet, which after a restore has to be looked for.
fn current_floor(state: &State, context: &StepContext, world: &mut impl World) -> Option<Body> {
    state.platform.and_then(|platform| platform.body).or_else(|| {
        let mut solver = context.solver(state, world);
        let plane = ground_plane(state, solver.space)?;
        solver.find_ground(plane, &context.settings.ground.limits()).map(|ground| ground.body)
    })
}

fn ground_plane(state: &State, space: Pose) -> Option<GroundPlane> {
    let normal = space.to_local(state.ground_normal);
    (state.ground.is_supported() && normal.y > MIN_GROUND_Y)
        .then_some(GroundPlane { normal, offset: state.ground_offset })
}

fn can_stand(state: &State, context: &StepContext, world: &mut impl World) -> bool {
    let (standing, crouched) = (context.collider.shape, context.current_collider(state).shape);
    crouched == standing || context.solver_for(standing, state, world).has_headroom(crouched.height())
}

fn stand_on(
    floor: Hit,
    state: &mut State,
    carried: Option<&PlatformDelta>,
    context: &StepContext,
    world: &mut impl World,
) {
    state.velocity.own = state.horizontal(state.velocity.own);
    // On still ground, momentum is braked. A platform, such as the one it jumped from, takes over at once.
    let momentum = std::mem::take(&mut state.velocity.momentum) + std::mem::take(&mut state.velocity.launch);
    if momentum != Vec3::ZERO && world.velocity_at(floor.body, floor.point).length() <= STILL_SPEED {
        state.velocity.own += momentum;
    }
    let surface = world.surface(floor.body);
    let is_ground = surface.is_none_or(|surface| surface.layer & context.settings.layers.ground_mask != 0);
    state.ground = if is_ground { Ground::OnGround } else { Ground::OnOtherLayer };
    state.ground_normal = floor.normal;
    state.platform = surface.map(|surface| Platform::new(floor, &surface, carried, world));
}

fn fall(outcome: &mut Outcome, plan: &Plan) {
    let (state, platform_velocity) = (&mut outcome.state, outcome.platform.velocity);
    state.velocity.own += platform_velocity.project_onto_normalized(state.up);
    state.velocity.momentum += state.horizontal(platform_velocity);
    (state.ground_normal, state.platform) = (Vec3::ZERO, None);
    let is_being_placed =
        state.ground == Ground::Unknown && state.jump.air_time < PLACEMENT_TIME && plan.mean_upward <= 0.0;
    if !is_being_placed {
        let is_on_slope = outcome.contacts.iter().any(|contact| contact.normal.dot(state.up) > MIN_SLOPE_Y);
        state.ground = if is_on_slope { Ground::OnSteepSlope } else { Ground::InAir };
    }
}

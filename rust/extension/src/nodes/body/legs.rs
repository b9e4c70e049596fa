//! The step that the character and the rigid mover share.

use footwork_core::ease::wrap;
use footwork_core::mover::settings::Treading;
use footwork_core::mover::{
    Carry, Ground, Rules, Smoothing, Surroundings, Walked, Walker, push_impulse, steadying_torque, weight_impulse,
};
use footwork_core::solver::{BodyId, Hit, Terrain};
use glam::Vec3;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::{Body, Mover, Problem, ask_hook, emit};
use crate::convert::{ToEngine, ToGlam};
use crate::nodes::link::Subject;
use crate::physics::{Anchor, Bodies, FloorMotion};

/// A floor slower than this, in m/s, is still.
const STILL: f32 = 0.01;

/// A walker's fields, borrowed at once. `legs_api!` implements [`Walking`], which lends them.
pub struct Limbs<'a> {
    pub body: &'a mut Body,
    pub legs: &'a mut Legs,
    pub state: &'a mut Walker,
    pub rules: Rules<'a>,
    pub treading: &'a Treading,
    pub ground_mask: u32,
}

pub trait Walking: Mover {
    fn limbs(&mut self) -> Limbs<'_>;
}

/// What a walker knows besides its state.
pub struct Legs {
    pub terrain: Terrain,
    pub gravity_scale: f32,
    pub anchor: Option<Anchor>,
    pub floor: Option<Hit>,
    /// Of the last step.
    pub carry: Carry,
    pub platform_spin: f32,
    platform_turn: f32,
    pub smoothing: Smoothing,
    pub visual: Option<InstanceId>,
    /// The node that is offset, and by how much.
    shown: Option<(Gd<Node3D>, Vector3)>,
    /// Whether the built-in controls hold jump, sprint and crouch.
    pub held: [bool; 3],
}

impl Default for Legs {
    fn default() -> Self {
        Self {
            terrain: Treading::default().terrain(),
            gravity_scale: 1.0,
            anchor: None,
            floor: None,
            carry: Carry::default(),
            platform_spin: 0.0,
            platform_turn: 0.0,
            smoothing: Smoothing::default(),
            visual: None,
            shown: None,
            held: [false; 3],
        }
    }
}

/// A step that the node has yet to show and announce.
pub struct Stride {
    pub around: Surroundings,
    pub stepped: f32,
    pub shoved: Vec3,
    /// The number of the physics tick.
    pub tick: u64,
    /// The floor that it began on, and how that moved.
    pub old_floor: Option<BodyId>,
    pub floor_motion: Option<FloorMotion>,
    was: Ground,
    jumped: bool,
    fall_speed: f32,
}

/// Steps the state of a prepared walker. `None` if its script ended the step.
pub fn walk(walker: &mut impl Walking, delta: f32, root_velocity: Option<Vec3>) -> Option<Stride> {
    let up = walker.up();
    let Limbs { body, state, rules, .. } = walker.limbs();
    let around = body.surroundings(&state.motion, rules.moving, up, delta);
    let mut plan = state.plan(&rules, &around, root_velocity);
    let offered = state.velocity();
    let returned = ask_hook(walker, offered, delta)?;

    let Limbs { body, legs, state, rules, ground_mask, .. } = walker.limbs();
    state.revise(&mut plan, offered, returned, up);
    let was = state.ground;
    let mut query = body.query()?;
    if legs.anchor.is_none() && was.supports() {
        legs.anchor = state.find_floor(&rules, &around, &mut query).and_then(|floor| Anchor::on(floor, query.bodies()));
    }
    let old_floor = legs.anchor.map(|anchor| anchor.body);
    let floor_motion = legs.anchor.and_then(|anchor| anchor.motion(query.bodies(), delta));
    let feet = around.figure.frame(&state.motion, up).origin;
    let carry = floor_motion.map_or_else(Carry::default, |motion| motion.carry(feet, up));
    let walked = state.advance(&plan, &carry, &rules, &around, &mut query);

    let bodies = query.bodies();
    legs.anchor = walked.floor.and_then(|floor| Anchor::on(floor.body, bodies));
    let is_ground = legs.anchor.is_none_or(|anchor| anchor.deck.layer & ground_mask != 0);
    state.settle(
        walked.floor.map(|floor| (is_ground, !was.supports() && bodies.velocity_at(&floor).length() > STILL)),
        delta,
    );
    push(&walked, rules.walking.push_force, feet, &around, bodies);
    let tick = bodies.tick();
    drop(query);

    let is_explained = body.problems.has(Problem::NoGroundLayer);
    body.problems.set(Problem::FloorNotGround, state.ground == Ground::Held && !is_explained);
    legs.note(walked.floor, carry, delta);
    body.finish(walked.moved, carry.shift, &walked.blockers, &state.motion, delta);
    Some(Stride {
        around,
        stepped: walked.stepped,
        shoved: walked.shoved,
        tick,
        old_floor,
        floor_motion,
        was,
        jumped: plan.jumped,
        fall_speed: walked.fall_speed,
    })
}

/// Smooths `hopped` metres of step, then emits the signals, whose handlers may do anything.
pub fn conclude(walker: &mut impl Walking, stride: &Stride, hopped: f32) {
    let Limbs { legs, state, rules, treading, .. } = walker.limbs();
    let Surroundings { figure, up, delta, .. } = stride.around;
    let crouch_drop = figure.hull.height() - state.figure(figure, rules.crouch_height).hull.height();
    legs.smoothing.advance(hopped, crouch_drop, rules.terrain.reach, treading.step_half_life, delta);
    legs.offset(up);

    let (was_grounded, is_grounded) = (stride.was == Ground::Firm, state.ground == Ground::Firm);
    if stride.jumped {
        emit(walker, "jumped", &[]);
    }
    if was_grounded && !is_grounded {
        emit(walker, "left_ground", &[]);
    } else if is_grounded && !was_grounded && stride.was != Ground::Unknown {
        emit(walker, "landed", &[stride.fall_speed.to_variant()]);
    }
}

pub fn check_layers(walker: &mut impl Walking) {
    let mask = walker.base().upcast_ref::<PhysicsBody3D>().get_collision_mask();
    let Limbs { body, ground_mask, .. } = walker.limbs();
    body.problems.set(Problem::NoGroundLayer, mask != 0 && mask & ground_mask == 0);
}

fn push(walked: &Walked, force: f32, feet: Vec3, around: &Surroundings, bodies: &mut Bodies) {
    let loose = walked.blockers.iter().enumerate().filter(|(index, blocker)| {
        blocker.body.loose && walked.blockers[..*index].iter().all(|earlier| earlier.body != blocker.body)
    });
    for (_, blocker) in loose {
        let Some(mut state) = bodies.state(blocker.body) else { continue };
        let direction = -around.level(blocker.normal).normalize_or_zero();
        let (velocity, mass) = (state.get_linear_velocity().glam(), state.get_inverse_mass().recip());
        let impulse = push_impulse(direction, walked.pressed, velocity, mass, force, around.delta);
        if impulse != Vec3::ZERO && impulse.is_finite() {
            state.apply_central_impulse_ex().impulse(impulse.engine()).done();
            let height = ((state.get_transform().origin + state.get_center_of_mass()).glam() - feet).dot(around.up);
            state.apply_torque_impulse(steadying_torque(impulse, around.up, height, mass, around.delta).engine());
        }
    }
    if let Some(floor) = walked.floor.filter(|floor| floor.body.loose)
        && let Some(mut state) = bodies.state(floor.body)
    {
        let weight = weight_impulse(around.up, state.get_inverse_mass().recip(), force, around.delta);
        let arm = floor.point.engine() - state.get_transform().origin;
        state.apply_impulse_ex(weight.engine()).position(arm).done();
    }
}

impl Legs {
    /// After a jump in space or time.
    pub fn forget_floor(&mut self) {
        (self.anchor, self.floor, self.carry, self.platform_spin) = Default::default();
    }

    pub fn describe(&self, state: &Walker, plain: Subject) -> Subject {
        Subject {
            step_offset: self.smoothing.step_offset,
            crouch_drop: self.smoothing.crouch_drop,
            platform_turn: self.platform_turn,
            grounded: state.ground.supports(),
            sprinting: state.sprinting && !state.crouched,
            ..plain
        }
    }

    fn note(&mut self, floor: Option<Hit>, carry: Carry, delta: f32) {
        (self.floor, self.carry, self.platform_spin) = (floor, carry, carry.turn / delta);
        if carry.turn != 0.0 {
            self.platform_turn = wrap((self.platform_turn + carry.turn).into());
        }
    }

    /// Adds to the node's position rather than setting it, so that the game can move the node too.
    fn offset(&mut self, up: Vec3) {
        if let Some((mut node, offset)) = self.shown.take().filter(|(node, _)| node.is_instance_valid()) {
            let position = node.get_position();
            node.set_position(position - offset);
        }
        let height = self.smoothing.step_offset;
        if let Some(node) =
            self.visual.filter(|_| height != 0.0).and_then(|id| Gd::<Node3D>::try_from_instance_id(id).ok())
            && let Some(parent) = node.get_parent_node_3d().filter(|parent| parent.is_inside_tree())
        {
            let offset = (parent.get_global_basis().glam().inverse() * up * height).engine();
            if offset.is_finite() {
                node.clone().set_position(node.get_position() + offset);
                self.shown = Some((node.clone(), offset));
            }
        }
    }
}

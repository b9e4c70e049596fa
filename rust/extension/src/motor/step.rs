//! One step: read the engine, call the core, write the engine, emit.

use std::rc::Rc;

use footwork_core::character::{
    self, Event, Ground, HookResult, MAX_SPEED, Outcome, StepContext, VelocityDrive, is_within,
};
use footwork_core::ease::wrap;
use glam::{BVec3, Vec3};
use godot::prelude::*;

use super::problems::Problem;
use super::{EngineBody, LastStep, Motor};
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};
use crate::physics::{Query, QueryContext, ServerBody, node_of, snap_to_node};

/// m/s at which movers that are inside each other drift apart. Less leaves a pile for long; more looks like a blast.
const SEPARATION_SPEED: f32 = 2.0;
/// m/s² within which the engine's gravity is the project's. Less is rounding.
const GRAVITY_TOLERANCE: f32 = 1e-3;

impl Lock<'_, Motor> {
    /// Call [`Self::prepare`] first. Only an automatic step may end in sleep.
    pub(super) fn step(&mut self, delta: f32, is_automatic: bool) -> Option<()> {
        let (queries, settings) = (Rc::clone(self.queries.as_ref()?), Rc::clone(&self.settings));
        let mut world = Query::new(&queries);
        self.read_node();
        let mut context = self.context(&settings, delta);
        context.drift = self.state.horizontal(queries.separation()).normalize_or_zero() * SEPARATION_SPEED;
        let engine_gravity = self.read_gravity(&mut context, &queries)?;
        self.read_dynamic_body(&context, &mut world)?;

        // What the hook asks for from here on is for the next step.
        let (state, input) = (self.state, self.input);
        self.input.end_step();
        self.state.root_motion = None;
        let outcome = character::step(&state, &input, &context, &mut world, |offered| self.call_hook(offered, delta))?;

        let was_on_dynamic_body = self.last.floor.is_some_and(|floor| floor.body.is_dynamic());
        self.record(&outcome, &queries, delta);
        outcome.impulses.iter().for_each(|impulse| queries.apply_impulse(impulse));
        let stepped = match self.body {
            EngineBody::Kinematic { .. } => {
                self.write_node();
                let is_on_dynamic_body = outcome.floor.is_some_and(|floor| floor.body.is_dynamic());
                if (was_on_dynamic_body || is_on_dynamic_body) && outcome.state.pose.position != state.pose.position {
                    // The engine would take the straight way, through the crate's edge.
                    self.with_node(|node| snap_to_node(node));
                }
                outcome.stepped
            }
            EngineBody::Dynamic { .. } => self.drive_body(&outcome, engine_gravity, &context, &queries, &mut world),
        };
        drop(world);
        let has_eased = self.smooth(stepped, delta);
        if is_automatic && outcome.is_at_rest && !has_eased && !queries.is_in_pile() {
            self.try_sleeping(&queries);
        }
        self.emit(&outcome.events);
        Some(())
    }

    /// Offers the velocity to the script. `None` if the script has teleported, restored, removed or freed the body.
    fn call_hook(&mut self, offered: Vec3, delta: f32) -> Option<HookResult> {
        let Some(name) = self.hook.clone() else { return Some(HookResult::default()) };
        let (node, revision, pose) = (self.node.clone(), self.revision, self.state.pose);
        self.in_hook = Some(HookResult::default());
        let arguments = [offered.engine().to_variant(), f64::from(delta).to_variant()];
        let returned = self.unlocked(|| node.call_script(&name, arguments));
        let mut result = self.in_hook.take()?;
        if self.revision != revision || self.prepare().is_err() {
            return None;
        }
        let velocity = returned.and_then(|it| it.try_to_relaxed::<Vector3>().ok()).map(ToGlam::glam);
        let is_in_range = velocity.is_none_or(|velocity| is_within(velocity, MAX_SPEED));
        // A script that has been taken off since the last check is no fault.
        let is_wrong_type = velocity.is_none() && node.has_method(&name);
        self.problems.set(Problem::HookWrongType, is_wrong_type);
        self.problems.set(Problem::HookOutOfRange, !is_in_range);
        result.velocity = velocity.filter(|&velocity| is_in_range && velocity != offered);
        self.read_pose();
        result.pose = Some(self.state.pose).filter(|&now| now != pose);
        Some(result)
    }

    /// Tells the context of any unusual gravity. Returns the gravity that the engine has for the body.
    fn read_gravity(&mut self, context: &mut StepContext, queries: &QueryContext) -> Option<Vec3> {
        // The body may be new, and an impulse that was still queued would land between our read and our write.
        if self.server.is_none() || self.kinematic_node().is_none() {
            queries.flush();
        }
        if self.server.is_none() {
            self.server = ServerBody::new(self.node.get_rid());
        }
        let server = self.server.as_ref()?;
        let (usual, seen) = (server.project_gravity(), server.gravity());
        let is_obeyed = context.settings.jumping.area_gravity && usual != Vec3::ZERO;
        // In a pause the engine may not have got to it.
        let seen = seen.filter(|&seen| seen != Vec3::ZERO || !self.node.get_tree().is_paused());
        if let Some(seen) = seen.filter(|_| is_obeyed) {
            context.gravity = (!seen.abs_diff_eq(usual, GRAVITY_TOLERANCE)).then(|| seen / usual.length());
            return Some(seen);
        }
        let EngineBody::Dynamic { node, .. } = &self.body else { return Some(usual) };
        context.gravity = Some(Vec3::NEG_Y * node.get_gravity_scale());
        Some(seen.unwrap_or(usual * node.get_gravity_scale()))
    }

    /// Makes a rigid mover's state follow its body. `None` while that is frozen.
    fn read_dynamic_body(&mut self, context: &StepContext, world: &mut Query) -> Option<()> {
        let Motor { body: EngineBody::Dynamic { node, drive }, server: Some(server), state, pose, last, .. } =
            &mut **self
        else {
            return Some(());
        };
        let position = pose.shown().position;
        if node.is_freeze_enabled() {
            (*drive, *last) = (VelocityDrive::default(), LastStep::default());
            state.teleport(position);
            self.input.end_step();
            return None;
        }
        drive.read_body(state, position, server.velocity(), context, world);
        Some(())
    }

    /// Sends a rigid mover's body to where its state now is. Returns how far up or down it was put at once.
    fn drive_body(
        &mut self,
        outcome: &Outcome,
        engine_gravity: Vec3,
        context: &StepContext,
        queries: &QueryContext,
        world: &mut Query,
    ) -> f32 {
        let (mut pose, up) = (self.pose.shown(), self.state.up);
        let Motor { body: EngineBody::Dynamic { drive, .. }, server: Some(server), locked, .. } = &mut **self else {
            return 0.0;
        };
        // The engines also shoot a body out of a pile. Jolt cannot lock every axis.
        let is_held = drive.needs_holding(outcome, context.delta) || queries.is_in_pile() || queries.is_misjudged();
        server.hold(BVec3::new(is_held, is_held && !queries.is_jolt(), is_held), *locked);
        let command = drive.command(pose.position, is_held, outcome, context, world);
        // Our own gravity is in the command already.
        server.set_velocity(command.velocity - engine_gravity * context.delta);
        queries.announce_motion(command.velocity * context.delta);
        (pose.position, pose.rotation) = (pose.position + command.offset, outcome.state.pose.rotation);
        self.write_shape();
        self.write_pose(pose);
        command.offset.dot(up)
    }

    /// The handlers may do anything, so this comes last.
    pub(super) fn emit(&mut self, events: &[Event]) {
        for event in events {
            if self.signals_muted || !self.node.is_alive() {
                return;
            }
            self.with_node(|node| match *event {
                Event::Jumped => node.emit_signal("jumped", &[]),
                Event::LeftGround => node.emit_signal("left_ground", &[]),
                Event::Landed { fall_speed } => node.emit_signal("landed", vslice![fall_speed]),
                Event::Crushed(hit) => node.emit_signal("crushed", vslice![node_of::<Object>(hit.body)]),
                Event::Blocked(hit) => {
                    node.emit_signal("blocked", vslice![node_of::<Object>(hit.body), hit.normal.engine()])
                }
            });
        }
    }
}

impl Motor {
    fn record(&mut self, outcome: &Outcome, queries: &QueryContext, delta: f32) {
        let (state, displacement, platform) = (&outcome.state, outcome.displacement, outcome.platform);
        let root_motion = self.state.root_motion;
        self.state = *state;
        self.state.root_motion = root_motion;
        self.last = LastStep {
            velocity: displacement / delta,
            motion: displacement + platform.displacement,
            platform_velocity: platform.velocity,
            platform_spin: platform.turn / delta,
            contacts: outcome.contacts.clone(),
            floor: outcome.floor,
        };
        if platform.turn != 0.0 {
            self.platform_turn = wrap((self.platform_turn + platform.turn).into());
        }
        let is_explained = self.problems.has(Problem::NoGroundLayer);
        self.problems.set(Problem::FloorNotGround, state.ground == Ground::OnOtherLayer && !is_explained);
        if let Some(view) = &mut self.debug {
            let centre = state.pose.point_to_world(self.shape.collider.offset);
            view.draw(&queries.take_traces(true), &outcome.contacts, centre, self.last.velocity);
        }
    }
}

//! What scripts ask of a mover, checked and turned into changes of its state and input.

use footwork_core::character::{AnimationState, Input, MAX_SPEED, State, check_position, is_within};
use footwork_core::collide::Hit;
use glam::Vec3;
use godot::prelude::*;

use super::Motor;
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};
use crate::physics::node_of;
use crate::report::Report;

/// m/s below which a mover counts as standing. With less, the shuffle against a wall plays a walk; more hides a creep.
const MIN_WALKING_SPEED: f32 = 0.05;
/// Seconds.
const MAX_STEP: f64 = 10.0;

pub(super) fn contact_dictionary(contact: &Hit) -> VarDictionary {
    let collider = node_of::<Object>(contact.body).to_variant();
    vdict! { "collider" => &collider, "point" => contact.point.engine(), "normal" => contact.normal.engine() }
}

impl Motor {
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The node's, which the state takes over in the next step.
    pub(super) fn up(&self) -> Vec3 {
        self.kinematic_node().map_or(Vec3::Y, |node| node.get_up_direction().glam().normalize_or(Vec3::Y))
    }

    pub fn speed(&self) -> f32 {
        self.state.horizontal(self.last.velocity).length()
    }

    pub fn is_walking(&self) -> bool {
        !self.state.ground.is_airborne() && self.speed() > MIN_WALKING_SPEED
    }

    pub fn animation(&self) -> AnimationState {
        self.state.animation(&self.input, self.is_walking())
    }

    pub fn step_velocity(&self) -> Vector3 {
        self.last.velocity.engine()
    }

    pub fn step_motion(&self) -> Vector3 {
        self.last.motion.engine()
    }

    pub fn ground_velocity(&self) -> Vector3 {
        self.last.platform_velocity.engine()
    }

    pub fn ground_angular_velocity(&self) -> Vector3 {
        (self.state.up * self.last.platform_spin).engine()
    }

    pub fn ground_collider(&self) -> Option<Gd<Object>> {
        node_of(self.last.floor?.body)
    }

    pub fn contacts(&self) -> Array<VarDictionary> {
        self.last.contacts.iter().map(contact_dictionary).collect()
    }

    pub fn set_direction(&mut self, direction: Vector3) {
        if !direction.is_finite() {
            return self.error(&format!("`move_direction` cannot be {direction}; use finite numbers"));
        }
        let is_held = self.controls.held.direction;
        self.change_input(|input| (input.direction, input.controlled.direction) = (direction.glam(), is_held));
    }

    pub fn set_desired_velocity(&mut self, velocity: Vector3) {
        if let Some(velocity) = self.checked("the desired velocity", velocity) {
            let horizontal = velocity.reject_from_normalized(self.up());
            let top_speed = self.settings.top_speed(self.state.crouched, self.input.sprint);
            self.set_direction((horizontal / top_speed.max(horizontal.length()).max(f32::MIN_POSITIVE)).engine());
        }
    }

    pub fn set_face_direction(&mut self, direction: Vector3) {
        if let Some(direction) = self.checked("`face_direction`", direction) {
            self.change_input(|input| input.face_direction = direction);
        }
    }

    pub fn set_sprinting(&mut self, sprint: bool) {
        (self.input.sprint, self.input.controlled.sprint) = (sprint, self.controls.held.sprint);
    }

    pub fn set_crouching(&mut self, crouch: bool) {
        let is_held = self.controls.held.crouch;
        self.change_input(|input| (input.crouch, input.controlled.crouch) = (crouch, is_held));
    }

    pub fn change_input(&mut self, change: impl FnOnce(&mut Input)) {
        let before = self.input;
        change(&mut self.input);
        if self.input != before {
            self.sleep.wake();
        }
    }

    pub fn add_root_motion(&mut self, displacement: Vector3) {
        if let Some(displacement) = self.checked("root motion", displacement) {
            self.state.add_root_motion(displacement);
            self.sleep.wake();
        }
    }

    /// `None`, after one error, for a vector that no game means.
    fn checked(&self, name: &str, vector: Vector3) -> Option<Vec3> {
        if !is_within(vector.glam(), MAX_SPEED) {
            self.error(&format!("{name} cannot be {vector}; use finite numbers no larger than {MAX_SPEED}"));
            return None;
        }
        Some(vector.glam())
    }
}

impl Lock<'_, Motor> {
    pub fn local_velocity(&mut self) -> Vector3 {
        self.read_pose();
        self.state.pose.to_local(self.last.velocity).engine()
    }

    pub fn teleport(&mut self, to: Vector3) {
        if let Err(cause) = check_position(to.glam()) {
            return self.error(&format!("cannot teleport: {cause}"));
        }
        self.read_node();
        let mut state = self.state;
        state.teleport(to.glam());
        self.input.end_step();
        self.replace_state(state, true);
    }

    pub fn launch(&mut self, velocity: Vector3) {
        match (self.checked("a launch", velocity), &mut self.in_hook) {
            (Some(velocity), Some(hook)) => (hook.launch, hook.knockback) = (Some(velocity), Vec3::ZERO),
            (Some(velocity), None) => self.change_velocity(|state| state.launch(velocity)),
            (None, _) => {}
        }
    }

    pub fn add_knockback(&mut self, velocity: Vector3) {
        match (self.checked("knockback", velocity), &mut self.in_hook) {
            (Some(velocity), Some(hook)) => hook.knockback = (hook.knockback + velocity).clamp_length_max(MAX_SPEED),
            (Some(velocity), None) => self.change_velocity(|state| state.add_knockback(velocity)),
            (None, _) => {}
        }
    }

    fn change_velocity(&mut self, change: impl FnOnce(&mut State)) {
        self.read_node();
        change(&mut self.state);
        self.write_velocity();
        self.sleep.wake();
    }

    pub fn step_by(&mut self, delta: f64) {
        if !(0.0..=MAX_STEP).contains(&delta) {
            return self.error(&format!("cannot step by {delta}; pass a time from 0 to {MAX_STEP} seconds"));
        }
        if self.in_hook.is_some() {
            return self.error("cannot step inside `_modify_velocity`; return the velocity instead");
        }
        if let Err(cause) = self.prepare() {
            return self.error(&format!("cannot step: {cause}"));
        }
        self.sleep.wake();
        if delta as f32 > f32::EPSILON {
            self.step(delta as f32, false);
            self.log_problems();
        }
    }
}

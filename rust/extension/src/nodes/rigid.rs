//! `RigidMover3D`.

use footwork_core::mover::settings::RigidSettings;
use footwork_core::mover::{Carry, Figure, Lead, Surroundings, Tow, Walker};
use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{IRigidBody3D, RigidBody3D};
use godot::prelude::*;

use super::body::api::mover_api;
use super::body::legs::{self, Legs, Limbs, Stride, Walking};
use super::body::legs_api::{self, legs_api};
use super::body::{self, Body, Mover};
use super::link::{Subject, View};
use crate::convert::{ToEngine, ToGlam};
use crate::input::{Binding, PlayerInput};
use crate::node::FootworkNode;
use crate::physics::Dynamic;

const MASS: f32 = 70.0;

/// A walker that is a true dynamic body, so explosions, joints and heavy crates move it.
///
/// Add it and press play for a first-person view, or set `move_direction` from a script. It walks, jumps and climbs
/// stairs the same at any `mass`. Impulses and forces act on it as knockback. `gravity_scale` and gravity areas scale
/// its own `gravity`.
#[derive(GodotClass)]
#[class(tool, base = RigidBody3D)]
pub struct RigidMover3D {
    base: Base<RigidBody3D>,
    settings: RigidSettings,
    state: Walker,
    body: Body,
    legs: Legs,
    tow: Tow,
    dynamic: Option<Dynamic>,
    /// The tick of the last step, and the way that the engine was to move the body in it.
    way: (u64, Vec3),
}

#[godot_api]
impl RigidMover3D {
    /// A jump has begun, from the ground or in the air.
    #[signal]
    fn jumped();

    /// It has come down on ground, at this speed in m/s.
    #[signal]
    fn landed(fall_speed: f32);

    /// It is no longer grounded, whether it jumped, fell or was thrown.
    #[signal]
    fn left_ground();
}

mover_api!(RigidMover3D);
legs_api!(RigidMover3D);

#[godot_api]
impl IRigidBody3D for RigidMover3D {
    fn init(base: Base<RigidBody3D>) -> Self {
        let mut node = base.to_init_gd();
        node.set_mass(MASS);
        node.set_lock_rotation_enabled(true);
        node.set_linear_damp_mode(DampMode::REPLACE);
        let (settings, state, body, legs, tow, dynamic, way) = Default::default();
        Self { base, settings, state, body, legs, tow, dynamic, way }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        body::notify(self, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        body::warnings(self)
    }
}

impl RigidMover3D {
    /// How far the engine is about to move it, if it has already stepped in this tick.
    pub fn way_in(&self, tick: u64) -> Option<Vec3> {
        (self.way.0 == tick).then_some(self.way.1)
    }

    fn change_velocity(&mut self, change: impl FnOnce(&mut Walker, Vec3)) {
        change(&mut self.state, Vec3::Y);
    }

    /// Shows the state at once, after a teleport or a load.
    fn arrive(&mut self) {
        let velocity = self.state.velocity();
        self.tow = Tow::starting(velocity);
        self.legs.smoothing.step_offset = 0.0;
        self.legs.forget_floor();
        body::arrive(self, velocity);
        self.base_mut().set_linear_velocity(velocity.engine());
    }

    /// `None` on still ground and in the air.
    fn lead(&mut self, stride: &Stride) -> Option<Lead> {
        let Limbs { body, legs, state, rules, .. } = self.limbs();
        let Surroundings { figure, up, .. } = stride.around;
        let next = match (legs.floor, stride.floor_motion) {
            (Some(floor), _) if Some(floor.body) != stride.old_floor => {
                Carry { body: floor.body, velocity: body.floor_velocity(Some(floor)), ..Carry::default() }
            }
            (_, motion) => motion?.repeated().carry(figure.frame(&state.motion, up).origin, up),
        };
        if next.velocity == Vec3::ZERO {
            return None;
        }
        let ride = state.try_ride(&next, &rules, &stride.around, &mut body.query()?);
        Some(Lead {
            // Through the air, momentum has already kept it level with the platform.
            added: if stride.old_floor.is_some() { ride } else { ride.project_onto_normalized(up) },
            kept: if legs.floor.is_some() { ride } else { Vec3::ZERO },
        })
    }

    fn drive(&mut self, delta: f32) -> Option<()> {
        let (position, up) = (body::current_position(self), self.up());
        // An impulse that was still queued would land between our read and our write, and be lost.
        self.body.catch_up();
        if self.dynamic.is_none() {
            self.dynamic = Dynamic::new(self.to_gd().upcast());
        }
        let Some(reading) = self.dynamic.as_mut()?.read() else {
            self.tow = Tow::starting(Vec3::ZERO);
            self.state.teleport(position);
            self.body.forget_motion(Vec3::ZERO);
            return None;
        };
        self.legs.gravity_scale = reading.gravity_scale;
        // A floor that starts to rise kicks the body, which is no reason to leave it.
        let holding =
            || self.settings.jumping.gravity * delta + self.body.floor_velocity(self.legs.floor).dot(up).max(0.0);
        self.tow.follow(&mut self.state, position, reading.velocity, up, holding);

        let stride = legs::walk(self, delta, None)?;
        let motion = self.state.motion;
        let lead = self.lead(&stride).unwrap_or_default();
        let position = body::current_position(self);
        let pull = self.tow.pull(position, motion.position, up * stride.stepped + stride.shoved, lead, up, delta);
        self.way = (stride.tick, pull.velocity * delta);
        body::write_pose(self, position + pull.hop, motion.rotation);
        // Our own gravity is in the pull already. Any sideways gravity is left to act.
        self.dynamic.as_ref()?.set_velocity(pull.velocity - reading.gravity.project_onto_normalized(up) * delta);

        let figure = self.state.figure(self.body.figure(), self.settings.crouch.crouch_height);
        self.body.wear(Figure { hull: figure.hull.shrunk(Self::INSET), ..figure });
        legs::conclude(self, &stride, pull.hop.dot(up));
        Some(())
    }
}

impl Mover for RigidMover3D {
    const VIEW: View = View::FirstPerson;
    /// The engine then meets only what moves into the body, and not the floors and seams that our step has dealt with.
    const INSET: f32 = 0.03;

    fn bindings(&self) -> Vec<Binding> {
        legs_api::bindings(&self.settings.move_actions, &self.settings.sprint_action, &self.settings.walk_actions)
    }

    fn read_buttons(&mut self, input: Option<&PlayerInput>) {
        legs_api::read_buttons(self, input);
    }

    fn up(&self) -> Vec3 {
        Vec3::Y
    }

    fn top_speed(&self) -> f32 {
        self.state.top_speed(&self.settings.moving, &self.settings.walking)
    }

    fn tick(&mut self, delta: f32) {
        if body::prepare(self).is_ok() {
            self.drive(delta);
        }
    }

    fn check_set_up(&mut self) {
        legs::check_layers(self);
    }

    fn place(&mut self, position: Vec3) {
        self.state.teleport(position);
        self.arrive();
    }

    fn subject(&self) -> Subject {
        self.legs.describe(&self.state, self.body.subject(self.up(), &self.settings.build))
    }
}

impl FootworkNode for RigidMover3D {
    type Settings = RigidSettings;
    type State = Walker;

    fn settings(&self) -> &RigidSettings {
        &self.settings
    }

    fn settings_mut(&mut self) -> &mut RigidSettings {
        &mut self.settings
    }

    fn settings_changed(&mut self) {
        self.legs.terrain = self.settings.treading.terrain();
        body::settings_changed(self);
    }

    fn capture_state(&self) -> Walker {
        let mut state = self.state;
        state.motion = body::current_motion(self);
        state
    }

    fn apply_state(&mut self, state: Walker) -> Result<(), String> {
        state.check()?;
        body::read_pose(self);
        self.state = state;
        self.arrive();
        Ok(())
    }
}

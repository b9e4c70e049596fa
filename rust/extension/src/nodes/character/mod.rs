//! `CharacterMover3D`.

mod floor;

use footwork_core::mover::settings::CharacterSettings;
use footwork_core::mover::{FASTEST, Walker};
use footwork_core::storage::snapshot::Tag;
use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use self::floor::Mirror;
use super::body::api::mover_api;
use super::body::inherited::{hide_unused, inherited_api};
use super::body::kinematic::{self, Kinematic, kinematic_api};
use super::body::legs::{self, Legs};
use super::body::legs_api::{self, legs_api};
use super::body::{self, Body, Mover};
use super::link::{Subject, View};
use crate::convert::{ToEngine, ToGlam};
use crate::input::{Binding, PlayerInput};
use crate::node::FootworkNode;
use crate::physics::{Bodies, skip_journey};

/// A character that walks, jumps and crouches on any level: stairs, slopes, seams, platforms and crates.
///
/// Add it and press play, or set `move_direction` from a script. It finds the ground with its own rays and follows
/// `up_direction`. `velocity` can be read and written, and `is_on_floor()` agrees with `is_grounded()`. It moves
/// itself, so do not call `move_and_slide()`.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody3D)]
pub struct CharacterMover3D {
    base: Base<CharacterBody3D>,
    settings: CharacterSettings,
    state: Walker,
    body: Body,
    legs: Legs,
    mirror: Mirror,
    root_motion: Option<Vec3>,
}

#[godot_api]
impl CharacterMover3D {
    /// A jump has begun, from the ground or in the air.
    #[signal]
    fn jumped();

    /// It has come down on ground, at this speed in m/s.
    #[signal]
    fn landed(fall_speed: f32);

    /// It is no longer grounded, whether it jumped, fell or was thrown.
    #[signal]
    fn left_ground();

    /// Makes the next step cover this level distance, in world space, instead of walking. Call it each physics tick with
    /// an AnimationTree's root motion. Gravity, collision and turning work as usual.
    #[func]
    fn add_root_motion(&mut self, displacement: Vector3) {
        if let Some(displacement) = body::checked(self, "root motion", displacement) {
            *self.root_motion.get_or_insert_default() += displacement;
            self.body.wake();
        }
    }

    /// Returns whether it is grounded, and met no wall or ceiling.
    #[func]
    fn is_on_floor_only(&self) -> bool {
        self.is_grounded() && self.body.blockers.is_empty()
    }

    /// The same as `get_ground_normal()`.
    #[func]
    fn get_floor_normal(&self) -> Vector3 {
        self.get_ground_normal()
    }

    /// Returns the slope of the floor, in radians from `up_direction`.
    #[func]
    fn get_floor_angle(&self, #[opt(default = Vector3::UP)] up_direction: Vector3) -> f32 {
        self.get_ground_normal().angle_to(up_direction)
    }

    /// Returns how fast the floor carried it in the last step.
    #[func]
    fn get_platform_velocity(&self) -> Vector3 {
        self.legs.carry.velocity.engine()
    }

    /// Returns how fast the floor turned it in the last step.
    #[func]
    fn get_platform_angular_velocity(&self) -> Vector3 {
        (self.up() * self.legs.platform_spin).engine()
    }
}

mover_api!(CharacterMover3D);
legs_api!(CharacterMover3D);
kinematic_api!(CharacterMover3D);
inherited_api!(CharacterMover3D);

#[godot_api]
impl ICharacterBody3D for CharacterMover3D {
    fn init(base: Base<CharacterBody3D>) -> Self {
        let settings = CharacterSettings::default();
        let mirror = Mirror::new(&mut base.to_init_gd(), &settings.treading);
        let (state, body, legs, root_motion) = Default::default();
        Self { base, settings, state, body, legs, mirror, root_motion }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        body::notify(self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        body::warnings(self)
    }
}

impl CharacterMover3D {
    fn change_velocity(&mut self, change: impl FnOnce(&mut Walker, Vec3)) {
        let up = self.up();
        kinematic::change_velocity(self, |this| change(&mut this.state, up));
    }

    /// Makes the node show the state.
    fn show(&mut self) {
        self.body.wear(self.state.figure(self.body.figure(), self.settings.crouch.crouch_height));
        kinematic::show(self);
        let grounded = self.is_grounded();
        if self.body.itself().is_some_and(|itself| itself.is_on_floor() != grounded) && self.body.can_query() {
            floor::set_flag(&mut self.base_mut(), grounded);
            body::rewrite_pose(self);
        }
    }
}

impl Mover for CharacterMover3D {
    const VIEW: View = View::Orbit;

    fn bindings(&self) -> Vec<Binding> {
        legs_api::bindings(&self.settings.move_actions, &self.settings.sprint_action, &self.settings.walk_actions)
    }

    fn read_buttons(&mut self, input: Option<&PlayerInput>) {
        legs_api::read_buttons(self, input);
    }

    fn up(&self) -> Vec3 {
        kinematic::up(self)
    }

    fn top_speed(&self) -> f32 {
        self.state.top_speed(&self.settings.moving, &self.settings.walking)
    }

    fn tick(&mut self, delta: f32) {
        kinematic::tick(self, delta);
    }

    fn check_set_up(&mut self) {
        self.reconcile_floor_settings();
        legs::check_layers(self);
    }

    fn place(&mut self, position: Vec3) {
        self.state.teleport(position);
        (self.legs.smoothing.step_offset, self.root_motion) = (0.0, None);
        self.legs.forget_floor();
        body::arrive(self, Vec3::ZERO);
        self.show();
    }

    fn subject(&self) -> Subject {
        self.legs.describe(&self.state, self.body.subject(self.up(), &self.settings.build))
    }
}

impl Kinematic for CharacterMover3D {
    const TAG: Tag = Tag::Character;

    fn auto_steps(&self) -> bool {
        self.settings.stepping.auto_step
    }

    fn own_velocity(&self) -> Vec3 {
        self.state.velocity()
    }

    fn set_own_velocity(&mut self, velocity: Vec3) {
        self.state.set_velocity(velocity, self.up());
    }

    fn walker(&mut self) -> Option<&mut Walker> {
        Some(&mut self.state)
    }

    fn is_floor_still(&self, bodies: &mut Bodies) -> bool {
        self.legs.anchor.is_some_and(|anchor| anchor.is_still(bodies))
    }

    fn advance(&mut self, delta: f32, automatic: bool) {
        let root_velocity =
            self.root_motion.take().map(|displacement| (displacement / delta).clamp_length_max(FASTEST));
        let (before, smoothing) = (self.state.motion, self.legs.smoothing);
        let Some(stride) = legs::walk(self, delta, root_velocity) else { return };
        self.show();
        let floors = [stride.old_floor, self.legs.floor.map(|floor| floor.body)];
        if self.state.motion.position != before.position && floors.iter().flatten().any(|floor| floor.loose) {
            // The engine would take the straight way, through the crate's edge.
            skip_journey(&mut self.base_mut());
        }
        if automatic && self.state.motion == before && self.state.is_idle(&self.settings.jumping) {
            self.body.try_dozing(&before, &stride.around);
        }
        legs::conclude(self, &stride, stride.stepped);
        if self.legs.smoothing != smoothing {
            self.body.wake();
        }
    }

    fn rewind(&mut self, state: Walker) -> Result<(), String> {
        state.check()?;
        body::read_pose(self);
        (self.state, self.root_motion) = (state, None);
        self.legs.forget_floor();
        self.body.forget_motion(state.velocity());
        self.show();
        Ok(())
    }
}

impl FootworkNode for CharacterMover3D {
    type Settings = CharacterSettings;
    type State = Walker;

    fn settings(&self) -> &CharacterSettings {
        &self.settings
    }

    fn settings_mut(&mut self) -> &mut CharacterSettings {
        &mut self.settings
    }

    fn settings_changed(&mut self) {
        self.reconcile_floor_settings();
        body::settings_changed(self);
    }

    fn capture_state(&self) -> Walker {
        let mut state = self.state;
        state.motion = body::current_motion(self);
        if let Some(velocity) = kinematic::pending_velocity(self) {
            state.set_velocity(velocity, self.up());
        }
        state
    }

    fn apply_state(&mut self, state: Walker) -> Result<(), String> {
        self.rewind(state)?;
        kinematic::arrive(self);
        Ok(())
    }
}

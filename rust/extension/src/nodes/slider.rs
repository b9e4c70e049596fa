//! `ShapeSlider3D`.

use footwork_core::mover::settings::{SlideMode, SliderSettings};
use footwork_core::mover::{Slider, Surroundings};
use footwork_core::solver::{BodyId, Contact, Hit};
use footwork_core::storage::snapshot::Tag;
use glam::Vec3;
use godot::classes::character_body_3d::MotionMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::body::api::mover_api;
use super::body::inherited::{hide_unused, inherited_api};
use super::body::kinematic::{self, Kinematic, kinematic_api};
use super::body::{self, Body, Mover, contact_dictionary};
use super::link::View;
use crate::convert::{ToEngine, ToGlam};
use crate::input::Binding;
use crate::node::FootworkNode;
use crate::physics::{Query, node_of};

/// A top-down mover with no gravity, which tests its shape before it moves and so is never inside a wall.
///
/// Add it and press play, or set `move_direction` from a script. It keeps its height, ignores the floor, and slides
/// along what blocks it. Areas see it like any other body.
#[derive(GodotClass)]
#[class(tool, base = CharacterBody3D)]
pub struct ShapeSlider3D {
    base: Base<CharacterBody3D>,
    settings: SliderSettings,
    state: Slider,
    body: Body,
}

#[godot_api]
impl ShapeSlider3D {
    /// It has run into something. This is emitted once for each meeting, not for each step of a slide.
    #[signal]
    fn blocked(collider: Option<Gd<Object>>, normal: Vector3);

    /// Returns whether it really moved in the last step. Pressing against a wall is not walking.
    #[func]
    fn is_walking(&self) -> bool {
        self.body.is_moving(self.up())
    }

    /// Returns whether it could go straight by `displacement`, in world space, without meeting anything.
    #[func]
    fn can_move(&mut self, displacement: Vector3) -> bool {
        self.cast("test a move", displacement.glam()).is_some_and(|hit| hit.is_none())
    }

    /// Moves by `displacement` now, sliding along what is in the way. Returns what it met, with the keys `collider`,
    /// `point`, `normal` and `travel`, or an empty Dictionary.
    #[func(rename = move)]
    fn move_by(&mut self, displacement: Vector3) -> VarDictionary {
        let shifted = self.ask("move", |state, settings, around, query| {
            state.shift(displacement.glam(), &settings.sliding, around, query)
        });
        let Some((moved, blockers)) = shifted else { return VarDictionary::new() };
        let mut report = blockers.first().map(|blocker| contact_dictionary(&blocker.hit())).unwrap_or_default();
        if !report.is_empty() {
            report.set("travel", moved.engine());
        }
        let earlier = self.blocking_bodies();
        self.body.last_motion = moved;
        self.body.note_blockers(&blockers);
        self.body.wake();
        self.conclude(&earlier, displacement.glam());
        report
    }

    /// Casts its shape the way it faces, for "what am I facing". Returns what is within `distance`, with the keys
    /// `collider`, `point`, `normal` and `distance`, or an empty Dictionary.
    #[func]
    fn look_ahead(&mut self, #[opt(default = 1.0)] distance: f32) -> VarDictionary {
        let forward = body::current_motion(self).rotation * Vec3::NEG_Z;
        let Some((free, contact)) = self.cast("look ahead", forward * distance).flatten() else {
            return VarDictionary::new();
        };
        let mut report = contact_dictionary(&contact.hit());
        report.set("distance", free);
        report
    }
}

mover_api!(ShapeSlider3D);
kinematic_api!(ShapeSlider3D);
inherited_api!(ShapeSlider3D);

#[godot_api]
impl ICharacterBody3D for ShapeSlider3D {
    fn init(base: Base<CharacterBody3D>) -> Self {
        base.to_init_gd().set_motion_mode(MotionMode::FLOATING);
        let (settings, state, body) = Default::default();
        Self { base, settings, state, body }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        body::notify(self, what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_unused(property);
        if property.property_name == "axis_threshold" && self.settings.sliding.slide_mode != SlideMode::Axes {
            property.usage = PropertyUsageFlags::STORAGE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        body::warnings(self)
    }
}

type Blocking = arrayvec::ArrayVec<BodyId, 8>;

impl ShapeSlider3D {
    fn cast(&mut self, doing: &str, displacement: Vec3) -> Option<Option<(f32, Contact)>> {
        self.ask(doing, |state, settings, around, query| state.cast(displacement, &settings.sliding, around, query))
    }

    /// Runs a script's request outside a step. `None`, after one error, if it is refused.
    fn ask<T>(
        &mut self,
        doing: &str,
        request: impl FnOnce(&mut Slider, &SliderSettings, &Surroundings, &mut Query) -> Result<T, String>,
    ) -> Option<T> {
        let answer = match body::prepare(self) {
            Ok(()) => {
                kinematic::read_velocity(self);
                let around = self.body.surroundings(&self.state.motion, &self.settings.moving, self.up(), 0.0);
                request(&mut self.state, &self.settings, &around, &mut self.body.query()?)
            }
            Err(cause) => Err(cause.into()),
        };
        answer.inspect_err(|cause| self.report(&format!("cannot {doing}: {cause}"))).ok()
    }

    /// What blocked the last move. `None` stands for a move that a snapshot says was blocked, but not by what.
    fn blocking_bodies(&self) -> Option<Blocking> {
        let bodies: Blocking = self.body.blockers.iter().map(|blocker| blocker.body).collect();
        if self.state.blocked { Some(bodies).filter(|bodies| !bodies.is_empty()) } else { Some(Blocking::new()) }
    }

    fn conclude(&mut self, earlier: &Option<Blocking>, attempted: Vec3) {
        kinematic::show(self);
        let in_the_way = |blocker: &&Hit| blocker.normal.dot(attempted) < -1e-3 * attempted.length();
        let mut blockers = self.body.blockers.iter().filter(in_the_way).peekable();
        self.state.blocked = blockers.peek().is_some();
        if let Some(met) = blockers.find(|blocker| earlier.as_ref().is_some_and(|known| !known.contains(&blocker.body)))
        {
            let arguments = [node_of::<Object>(met.body).to_variant(), met.normal.engine().to_variant()];
            body::emit(self, "blocked", &arguments);
        }
    }
}

impl Mover for ShapeSlider3D {
    const VIEW: View = View::TopDown;

    fn bindings(&self) -> Vec<Binding> {
        Binding::directions(&self.settings.move_actions)
    }

    fn up(&self) -> Vec3 {
        kinematic::up(self)
    }

    fn top_speed(&self) -> f32 {
        self.settings.moving.move_speed
    }

    fn tick(&mut self, delta: f32) {
        kinematic::tick(self, delta);
    }

    fn place(&mut self, position: Vec3) {
        self.state = Slider { motion: self.state.motion.at_rest(position), blocked: false };
        body::arrive(self, Vec3::ZERO);
        kinematic::show(self);
    }
}

impl Kinematic for ShapeSlider3D {
    const TAG: Tag = Tag::Slider;

    fn auto_steps(&self) -> bool {
        self.settings.stepping.auto_step
    }

    fn own_velocity(&self) -> Vec3 {
        self.state.motion.velocity
    }

    fn set_own_velocity(&mut self, velocity: Vec3) {
        self.state.motion.set_velocity(velocity);
    }

    fn advance(&mut self, delta: f32, automatic: bool) {
        let before = self.state.motion;
        let around = self.body.surroundings(&before, &self.settings.moving, self.up(), delta);
        self.state.plan(&self.settings, &around);
        let offered = self.own_velocity();
        let Some(returned) = body::ask_hook(self, offered, delta) else { return };
        if returned != offered {
            self.set_own_velocity(returned);
        }
        let (attempted, earlier) = (self.own_velocity(), self.blocking_bodies());
        let Some(mut query) = self.body.query() else { return };
        let (moved, blockers) = self.state.advance(&self.settings, &around, &mut query);
        drop(query);
        self.body.finish(moved, Vec3::ZERO, &blockers, &self.state.motion, delta);
        if automatic && self.state.motion == before && before.direction == Vec3::ZERO && attempted == Vec3::ZERO {
            self.body.try_dozing(&before, &around);
        }
        self.conclude(&earlier, attempted);
    }

    fn rewind(&mut self, state: Slider) -> Result<(), String> {
        state.motion.check()?;
        body::read_pose(self);
        self.state = state;
        self.body.forget_motion(state.motion.velocity);
        kinematic::show(self);
        Ok(())
    }
}

impl FootworkNode for ShapeSlider3D {
    type Settings = SliderSettings;
    type State = Slider;

    fn settings(&self) -> &SliderSettings {
        &self.settings
    }

    fn settings_mut(&mut self) -> &mut SliderSettings {
        &mut self.settings
    }

    fn settings_changed(&mut self) {
        body::settings_changed(self);
    }

    fn capture_state(&self) -> Slider {
        let mut motion = body::current_motion(self);
        if let Some(velocity) = kinematic::pending_velocity(self) {
            motion.set_velocity(velocity);
        }
        Slider { motion, ..self.state }
    }

    fn apply_state(&mut self, state: Slider) -> Result<(), String> {
        self.rewind(state)?;
        kinematic::arrive(self);
        Ok(())
    }
}

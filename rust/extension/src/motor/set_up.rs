//! Looks a few times a second at what the engine gives no notice of: the shape, the axis locks, the script.

use footwork_core::character::settings::MoverKind;
use glam::Vec3;
use godot::classes::physics_server_3d::BodyAxis;
use godot::prelude::*;

use super::debug::DebugView;
use super::problems::Problem;
use super::{EngineBody, Motor};
use crate::compat::Lock;
use crate::report::sentence;
use crate::settings::in_editor;

const HOOK: &str = "_modify_velocity";
/// Seconds between checks, and between the steps of a sleeping mover. More would let one hang over a vanished floor
/// for over a tenth of a second; less slows a crowd.
const CHECK_PERIOD: f32 = 0.085;
/// A sleeping mover steps this many times for each check.
const SLEEPING_STEPS_PER_CHECK: u8 = 3;
/// A crowd that was spawned together is spread over this many parts of the period.
const PHASES: u64 = 5;

#[derive(Default)]
pub struct Schedule {
    /// Seconds until the next check.
    time_left: f32,
    is_staggered: bool,
    sleeping_steps: u8,
}

impl Schedule {
    pub fn request(&mut self) {
        self.time_left = 0.0;
    }

    pub fn is_requested(&self) -> bool {
        self.time_left <= 0.0
    }
}

impl Lock<'_, Motor> {
    pub(super) fn check_set_up_if_due(&mut self, delta: f32) {
        let Motor { set_up, sleep, queries: Some(queries), .. } = &mut **self else { return };
        set_up.time_left -= delta;
        if set_up.time_left >= delta / 2.0 {
            return;
        }
        set_up.time_left = CHECK_PERIOD;
        set_up.sleeping_steps =
            if sleep.is_asleep() { (set_up.sleeping_steps + 1) % SLEEPING_STEPS_PER_CHECK } else { 0 };
        sleep.wake_and_allow();
        queries.recheck_exceptions();
        if set_up.sleeping_steps == 0 {
            self.check_set_up();
            self.refresh_gravity();
        }
    }

    /// Godot Physics works out a kinematic body's gravity only when that has been moved.
    fn refresh_gravity(&mut self) {
        let is_stale =
            self.queries.as_ref().is_some_and(|queries| !queries.is_jolt()) && self.last.motion == Vec3::ZERO;
        if is_stale && self.settings.kind == MoverKind::Character && self.settings.jumping.area_gravity && !in_editor()
        {
            self.force_pose(self.state.pose);
        }
    }

    pub(super) fn check_set_up(&mut self) {
        self.read_pose();
        let draws = self.settings.debugging.debug_draw && !in_editor();
        if draws != self.debug.is_some() {
            self.debug = draws.then(|| self.with_node(|node| DebugView::attach(node)));
        }
        let Some(queries) = &self.queries else { return };
        queries.take_traces(draws);
        let (problems, collider) = (self.problems, self.shape.collider);
        self.read_set_up();
        if in_editor() && self.problems != problems {
            self.with_node(|node| node.update_configuration_warnings());
        }
        if in_editor() && self.shape.collider != collider {
            // A child rig's gizmo starts at the eyes.
            self.with_node(|node| node.propagate_call("update_gizmos"));
        }
    }
}

impl Motor {
    pub fn warnings(&self) -> PackedStringArray {
        self.problems.present().map(sentence).collect()
    }

    fn read_set_up(&mut self) {
        self.shape.refresh(&self.node, &self.settings.size, self.pose.scale, &mut self.problems);
        let axes = [BodyAxis::LINEAR_X, BodyAxis::LINEAR_Y, BodyAxis::LINEAR_Z];
        self.locked = axes.map(|axis| self.node.get_axis_lock(&axis.ord().into())).into();

        let has_script = self.node.get_script().is_some();
        self.hook =
            has_script.then(|| self.hook.take().unwrap_or_else(|| HOOK.into())).filter(|it| self.node.has_method(it));
        if let EngineBody::Kinematic { inherited, .. } = &mut self.body {
            inherited.has_script = has_script;
        }
        self.reconcile_floor_settings();
        if self.visual.forget_if_freed() {
            self.problems.set(Problem::FreedVisual, !in_editor());
        }
        let (mask, is_walker) = (self.node.collision_mask() as u32, self.settings.kind != MoverKind::Slider);
        self.problems
            .set(Problem::NoGroundLayer, is_walker && mask != 0 && mask & self.settings.layers.ground_mask == 0);

        self.set_up.time_left = CHECK_PERIOD;
        if !self.set_up.is_staggered {
            self.set_up.time_left *= (self.node.get_rid().to_u64() % PHASES + 1) as f32 / PHASES as f32;
            self.set_up.is_staggered = self.node.is_node_ready();
        }
    }
}

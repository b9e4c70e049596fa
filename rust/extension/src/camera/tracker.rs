//! Finds where the target is drawn this frame, however it is moved: by ticks, between ticks, or by interpolation.

use footwork_core::camera::{TargetCapsule, TargetState};
use footwork_core::ease::wrap;
use glam::Vec3;
use godot::classes::{CollisionObject3D, Engine, StaticBody3D};
use godot::prelude::*;

use super::CameraRuntime;
use crate::compat::{Shared, WeakShared};
use crate::convert::ToGlam;
use crate::motor::{Motor, MoverView, ViewSource, motor_of};

pub struct Tracker {
    pub target: Gd<Node3D>,
    /// The physics body that the target is, or is a part of.
    body: Option<Gd<Node3D>>,
    motor: Option<WeakShared<Motor>>,
    /// A mover smooths stairs for its `visual` already.
    is_in_visual: bool,
    /// The mover at the end of the last tick but one, and of the last.
    ticks: [Option<MoverView>; 2],
    /// The target's origin when last seen, in a tick or a frame.
    last_origin: Vector3,
    moves_between_ticks: bool,
    tick_time: f32,
    /// The platforms' turn and the count of teleports, as of the last frame.
    shown: Option<(f32, u32)>,
    is_steering: bool,
}

impl Tracker {
    pub fn new(target: Gd<Node3D>) -> Self {
        let mut lineage = std::iter::successors(Some(target.clone()), |node| node.get_parent_node_3d());
        let body = lineage.find(|node| node.is_class("PhysicsBody3D"));
        let motor = body.as_ref().and_then(motor_of);
        let visual = motor.as_ref().and_then(|motor| motor.try_lock()?.visual());
        Self {
            is_in_visual: visual.is_some_and(|visual| visual == target || visual.is_ancestor_of(&target)),
            body,
            motor: motor.as_ref().map(Shared::downgrade),
            ticks: [None; 2],
            last_origin: target.get_global_position(),
            moves_between_ticks: false,
            tick_time: 0.0,
            shown: None,
            is_steering: false,
            target,
        }
    }

    pub fn is_in_tree(&self) -> bool {
        self.target.is_instance_valid() && self.target.is_inside_tree()
    }

    /// The bodies that make up the target. A plain parent that nobody chose may be the whole level, walls and all.
    pub fn own_bodies(&self, was_chosen: bool) -> Array<Rid> {
        let root = self.live_body().unwrap_or(&self.target);
        let has_walls = self.body.is_none() && !was_chosen;
        let parts = root.find_children_ex("*").type_("PhysicsBody3D").owned(false).done();
        let parts = parts.iter_shared().filter(|part| !has_walls || part.clone().try_cast::<StaticBody3D>().is_err());
        let bodies = parts.chain([root.clone().upcast()]).filter_map(|part| part.try_cast::<CollisionObject3D>().ok());
        bodies.map(|body| body.get_rid()).collect()
    }

    /// Makes a Footwork mover walk relative to this rig, or stops that.
    pub fn steer(&mut self, rig: Option<WeakShared<CameraRuntime>>) {
        let was_steering = std::mem::replace(&mut self.is_steering, rig.is_some());
        let motor = self.motor.as_ref().filter(|_| was_steering || rig.is_some()).and_then(WeakShared::upgrade);
        if let Some(mut motor) = motor.as_ref().and_then(Shared::try_lock) {
            motor.set_view(
                rig.map(|rig| {
                    Box::new(move || Some(rig.upgrade()?.try_lock()?.flat_rotation() * Vec3::X)) as ViewSource
                }),
            );
        }
    }

    /// Returns whether the target has teleported.
    pub fn note_tick(&mut self, delta: f32, teleport_distance: f32) -> bool {
        self.ticks = [self.ticks[1], self.mover()];
        self.tick_time += delta;
        let origin = self.target.get_global_position();
        let moved = origin.distance_to(std::mem::replace(&mut self.last_origin, origin));
        self.moves_between_ticks &= moved == 0.0;
        moved > teleport_distance || self.has_teleported(self.ticks[1])
    }

    /// Also says whether a mover has teleported. `head` is in the target's space; without one a mover's eyes serve.
    pub fn sample(
        &mut self,
        head: Option<Vector3>,
        teleport_distance: f32,
        is_cut: bool,
        delta: f32,
    ) -> (TargetState, bool) {
        let actual = self.target.get_global_transform();
        self.moves_between_ticks |= actual.origin != std::mem::replace(&mut self.last_origin, actual.origin);
        let mover = self.mover();
        let has_teleported = self.has_teleported(mover);

        let is_interpolated = self.target.is_physics_interpolated_and_enabled()
            || (!self.moves_between_ticks && self.target.get_tree().is_physics_interpolation_enabled());
        // The engine works out drawn places before any script runs, so they miss a teleport made since.
        let drawn = (is_interpolated && !is_cut && !has_teleported)
            .then(|| self.target.get_global_transform_interpolated())
            .filter(|drawn| drawn.origin.distance_to(actual.origin) <= teleport_distance);
        let fraction = drawn.map_or(1.0, |_| Engine::singleton().get_physics_interpolation_fraction() as f32);
        let mover = mover.map(|now| between(self.ticks[0].unwrap_or(now), now, fraction));

        let mut state = self.describe(drawn.unwrap_or(actual), head, mover);
        let tick_time = std::mem::take(&mut self.tick_time);
        state.elapsed = if is_interpolated || self.moves_between_ticks { delta } else { tick_time };
        let before = std::mem::replace(&mut self.shown, mover.map(|now| (now.platform_turn, now.teleports)));
        if let Some(((before, _), now)) = before.zip(mover).filter(|_| !has_teleported) {
            state.turn = wrap((now.platform_turn - before).into());
        }
        (state, has_teleported)
    }

    /// Where the boom will start once the frames have caught up with this tick.
    pub fn coming_anchor(&self, head: Option<Vector3>) -> Vec3 {
        self.describe(self.target.get_global_transform(), head, self.ticks[1]).anchor()
    }

    fn has_teleported(&self, mover: Option<MoverView>) -> bool {
        self.shown.zip(mover).is_some_and(|((_, count), now)| count != now.teleports)
    }

    fn live_body(&self) -> Option<&Gd<Node3D>> {
        self.body.as_ref().filter(|body| body.is_instance_valid())
    }

    fn mover(&self) -> Option<MoverView> {
        Some(self.motor.as_ref()?.upgrade()?.try_lock()?.view())
    }

    fn describe(&self, place: Transform3D, head: Option<Vector3>, mover: Option<MoverView>) -> TargetState {
        let origin = place.origin.glam();
        let plain = TargetState {
            head: head.map_or(origin, |head| (place * head).glam()),
            facing: -place.basis.col_c().glam(),
            ..TargetState::at_rest(origin)
        };
        let Some(mover) = mover else { return plain };
        let is_whole_mover = self.body.as_ref() == Some(&self.target);
        let eye_height = if is_whole_mover && head.is_none() { mover.eye_height } else { 0.0 };
        let step_offset = if self.is_in_visual { 0.0 } else { mover.step_offset };
        let waist_height = (mover.feet_height + mover.eye_height - mover.crouch_drop) / 2.0;
        TargetState {
            origin: origin + mover.up * step_offset,
            head: plain.head + mover.up * (eye_height + step_offset - mover.crouch_drop),
            body: is_whole_mover.then_some(TargetCapsule {
                centre: origin + mover.up * waist_height,
                reach: waist_height - mover.feet_height,
            }),
            up: mover.up,
            walking_speed: Some(if mover.grounded { mover.velocity.reject_from(mover.up).length() } else { 0.0 }),
            sprinting: mover.sprinting,
            ..plain
        }
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        self.steer(None);
    }
}

/// The engine interpolates the body's place, so what is added to that place must keep in step with it.
fn between(before: MoverView, now: MoverView, fraction: f32) -> MoverView {
    let turn = wrap((now.platform_turn - before.platform_turn).into());
    MoverView {
        step_offset: before.step_offset.lerp(now.step_offset, fraction),
        crouch_drop: before.crouch_drop.lerp(now.crouch_drop, fraction),
        platform_turn: now.platform_turn - turn * (1.0 - fraction),
        ..now
    }
}

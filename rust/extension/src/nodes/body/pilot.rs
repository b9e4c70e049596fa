//! The built-in controls of a 3D mover, and the view that they steer by.

use footwork_core::mover::settings::{Axes, Facing};
use glam::{Quat, Vec3};
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::Mover;
use crate::convert::ToGlam;
use crate::input::{PlayerInput, is_local};
use crate::nodes::camera::CameraRig3D;

#[derive(Default)]
pub struct Pilot {
    /// Only player-controlled movers pay for it.
    input: Option<Box<PlayerInput>>,
    /// The controls wrote the intent last, so they must also end it.
    is_steering: bool,
    pub rig: Option<InstanceId>,
    /// Whether a missing camera has been looked for, and the rig that was supplied.
    fallback: Option<Option<Gd<CameraRig3D>>>,
    /// A plain camera turns with the body, which would chase its own forward round and round.
    pub carries_camera: bool,
}

/// Follows a change of settings, and starts or stops listening.
pub fn reset(mover: &mut impl Mover) {
    let is_wanted = mover.common().player.player_controlled && !crate::settings::in_editor();
    let is_current = |input: &PlayerInput| is_wanted && input.reads(mover.common().player, &mover.bindings());
    if mover.body().pilot.input.as_deref().is_some_and(is_current) {
        return;
    }
    let pilot = &mut mover.body_mut().pilot;
    pilot.input = None;
    if !is_wanted {
        pilot.carries_camera = false;
        if let Some(mut rig) = pilot.fallback.take().flatten().filter(Gd::is_instance_valid) {
            rig.queue_free();
        }
        if std::mem::take(&mut pilot.is_steering) {
            mover.motion_mut().direction = Vec3::ZERO;
        }
        mover.read_buttons(None);
    }
    // The internal tick comes before the script's, which can then read or overrule the controls.
    mover.base_mut().upcast_mut::<Node>().set_physics_process_internal(is_wanted);
}

pub fn listen(mover: &mut impl Mover) {
    let player = mover.common().player.clone();
    if player.player_controlled && mover.body().pilot.input.is_none() {
        let bindings = mover.bindings();
        let input = PlayerInput::new(mover.base_mut().upcast_mut(), &player, bindings);
        mover.body_mut().pilot.input = Some(Box::new(input));
    }
}

pub fn steer<M: Mover>(mover: &mut M) {
    listen(mover);
    let node: Gd<Node3D> = mover.to_gd().upcast();
    supply_view(mover, &node);
    let Some(mut input) = mover.body_mut().pilot.input.take() else { return };
    input.poll(&node);
    let (stick, up) = (input.vector(), mover.up());
    let moving = mover.common().moving.clone();
    let pilot = &mut mover.body_mut().pilot;
    let was_steering = std::mem::replace(&mut pilot.is_steering, stick != glam::Vec2::ZERO);
    let world_right = Quat::from_rotation_arc(Vec3::Y, up) * Vec3::X;
    let view_right = pilot.view_right(&node).and_then(|right| right.reject_from_normalized(up).try_normalize());
    pilot.carries_camera &= moving.move_relative_to == Axes::Camera || moving.facing == Facing::View;

    if was_steering || pilot.is_steering {
        let right = view_right.filter(|_| moving.move_relative_to == Axes::Camera).unwrap_or(world_right);
        mover.motion_mut().direction = right * stick.x + right.cross(up) * stick.y;
        mover.body_mut().wake();
    }
    if let Some(right) = view_right.filter(|_| moving.facing == Facing::View && is_local(&node)) {
        mover.body_mut().face(up.cross(right));
    }
    mover.read_buttons(Some(&input));
    mover.body_mut().pilot.input = Some(input);
}

fn supply_view<M: Mover>(mover: &mut M, node: &Node3D) {
    if mover.body().pilot.fallback.is_some() || !is_local(node) {
        return;
    }
    let has_camera = node.get_viewport().and_then(|viewport| viewport.get_camera_3d()).is_some();
    let rig = (!has_camera && mover.body().pilot.live_rig().is_none()).then(|| CameraRig3D::fallback(M::VIEW));
    if let Some(rig) = &rig {
        mover.base_mut().upcast_mut::<Node>().add_child_ex(rig).internal(InternalMode::BACK).done();
    }
    mover.body_mut().pilot.fallback = Some(rig);
}

impl Pilot {
    fn live_rig(&self) -> Option<Gd<CameraRig3D>> {
        Gd::try_from_instance_id(self.rig?).ok()
    }

    /// Unlike a camera's forward, its right stays level however it is pitched.
    fn view_right(&mut self, node: &Gd<Node3D>) -> Option<Vec3> {
        self.carries_camera = false;
        if let Some(rig) = self.live_rig() {
            return Some(rig.bind().get_flat_basis().col_a().glam());
        }
        let camera = node.get_viewport()?.get_camera_3d()?;
        self.carries_camera = turns_with(camera.clone().upcast(), node);
        Some(camera.get_global_basis().col_a().glam())
    }
}

fn turns_with(part: Gd<Node3D>, body: &Gd<Node3D>) -> bool {
    std::iter::successors(Some(part), |part| part.get_parent_node_3d()).any(|part| part == *body)
}

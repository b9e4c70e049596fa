//! Drives a mover from notifications, which a user's script cannot replace.

use godot::classes::PhysicsBody3D;
use godot::classes::notify::Node3DNotification as Notification;
use godot::prelude::*;

use super::debug::DebugView;
use super::itself::Itself;
use super::{Live, Mover, pilot, read_pose};
use crate::physics::{Senses, evict_ray, has_ray, lodge_ray};
use crate::report;
use crate::settings::in_editor;

/// Seconds between looks at the shape, the locks and the script, and at the world while at rest.
const CHECK_PERIOD: f32 = 0.085;
/// A mover at rest looks at the world this many times for each look at its set-up.
const NAPS_A_CHECK: u8 = 3;

pub fn notify(mover: &mut impl Mover, what: Notification) {
    match what {
        Notification::PHYSICS_PROCESS => tick(mover),
        Notification::INTERNAL_PHYSICS_PROCESS => pilot::steer(mover),
        Notification::ENTER_WORLD => enter_world(mover),
        Notification::EXIT_WORLD => exit_world(mover),
        // Before `_ready`, so that a script can still turn processing off there.
        Notification::ENTER_TREE if !mover.base().upcast_ref::<Node>().is_node_ready() => {
            mover.base_mut().upcast_mut::<Node>().set_physics_process(true);
            pilot::reset(mover);
        }
        Notification::POST_ENTER_TREE => check_set_up(mover),
        Notification::READY if !in_editor() => pilot::listen(mover),
        Notification::CHILD_ORDER_CHANGED => mover.body_mut().check_in = 0.0,
        _ => {}
    }
}

pub fn settings_changed(mover: &mut impl Mover) {
    pilot::reset(mover);
    let body = mover.body_mut();
    body.check_in = 0.0;
    body.wake();
}

pub fn warnings(mover: &impl Mover) -> PackedStringArray {
    mover.body().problems.present().map(report::sentence).collect()
}

/// Readies the mover for queries. The error says why it cannot make any now.
pub fn prepare(mover: &mut impl Mover) -> Result<(), &'static str> {
    let live = mover.body().live.as_ref().ok_or("it is not in the scene tree; add it first")?;
    if !live.senses.space.borrow().is_open() {
        return Err("physics runs on its own thread; call this from `_physics_process`");
    }
    if !has_ray(&live.senses.space) {
        let (space, id) = (live.senses.space.clone(), live.itself.node.instance_id());
        lodge_ray(&space, mover.base_mut().upcast_mut(), id);
    }
    read_pose(mover);
    if mover.body().check_in <= 0.0 {
        check_set_up(mover);
    }
    Ok(())
}

fn tick(mover: &mut impl Mover) {
    let body = mover.body_mut();
    let Some(live) = &body.live else { return };
    let delta = live.itself.delta();
    body.check_in -= delta;
    if body.check_in < delta / 2.0 {
        body.naps = if body.is_dozing { (body.naps + 1) % NAPS_A_CHECK } else { 0 };
        (body.check_in, body.may_doze) = (CHECK_PERIOD, true);
        body.recheck_exceptions();
        if body.naps == 0 {
            check_set_up(mover);
        }
    }
    if delta > 0.0 && !in_editor() {
        mover.tick(delta);
        log_problems(mover);
    }
}

fn log_problems(mover: &mut impl Mover) {
    for problem in mover.body_mut().problems.take_untold() {
        report::warning(mover.base().upcast_ref(), problem);
    }
}

fn enter_world<M: Mover>(mover: &mut M) {
    let node: Gd<PhysicsBody3D> = mover.to_gd().upcast();
    let body = mover.body_mut();
    body.live = Senses::new(&node, M::INSET).map(|senses| Live { itself: Itself::new(node), senses });
    body.check_in = 0.0;
    body.wake();
}

fn exit_world(mover: &mut impl Mover) {
    if let Some(live) = mover.body_mut().live.take() {
        evict_ray(&live.senses.space, live.itself.node.instance_id());
    }
}

fn check_set_up(mover: &mut impl Mover) {
    read_pose(mover);
    let (build, debug_draw) = (mover.common().build.clone(), mover.common().debug_draw && !in_editor());
    if debug_draw != mover.body().debug.is_some() {
        let view = debug_draw.then(|| DebugView::attach(mover.base_mut().upcast_mut()));
        mover.body_mut().debug = view;
    }
    let body = mover.body_mut();
    let Some(Live { itself, senses }) = &mut body.live else { return };
    let (problems, figure) = (body.problems, body.shape.figure);
    // A crowd that was spawned together is spread over the period.
    body.check_in = CHECK_PERIOD;
    if !body.is_staggered {
        body.check_in *= (itself.node.get_rid().to_u64() % 5 + 1) as f32 / 5.0;
        body.is_staggered = itself.node.is_node_ready();
    }
    if debug_draw != senses.traces().is_some() {
        *senses.traces() = debug_draw.then(Vec::new);
    }
    body.shape.refresh(&mut itself.node, &build, body.pose.scale, &mut body.problems);
    (body.locked, body.has_hook) = (itself.locked_axes(), itself.has_hook());
    mover.check_set_up();
    if in_editor() && mover.body().problems != problems {
        mover.base_mut().upcast_mut::<Node>().update_configuration_warnings();
    }
    if in_editor() && mover.body().figure() != figure {
        // A child rig's gizmo starts at the eyes.
        mover.base_mut().upcast_mut::<Node>().propagate_call("update_gizmos");
    }
}

//! Explicit steps and snapshots, for the two movers that are CharacterBody3Ds.

use footwork_core::mover::{FASTEST, Motion, Walker, is_sane};
use footwork_core::storage::snapshot::{self, Tag};
use glam::Vec3;
use godot::classes::CharacterBody3D;
use godot::global::Error;
use godot::prelude::*;

use super::itself::Itself;
use super::{Mover, Problem, prepare, read_pose, write_pose};
use crate::convert::{ToEngine, ToGlam};
use crate::physics::Bodies;

const LARGEST_SNAPSHOT: usize = 128;
const LONGEST_STEP: f64 = 10.0;

pub trait Kinematic: Mover<Base = CharacterBody3D> {
    const TAG: Tag;

    fn auto_steps(&self) -> bool;
    fn own_velocity(&self) -> Vec3;
    fn set_own_velocity(&mut self, velocity: Vec3);

    /// Its state, if it can jump and crouch.
    fn walker(&mut self) -> Option<&mut Walker> {
        None
    }

    /// Whether the floor, if it has one, is as it was.
    fn is_floor_still(&self, _bodies: &mut Bodies) -> bool {
        true
    }

    /// One step of a prepared mover. Only automatic ones may end in a doze.
    fn advance(&mut self, delta: f32, automatic: bool);

    /// Takes a checked state, without the cut that a teleport makes.
    fn rewind(&mut self, state: Self::State) -> Result<(), String>;
}

pub fn tick(mover: &mut impl Kinematic, delta: f32) {
    if mover.auto_steps() && !dozes(mover) && prepare(mover).is_ok() {
        read_velocity(mover);
        mover.advance(delta, true);
    }
}

fn dozes(mover: &mut impl Kinematic) -> bool {
    let Some(live) = mover.body().live.as_ref().filter(|_| mover.body().is_dozing()) else { return false };
    let is_floor_still = {
        let mut space = live.senses.space.borrow_mut();
        space.begin();
        mover.is_floor_still(&mut space.bodies)
    };
    if !is_floor_still || node_velocity(mover) != Vec3::ZERO || read_pose(mover) {
        mover.body_mut().wake();
    }
    mover.body().is_dozing()
}

pub fn step(mover: &mut impl Kinematic, delta: f64) {
    if !(0.0..=LONGEST_STEP).contains(&delta) {
        return mover.report(&format!("cannot step by {delta}; pass a time from 0 to {LONGEST_STEP} seconds"));
    }
    if mover.body().is_stepping {
        return mover.report("cannot step inside `_modify_velocity`; return the velocity instead");
    }
    if let Err(cause) = prepare(mover) {
        return mover.report(&format!("cannot step: {cause}"));
    }
    mover.body_mut().wake();
    read_velocity(mover);
    if delta as f32 > f32::EPSILON {
        mover.advance(delta as f32, false);
    }
}

/// The velocity that a script has written, if it has.
fn written_velocity(mover: &impl Kinematic) -> Option<Vec3> {
    Some(node_velocity(mover)).filter(|&written| written != mover.own_velocity())
}

/// The velocity that the next step would take over from a script.
pub fn pending_velocity(mover: &impl Kinematic) -> Option<Vec3> {
    written_velocity(mover).filter(|&velocity| is_sane(velocity, FASTEST))
}

pub fn read_velocity(mover: &mut impl Kinematic) {
    match written_velocity(mover) {
        Some(written) if is_sane(written, FASTEST) => mover.set_own_velocity(written),
        Some(_) => mover.body_mut().problems.set(Problem::LostTransform, true),
        None => return,
    }
    write_velocity(mover);
}

/// Inside the hook, `velocity` still shows the step before, and must not be taken for a script's write.
pub fn change_velocity<K: Kinematic>(mover: &mut K, change: impl FnOnce(&mut K)) {
    if !mover.body().is_stepping {
        read_velocity(mover);
    }
    change(mover);
    write_velocity(mover);
    mover.body_mut().wake();
}

/// Makes the node show the state.
pub fn show(mover: &mut impl Kinematic) {
    let Motion { position, rotation, .. } = *mover.motion();
    write_pose(mover, position, rotation);
    write_velocity(mover);
}

/// Follows the loading of a save, which may have been made with another `up_direction`.
pub fn arrive(mover: &mut impl Kinematic) {
    let (up, velocity) = (mover.motion().rotation * Vec3::Y, mover.own_velocity());
    if !up.abs_diff_eq(mover.up(), 1e-4) {
        mover.base_mut().set_up_direction(up.engine());
    }
    super::arrive(mover, velocity);
}

fn write_velocity(mover: &mut impl Kinematic) {
    let velocity = mover.own_velocity();
    if mover.body().itself().and_then(|itself| itself.set_velocity(velocity)).is_none() {
        mover.base_mut().set_velocity(velocity.engine());
    }
}

fn node_velocity(mover: &impl Kinematic) -> Vec3 {
    mover.body().itself().and_then(Itself::velocity).unwrap_or_else(|| mover.base().get_velocity().glam())
}

pub fn up(mover: &impl Kinematic) -> Vec3 {
    let up = mover.body().itself().and_then(Itself::up).unwrap_or_else(|| mover.base().get_up_direction().glam());
    if up == Vec3::Y { up } else { up.normalize_or(Vec3::Y) }
}

pub fn take_snapshot<K: Kinematic>(mover: &K) -> PackedByteArray {
    snapshot::write(K::TAG, &mover.capture_state(), &mut [0; LARGEST_SNAPSHOT]).unwrap_or_default().into()
}

pub fn restore<K: Kinematic>(mover: &mut K, bytes: &PackedByteArray) -> Error {
    let result = snapshot::read(K::TAG, bytes.as_slice()).and_then(|state| mover.rewind(state));
    mover.outcome(result, "cannot restore")
}

macro_rules! kinematic_api {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Moves by `delta` seconds now, with the present intent. Turn `auto_step` off first. It may be called many
            /// times in one frame.
            #[func]
            fn step(&mut self, delta: f64) {
                $crate::nodes::body::kinematic::step(self, delta);
            }

            /// Returns what it is asked to do in the next `step()`, as bytes for a recording or a server.
            #[func]
            fn get_intent(&mut self) -> PackedByteArray {
                $crate::nodes::body::intent::read(self)
            }

            /// Asks of this mover what `get_intent()` gave. Damaged bytes are refused and change nothing.
            #[func]
            fn apply_intent(&mut self, bytes: PackedByteArray) -> godot::global::Error {
                $crate::nodes::body::intent::apply(self, &bytes)
            }

            /// Returns its state and intent in at most 128 bytes, for `restore()` on the same version of Footwork.
            #[func]
            fn snapshot(&self) -> PackedByteArray {
                $crate::nodes::body::kinematic::take_snapshot(self)
            }

            /// Goes back to a `snapshot()`. The same steps then give exactly the same result. Damaged bytes are refused
            /// and change nothing.
            #[func]
            fn restore(&mut self, bytes: PackedByteArray) -> godot::global::Error {
                $crate::nodes::body::kinematic::restore(self, &bytes)
            }
        }
    };
}

pub(crate) use kinematic_api;

//! What the three 3D movers share.

pub mod api;
mod debug;
mod doze;
pub mod inherited;
pub mod intent;
mod itself;
pub mod kinematic;
pub mod legs;
pub mod legs_api;
mod lifecycle;
mod pilot;
mod pose;
mod problems;
mod shape;

pub use api::contact_dictionary;
use arrayvec::ArrayVec;
use footwork_core::input::Player;
use footwork_core::mover::settings::{Build, Facing, Moving};
use footwork_core::mover::{FASTEST, Figure, Motion, Surroundings, is_sane};
use footwork_core::solver::{Contact, Hit};
use glam::{BVec3, Vec3};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
pub use lifecycle::{notify, prepare, settings_changed, warnings};
pub use pose::{arrive, current_motion, current_position, read_pose, rewrite_pose, write_pose};
pub use problems::Problem;

use self::debug::DebugView;
use self::itself::Itself;
use self::pilot::Pilot;
use self::pose::Pose;
use self::problems::Problems;
use self::shape::BodyShape;
use super::link::{Subject, View};
use crate::convert::ToGlam;
use crate::input::{Binding, PlayerInput};
use crate::node::FootworkNode;
use crate::physics::{Query, Senses};

/// Slower than this, in m/s, is standing.
const WALKING_SPEED: f32 = 0.05;

/// The settings that every 3D mover has.
pub struct Common<'a> {
    pub moving: &'a Moving,
    pub build: &'a Build,
    pub player: &'a Player,
    pub debug_draw: bool,
}

/// Access to fields that have the same names in each mover. `mover_api!` implements it.
pub trait MoverParts {
    fn body(&self) -> &Body;
    fn body_mut(&mut self) -> &mut Body;
    fn motion(&self) -> &Motion;
    fn motion_mut(&mut self) -> &mut Motion;
    fn common(&self) -> Common<'_>;
    fn call_hook(&mut self, velocity: Vec3, delta: f32) -> Vec3;
}

pub trait Mover:
    MoverParts + FootworkNode<Base: Inherits<PhysicsBody3D> + Inherits<Node3D>> + Inherits<PhysicsBody3D> + Inherits<Node3D>
{
    const VIEW: View;
    /// How much smaller all round, in metres, the shape is that the engine is given.
    const INSET: f32 = 0.0;

    fn bindings(&self) -> Vec<Binding>;

    /// `None` lets go of whatever the controls held.
    fn read_buttons(&mut self, _input: Option<&PlayerInput>) {}

    fn up(&self) -> Vec3;
    fn top_speed(&self) -> f32;

    /// Once each physics tick.
    fn tick(&mut self, delta: f32);

    /// A few times a second, for what the engine gives no notice of.
    fn check_set_up(&mut self) {}

    /// Puts it at rest at a checked position.
    fn place(&mut self, position: Vec3);

    fn subject(&self) -> Subject {
        self.body().subject(self.up(), self.common().build)
    }
}

/// What exists only while the node is in a world.
struct Live {
    itself: Itself,
    senses: Senses,
}

#[derive(Default)]
pub struct Body {
    live: Option<Live>,
    pose: Pose,
    shape: BodyShape,
    pilot: Pilot,
    debug: Option<DebugView>,
    pub problems: Problems,
    locked: BVec3,
    /// Seconds until the set-up is checked again.
    check_in: f32,
    is_staggered: bool,
    /// Counts the looks at the world while dozing.
    naps: u8,
    has_hook: bool,
    /// True inside the hook, where another step cannot start.
    is_stepping: bool,
    is_dozing: bool,
    /// Finding out costs a query, so it is tried once for each check of the set-up.
    may_doze: bool,
    teleports: u32,
    face_direction: Vec3,
    pub signals_muted: bool,
    /// Of the last step, relative to the platform.
    pub real_velocity: Vec3,
    /// Of the last step, in the world.
    pub last_motion: Vec3,
    pub blockers: ArrayVec<Hit, 8>,
}

impl Body {
    /// `None` outside a world.
    pub fn itself(&self) -> Option<&Itself> {
        self.live.as_ref().map(|live| &live.itself)
    }

    /// Call when the mover's collision exceptions may have changed.
    pub fn recheck_exceptions(&mut self) {
        self.wake();
        if let Some(live) = &mut self.live {
            live.senses.recheck_exceptions();
        }
    }

    pub fn wake(&mut self) {
        self.is_dozing = false;
    }

    pub fn figure(&self) -> Figure {
        self.shape.figure
    }

    pub fn attach_rig(&mut self, rig: Option<InstanceId>) {
        self.pilot.rig = rig;
    }

    fn face(&mut self, direction: Vec3) {
        self.is_dozing &= direction == std::mem::replace(&mut self.face_direction, direction);
    }

    pub fn speed(&self, up: Vec3) -> f32 {
        self.real_velocity.reject_from_normalized(up).length()
    }

    pub fn is_moving(&self, up: Vec3) -> bool {
        self.speed(up) > WALKING_SPEED
    }

    /// Forgets the last step, after a jump in space or time.
    pub fn forget_motion(&mut self, velocity: Vec3) {
        (self.real_velocity, self.last_motion, self.is_dozing) = (velocity, Vec3::ZERO, false);
        self.blockers.clear();
    }

    pub fn surroundings(&self, motion: &Motion, moving: &Moving, up: Vec3, delta: f32) -> Surroundings {
        let mut around = Surroundings { figure: self.shape.figure, up, locked: self.locked, face: Vec3::ZERO, delta };
        around.face = match moving.facing {
            _ if self.pilot.carries_camera => Vec3::ZERO,
            Facing::Travel => motion.wish(1.0, &around),
            Facing::View => self.face_direction,
            Facing::Fixed => Vec3::ZERO,
        };
        around
    }

    pub fn catch_up(&self) {
        if let Some(live) = &self.live {
            live.senses.space.borrow().catch_up();
        }
    }

    pub fn can_query(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.senses.space.borrow().is_open())
    }

    /// Call [`prepare`] first.
    pub fn floor_velocity(&self, floor: Option<Hit>) -> Vec3 {
        let both = self.live.as_ref().zip(floor);
        both.map_or(Vec3::ZERO, |(live, floor)| live.senses.space.borrow_mut().bodies.velocity_at(&floor))
    }

    /// Call [`prepare`] first.
    pub fn query(&mut self) -> Option<Query<'_>> {
        let Live { itself, senses } = self.live.as_mut()?;
        let mask = if self.shape.collides { itself.collision_mask() } else { 0 };
        Some(senses.query(&mut itself.node, mask))
    }

    pub fn wear(&mut self, figure: Figure) {
        if let Some(live) = &self.live {
            self.shape.wear(&live.itself.node, figure, self.pose.scale);
        }
    }

    pub fn note_blockers(&mut self, blockers: &[Contact]) {
        self.blockers.clear();
        self.blockers.extend(blockers.iter().map(Contact::hit));
    }

    /// Records a step, and draws it if asked to.
    pub fn finish(&mut self, moved: Vec3, carried: Vec3, blockers: &[Contact], motion: &Motion, delta: f32) {
        (self.real_velocity, self.last_motion) = (moved / delta, moved + carried);
        self.note_blockers(blockers);
        if let (Some(view), Some(live)) = (&mut self.debug, &mut self.live) {
            let rays = live.senses.traces().get_or_insert_default();
            let centre = motion.position + motion.rotation * self.shape.figure.centre;
            view.draw(rays, &self.blockers, centre, self.real_velocity);
            rays.clear();
        }
    }

    pub fn subject(&self, up: Vec3, build: &Build) -> Subject {
        let figure = self.shape.figure;
        Subject {
            up,
            feet_height: figure.feet_height(),
            eye_height: figure.feet_height() + (figure.hull.height() - build.eye_inset).max(figure.hull.half.y),
            step_offset: 0.0,
            crouch_drop: 0.0,
            platform_turn: 0.0,
            teleports: self.teleports,
            velocity: self.real_velocity,
            grounded: true,
            sprinting: false,
        }
    }
}

/// Offers the velocity to the script. `None` if the script moved the body meanwhile, which ends the step.
pub fn ask_hook(mover: &mut impl Mover, velocity: Vec3, delta: f32) -> Option<Vec3> {
    if !mover.body().has_hook {
        return Some(velocity);
    }
    let teleports = mover.body().teleports;
    mover.body_mut().is_stepping = true;
    let returned = mover.call_hook(velocity, delta);
    let body = mover.body_mut();
    body.is_stepping = false;
    if body.teleports != teleports || body.live.is_none() {
        return None;
    }
    let is_valid = is_sane(returned, FASTEST);
    body.problems.set(Problem::HookResult, !is_valid);
    read_pose(mover);
    Some(if is_valid { returned } else { velocity })
}

/// `None`, after one error, for a vector that no game means.
pub fn checked(mover: &impl Mover, name: &str, vector: Vector3) -> Option<Vec3> {
    if !is_sane(vector.glam(), FASTEST) {
        mover.report(&format!("{name} cannot be {vector}; use finite numbers no larger than {FASTEST}"));
        return None;
    }
    Some(vector.glam())
}

pub fn emit(mover: &mut impl Mover, signal: &str, arguments: &[Variant]) {
    if !mover.body().signals_muted {
        mover.base_mut().upcast_mut::<Node>().emit_signal(signal, arguments);
    }
}

//! What the three 3D movers do: read the engine, call the core's step, write the engine, emit. Start at `tick`.

mod api;
mod controls;
mod debug;
mod floor_settings;
mod inherited;
mod pose;
mod problems;
mod set_up;
mod shape;
mod sleep;
mod slider;
mod step;
mod storage;
mod tick;
mod view;
mod visual;

use std::rc::Rc;

use arrayvec::ArrayVec;
pub use controls::{MakeRig, ViewSource};
pub use floor_settings::hide_unused;
use footwork_core::character::settings::{MoverKind, MoverSettings};
use footwork_core::character::{HookResult, Input, Smoothing, State, StepContext, VelocityDrive};
use footwork_core::collide::{Collider, Hit};
use glam::{BVec3, Vec3};
use godot::classes::{CharacterBody3D, PhysicsBody3D, RigidBody3D};
use godot::prelude::*;
pub use view::MoverView;

use self::controls::Controls;
use self::debug::DebugView;
use self::inherited::InheritedState;
use self::pose::PoseSync;
use self::problems::Problems;
use self::shape::BodyShape;
use self::sleep::Sleep;
use self::visual::Visual;
use crate::compat::{Handle, Shared};
use crate::physics::{QueryContext, ServerBody};
use crate::report::Report;
use crate::steppable::LeaseSlot;

/// Metres by which the shape that the engine moves is smaller all round than a rigid mover's own. The engine then meets
/// only what moves into the body. With less, it meets the floors and seams that our step has dealt with; more shows.
const RIGID_INSET: f32 = 0.03;

/// The classes that have a motor.
pub trait HasMotor {
    fn motor(&self) -> Shared<Motor>;
}

pub fn motor_of(node: &Gd<Node3D>) -> Option<Shared<Motor>> {
    let mover = node.clone().try_dynify::<dyn HasMotor>().ok()?;
    Some(mover.dyn_bind().motor())
}

pub struct Motor {
    node: Handle<PhysicsBody3D>,
    body: EngineBody,
    settings: Rc<MoverSettings>,
    state: State,
    input: Input,
    /// `None` outside a world.
    queries: Option<Rc<QueryContext>>,
    /// `None` until the first step in a world.
    server: Option<ServerBody>,
    pose: PoseSync,
    shape: BodyShape,
    locked: BVec3,
    last: LastStep,
    smoothing: Smoothing,
    /// The total angle through which platforms have turned the body, wrapped to ±π.
    platform_turn: f32,
    visual: Visual,
    controls: Controls,
    lease: LeaseSlot,
    sleep: Sleep,
    set_up: set_up::Schedule,
    problems: Problems,
    debug: Option<DebugView>,
    /// The hook's name, while the script has one.
    hook: Option<StringName>,
    /// Inside the hook, what the script has asked for so far.
    in_hook: Option<HookResult>,
    /// Changes when the state is replaced or the node leaves its world, which ends any step under way.
    revision: u32,
    teleports: u32,
    /// The physics tick in which it last had a turn, unless the whole tree has been paused since.
    last_tick: Option<u64>,
    pub signals_muted: bool,
}

/// How the engine's body is made to follow the state.
enum EngineBody {
    Kinematic { node: Handle<CharacterBody3D>, inherited: InheritedState, floor_settings: [f32; 2] },
    Dynamic { node: Handle<RigidBody3D>, drive: VelocityDrive },
}

/// What scripts can ask about the last step. None of it affects the next.
#[derive(Default)]
struct LastStep {
    /// Relative to the platform.
    velocity: Vec3,
    /// In the world.
    motion: Vec3,
    platform_velocity: Vec3,
    /// Radians a second about the up direction.
    platform_spin: f32,
    contacts: ArrayVec<Hit, 8>,
    floor: Option<Hit>,
}

impl Motor {
    pub fn kinematic(node: Handle<CharacterBody3D>, kind: MoverKind, make_rig: MakeRig) -> Self {
        let (settings, base) = (MoverSettings::new(kind), node.to_base());
        let floor_settings = floor_settings::write(&node, &settings);
        Self::new(
            base,
            EngineBody::Kinematic { node, inherited: InheritedState::default(), floor_settings },
            settings,
            make_rig,
        )
    }

    pub fn rigid(node: Handle<RigidBody3D>, make_rig: MakeRig) -> Self {
        let base = node.to_base();
        let body = EngineBody::Dynamic { node, drive: VelocityDrive::default() };
        Self::new(base, body, MoverSettings::new(MoverKind::Rigid), make_rig)
    }

    fn new(node: Handle<PhysicsBody3D>, body: EngineBody, settings: MoverSettings, make_rig: MakeRig) -> Self {
        Self {
            node,
            body,
            settings: Rc::new(settings),
            state: State::default(),
            input: Input::default(),
            queries: None,
            server: None,
            pose: PoseSync::default(),
            shape: BodyShape::default(),
            locked: BVec3::FALSE,
            last: LastStep::default(),
            smoothing: Smoothing::default(),
            platform_turn: 0.0,
            visual: Visual::default(),
            controls: Controls::new(make_rig),
            lease: LeaseSlot::default(),
            sleep: Sleep::default(),
            set_up: set_up::Schedule::default(),
            problems: Problems::default(),
            debug: None,
            hook: None,
            in_hook: None,
            revision: 0,
            teleports: 0,
            last_tick: None,
            signals_muted: false,
        }
    }

    /// Of the standing body.
    pub fn collider(&self) -> Collider {
        self.shape.collider
    }

    fn kinematic_node(&self) -> Option<&Handle<CharacterBody3D>> {
        match &self.body {
            EngineBody::Kinematic { node, .. } => Some(node),
            EngineBody::Dynamic { .. } => None,
        }
    }

    fn inset(&self) -> f32 {
        if self.settings.kind == MoverKind::Rigid { RIGID_INSET } else { 0.0 }
    }

    fn context<'a>(&self, settings: &'a MoverSettings, delta: f32) -> StepContext<'a> {
        StepContext {
            settings,
            collider: self.shape.collider,
            locked: self.locked,
            gravity: None,
            drift: Vec3::ZERO,
            delta,
        }
    }
}

impl Report for Motor {
    fn as_node(&self) -> Gd<Node> {
        self.node.gd().upcast()
    }
}

//! A mover in the simplest world: a floor at height 0, and a wall.

use footwork_core::character::settings::MoverSettings;
use footwork_core::character::{HookResult, Input, Outcome, State, StepContext, step};
use footwork_core::collide::{
    Body, BodyKind, Collider, Contacts, Dynamics, Hit, PointPair, Pose, Shape, Surface, World, build_contacts,
};
use glam::{BVec3, Mat3, Vec3};

pub const WALL_X: f32 = 50.0;
pub const CRATE_MASS: f32 = 10.0;

#[derive(Default)]
pub struct Room {
    pub floor: Surface,
    pub floor_kind: BodyKind,
    pub wall_kind: BodyKind,
}

impl Room {
    fn floor_body(&self) -> Body {
        Body { handle: 1, node: 0, kind: self.floor_kind }
    }
}

impl World for Room {
    fn cast_ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let point = from - motion * (from.y / motion.y);
        (from.y > 0.0 && from.y + motion.y <= 0.0).then_some(Hit { point, normal: Vec3::Y, body: self.floor_body() })
    }

    fn overlap(&mut self, shape: Shape, pose: Pose) -> Contacts {
        let (sole, side) = (pose.position - Vec3::Y * shape.half.y, pose.position + Vec3::X * shape.half.x);
        let mut pairs = [
            PointPair { inside: sole, surface: sole.with_y(sole.y.max(0.0)) },
            PointPair { inside: side, surface: side.with_x(side.x.min(WALL_X)) },
        ];
        let mut contacts = build_contacts(&mut pairs, shape, pose, true);
        for contact in &mut contacts {
            let wall = Body { handle: 2, node: 0, kind: self.wall_kind };
            contact.body = if contact.normal.y > 0.5 { self.floor_body() } else { wall };
            contact.face_normal = Some(contact.normal);
        }
        contacts
    }

    fn ignore(&mut self, _body: Option<Body>) {}

    fn surface(&mut self, _body: Body) -> Option<Surface> {
        Some(Surface { layer: 1, ..self.floor })
    }

    fn dynamics(&mut self, _body: Body) -> Option<Dynamics> {
        Some(Dynamics {
            mass: CRATE_MASS,
            centre_of_mass: Vec3::X * WALL_X,
            inverse_inertia: Mat3::IDENTITY,
            velocity: Vec3::ZERO,
        })
    }

    fn velocity_at(&mut self, _body: Body, _point: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    fn stable_id(&mut self, body: Body) -> u32 {
        body.handle as u32
    }
}

pub struct Subject {
    pub settings: MoverSettings,
    pub state: State,
    pub input: Input,
    pub room: Room,
    pub delta: f32,
}

impl Subject {
    /// Standing at the origin.
    pub fn new(rate: u32) -> Self {
        let (settings, state, input, room) = Default::default();
        let mut subject = Self { settings, state, input, room, delta: 1.0 / rate as f32 };
        subject.step();
        subject
    }

    pub fn step(&mut self) -> Outcome {
        self.step_with_hook(HookResult::default())
    }

    pub fn step_with_hook(&mut self, hooked: HookResult) -> Outcome {
        let context = StepContext {
            settings: &self.settings,
            collider: Collider { offset: Vec3::Y * 0.9, ..Collider::centred(Shape::capsule(0.35, 1.8)) },
            locked: BVec3::FALSE,
            gravity: None,
            drift: Vec3::ZERO,
            delta: self.delta,
        };
        let outcome = step(&self.state, &self.input, &context, &mut self.room, |_| Some(hooked)).expect("a whole step");
        self.state = outcome.state;
        self.input.end_step();
        outcome
    }

    /// The position after each step.
    pub fn run(&mut self, seconds: f32) -> Vec<Vec3> {
        (0..(seconds / self.delta).round() as u32).map(|_| self.step().state.pose.position).collect()
    }
}

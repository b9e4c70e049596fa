//! A walker in the simplest world: a floor at height 0, and a wall.

use footwork_core::mover::settings::CharacterSettings;
use footwork_core::mover::{Carry, Figure, Rules, Surroundings, Walker};
use footwork_core::solver::{BodyId, Contacts, Frame, Hit, Hull, Pair, World, gather};
use glam::{BVec3, Vec3};

pub const WALL_X: f32 = 50.0;

struct Room;

impl World for Room {
    fn ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit> {
        let point = from - motion * (from.y / motion.y);
        (from.y > 0.0 && from.y + motion.y <= 0.0).then_some(Hit { point, normal: Vec3::Y, body: BodyId::default() })
    }

    fn overlap(&mut self, hull: Hull, pose: Frame, contacts: &mut Contacts) {
        let (sole, side) = (pose.origin - Vec3::Y * hull.half.y, pose.origin + Vec3::X * hull.half.x);
        let mut pairs = [
            Pair { inside: sole, surface: sole.with_y(sole.y.max(0.0)) },
            Pair { inside: side, surface: side.with_x(side.x.min(WALL_X)) },
        ];
        gather(&mut pairs, hull, pose, true, contacts);
        contacts.iter_mut().for_each(|contact| contact.face = Some(contact.normal));
    }

    fn ignore(&mut self, _body: Option<BodyId>) {}
}

pub struct Subject {
    pub settings: CharacterSettings,
    pub walker: Walker,
    pub delta: f32,
}

impl Subject {
    /// Standing at the origin.
    pub fn new(rate: u32) -> Self {
        let mut subject =
            Self { settings: CharacterSettings::default(), walker: Walker::default(), delta: 1.0 / rate as f32 };
        subject.step();
        subject
    }

    pub fn step(&mut self) {
        let CharacterSettings { moving, walking, jumping, treading, crouch, .. } = &self.settings;
        let (terrain, crouch_height) = (treading.terrain(), crouch.crouch_height);
        let rules = Rules { moving, walking, jumping, terrain, crouch_height, gravity_scale: 1.0 };
        let figure = Figure { centre: Vec3::Y * 0.9, ..Figure::centred(Hull::capsule(0.35, 1.8)) };
        let face = self.walker.motion.direction.clamp(Vec3::NEG_ONE, Vec3::ONE);
        let around = Surroundings { figure, up: Vec3::Y, locked: BVec3::FALSE, face, delta: self.delta };
        let plan = self.walker.plan(&rules, &around, None);
        let walked = self.walker.advance(&plan, &Carry::default(), &rules, &around, &mut Room);
        self.walker.settle(walked.floor.map(|_| (true, false)), self.delta);
    }

    /// The position after each step.
    pub fn run(&mut self, seconds: f32) -> Vec<Vec3> {
        let steps = 0..(seconds / self.delta).round() as u32;
        steps
            .map(|_| {
                self.step();
                self.walker.motion.position
            })
            .collect()
    }
}

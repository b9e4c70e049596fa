//! The second half of a walker's step: from velocity to a new place.

use glam::Vec3;

use super::{Carry, Ground, Plan, Rules, Walker};
use crate::mover::Surroundings;
use crate::mover::motion::Walls;
use crate::solver::{BodyId, Contacts, Frame, Hit, Journey, SKIN, Solver, Stance, Start, World};

/// The probe's height over level ground, and so the deepest that the feet sink into a bump unnoticed.
const CLEARANCE: f32 = 0.01;
/// For this long after it is placed, a body that finds itself in a floor is stood on it.
const ARRIVAL_TIME: f32 = 0.05;
/// Walls that lean back more than this are slid down, not just fallen beside.
const LEANING: f32 = 0.1;

/// What one step did.
#[derive(Clone, Debug)]
pub struct Walked {
    /// Relative to the platform.
    pub moved: Vec3,
    /// The part of its rise that was a step rather than a slope.
    pub stepped: f32,
    /// The part of its level move that its speed does not account for.
    pub shoved: Vec3,
    /// The velocity with which it met the blockers.
    pub pressed: Vec3,
    pub blockers: Contacts,
    pub floor: Option<Hit>,
    /// The downward speed before any landing.
    pub fall_speed: f32,
}

impl Walker {
    /// Afterwards, say what kind of floor was found with [`Self::settle`].
    pub fn advance(
        &mut self,
        plan: &Plan,
        carry: &Carry,
        rules: &Rules,
        around: &Surroundings,
        world: &mut impl World,
    ) -> Walked {
        let Surroundings { up, delta, .. } = *around;
        let present = Surroundings { figure: self.figure(around.figure, rules.crouch_height), ..*around };
        let swing = self.motion.turn(carry.turn, rules.moving.turn_rate, &present, world);
        let frame = around.figure.frame(&self.motion, up);
        self.crouched = self.crouching || self.crouched && !Self::can_stand(rules, around, frame, world);
        let hull = self.figure(around.figure, rules.crouch_height).hull;
        let mut solver = Solver::new(world, frame, hull, CLEARANCE, around.locked);

        let shift = frame.to_local(around.free(carry.shift));
        // A short ride is put right by the move that follows.
        let from = if shift.length() < hull.thickness() / 4.0 { shift } else { solver.ride(shift, carry.body) };
        let pressed = around.level(self.velocity());
        let motion = frame.to_local(around.free((pressed + up * plan.upward) * delta + swing)).with_y(0.0)
            + Vec3::Y * around.free(up * plan.upward).dot(up) * delta;
        let guess = motion - frame.to_local(self.motion.press) * delta;
        let start = match self.stance(&frame) {
            Some(stance) if !plan.leaves_ground() => Start::Standing(stance),
            _ if self.ground == Ground::Unknown => Start::Unknown,
            _ => Start::Airborne,
        };
        let journey = solver.walk(from, motion, guess, start, &rules.terrain);
        self.motion.position += around.free(frame.to_world(journey.end));

        let moved = frame.to_world(journey.end - from) - swing;
        let fall_speed = (-self.motion.velocity.dot(up)).max(0.0);
        let mut blockers = solver.blockers().take();
        if !blockers.is_empty() {
            let walls = Walls::of(&mut blockers, &frame, moved / delta);
            self.motion.meet(&walls);
            (self.knockback, self.momentum) = (walls.clip(self.knockback), walls.clip(self.momentum));
        } else {
            self.motion.press = Vec3::ZERO;
        }
        self.fade_knockback(plan.drag, around);
        let floor = self.touch_down(&journey, &frame, carry, around);
        // CSG floors get their collision a tick or two after the scene starts.
        let is_arriving = self.ground == Ground::Unknown && self.jump.air_time < ARRIVAL_TIME && plan.upward <= 0.0;
        if floor.is_none() && !is_arriving {
            let leaning = blockers.iter().any(|blocker| blocker.normal.dot(up) > LEANING);
            self.ground = if leaning { Ground::Steep } else { Ground::Air };
        }
        let level = around.level(moved);
        let shoved = level - level.clamp_length_max(pressed.length() * delta + SKIN);
        Walked { moved, stepped: journey.stepped, shoved, pressed, blockers, floor, fall_speed }
    }

    /// Ends the step. `floor` says whether there is one, whether it is in the ground mask and whether it is moving.
    pub fn settle(&mut self, floor: Option<(bool, bool)>, delta: f32) {
        if let Some((is_ground, is_moving)) = floor {
            self.ground = if is_ground { Ground::Firm } else { Ground::Held };
            // On still ground it is braked. A platform, such as the one it jumped from, takes over at once.
            let momentum = std::mem::take(&mut self.momentum);
            self.motion.velocity += if is_moving { Vec3::ZERO } else { momentum };
        }
        self.jump.advance(delta, self.ground == Ground::Firm, self.ground.supports());
    }

    /// The body under the feet. A snapshot does not hold that, as each process names bodies its own way.
    pub fn find_floor(&self, rules: &Rules, around: &Surroundings, world: &mut impl World) -> Option<BodyId> {
        let (mut solver, frame) = self.solver(rules, around, world);
        solver.footing(self.stance(&frame)?, &rules.terrain).map(|footing| footing.body)
    }

    /// How much of a platform's next move the walls will let the body share.
    pub fn try_ride(&self, carry: &Carry, rules: &Rules, around: &Surroundings, world: &mut impl World) -> Vec3 {
        let (mut solver, frame) = self.solver(rules, around, world);
        frame.to_world(solver.ride(frame.to_local(carry.velocity * around.delta), carry.body))
    }

    fn solver<'a, W: World>(&self, rules: &Rules, around: &Surroundings, world: &'a mut W) -> (Solver<'a, W>, Frame) {
        let frame = around.figure.frame(&self.motion, around.up);
        let hull = self.figure(around.figure, rules.crouch_height).hull;
        (Solver::new(world, frame, hull, CLEARANCE, around.locked), frame)
    }

    fn stance(&self, frame: &Frame) -> Option<Stance> {
        let normal = frame.to_local(self.ground_normal);
        (self.ground.supports() && normal.y > 0.01).then_some(Stance { normal, level: self.ground_level })
    }

    fn can_stand(rules: &Rules, around: &Surroundings, frame: Frame, world: &mut impl World) -> bool {
        let hull = around.figure.hull;
        let crouched = hull.lowered_to(rules.crouch_height).height();
        crouched >= hull.height() || Solver::new(world, frame, hull, CLEARANCE, around.locked).has_headroom(crouched)
    }

    fn touch_down(&mut self, journey: &Journey, frame: &Frame, carry: &Carry, around: &Surroundings) -> Option<Hit> {
        let upward = self.motion.velocity.dot(around.up);
        if journey.footing.is_some() || journey.hit_ceiling && upward > 0.0 {
            self.motion.velocity = around.level(self.motion.velocity);
        }
        let Some(footing) = journey.footing else {
            // A sinking platform takes nothing from a jump.
            let lift = carry.velocity.dot(around.up);
            self.motion.velocity += around.up * if upward > 0.0 { lift.max(0.0) } else { lift };
            self.momentum += around.level(carry.velocity);
            (self.ground_normal, self.ground_level) = (Vec3::ZERO, 0.0);
            return None;
        };
        (self.ground_normal, self.ground_level) = (frame.to_world(footing.normal), footing.stance(journey.end).level);
        Some(Hit { point: frame.point_to_world(footing.point), normal: self.ground_normal, body: footing.body })
    }
}

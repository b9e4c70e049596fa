//! The first half of a walker's step: from intent to velocity.

use glam::Vec3;

use super::{Ground, Rules, Walker};
use crate::mover::{Surroundings, jump};
use crate::solver::BodyId;

/// Knockback also loses this much, in m/s², so that it ends.
const KNOCKBACK_FRICTION: f32 = 1.0;
/// A body that tips further than this in one step, as a cosine, has lost its floor.
const TIPPED: f32 = 0.9;
/// Upward speed below this is rounding.
const LIFT_OFF: f32 = 1e-3;

/// How the ground has moved under the feet since the last step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Carry {
    pub body: BodyId,
    pub shift: Vec3,
    /// About the up direction.
    pub turn: f32,
    /// What the body keeps if it leaves now.
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub jumped: bool,
    /// The vertical speed to move by: the mean over the step, where the state holds that at its end.
    pub(super) upward: f32,
    pub(super) lost_floor: bool,
    pub(super) drag: f32,
}

impl Walker {
    /// `root_velocity`, where given, replaces steering.
    pub fn plan(&mut self, rules: &Rules, around: &Surroundings, root_velocity: Option<Vec3>) -> Plan {
        let Surroundings { up, delta, .. } = *around;
        let up_before = self.motion.rotation * Vec3::Y;
        let lost_floor = self.motion.stand_upright(around) < TIPPED;
        let supported = self.ground.supports() && !lost_floor;
        // On round ground, last step's level speed points a little up, and must not lift the body off.
        let mut upward = self.motion.velocity.dot(if supported { up_before } else { up });
        if supported && upward < LIFT_OFF {
            upward = 0.0;
        }
        if upward > 0.0 && supported {
            self.jump.thrown();
        }

        let grip = if self.ground.is_air() { rules.walking.air_control } else { 1.0 };
        let drag = if supported && upward == 0.0 { rules.walking.ground_drag } else { rules.walking.air_drag };
        self.motion.steer(
            self.motion.wish(self.top_speed(rules.moving, rules.walking), around),
            rules.moving,
            grip,
            drag,
            around,
        );
        if let Some(velocity) = root_velocity {
            self.motion.set_velocity(velocity);
        }
        self.fade_knockback(drag, around);

        let take_off = self.jump.take_off(rules.jumping, supported && self.ground == Ground::Firm, supported);
        upward = self.jump.cut(take_off.map_or(upward, |speed| speed.max(upward)), rules.jumping);
        let (after, mean) = if supported && upward == 0.0 {
            (0.0, 0.0)
        } else {
            jump::fall(upward, rules.jumping.gravity * rules.gravity_scale, rules.jumping.terminal_speed, delta)
        };
        self.motion.velocity = around.level(self.motion.velocity) + up * after;
        Plan { jumped: take_off.is_some(), upward: mean, lost_floor, drag }
    }

    /// By half a step: once before the move and once after, which gives the same distance at any tick rate.
    pub(super) fn fade_knockback(&mut self, drag: f32, around: &Surroundings) {
        if self.knockback != Vec3::ZERO {
            let faded = around.level(self.knockback) * (-drag * around.delta / 2.0).exp();
            self.knockback = faded.move_towards(Vec3::ZERO, KNOCKBACK_FRICTION * around.delta / 2.0);
        }
    }

    /// Takes the velocity that a script's hook returned.
    pub fn revise(&mut self, plan: &mut Plan, offered: Vec3, returned: Vec3, up: Vec3) {
        if returned == offered {
            return;
        }
        if (returned - offered).dot(up).abs() > 1e-5 {
            plan.upward = returned.dot(up);
        }
        self.set_velocity(returned, up);
    }
}

impl Plan {
    pub(super) fn leaves_ground(&self) -> bool {
        self.lost_floor || self.upward > LIFT_OFF
    }
}

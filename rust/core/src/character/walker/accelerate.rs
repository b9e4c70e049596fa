//! From input to velocity.

use glam::Vec3;

use crate::character::velocity::Traction;
use crate::character::{Ground, HookResult, Input, MAX_SPEED, State, StepContext, facing};
use crate::collide::tolerances::MIN_SLOPE_Y;

/// The cosine of the angle (26°) by which a body may tip in one step and keep its floor. Higher drops it off small
/// planets; lower sticks it to the old floor when gravity turns.
const MAX_TIP_COSINE: f32 = 0.9;
/// m/s of upward speed that leave the ground. Less could be rounding; more swallows a gentle lift.
const LIFT_OFF_SPEED: f32 = 1e-3;
/// The share of its take-off speed by which a jump at least outruns the slope. Less barely leaves it; more makes jumps
/// on gentle ramps too high.
const MIN_SLOPE_JUMP: f32 = 0.5;

/// What the move needs besides the velocity.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub jumped: bool,
    /// The vertical speed to move by: the mean over the step, where the state holds that at its end.
    pub mean_upward: f32,
    pub drag: f32,
    has_tipped: bool,
}

pub fn accelerate(state: &mut State, input: &Input, context: &StepContext) -> Plan {
    let (settings, up, delta) = (context.settings, state.up, context.delta);
    let up_before = state.pose.rotation * Vec3::Y;
    let has_tipped = facing::stand_upright(state, context) < MAX_TIP_COSINE;
    let supported = state.ground.is_supported() && !has_tipped;
    // On round ground, last step's horizontal speed points a little up, and must not lift the body off.
    let mut upward = state.velocity.own.dot(if supported { up_before } else { up });
    if supported && upward < LIFT_OFF_SPEED {
        upward = 0.0;
    } else if supported {
        state.jump.cancel();
    }

    let traction = Traction {
        control: if state.ground.is_airborne() { settings.walking.air_control } else { 1.0 },
        drag: if supported && upward == 0.0 { settings.walking.ground_drag } else { settings.walking.air_drag },
        drag_above: if settings.walking.drag_brakes { 0.0 } else { settings.fastest_walk() },
    };
    let wish = context.unlocked(input.horizontal_direction(up) * settings.top_speed(state.crouched, input.sprint));
    state.velocity.steer(wish, &settings.moving, traction, up, delta);
    if let Some(displacement) = state.root_motion.take() {
        (state.velocity.own, state.velocity.blocked) = ((displacement / delta).clamp_length_max(MAX_SPEED), Vec3::ZERO);
    }
    if let Some(normal) = state.slide_normal.filter(|_| upward <= 0.0) {
        state.velocity.stop_climbing(normal, up);
    }
    // Half before the move and half after gives the same distance at any tick rate.
    state.velocity.fade_knockback(traction.drag, up, delta / 2.0);

    state.jump.read(input);
    let take_off = state.jump.take_off(&settings.jumping, supported && state.ground == Ground::OnGround, supported);
    upward = state.jump.cut(take_off.map_or(upward, |speed| speed.max(upward)), &settings.jumping);
    if take_off.is_some() && supported {
        // Running uphill, the ground can rise faster than a jump does.
        let (normal, horizontal) = (state.ground_normal, state.horizontal(state.velocity.total()));
        upward = upward.max(upward * MIN_SLOPE_JUMP - horizontal.dot(normal) / normal.dot(up).max(MIN_SLOPE_Y));
    }
    let mut plan = Plan { jumped: take_off.is_some(), mean_upward: 0.0, drag: traction.drag, has_tipped };
    if supported && upward == 0.0 && context.gravity(up).dot(up) <= 0.0 {
        state.velocity.own = state.horizontal(state.velocity.own);
    } else {
        plan.fall_from(upward, state, context);
    }
    plan
}

impl Plan {
    pub fn leaves_ground(&self) -> bool {
        self.has_tipped || self.mean_upward > LIFT_OFF_SPEED
    }

    pub fn apply_hook(&mut self, state: &mut State, hooked: &HookResult, context: &StepContext) {
        let up = state.up;
        if let Some(velocity) = hooked.velocity {
            if (velocity - state.velocity.total()).dot(up).abs() > LIFT_OFF_SPEED / 100.0 {
                self.mean_upward = velocity.dot(up);
            }
            state.set_velocity(velocity);
        }
        if let Some(velocity) = hooked.launch {
            state.launch(velocity);
            self.fall_from(velocity.dot(up), state, context);
        }
        if hooked.knockback != Vec3::ZERO {
            let (was_standing, lift) = (state.ground.is_supported() && !self.leaves_ground(), hooked.knockback.dot(up));
            state.add_knockback(hooked.knockback);
            if was_standing && lift > 0.0 {
                state.jump.cancel();
                self.fall_from(lift, state, context);
            } else {
                self.mean_upward += lift;
            }
        }
    }

    /// Applies a step of gravity. Moving by the mean speed gives the same arc at any tick rate.
    fn fall_from(&mut self, upward: f32, state: &mut State, context: &StepContext) {
        let (pull, terminal) = (context.gravity(state.up) * context.delta, context.settings.jumping.terminal_speed);
        let after = (upward + pull.dot(state.up)).clamp(upward.min(-terminal), upward.max(terminal));
        if context.gravity.is_some() {
            let momentum = state.velocity.momentum;
            state.velocity.momentum =
                (momentum + state.horizontal(pull)).clamp_length_max(terminal.max(momentum.length()));
        }
        state.velocity.own = state.horizontal(state.velocity.own) + state.up * after;
        self.mean_upward = (upward + after) / 2.0;
    }
}

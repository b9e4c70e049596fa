//! One step of any 3D mover.

use glam::Vec3;

use super::settings::MoverKind;
use super::{Input, Outcome, State, StepContext, slider, walker};
use crate::collide::{Pose, World};

/// What a script's hook has made of the velocity that it was offered.
#[derive(Clone, Copy, Debug, Default)]
pub struct HookResult {
    /// `None` keeps the velocity.
    pub velocity: Option<Vec3>,
    /// Calls that the script made in the hook. They act on the velocity above, in this order.
    pub launch: Option<Vec3>,
    pub knockback: Vec3,
    /// Where the script has put the body meanwhile, if it has.
    pub pose: Option<Pose>,
}

/// Takes a mover through `context.delta` seconds:
/// 1. input, gravity and drag give a velocity;
/// 2. `hook` may change that velocity, or end the step by returning `None`;
/// 3. the body turns, rides its platform and moves through the solver;
/// 4. what it met changes the velocity, and gives the impulses and events.
///
/// Follow it with [`Input::end_step`].
pub fn step(
    state: &State,
    input: &Input,
    context: &StepContext,
    world: &mut impl World,
    hook: impl FnOnce(Vec3) -> Option<HookResult>,
) -> Option<Outcome> {
    let mut outcome = Outcome { state: *state, ..Outcome::default() };
    let next = &mut outcome.state;
    if context.settings.kind == MoverKind::Slider {
        slider::accelerate(next, input, context);
        let hooked = hook(next.velocity.total())?;
        next.pose = hooked.pose.unwrap_or(next.pose);
        hooked.velocity.inspect(|&velocity| next.set_velocity(velocity));
        slider::advance(&mut outcome, input, context, world);
    } else {
        let mut plan = walker::accelerate(next, input, context);
        let hooked = hook(next.velocity.total())?;
        next.pose = hooked.pose.unwrap_or(next.pose);
        plan.apply_hook(next, &hooked, context);
        walker::advance(&mut outcome, &plan, input, context, world);
    }
    let next = &outcome.state;
    outcome.is_at_rest = input.direction == Vec3::ZERO
        && (next.pose, next.velocity) == (state.pose, Default::default())
        && (context.settings.kind == MoverKind::Slider || walker::is_settled(next, input, context));
    Some(outcome)
}

//! Smoothing that is exponential in time, so that it does not depend on the frame rate.

/// The share of a gap that is left after `delta` seconds.
pub fn remaining(half_life: f32, delta: f32) -> f32 {
    if half_life > 0.0 { (-delta / half_life).exp2() } else { 0.0 }
}

pub fn approach(from: f32, goal: f32, half_life: f32, delta: f32) -> f32 {
    goal + (from - goal) * remaining(half_life, delta)
}

/// The share of a goal's steady motion over `delta` that a follower has yet to make up. Easing towards the goal's
/// new place instead would trail by more on short frames than on long ones, which shows as jitter.
pub fn left_behind(half_life: f32, delta: f32) -> f32 {
    if half_life <= 0.0 {
        return 0.0;
    }
    let decay = delta * std::f32::consts::LN_2 / half_life;
    if decay > 0.0 { -(-decay).exp_m1() / decay } else { 1.0 }
}

/// As `f32::clamp`, but limits may cross while a script sets one and then the other.
pub fn limit(value: f32, min: f32, max: f32) -> f32 {
    value.min(max).max(min)
}

/// The same angle, within ±π.
pub fn wrap(angle: f64) -> f32 {
    use std::f64::consts::{PI, TAU};
    ((angle + PI).rem_euclid(TAU) - PI) as f32
}

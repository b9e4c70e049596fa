use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::*;
use crate::settings::{Kind, Settings, Value};
use crate::storage::save;

const NEAR: f32 = 0.1;
const MODES: [Mode; 4] = [Mode::Orbit, Mode::FirstPerson, Mode::CapturedOrbit, Mode::Follow];

#[derive(Default)]
struct Fixture {
    rig: Rig,
    settings: CameraSettings,
}

impl Fixture {
    fn see(&mut self, target: TargetState, delta: f32) -> CameraPose {
        self.rig.advance(&TargetState { elapsed: delta, ..target }, &mut self.settings, delta);
        self.rig.place(&mut EmptySpace, NEAR, &self.settings, delta)
    }

    fn frame(&mut self, origin: Vec3, delta: f32) -> CameraPose {
        self.see(TargetState::at_rest(origin), delta)
    }
}

fn between(rng: &mut Rng, min: f32, max: f32) -> f32 {
    min + rng.f32() * (max - min)
}

fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| between(rng, -1.0, 1.0)))
}

#[test]
fn a_steady_target_is_trailed_by_the_same_gap_on_uneven_frames() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..50 {
        let mut fixture = Fixture::default();
        let (half_life, velocity) = (between(&mut rng, 0.02, 0.2), vector(&mut rng) * 5.0);
        fixture.settings.following.horizontal_half_life = half_life;
        fixture.settings.following.vertical_half_life = half_life;
        let expected = Vec3::Z * 5.0 - velocity * half_life / std::f32::consts::LN_2;
        let mut time = 0.0;
        while time < 4.0 {
            let delta = between(&mut rng, 0.002, 0.05);
            time += delta;
            let gap = fixture.frame(velocity * time, delta).position - velocity * time;
            assert!(time < 3.0 || gap.distance(expected) < 1e-3, "{gap} is not {expected}");
        }
    }
}

#[test]
fn the_look_at_point_is_at_the_centre_of_a_level_view() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let mut fixture = Fixture::default();
        let offsets = &mut fixture.settings.offsets;
        (offsets.pivot_height, offsets.look_at_height) = (between(&mut rng, 0.0, 9.0), between(&mut rng, -4.0, 4.0));
        let point = Vec3::Y * (offsets.pivot_height + offsets.look_at_height);
        fixture.rig.set_yaw(between(&mut rng, -50.0, 50.0).into());
        fixture.rig.set_pitch(between(&mut rng, -2.0, 1.0), &mut fixture.settings);
        let pose = fixture.frame(Vec3::ZERO, 0.01);
        assert!((pose.rotation * Vec3::NEG_Z).distance((point - pose.position).normalize()) < 1e-3);
        assert!((pose.rotation * Vec3::X).y.abs() < 1e-5);
    }
}

#[test]
fn no_change_of_mode_jumps_even_in_mid_blend() {
    let mut rng = Rng::with_seed(3);
    let mut fixture = Fixture::default();
    let mut last = fixture.frame(Vec3::ZERO, 0.01);
    for _ in 0..20_000 {
        if rng.u8(..25) == 0 {
            fixture.settings.general.mode = MODES[rng.usize(..4)];
        }
        let pose = fixture.frame(Vec3::ZERO, 0.01);
        assert!(pose.position.distance(last.position) < 0.3 && pose.rotation.angle_between(last.rotation) < 0.05);
        last = pose;
    }
}

#[test]
fn a_trip_round_a_planet_never_twists_the_view_and_leaves_yaw_true() {
    let mut fixture = Fixture::default();
    let mut last = fixture.frame(Vec3::ZERO, 0.01);
    for pair in [Vec3::Y, Vec3::X, Vec3::Z, Vec3::Y, Vec3::Y].windows(2) {
        for step in 1..=200 {
            let up = pair[0].lerp(pair[1], step as f32 / 200.0).normalize();
            let pose = fixture.see(TargetState { up, ..TargetState::at_rest(Vec3::ZERO) }, 0.01);
            assert!(pose.rotation.angle_between(last.rotation) < 0.02);
            last = pose;
        }
    }
    let yaw = fixture.rig.yaw(&fixture.settings) as f32;
    assert!((yaw.abs() - FRAC_PI_2).abs() < 0.05, "an eighth of a sphere is a quarter turn, not {yaw}");
    assert!(last.rotation.angle_between(glam::Quat::from_rotation_y(yaw)) < 1e-3);
}

#[test]
fn any_settings_and_input_give_a_finite_pose_that_a_save_restores() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let mut fixture = Fixture::default();
        for (index, spec) in CameraSettings::default().specs() {
            let (min, max) = (spec.range.min, spec.range.max);
            let value = match spec.kind {
                Kind::Number => Value::Number([min, max, between(&mut rng, min, max)][rng.usize(..3)]),
                Kind::Flag => Value::Flag(rng.bool()),
                Kind::Choice(choices) => Value::Int(rng.i64(0..choices.len() as i64)),
                _ => continue,
            };
            fixture.settings.set(index, value).unwrap();
        }
        for _ in 0..50 {
            fixture.rig.turn(vector(&mut rng).truncate() * 9.0, &fixture.settings);
            fixture.rig.zoom([0.0, 1.0, -1.0, 1e30, -1e30][rng.usize(..5)], &mut fixture.settings);
            fixture.rig.shake(rng.f32());
            let up = [Vec3::Y, Vec3::NEG_Y, vector(&mut rng).normalize()][rng.usize(..3)];
            let pose =
                fixture.see(TargetState { up, ..TargetState::at_rest(vector(&mut rng)) }, [0.0, 0.01][rng.usize(..2)]);
            assert!(pose.position.is_finite() && pose.rotation.is_normalized(), "{pose:?}");
        }
        let text = save::write("rig", &fixture.rig.save(&fixture.settings));
        let mut other = Fixture::default();
        other.rig.load(&save::read(&text, "rig").unwrap(), &mut other.settings).unwrap();
        assert_eq!(save::write("rig", &other.rig.save(&other.settings)), text);
    }
}

#[test]
fn a_fast_turn_stops_at_the_yaw_limit_that_it_ran_into() {
    let mut fixture = Fixture::default();
    fixture.settings.angles.limit_yaw = true;
    for sign in [1.0, -1.0] {
        fixture.rig.turn(Vec2::X * sign * 5.0, &fixture.settings);
        assert_eq!(fixture.rig.yaw(&fixture.settings) as f32, sign * FRAC_PI_2);
    }
}

use footwork_core::character::settings::{Facing, MoverKind, MoverSettings};
use footwork_core::character::{Event, HookResult, Snapshot};
use footwork_core::collide::BodyKind;
use footwork_core::storage::snapshot::{self, Tag};
use glam::Vec3;

use crate::any_vector;
use crate::room::{CRATE_MASS, Subject, WALL_X};

#[test]
fn a_jump_reaches_its_height_at_any_rate_and_gravity() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut subject = Subject::new(random.u32(30..=240));
        let (height, gravity) = (0.5 + random.f32() * 5.0, 5.0 + random.f32() * 45.0);
        (subject.settings.jumping.jump_height, subject.settings.jumping.gravity) = (height, gravity);
        subject.input.press_jump();
        let apex = subject.run(2.0).iter().map(|place| place.y).fold(0.0, f32::max);
        assert!((apex / height - 1.0).abs() < 0.02, "{apex} for {height} at {gravity}");
    }
}

#[test]
fn speed_is_reached_in_time_and_never_overshot() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let mut subject = Subject::new(random.u32(30..=240));
        for _ in 0..4 {
            let direction = any_vector(&mut random).with_y(0.0) * 1.5;
            subject.input.direction = direction;
            let path = subject.run(0.25);
            assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) <= 5.01 * subject.delta));
            assert!(
                subject.state.velocity.total().abs_diff_eq(direction.clamp_length_max(1.0) * 5.0, 0.05),
                "{direction}"
            );
        }
    }
}

#[test]
fn knockback_goes_as_far_at_any_rate() {
    let reach = |rate| {
        let mut subject = Subject::new(rate);
        subject.state.add_knockback(Vec3::Z * 30.0);
        subject.run(3.0).last().unwrap().z
    };
    assert!((reach(30) / reach(240) - 1.0).abs() < 0.02);
}

#[test]
fn a_step_allocates_nothing() {
    let mut subject = Subject::new(60);
    subject.state.teleport(Vec3::X * (WALL_X - 2.0));
    subject.input.direction = Vec3::new(1.0, 0.0, 0.5);
    let counted = allocation_counter::measure(|| {
        for step in 0..300 {
            subject.input.crouch = step % 50 > 30;
            if step % 70 == 0 {
                subject.input.press_jump();
            }
            subject.step();
        }
    });
    assert!((subject.state.pose.position.x - (WALL_X - 0.35)).abs() < 0.005, "it met the wall");
    assert_eq!(counted.count_total, 0);
}

#[test]
fn any_snapshot_that_is_accepted_steps_to_a_finite_state() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut subject = Subject::new(60);
    subject.input.direction = Vec3::X;
    subject.run(0.1);
    let good = snapshot::write(Tag::Character, &Snapshot::new(&subject.state, &subject.input)).to_vec();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut bytes = good.clone();
        (0..random.usize(1..6)).for_each(|_| bytes[random.usize(..good.len())] = random.u8(..));
        if let Some(read) = snapshot::read::<Snapshot>(Tag::Character, &bytes).ok().filter(|read| read.check().is_ok())
        {
            (subject.state, subject.input) = (read.body, read.input);
            subject.step();
            assert!(subject.state.pose.position.is_finite() && subject.state.velocity.total().is_finite(), "{read:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 2000);
    assert!(snapshot::read::<Snapshot>(Tag::Slider, &good).is_err());
}

/// Changes the input, the state and the floor as a game might.
fn play_randomly(subject: &mut Subject, random: &mut fastrand::Rng) {
    match random.u8(..40) {
        0..4 => subject.input.direction = any_vector(random),
        4..8 => subject.input.face_direction = any_vector(random),
        8 => subject.input.press_jump(),
        9 => subject.input.release_jump = true,
        10 => subject.input.crouch ^= true,
        11 => subject.input.sprint ^= true,
        12 => subject.input.carries_camera ^= true,
        13 => subject.state.add_root_motion(any_vector(random) * 0.1),
        14 => subject.state.add_knockback(any_vector(random) * 5.0),
        _ => {}
    }
    subject.room.floor.pose.position += any_vector(random).with_y(0.0) * 0.02;
}

#[test]
fn a_snapshot_holds_all_that_decides_the_next_step() {
    let mut random = fastrand::Rng::with_seed(5);
    for kind in [MoverKind::Character, MoverKind::Slider] {
        let mut subject = Subject::new(60);
        subject.settings = MoverSettings::new(kind);
        subject.room.floor_kind = BodyKind::Kinematic;
        subject.state.teleport(Vec3::X * (WALL_X - 1.0));
        subject.step();
        let bytes_of =
            |subject: &Subject| snapshot::write(Tag::Character, &Snapshot::new(&subject.state, &subject.input));
        for step in 0..5000 {
            subject.settings.moving.facing = [Facing::View, Facing::Travel][step / 500 % 2];
            play_randomly(&mut subject, &mut random);
            let before: Snapshot = snapshot::read(Tag::Character, &bytes_of(&subject)).unwrap();
            subject.step();
            let first = bytes_of(&subject);
            (subject.state, subject.input) = (before.body, before.input);
            subject.step();
            assert_eq!(bytes_of(&subject), first, "{kind:?}, step {step}");
        }
    }
}

#[test]
fn a_push_from_the_hook_flies_as_one_from_outside_does() {
    let velocity = Vec3::new(3.0, 8.0, 0.0);
    let launch = HookResult { launch: Some(velocity), ..HookResult::default() };
    for hooked in [launch, HookResult { knockback: velocity, ..HookResult::default() }] {
        let mut subject = Subject::new(60);
        subject.step_with_hook(hooked);
        let apex = subject.run(1.0).iter().map(|place| place.y).fold(0.0, f32::max);
        assert!((apex - 1.6).abs() < 0.005, "{apex} after {hooked:?}");
    }
}

#[test]
fn a_step_returns_its_events_contacts_and_impulses() {
    let mut subject = Subject::new(60);
    subject.input.press_jump();
    let events: Vec<_> = (0..60).flat_map(|_| subject.step().events).collect();
    assert!(matches!(events[..], [Event::Jumped, Event::LeftGround, Event::Landed { fall_speed: 6.0..6.7 }]));

    subject.room.wall_kind = BodyKind::Dynamic;
    subject.settings.walking.push_force = 1e6;
    subject.state.teleport(Vec3::X * (WALL_X - 1.0));
    subject.input.direction = Vec3::X;
    subject.run(0.5);
    let outcome = subject.step();
    assert_eq!(outcome.contacts.iter().map(|contact| contact.normal).collect::<Vec<_>>(), [Vec3::NEG_X]);
    assert_eq!(outcome.impulses.iter().map(|impulse| impulse.linear).collect::<Vec<_>>(), [Vec3::X * 5.0 * CRATE_MASS]);
}

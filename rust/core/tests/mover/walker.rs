use footwork_core::mover::Walker;
use footwork_core::storage::snapshot::{self, Tag};
use glam::Vec3;

use crate::any_vector;
use crate::room::{Subject, WALL_X};

#[test]
fn a_jump_reaches_its_height_at_any_rate_and_gravity() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut subject = Subject::new(random.u32(30..=240));
        let (height, gravity) = (0.5 + random.f32() * 5.0, 5.0 + random.f32() * 45.0);
        (subject.settings.jumping.jump_height, subject.settings.jumping.gravity) = (height, gravity);
        subject.walker.jump.ask();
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
            subject.walker.motion.direction = direction;
            let path = subject.run(0.25);
            assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) <= 5.01 * subject.delta));
            assert!(subject.walker.velocity().abs_diff_eq(direction.clamp_length_max(1.0) * 5.0, 0.05), "{direction}");
        }
    }
}

#[test]
fn knockback_goes_as_far_at_any_rate() {
    let reach = |rate| {
        let mut subject = Subject::new(rate);
        subject.walker.add_knockback(Vec3::Z * 30.0, Vec3::Y);
        subject.run(3.0).last().unwrap().z
    };
    assert!((reach(30) / reach(240) - 1.0).abs() < 0.02);
}

#[test]
fn a_step_allocates_nothing() {
    let mut subject = Subject::new(60);
    subject.walker.teleport(Vec3::X * (WALL_X - 2.0));
    subject.walker.motion.direction = Vec3::new(1.0, 0.0, 0.5);
    let counted = allocation_counter::measure(|| {
        for step in 0..300 {
            subject.walker.crouching = step % 50 > 30;
            if step % 70 == 0 {
                subject.walker.jump.ask();
            }
            subject.step();
        }
    });
    assert!((subject.walker.motion.position.x - (WALL_X - 0.35)).abs() < 0.005, "it met the wall");
    assert_eq!(counted.count_total, 0);
}

#[test]
fn any_snapshot_that_is_accepted_steps_to_a_finite_state() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut subject = Subject::new(60);
    subject.walker.motion.direction = Vec3::X;
    subject.run(0.1);
    let good = snapshot::write(Tag::Character, &subject.walker, &mut [0; 128]).expect("it fits").to_vec();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut bytes = good.clone();
        (0..random.usize(1..6)).for_each(|_| bytes[random.usize(..good.len())] = random.u8(..));
        if let Some(walker) =
            snapshot::read::<Walker>(Tag::Character, &bytes).ok().filter(|walker| walker.check().is_ok())
        {
            subject.walker = walker;
            subject.step();
            assert!(subject.walker.motion.position.is_finite() && subject.walker.velocity().is_finite(), "{walker:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 2000);
    assert!(snapshot::read::<Walker>(Tag::Slider, &good).is_err());
}

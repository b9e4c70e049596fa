use fastrand::Rng;
use footwork_core::grid::{GridView, Keys, Leader, Moves, StepperEvent, StepperSettings, StepperState, Terrain};
use footwork_core::storage::snapshot::{self, Tag};
use glam::{IVec2, Vec2};

use crate::world::{ALL_MOVES, World, random_cell, random_tile};

fn tick(stepper: &mut StepperState, mut time: f64, view: &GridView, settings: &StepperSettings) -> Vec<StepperEvent> {
    let next = || match stepper.is_stepping() {
        true => stepper.advance_step(&mut time, &settings.stepping),
        false => stepper.decide(&mut time, view, settings),
    };
    std::iter::from_fn(next).take(10_000).collect()
}

fn give_random_order(stepper: &mut StepperState, random: &mut Rng, view: &GridView, settings: &StepperSettings) {
    let wish = Vec2::from_angle(random.f32() * 7.0) * (random.f32() + 0.2);
    match random.u8(..24) {
        0 => stepper.steer(wish),
        1 | 2 => stepper.steer(Vec2::ZERO),
        3 => stepper.tap(wish, None),
        4 => _ = stepper.move_to(random_cell(random, 20), view, settings),
        5 => _ = stepper.queue(&[wish, -wish], view, view.axes),
        6 => stepper.sprinting = random.bool(),
        _ => {}
    }
}

fn bytes_of(stepper: &StepperState) -> Vec<u8> {
    snapshot::write(Tag::Stepper, stepper).to_vec()
}

#[test]
fn the_pace_is_exact_whatever_the_ticks() {
    let (world, mut random) = (World { unbounded: true, ..World::default() }, Rng::with_seed(1));
    for _ in 0..200 {
        let (mut stepper, mut settings, mut time) = (StepperState::default(), StepperSettings::default(), 0.0);
        settings.stepping.cells_per_second = 0.5 + random.f32() * 300.0;
        stepper.steer(Vec2::X);
        for _ in 0..100 {
            let delta = random.f64() * 0.05;
            time += delta;
            tick(&mut stepper, delta, &world.view(Moves::Four), &settings);
        }
        let covered = f64::from(stepper.cell().x) - 1.0 + stepper.current_step().unwrap().1;
        assert!((covered - time * f64::from(settings.stepping.cells_per_second)).abs() < 1e-4);
    }
}

#[test]
fn any_orders_keep_to_the_floor_and_replay_from_a_snapshot() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let world =
            World::filled(
                20,
                |cell| if cell == IVec2::ZERO { Terrain::PLAIN } else { random_tile(&mut random, 0.2, true) },
            );
        let (view, mut settings) = (world.view(ALL_MOVES[seed as usize % 4]), StepperSettings::default());
        (settings.wandering.wander_radius, settings.stepping.turn_time) =
            (random.i32(0..3), random.f32().round() * 0.1);
        let play = |stepper: &mut StepperState, mut random: Rng| -> Vec<StepperEvent> {
            let mut events = Vec::new();
            for _ in 0..200 {
                give_random_order(stepper, &mut random, &view, &settings);
                events.extend(tick(stepper, 0.04, &view, &settings));
                assert!(view.can_enter(stepper.cell()) && stepper.check().is_ok(), "seed {seed}: {stepper:?}");
            }
            events
        };
        let mut stepper = StepperState::default();
        play(&mut stepper, random.fork());
        let mut twin: StepperState = snapshot::read(Tag::Stepper, &bytes_of(&stepper)).unwrap();
        assert_eq!(play(&mut stepper, random.clone()), play(&mut twin, random), "seed {seed}");
        assert_eq!(bytes_of(&stepper), bytes_of(&twin), "seed {seed}");
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (world, mut random) = (World::filled(20, |_| Terrain::PLAIN), Rng::with_seed(4));
    let (view, mut settings, mut stepper) =
        (world.view(Moves::Eight), StepperSettings::default(), StepperState::default());
    settings.wandering.wander_radius = 3;
    let mut live = |ticks: usize| {
        for index in 0..ticks {
            match index % 300 {
                0 => assert!(stepper.move_to(random_cell(&mut random, 20), &view, &settings)),
                200 => stepper.steer(Vec2::ONE),
                220 => stepper.steer(Vec2::ZERO),
                _ => {}
            }
            let (mut time, leader) =
                (0.02, (index % 900 > 600).then_some(Leader { cell: IVec2::ZERO, next_step: None }));
            let view = GridView { leader, ..view };
            while stepper.advance_step(&mut time, &settings.stepping).is_some()
                || (!stepper.is_stepping() && stepper.decide(&mut time, &view, &settings).is_some())
            {}
        }
    };
    live(300_000);
    assert_eq!(allocation_counter::measure(|| live(3_000)).count_total, 0);
}

#[test]
fn damaged_snapshots_are_refused_or_harmless() {
    let (world, mut random) = (World::filled(20, |_| Terrain::PLAIN), Rng::with_seed(2));
    let (view, settings, mut stepper) = (world.view(Moves::Eight), StepperSettings::default(), StepperState::default());
    let mut accepted = 0;
    for _ in 0..20_000 {
        give_random_order(&mut stepper, &mut random, &view, &settings);
        tick(&mut stepper, 0.03, &view, &settings);
        let mut bytes = bytes_of(&stepper);
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        let Some(mut damaged) =
            snapshot::read::<StepperState>(Tag::Stepper, &bytes).ok().filter(|it| it.check().is_ok())
        else {
            continue;
        };
        accepted += 1;
        tick(&mut damaged, 1.0, &view, &settings);
        assert!(damaged.check().is_ok(), "{damaged:?}");
    }
    assert!((1_000..19_000).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn the_newest_key_wins_unless_two_point_at_a_neighbour() {
    const LEFT: usize = 0;
    const RIGHT: usize = 1;
    const UP: usize = 2;
    let (mut keys, mut taps) = (Keys::default(), Vec::new());
    let mut read = |presses: &[usize], down: &[usize], diagonals: bool| {
        keys.read(presses, std::array::from_fn(|key| down.contains(&key)), |_| diagonals, |tap, _| taps.push(tap))
    };
    assert_eq!(read(&[RIGHT], &[RIGHT], false), Vec2::X);
    assert_eq!(read(&[UP], &[RIGHT, UP], false), Vec2::NEG_Y);
    assert_eq!(read(&[], &[RIGHT, UP], true), Vec2::new(1.0, -1.0));
    assert_eq!(read(&[LEFT], &[RIGHT, LEFT], true), Vec2::NEG_X);
    assert_eq!(read(&[], &[RIGHT], false), Vec2::X);
    assert_eq!(read(&[UP, LEFT], &[], false), Vec2::ZERO);
    assert_eq!(taps, [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::NEG_X]);
}

use fastrand::Rng;
use footwork_core::grid::{Event, Keys, Leader, Moves, Site, StepperSettings, Terrain, Walker};
use footwork_core::storage::snapshot::{self, Tag};
use glam::{IVec2, Vec2};

use crate::world::{ALL_MOVES, World, random_cell, random_tile};

fn tick(walker: &mut Walker, mut time: f64, site: &Site, settings: &StepperSettings) -> Vec<Event> {
    let next = || match walker.is_stepping() {
        true => walker.glide(&mut time, &settings.stepping),
        false => walker.decide(&mut time, site, settings),
    };
    std::iter::from_fn(next).take(10_000).collect()
}

fn give_random_order(walker: &mut Walker, dice: &mut Rng, site: &Site, settings: &StepperSettings) {
    let wish = Vec2::from_angle(dice.f32() * 7.0) * (dice.f32() + 0.2);
    match dice.u8(..24) {
        0 => walker.steer(wish),
        1 | 2 => walker.steer(Vec2::ZERO),
        3 => walker.tap(wish, None),
        4 => _ = walker.move_to(random_cell(dice, 20), site, settings),
        5 => _ = walker.queue(&[wish, -wish], site, site.compass),
        6 => walker.sprinting = dice.bool(),
        _ => {}
    }
}

fn bytes_of(walker: &Walker) -> Vec<u8> {
    snapshot::write(Tag::Stepper, walker, &mut vec![0; walker.snapshot_size()]).unwrap().to_vec()
}

#[test]
fn the_pace_is_exact_whatever_the_ticks() {
    let (world, mut dice) = (World { endless: true, ..World::default() }, Rng::with_seed(1));
    for _ in 0..200 {
        let (mut walker, mut settings, mut time) = (Walker::default(), StepperSettings::default(), 0.0);
        settings.stepping.cells_per_second = 0.5 + dice.f32() * 300.0;
        walker.steer(Vec2::X);
        for _ in 0..100 {
            let delta = dice.f64() * 0.05;
            time += delta;
            tick(&mut walker, delta, &world.site(Moves::Four), &settings);
        }
        let covered = f64::from(walker.cell().x) - 1.0 + walker.stride().unwrap().1;
        assert!((covered - time * f64::from(settings.stepping.cells_per_second)).abs() < 1e-4);
    }
}

#[test]
fn any_orders_keep_to_the_floor_and_replay_from_a_snapshot() {
    for seed in 0..60 {
        let mut dice = Rng::with_seed(seed);
        let world =
            World::filled(
                20,
                |cell| if cell == IVec2::ZERO { Terrain::PLAIN } else { random_tile(&mut dice, 0.2, true) },
            );
        let (site, mut settings) = (world.site(ALL_MOVES[seed as usize % 4]), StepperSettings::default());
        (settings.roaming.wander_radius, settings.stepping.turn_time) = (dice.i32(0..3), dice.f32().round() * 0.1);
        let play = |walker: &mut Walker, mut dice: Rng| -> Vec<Event> {
            let mut events = Vec::new();
            for _ in 0..200 {
                give_random_order(walker, &mut dice, &site, &settings);
                events.extend(tick(walker, 0.04, &site, &settings));
                assert!(site.can_enter(walker.cell()) && walker.check().is_ok(), "seed {seed}: {walker:?}");
            }
            events
        };
        let mut walker = Walker::default();
        play(&mut walker, dice.fork());
        let mut twin: Walker = snapshot::read(Tag::Stepper, &bytes_of(&walker)).unwrap();
        assert_eq!(play(&mut walker, dice.clone()), play(&mut twin, dice), "seed {seed}");
        assert_eq!(bytes_of(&walker), bytes_of(&twin), "seed {seed}");
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (world, mut dice) = (World::filled(20, |_| Terrain::PLAIN), Rng::with_seed(4));
    let (site, mut settings, mut walker) = (world.site(Moves::Eight), StepperSettings::default(), Walker::default());
    settings.roaming.wander_radius = 3;
    let mut live = |ticks: usize| {
        for index in 0..ticks {
            match index % 300 {
                0 => assert!(walker.move_to(random_cell(&mut dice, 20), &site, &settings)),
                200 => walker.steer(Vec2::ONE),
                220 => walker.steer(Vec2::ZERO),
                _ => {}
            }
            let (mut time, leader) =
                (0.02, (index % 900 > 600).then_some(Leader { cell: IVec2::ZERO, next_step: None }));
            let site = Site { leader, ..site };
            while walker.glide(&mut time, &settings.stepping).is_some()
                || (!walker.is_stepping() && walker.decide(&mut time, &site, &settings).is_some())
            {}
        }
    };
    live(300_000);
    assert_eq!(allocation_counter::measure(|| live(3_000)).count_total, 0);
}

#[test]
fn damaged_snapshots_are_refused_or_harmless() {
    let (world, mut dice) = (World::filled(20, |_| Terrain::PLAIN), Rng::with_seed(2));
    let (site, settings, mut walker) = (world.site(Moves::Eight), StepperSettings::default(), Walker::default());
    let mut accepted = 0;
    for _ in 0..20_000 {
        give_random_order(&mut walker, &mut dice, &site, &settings);
        tick(&mut walker, 0.03, &site, &settings);
        let mut bytes = bytes_of(&walker);
        for _ in 0..dice.usize(1..4) {
            let at = dice.usize(..bytes.len());
            bytes[at] = dice.u8(..);
        }
        let Some(mut damaged) = snapshot::read::<Walker>(Tag::Stepper, &bytes).ok().filter(|it| it.check().is_ok())
        else {
            continue;
        };
        accepted += 1;
        tick(&mut damaged, 1.0, &site, &settings);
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

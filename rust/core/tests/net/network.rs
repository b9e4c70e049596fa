use fastrand::Rng;
use footwork_core::net::{Authority, Playback, Predictor, Refusal, Simulation, StatePacket};

use crate::{DELTA, LineMover, damage, idle};

const LEEWAY: u32 = 30;

/// Delays by 9 to 12 ticks, so that packets overtake each other, and loses one in ten.
#[derive(Default)]
struct Wire(Vec<(u32, Vec<u8>)>);

impl Wire {
    fn send(&mut self, packet: &[u8], random: &mut Rng) {
        if random.u8(..10) > 0 {
            self.0.push((random.u32(9..13), packet.into()));
        }
    }

    fn arrivals(&mut self) -> Vec<Vec<u8>> {
        self.0.iter_mut().for_each(|(ticks, _)| *ticks -= 1);
        self.0.extract_if(.., |(ticks, _)| *ticks == 0).map(|(_, packet)| packet).collect()
    }
}

#[derive(Default)]
struct Game {
    owner: (LineMover, Predictor),
    server: (LineMover, Authority),
    watcher: (LineMover, Playback),
    wires: [Wire; 3],
    corrections: u32,
    refusals: Vec<Refusal>,
}

impl Game {
    fn tick(&mut self, owner_ticks: u32, random: &mut Rng) {
        let ([up, down, across], mut buffer) = (&mut self.wires, Vec::new());
        let (mover, predictor) = &mut self.owner;
        down.arrivals().iter().for_each(|packet| predictor.receive(StatePacket::read(packet).unwrap()));
        for _ in 0..owner_ticks {
            let intent = mover.intent();
            self.corrections += u32::from(predictor.needs_correcting());
            predictor.correct(mover, DELTA, &intent);
            up.send(predictor.predict(mover, DELTA, intent, &mut buffer), random);
        }
        let (mover, authority) = &mut self.server;
        self.refusals
            .extend(up.arrivals().iter().filter_map(|packet| authority.receive(packet, &idle(), LEEWAY).err()));
        authority.run(mover, DELTA, &idle(), LEEWAY);
        let update = authority.update(&mover.snapshot()).write(&mut buffer).to_vec();
        down.send(&update, random);
        across.send(&update, random);
        let (mover, playback) = &mut self.watcher;
        across.arrivals().iter().for_each(|packet| playback.receive(StatePacket::read(packet).unwrap()));
        playback.run(mover, DELTA, 6).inspect(|snapshot| mover.restore(snapshot));
    }

    fn assert_settles(&mut self, random: &mut Rng) {
        self.owner.0.direction = 0.0;
        (0..90).for_each(|_| self.tick(1, random));
        assert_eq!([self.owner.0.place, self.watcher.0.place], [self.server.0.place; 2]);
    }
}

#[test]
fn an_honest_owner_is_neither_corrected_nor_refused_and_is_shown_evenly() {
    for seed in 0..40 {
        let (mut game, mut random) = (Game::default(), Rng::with_seed(seed));
        game.assert_settles(&mut random);
        game.corrections = 0;
        for _ in 0..1000 {
            let before = game.watcher.0.place;
            game.owner.0.steer_randomly(&mut random);
            game.tick(1, &mut random);
            assert!((game.watcher.0.place - before).abs() < 12.0 * DELTA as f32, "seed {seed}");
        }
        game.assert_settles(&mut random);
        assert_eq!((game.corrections, game.refusals), (0, vec![]), "seed {seed}");
    }
}

#[test]
fn a_push_on_the_server_costs_one_correction() {
    let (mut game, mut random) = (Game::default(), Rng::with_seed(1));
    game.assert_settles(&mut random);
    (game.corrections, game.server.0.place) = (0, 7.0);
    game.assert_settles(&mut random);
    assert_eq!((game.corrections, game.owner.0.place), (1, 7.0));
}

#[test]
fn the_server_steps_with_the_clock_whatever_the_owner_sends() {
    for seed in 0..40 {
        let (mut game, mut random) = (Game::default(), Rng::with_seed(seed));
        game.owner.0.direction = 1.0;
        for tick in 1..=1200_u32 {
            game.tick([4, 0, 1, 9][(tick / 300) as usize % 4], &mut random);
            assert!(game.server.0.steps.abs_diff(tick) <= 2 * LEEWAY, "seed {seed}: {:?} at {tick}", game.server.0);
        }
        assert!(game.refusals.contains(&Refusal::TooFast));
        game.assert_settles(&mut random);
    }
}

#[test]
fn damaged_packets_never_reach_the_mover() {
    let (mut random, mut buffer, mut refused) = (Rng::with_seed(3), Vec::new(), 0);
    let (mut mover, mut predictor) = (LineMover::default(), Predictor::default());
    for _ in 0..20_000 {
        let (intent, mut authority) = (mover.intent(), Authority::default());
        let packet = damage(predictor.predict(&mut mover, DELTA, intent, &mut buffer), &mut random);
        refused += u32::from(authority.receive(&packet, &idle(), LEEWAY) == Err(Refusal::Malformed));
        authority.run(&mut LineMover::default(), DELTA, &idle(), LEEWAY);
    }
    assert!(refused > 10_000);
}

//! Seeded property tests of recordings and of prediction over a bad connection.

mod network;
mod recordings;

use fastrand::Rng;
use footwork_core::character::Input;
use footwork_core::net::{Bytes, Intent, Simulation};
use glam::Vec3;

const DELTA: f64 = 1.0 / 60.0;

/// Walks along a line, and remembers every step in its state.
#[derive(Clone, Debug, Default, PartialEq)]
struct LineMover {
    place: f32,
    direction: f32,
    steps: u32,
}

impl LineMover {
    fn steer_randomly(&mut self, random: &mut Rng) {
        if random.u8(..10) == 0 {
            self.direction = random.f32() * 2.0 - 1.0;
        }
    }
}

impl Simulation for LineMover {
    fn intent(&mut self) -> Bytes {
        Intent::Body(Input { direction: Vec3::X * self.direction, ..Input::default() }).write()
    }

    fn apply_intent(&mut self, intent: &[u8]) {
        let Some(Intent::Body(intent)) = Intent::read(intent) else { panic!("a bad intent reached the mover") };
        self.direction = intent.direction.x;
    }

    fn step(&mut self, delta: f64) {
        self.place += self.direction * delta as f32;
        self.steps += 1;
    }

    fn snapshot(&mut self) -> Bytes {
        [self.place, self.direction].iter().flat_map(|part| part.to_le_bytes()).collect()
    }

    fn restore(&mut self, snapshot: &[u8]) {
        [self.place, self.direction] = [0, 1].map(|part| f32::from_le_bytes(snapshot.as_chunks().0[part]));
    }
}

fn idle() -> Intent {
    Intent::Body(Input::default())
}

fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut damaged = bytes.to_vec();
    match random.u8(..4) {
        0 => damaged.truncate(random.usize(..bytes.len())),
        1 => damaged.insert(random.usize(..=bytes.len()), random.u8(..)),
        _ => damaged[random.usize(..bytes.len())] ^= random.u8(1..),
    }
    damaged
}

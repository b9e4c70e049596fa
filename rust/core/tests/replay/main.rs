//! Seeded property tests of recordings and of prediction over a bad connection.

mod network;
mod recordings;

use fastrand::Rng;
use footwork_core::replay::{BodyIntent, Bytes, Intent, Simulation};
use glam::Vec3;

const DELTA: f64 = 1.0 / 60.0;

/// Walks along a line, and remembers every step in its state.
#[derive(Clone, Debug, Default, PartialEq)]
struct Toy {
    place: f32,
    direction: f32,
    steps: u32,
}

impl Toy {
    fn change_mind(&mut self, dice: &mut Rng) {
        if dice.u8(..10) == 0 {
            self.direction = dice.f32() * 2.0 - 1.0;
        }
    }
}

impl Simulation for Toy {
    fn intent(&mut self) -> Bytes {
        Intent::Body(BodyIntent { direction: Vec3::X * self.direction, ..BodyIntent::default() }).write()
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
    Intent::Body(BodyIntent::default())
}

fn damage(bytes: &[u8], dice: &mut Rng) -> Vec<u8> {
    let mut damaged = bytes.to_vec();
    match dice.u8(..4) {
        0 => damaged.truncate(dice.usize(..bytes.len())),
        1 => damaged.insert(dice.usize(..=bytes.len()), dice.u8(..)),
        _ => damaged[dice.usize(..bytes.len())] ^= dice.u8(1..),
    }
    damaged
}

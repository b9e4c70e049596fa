//! Turns four direction keys into taps and a held direction, where the newest key wins.

use glam::Vec2;

/// Left, right, up and down.
const KEYS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];

pub struct Keys {
    newest_first: [usize; 4],
}

impl Default for Keys {
    fn default() -> Self {
        Self { newest_first: [0, 1, 2, 3] }
    }
}

impl Keys {
    /// Returns the held direction. `presses` are the keys that went down this tick, oldest first, and `has_neighbour`
    /// says whether two keys together point at one neighbour. `tap` gets each tap, with the held key that it includes.
    pub fn read(
        &mut self,
        presses: &[usize],
        held: [bool; 4],
        has_neighbour: impl Fn(Vec2) -> bool,
        mut tap: impl FnMut(Vec2, Option<Vec2>),
    ) -> Vec2 {
        let is_held = |key: usize| held.get(key).copied().unwrap_or(false);
        for (position, &key) in presses.iter().enumerate() {
            let Some(age) = self.newest_first.iter().position(|&other| other == key) else { continue };
            self.newest_first[..=age].rotate_right(1);
            // Keys that go down together and stay down are one gesture.
            if is_held(key) && presses[position + 1..].iter().any(|&later| is_held(later)) {
                continue;
            }
            let partner = self.partner(key, held, &has_neighbour);
            tap(KEYS[key] + partner.unwrap_or_default(), partner);
        }
        let newest = self.newest_first.into_iter().find(|&key| held[key]);
        newest.map_or(Vec2::ZERO, |key| KEYS[key] + self.partner(key, held, &has_neighbour).unwrap_or_default())
    }

    fn partner(&self, key: usize, held: [bool; 4], has_neighbour: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let crosswise = self.newest_first.into_iter().find(|&other| held[other] && other / 2 != key / 2)?;
        Some(KEYS[crosswise]).filter(|&partner| has_neighbour(KEYS[key] + partner))
    }
}

//! Between directions as a player sees them and directions on the lattice.

use glam::{IVec2, Vec2};

use super::{Direction, Moves};

/// Two directions whose cosines to the wanted one differ by less than this are equally good. With less, rounding picks
/// between them.
pub(super) const COSINE_TOLERANCE: f32 = 1e-3;

/// Where the lattice's axes point, in the map's own picture or in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridAxes {
    pub x: Vec2,
    pub y: Vec2,
}

impl GridAxes {
    pub fn vector(self, direction: Direction) -> Vec2 {
        let offset = direction.offset().as_vec2();
        self.x * offset.x + self.y * offset.y
    }

    /// A direction as -1, 0 or 1 on each axis.
    pub fn signs(self, direction: Direction) -> IVec2 {
        self.vector(direction)
            .normalize_or_zero()
            .map(|part| if part.abs() < COSINE_TOLERANCE { 0.0 } else { part.signum() })
            .as_ivec2()
    }

    /// The direction nearest to `wish`. Between two equally near, the clockwise one comes first and the other second.
    pub fn nearest(self, wish: Vec2, moves: Moves) -> (Direction, Option<Direction>) {
        let wish = wish.normalize_or_zero();
        let (mut best, mut runner_up) = ((f32::MIN, Direction::default()), (f32::MIN, Direction::default()));
        for &direction in moves.directions() {
            let scored = (self.vector(direction).normalize_or_zero().dot(wish), direction);
            if scored.0 > best.0 {
                runner_up = std::mem::replace(&mut best, scored);
            } else if scored.0 > runner_up.0 {
                runner_up = scored;
            }
        }
        if best.0 - runner_up.0 > COSINE_TOLERANCE {
            (best.1, None)
        } else if wish.perp_dot(self.vector(best.1)) > 0.0 {
            (best.1, Some(runner_up.1))
        } else {
            (runner_up.1, Some(best.1))
        }
    }
}

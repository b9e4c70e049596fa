//! What a cell is like to walk on.

use glam::{IVec2, Vec2};

use super::axes::COSINE_TOLERANCE;
use super::{Direction, GridAxes};

/// Whole-number costs make equal routes tie exactly. 2885/2040 is the square root of 2 to six digits, and tenths,
/// eighths and thirds of 2040 are whole.
pub(super) const STRAIGHT: u32 = 2040;
const DIAGONAL: u32 = 2885;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// The directions in which a step may arrive or leave, one bit each.
    pub(super) directions: u8,
    /// The cost of a straight step onto it.
    pub(super) weight: u32,
}

impl Terrain {
    pub const PLAIN: Self = Self { directions: u8::MAX, weight: STRAIGHT };
    pub const WALL: Self = Self { directions: 0, weight: STRAIGHT };
    pub const COSTS: std::ops::RangeInclusive<f32> = 0.01..=1000.0;

    pub fn costing(cost: f32) -> Self {
        let cost = cost.clamp(*Self::COSTS.start(), *Self::COSTS.end());
        Self { weight: (cost * STRAIGHT as f32).round() as u32, ..Self::PLAIN }
    }

    /// Keeps only the steps that go along `flow`.
    pub fn one_way(self, flow: Vec2, axes: GridAxes) -> Self {
        let goes_along = |&direction: &Direction| {
            axes.vector(direction).normalize_or_zero().dot(flow.normalize_or_zero()) > COSINE_TOLERANCE
        };
        Self { directions: Direction::ALL.into_iter().filter(goes_along).map(Direction::bit).sum(), ..self }
    }

    pub fn is_open(self) -> bool {
        self.directions != 0
    }

    pub fn cost(self) -> f32 {
        self.weight as f32 / STRAIGHT as f32
    }
}

/// Whoever stands inside a wall may leave it in any direction.
#[inline(always)]
pub(super) fn exits_of(directions: u8) -> u8 {
    if directions == 0 { u8::MAX } else { directions }
}

#[inline(always)]
pub(super) fn step_weight(weight: u32, diagonal: bool) -> u32 {
    if diagonal { (u64::from(weight) * u64::from(DIAGONAL) / u64::from(STRAIGHT)) as u32 } else { weight }
}

/// The map as it is at this moment. It may change at any time, without notice.
pub trait TileSource {
    fn terrain(&self, cell: IVec2) -> Terrain;

    /// Tells of many cells at once, if that is quicker than being asked for each. It may leave any out.
    fn list(&self, _visit: &mut dyn FnMut(IVec2, Terrain)) {}

    /// Whether empty cells are free, so that the walkable ground has no edge.
    fn is_unbounded(&self) -> bool;

    /// The least that any tile could cost.
    fn least_cost(&self) -> f32;
}

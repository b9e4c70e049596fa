//! The directions out of a cell, on the lattice that [`super::Layout`] maps every tile shape to.

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// One of the eight lattice directions, in order round the cell. Even ones cross a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Direction(u8);

const OFFSETS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

impl Direction {
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub fn of(offset: IVec2) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    pub const fn index(self) -> usize {
        (self.0 % 8) as usize
    }

    pub const fn offset(self) -> IVec2 {
        OFFSETS[self.index()]
    }

    pub const fn bit(self) -> u8 {
        1 << self.index()
    }

    pub const fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths) % 8)
    }

    pub const fn opposite(self) -> Self {
        self.turned(4)
    }
}

impl TryFrom<u8> for Direction {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(index)).copied().ok_or("a direction is a number from 0 to 7")
    }
}

impl From<Direction> for u8 {
    fn from(direction: Direction) -> Self {
        direction.0
    }
}

/// Which directions a stepper may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    Four,
    /// Hexagons: the lattice's sides and one of its two diagonals, all of the same length.
    Six,
    /// A diagonal needs both cells beside it free.
    Eight,
    /// A diagonal needs one cell beside it free.
    EightCuttingCorners,
}

impl Moves {
    /// Diagonals come last, where the search tries them first.
    pub const fn directions(self) -> &'static [Direction] {
        const ORDER: [Direction; 8] = {
            let all = Direction::ALL;
            [all[2], all[6], all[0], all[4], all[3], all[7], all[1], all[5]]
        };
        match self {
            Self::Four => ORDER.split_at(4).0,
            Self::Six => ORDER.split_at(6).0,
            Self::Eight | Self::EightCuttingCorners => &ORDER,
        }
    }

    /// Whether the step passes through a corner, and so is longer and has a cell on either hand.
    pub const fn is_diagonal(self, direction: Direction) -> bool {
        direction.0 % 2 == 1 && !matches!(self, Self::Six)
    }

    /// Whether a step gets past the cells on either hand, of which `is_free` tells.
    #[inline(always)]
    pub fn clears_corners(self, direction: Direction, mut is_free: impl FnMut(Direction) -> bool) -> bool {
        match self {
            _ if !self.is_diagonal(direction) => true,
            Self::EightCuttingCorners => is_free(direction.turned(-1)) || is_free(direction.turned(1)),
            _ => is_free(direction.turned(-1)) && is_free(direction.turned(1)),
        }
    }

    /// How many straight and how many diagonal steps cover `offset` on open ground.
    #[inline(always)]
    pub fn span(self, offset: IVec2) -> (u32, u32) {
        let (x, y) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        match self {
            Self::Four => (x + y, 0),
            Self::Six => (x.max(y).max((offset.x + offset.y).unsigned_abs()), 0),
            Self::Eight | Self::EightCuttingCorners => (x.abs_diff(y), x.min(y)),
        }
    }
}

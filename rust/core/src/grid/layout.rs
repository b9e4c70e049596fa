//! Maps the engine's cell coordinates to a lattice, on which every cell has its neighbours at the same offsets.

use glam::{IVec2, Vec2Swizzles};

use super::{Direction, Moves};

/// Past this, a position in pixels cannot tell one cell from the next.
pub const MAX_CELL: i32 = 8_000_000;

pub fn check_cell(cell: IVec2) -> Result<(), String> {
    if cell.clamp(IVec2::splat(-MAX_CELL), IVec2::splat(MAX_CELL)) == cell {
        return Ok(());
    }
    Err(format!("the cell ({}, {}) is too far out; keep within {MAX_CELL} cells of the origin", cell.x, cell.y))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileShape {
    #[default]
    Square,
    Isometric,
    /// Half-offset squares too, which have the same six neighbours.
    Hexagon,
}

/// How staggered rows are numbered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rows {
    #[default]
    Stacked,
    StackedOffset,
    /// X runs along a row, and Y slants.
    StairsAlong,
    /// Y runs across the rows, and X slants.
    StairsAcross,
    /// Both axes slant, and lead along the rows together.
    DiamondAlong,
    /// Both axes slant, and lead across the rows together.
    DiamondAcross,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub shape: TileShape,
    pub rows: Rows,
    /// Columns are staggered instead, which is the same with X and Y swapped.
    pub vertical: bool,
}

impl Layout {
    #[inline]
    pub fn point(self, cell: IVec2) -> IVec2 {
        if self.shape == TileShape::Square {
            return cell;
        }
        let IVec2 { x, y } = if self.vertical { cell.yx() } else { cell };
        match self.rows {
            Rows::Stacked => IVec2::new(x + ((y + 1) >> 1), (y >> 1) - x),
            Rows::StackedOffset => IVec2::new(x + (y >> 1), ((y + 1) >> 1) - x),
            Rows::StairsAlong => IVec2::new(x + y, -x),
            Rows::StairsAcross => IVec2::new(x + y, y),
            Rows::DiamondAlong => IVec2::new(y, -x),
            Rows::DiamondAcross => IVec2::new(x, y),
        }
    }

    #[inline]
    pub fn cell(self, point: IVec2) -> IVec2 {
        if self.shape == TileShape::Square {
            return point;
        }
        let IVec2 { x, y } = point;
        let row = x + y;
        let cell = match self.rows {
            Rows::Stacked => IVec2::new((row >> 1) - y, row),
            Rows::StackedOffset => IVec2::new(x - (row >> 1), row),
            Rows::StairsAlong => IVec2::new(-y, row),
            Rows::StairsAcross => IVec2::new(x - y, y),
            Rows::DiamondAlong => IVec2::new(-y, x),
            Rows::DiamondAcross => point,
        };
        if self.vertical { cell.yx() } else { cell }
    }

    pub fn neighbour(self, cell: IVec2, direction: Direction) -> IVec2 {
        self.cell(self.point(cell) + direction.offset())
    }

    /// The cells that a series of steps lands on.
    pub fn trace<'a>(
        self,
        from: IVec2,
        steps: impl ExactSizeIterator<Item = &'a Direction>,
    ) -> impl ExactSizeIterator<Item = IVec2> {
        let mut point = self.point(from);
        steps.map(move |direction| {
            point += direction.offset();
            self.cell(point)
        })
    }

    pub fn moves(self, diagonals: bool, cut_corners: bool) -> Moves {
        match (self.shape, diagonals, cut_corners) {
            (TileShape::Hexagon, ..) => Moves::Six,
            (_, false, _) => Moves::Four,
            (_, true, false) => Moves::Eight,
            (_, true, true) => Moves::EightCuttingCorners,
        }
    }
}

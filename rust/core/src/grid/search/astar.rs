//! A* over the board, for every grid shape, with costs, one-way tiles and cells that only one stepper may not enter.

use super::board::Slot;
use super::{LARGEST_OPEN_SEARCH, Navigator, Permits, Query, Survey, frontier, jump};
use crate::grid::Moves;
use crate::grid::terrain::{STRAIGHT, step_weight};

/// A flood from the goal runs beside the search, this many times slower, to notice soon if the goal is shut in.
const FLOOD_LAG: usize = 16;
/// On endless ground, the search for the nearest cell ends after this many cells that were no nearer.
const PATIENCE: usize = 50_000;

pub enum Outcome {
    /// The route is in the navigator's draft.
    Found,
    /// The flood holds every cell that leads to the goal.
    GoalShutIn,
    StartShutIn,
    GaveUp,
}

impl Survey<'_> {
    pub(super) fn search(&mut self, query: Query, ends: [Slot; 2], permits: Option<&mut Permits>) -> Outcome {
        let is_even = self.nav.board.uneven == 0 && !self.endless && self.nav.board.is_open(ends[0]);
        // Each arm compiles to a loop of its own, with the directions unrolled.
        match query.moves {
            Moves::Eight if is_even && permits.is_none() => self.run(query, ends, None, Moves::Eight, true),
            Moves::Four if is_even && permits.is_none() => self.run(query, ends, None, Moves::Four, true),
            Moves::Four => self.run(query, ends, permits, Moves::Four, false),
            Moves::Six => self.run(query, ends, permits, Moves::Six, false),
            Moves::Eight => self.run(query, ends, permits, Moves::Eight, false),
            Moves::EightCuttingCorners => self.run(query, ends, permits, Moves::EightCuttingCorners, false),
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        query: Query,
        [start, goal]: [Slot; 2],
        mut permits: Option<&mut Permits>,
        moves: Moves,
        jumps: bool,
    ) -> Outcome {
        let nav = &mut *self.nav;
        let least_weight = if jumps { STRAIGHT } else { nav.least_weight };
        // Costs make nearly every estimate differ, and sorting them all would take a third of the search. So those
        // within a quarter of a step count as equal, and a cell is gone on from again if that was too soon.
        let coarseness = if jumps { 0 } else { (least_weight / 4).ilog2() };
        nav.frontier.begin(&mut nav.board, query, start, least_weight, coarseness);
        nav.flood.begin(&mut nav.board, goal, true);
        let (mut in_doubt, mut settled) = (permits.is_some() || nav.region(start) == 0, 0);
        while let Some(slot) = self.nav.frontier.settle(&mut self.nav.board) {
            while slot == goal
                && let Some(rival) = self.nav.frontier.settle_rival(&mut self.nav.board, goal, moves)
            {
                self.expand(rival, moves, &mut permits);
            }
            let Navigator { board, frontier, draft, .. } = &mut *self.nav;
            if slot == goal {
                if jumps {
                    jump::retrace(board, start, goal, moves, draft)
                } else {
                    frontier::retrace(board, start, goal, draft)
                }
                return Outcome::Found;
            }
            if jumps {
                jump::expand(board, frontier, slot, slot == start, moves);
            } else {
                self.expand(slot, moves, &mut permits);
            }
            settled += 1;
            if in_doubt && settled % FLOOD_LAG == 0 {
                let Some(flooded) = self.flood_one(moves, &mut permits) else { return Outcome::GoalShutIn };
                in_doubt = !self.nav.frontier.has_reached(&self.nav.board, flooded);
            }
            if self.endless && settled > LARGEST_OPEN_SEARCH {
                return Outcome::GaveUp;
            }
        }
        Outcome::StartShutIn
    }

    /// Drafts the route to the cell that is nearest to the goal, and the cheapest to reach of those.
    pub(super) fn search_nearest(&mut self, query: Query, start: Slot, permits: &mut Permits) {
        let (nav, mut permits) = (&mut *self.nav, Some(permits));
        nav.frontier.begin(&mut nav.board, query, start, nav.least_weight, 0);
        let one_step = u64::from(nav.least_weight);
        let (mut best, mut nearest, mut no_nearer) = (start, u64::MAX, 0);
        while let Some(slot) = self.nav.frontier.settle(&mut self.nav.board) {
            let distance = self.nav.frontier.estimate(self.nav.board.point(slot), query.moves);
            no_nearer += 1;
            if distance < nearest {
                (best, nearest, no_nearer) = (slot, distance, 0);
            }
            if nearest <= one_step || (self.endless && no_nearer > PATIENCE) {
                break;
            }
            self.expand(slot, query.moves, &mut permits);
        }
        frontier::retrace(&self.nav.board, start, best, &mut self.nav.draft);
    }

    #[inline(always)]
    fn expand(&mut self, slot: Slot, moves: Moves, permits: &mut Option<&mut Permits>) {
        if self.endless {
            self.read_around(slot);
        }
        let Navigator { board, frontier, .. } = &mut *self.nav;
        let (point, so_far) = (board.point(slot), board.spots[slot].cost);
        let exits = board.exits(slot, moves);
        for &direction in moves.directions() {
            if exits & direction.bit() == 0 || (board.one_ways > 0 && board.step(slot, direction, moves).is_none()) {
                continue;
            }
            let next = board.neighbour(slot, direction);
            let cost = so_far.saturating_add(step_weight(board.weights[next], moves.is_diagonal(direction)));
            if frontier.improves(board, next, cost) && permits.as_mut().is_none_or(|permits| permits(point, direction))
            {
                frontier.reach(board, next, point + direction.offset(), cost, direction, moves);
            }
        }
    }
}

//! The cells that a search has reached but not yet gone on from, best estimate first.

use std::cmp::Reverse;

use glam::IVec2;
use radix_heap::RadixHeapMap;

use super::board::{Board, Slot};
use super::{Query, Route};
use crate::grid::terrain::step_weight;
use crate::grid::{Direction, Moves};

/// Set in a spot's `arrival` once its cost is final.
const SETTLED: u8 = 0x80;

/// Among equal estimates the newest comes first, so a search runs straight down a corridor of ties.
#[derive(Default)]
pub struct Frontier {
    heap: RadixHeapMap<Reverse<u32>, u32>,
    stamp: u16,
    pub goal: IVec2,
    /// How many low bits of an estimate the order ignores.
    coarseness: u32,
    straight: u64,
    diagonal: u64,
}

impl Frontier {
    pub fn begin(&mut self, board: &mut Board, query: Query, start: Slot, least_weight: u32, coarseness: u32) {
        if self.stamp == u16::MAX {
            board.spots.iter_mut().for_each(|spot| spot.stamp = 0);
            self.stamp = 0;
        }
        self.stamp += 1;
        self.heap.clear();
        (self.goal, self.coarseness) = (query.goal, coarseness);
        (self.straight, self.diagonal) = (least_weight.into(), step_weight(least_weight, true).into());
        self.reach(board, start, query.start, 0, Direction::default(), query.moves);
    }

    #[inline(always)]
    pub fn estimate(&self, point: IVec2, moves: Moves) -> u64 {
        let (straight, diagonal) = moves.span(self.goal - point);
        u64::from(straight) * self.straight + u64::from(diagonal) * self.diagonal
    }

    /// Whether a cell would come after the one that is being gone on from.
    #[inline(always)]
    pub fn can_wait(&self, point: IVec2, cost: u32, moves: Moves) -> bool {
        self.heap.top().is_some_and(|top| u64::from(cost) + self.estimate(point, moves) > top.0.into())
    }

    #[inline(always)]
    pub fn has_reached(&self, board: &Board, slot: Slot) -> bool {
        board.spots[slot].stamp == self.stamp
    }

    #[inline(always)]
    pub fn improves(&self, board: &Board, slot: Slot, cost: u32) -> bool {
        !self.has_reached(board, slot) || cost < board.spots[slot].cost
    }

    #[inline(always)]
    pub fn reach(&mut self, board: &mut Board, slot: Slot, point: IVec2, cost: u32, arrival: Direction, moves: Moves) {
        let spot = &mut board.spots[slot];
        (spot.cost, spot.stamp, spot.arrival) = (cost, self.stamp, arrival.into());
        let total = (u64::from(cost) + self.estimate(point, moves)).min(u32::MAX.into()) as u32 >> self.coarseness;
        // The heap panics if keys fall, which only a map that changes during the search could cause.
        let floor = self.heap.top().map_or(0, |top| top.0);
        self.heap.push(Reverse(total.max(floor)), slot as u32);
    }

    #[inline(always)]
    pub fn settle(&mut self, board: &mut Board) -> Option<Slot> {
        loop {
            let slot = self.heap.pop()?.1 as Slot;
            let arrival = &mut board.spots[slot].arrival;
            if *arrival & SETTLED == 0 {
                *arrival |= SETTLED;
                return Some(slot);
            }
        }
    }

    /// Once the goal has come up: the next cell that a coarse order left behind it, though it may lead there for less.
    pub fn settle_rival(&mut self, board: &mut Board, goal: Slot, moves: Moves) -> Option<Slot> {
        let level = self.heap.top().filter(|_| self.coarseness > 0)?;
        std::iter::from_fn(|| {
            let slot = self.settle(board).filter(|_| self.heap.top() == Some(level))?;
            let total = u64::from(board.spots[slot].cost) + self.estimate(board.point(slot), moves);
            Some(Some(slot).filter(|_| total < board.spots[goal].cost.into()))
        })
        .flatten()
        .next()
    }
}

#[inline(always)]
pub fn arrival(board: &Board, slot: Slot) -> Direction {
    Direction::ALL[usize::from(board.spots[slot].arrival % 8)]
}

/// The steps that an ordinary search took from `start` to `end`.
pub fn retrace(board: &Board, start: Slot, mut end: Slot, route: &mut Route) {
    route.clear();
    while end != start {
        let direction = arrival(board, end);
        route.push_front(direction);
        end = board.neighbour(end, direction.opposite());
    }
}

//! Finds out that a goal is shut off, and by which walls, without searching the whole map.

use glam::IVec2;

use super::board::{Board, Slot};
use super::{Navigator, Permits, Survey};
use crate::grid::{Direction, Moves};

/// A breadth-first flood, whose cells carry its mark on the board.
#[derive(Default)]
pub struct Flood {
    cells: Vec<u32>,
    done: usize,
    mark: u16,
    /// It collects the cells that lead to the seed, instead of those that the seed leads to.
    backwards: bool,
    /// Only walls have stopped it, so it has stopped where any stepper would, in either direction.
    walled: bool,
}

impl Flood {
    pub fn begin(&mut self, board: &mut Board, seed: Slot, backwards: bool) {
        if self.mark == u16::MAX {
            board.marks.fill(0);
            self.mark = 0;
        }
        self.mark += 1;
        board.marks[seed] = self.mark;
        self.cells.clear();
        self.cells.push(seed as u32);
        (self.done, self.backwards, self.walled) = (0, backwards, board.is_open(seed));
    }

    pub fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<u32>()
    }
}

/// Cells that are shut off from the rest.
#[derive(Clone, Copy)]
pub enum Enclosure {
    Flooded,
    Region(u32),
}

impl Navigator {
    /// A region is a flood that was walled in, remembered until a cell in or beside it changes. 0 is none.
    pub(super) fn region(&self, slot: Slot) -> u32 {
        Some(self.board.regions[slot]).filter(|region| self.regions.contains(region)).unwrap_or(0)
    }

    pub(super) fn forget_regions_around(&mut self, slot: Slot) {
        self.regions.remove(&self.board.regions[slot]);
        for direction in Direction::ALL {
            self.regions.remove(&self.board.regions[self.board.neighbour(slot, direction)]);
        }
    }

    pub(super) fn remember_flood(&mut self) {
        if self.flood.walled && self.region(self.flood.cells[0] as Slot) == 0 {
            self.last_region += 1;
            self.regions.insert(self.last_region);
            for &slot in &self.flood.cells {
                self.board.regions[slot as Slot] = self.last_region;
            }
        }
    }

    fn encloses(&self, enclosure: Enclosure, slot: Slot) -> bool {
        match enclosure {
            Enclosure::Flooded => self.board.marks[slot] == self.flood.mark,
            Enclosure::Region(region) => self.board.regions[slot] == region,
        }
    }
}

impl Survey<'_> {
    /// Floods on from one more cell, and returns it.
    #[inline(always)]
    pub(super) fn flood_one(&mut self, moves: Moves, permits: &mut Option<&mut Permits>) -> Option<Slot> {
        let slot = *self.nav.flood.cells.get(self.nav.flood.done)? as Slot;
        if self.endless {
            self.read_around(slot);
        }
        let Navigator { board, flood, .. } = &mut *self.nav;
        flood.done += 1;
        for &direction in moves.directions() {
            let next = board.neighbour(slot, direction);
            if !board.is_open(next) {
                continue;
            }
            flood.walled &= board.spots[next].ways == u8::MAX && board.spots[slot].ways == u8::MAX;
            let (from, heading) = if flood.backwards { (next, direction.opposite()) } else { (slot, direction) };
            if board.marks[next] == flood.mark || board.step(from, heading, moves).is_none() {
                continue;
            }
            if permits.as_mut().is_none_or(|permits| permits(board.point(from), heading)) {
                board.marks[next] = flood.mark;
                flood.cells.push(next as u32);
            } else {
                flood.walled = false;
            }
        }
        Some(slot)
    }

    pub(super) fn flood_from(&mut self, seed: Slot, moves: Moves, mut permits: Option<&mut Permits>) {
        self.nav.flood.begin(&mut self.nav.board, seed, false);
        // Diagonals lead nowhere new, unless something other than walls is in play.
        let plain = permits.is_none() && self.nav.board.uneven == 0 && moves != Moves::Six;
        if plain && self.nav.board.is_open(seed) {
            while self.flood_one(Moves::Four, &mut None).is_some() {}
        } else {
            while self.flood_one(moves, &mut permits).is_some() {}
        }
    }

    /// Checks the walls of an enclosure that face a point outside it, and says whether any had changed. It follows
    /// that one outline, so pillars and rooms within the enclosure cost nothing.
    pub(super) fn check_fence(&mut self, enclosure: Enclosure, inside: IVec2, outside: IVec2) -> bool {
        let Some(first) = self.first_edge(enclosure, inside, outside) else { return false };
        let (mut fence, mut edge) = (std::mem::take(&mut self.nav.fence), first);
        loop {
            let (nav, (slot, outwards)) = (&*self.nav, edge);
            let onwards = outwards.turned(2);
            let [wall, corner, ahead] = [0, 1, 2].map(|turn| nav.board.neighbour(slot, outwards.turned(turn)));
            fence.push(wall as u32);
            edge = if nav.encloses(enclosure, corner) {
                (corner, onwards.opposite())
            } else if nav.encloses(enclosure, ahead) {
                (ahead, outwards)
            } else {
                fence.push(corner as u32);
                (slot, onwards)
            };
            if edge == first {
                break;
            }
        }
        let changed = fence.drain(..).fold(false, |changed, wall| self.check(wall as Slot) | changed);
        self.nav.fence = fence;
        changed
    }

    /// The last place where a line from `inside` to `outside` leaves the enclosure.
    fn first_edge(&self, enclosure: Enclosure, inside: IVec2, outside: IVec2) -> Option<(Slot, Direction)> {
        let nav = &*self.nav;
        let (mut point, mut edge) = (inside, None);
        // No enclosure is wider than the board has cells.
        for _ in 0..nav.board.len() {
            let left = (outside - point).signum();
            let Some(direction) = Direction::of(if left.x != 0 { left.with_y(0) } else { left }) else { break };
            let slot = nav.board.find(point).filter(|&slot| nav.encloses(enclosure, slot));
            edge = slot.map(|slot| (slot, direction)).or(edge);
            point += direction.offset();
        }
        edge.filter(|&(slot, outwards)| !nav.encloses(enclosure, nav.board.neighbour(slot, outwards)))
    }
}

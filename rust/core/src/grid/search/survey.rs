//! Keeps the board true to a map that gives no notice of edits.
//!
//! Every path is checked against the map before it is returned, which finds new walls. The walls that shut a goal off
//! are checked before a path is refused, which finds doors. A slow patrol of all other walls finds shortcuts.

use glam::IVec2;

use super::board::Slot;
use super::{Query, Route, Survey};
use crate::grid::{Direction, Terrain};

/// The seconds in which the patrol comes by every wall.
const PATROL_ROUND: f64 = 0.7;
/// Any cell could become a road. On a large map, only this many are checked for that in a second.
const COST_PATROL: f64 = 40_000.0;

impl Survey<'_> {
    /// Reads one cell again, and says whether it had changed.
    #[inline]
    pub(super) fn check(&mut self, slot: Slot) -> bool {
        let terrain = self.look(slot);
        let changed = self.nav.board.terrain(slot) != Some(terrain);
        if changed {
            self.spread(slot, terrain);
        }
        changed
    }

    pub(super) fn check_point(&mut self, point: IVec2) -> Slot {
        let slot = self.nav.board.find_or_add(point);
        self.check(slot);
        slot
    }

    pub(super) fn check_neighbours(&mut self, slot: Slot) {
        for direction in Direction::ALL {
            let next = self.nav.board.neighbour_or_add(slot, direction);
            self.check(next);
        }
    }

    /// Says whether the map still has every cell that the route depends on as the board had it.
    pub(super) fn confirm(&mut self, query: Query, start: Slot, route: &Route) -> bool {
        let (mut slot, mut changed) = (start, false);
        for &direction in route {
            if query.moves.is_diagonal(direction) {
                for side in [direction.turned(-1), direction.turned(1)] {
                    changed |= self.check(self.nav.board.neighbour(slot, side));
                }
            }
            slot = self.nav.board.neighbour(slot, direction);
            changed |= self.check(slot);
        }
        !changed
    }

    /// Fills an empty board with what the ground can list, and reads the rim round that.
    pub(super) fn fill(&mut self) {
        let ground = self.ground;
        ground.list(&mut |cell, terrain| {
            let slot = self.nav.board.find_or_add(self.nav.layout.point(cell));
            self.record(slot, terrain);
        });
        for slot in 0..self.nav.board.len() {
            if !self.nav.board.is_open(slot) || self.nav.board.around[slot] == u8::MAX {
                continue;
            }
            for direction in Direction::ALL {
                let next = self.nav.board.neighbour(slot, direction);
                if self.nav.board.terrain(next).is_none() {
                    self.check(next);
                }
            }
        }
    }

    pub(super) fn check_all(&mut self) {
        for slot in 0..self.nav.board.len() {
            if self.nav.board.terrain(slot).is_some() {
                self.check(slot);
            }
        }
        self.nav.edits = 0;
    }

    /// Endless ground is read only as far as a search goes.
    pub(super) fn read_around(&mut self, slot: Slot) {
        for direction in Direction::ALL {
            let next = self.nav.board.neighbour_or_add(slot, direction);
            if self.nav.board.terrain(next).is_none() {
                self.record(next, self.look(next));
            }
        }
    }

    /// Checks the share of the cells that could get better which falls to `seconds`.
    pub fn patrol(&mut self, seconds: f64) {
        let (len, best) = (self.nav.board.len(), Terrain::costing(self.ground.least_cost()));
        let share = |cells: f64| len.min((cells * seconds).ceil() as usize);
        self.patrol_on(0, share(len as f64 / PATROL_ROUND), |terrain| terrain.ways != u8::MAX);
        self.patrol_on(1, share(COST_PATROL.min(len as f64 / PATROL_ROUND)), |terrain| terrain.weight > best.weight);
    }

    fn patrol_on(&mut self, beat: usize, cells: usize, could_improve: impl Fn(Terrain) -> bool) {
        let len = self.nav.board.len();
        let (from, to) = (self.nav.patrolled[beat], self.nav.patrolled[beat] + cells);
        for slot in (from..to.min(len)).chain(0..to.saturating_sub(len)) {
            if self.nav.board.terrain(slot).is_some_and(&could_improve) {
                self.check(slot);
            }
        }
        self.nav.patrolled[beat] = to % len.max(1);
    }

    #[inline]
    fn look(&self, slot: Slot) -> Terrain {
        self.ground.terrain(self.nav.layout.cell(self.nav.board.point(slot)))
    }

    /// Follows a change outwards for as long as cells differ, since edits come in patches. On a map with an edge this
    /// also reads all the ground that has come within reach.
    #[cold]
    fn spread(&mut self, slot: Slot, terrain: Terrain) {
        let mut pending = std::mem::take(&mut self.nav.pending);
        pending.push((slot as u32, self.record(slot, terrain)));
        while let Some((slot, was_edited)) = pending.pop() {
            let explores = self.nav.board.is_open(slot as Slot) && !self.endless;
            if !explores && !was_edited {
                continue;
            }
            for direction in Direction::ALL {
                let next = self.nav.board.neighbour_or_add(slot as Slot, direction);
                let known = self.nav.board.terrain(next);
                if if known.is_some() { was_edited } else { explores } {
                    let terrain = self.look(next);
                    if known != Some(terrain) {
                        pending.push((next as u32, self.record(next, terrain)));
                    }
                }
            }
        }
        pending.shrink_to(super::KEPT_BUFFER);
        self.nav.pending = pending;
    }

    /// Returns whether this is an edit, rather than a first reading.
    fn record(&mut self, slot: Slot, terrain: Terrain) -> bool {
        let nav = &mut *self.nav;
        let old = nav.board.terrain(slot);
        nav.board.set(slot, terrain);
        if terrain.is_open() {
            nav.least_weight = nav.least_weight.min(terrain.weight);
        }
        let Some(old) = old else { return false };
        nav.edits += 1;
        if terrain.ways & !old.ways != 0 || (terrain.is_open() && terrain.weight < old.weight) {
            nav.openings = nav.openings.wrapping_add(1);
        }
        if terrain.ways != old.ways {
            nav.forget_regions_around(slot);
        }
        true
    }
}

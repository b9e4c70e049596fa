//! Keeps the graph true to a map that gives no notice of edits.
//!
//! Every path is checked against the map before it is returned, which finds new walls. The walls that shut a goal off
//! are checked before a path is refused, which finds doors. A slow rescan of all other walls finds shortcuts.

use glam::IVec2;

use super::graph::NodeId;
use super::{PathQuery, Route, Search};
use crate::grid::{Direction, Terrain};

/// Seconds in which the rescan reads every wall. Less costs more each tick; more delays shortcuts.
const RESCAN_PERIOD: f64 = 0.7;
/// Any cell could become a road. On a large map, only this many are checked for that in a second.
const COST_RESCAN_RATE: f64 = 40_000.0;

impl Search<'_> {
    /// Reads one cell again, and says whether it had changed.
    #[inline]
    pub(super) fn check(&mut self, id: NodeId) -> bool {
        let terrain = self.read_cell(id);
        let changed = self.finder.graph.terrain(id) != Some(terrain);
        if changed {
            self.follow_change(id, terrain);
        }
        changed
    }

    pub(super) fn check_point(&mut self, point: IVec2) -> NodeId {
        let id = self.finder.graph.find_or_add(point);
        self.check(id);
        id
    }

    pub(super) fn check_neighbours(&mut self, id: NodeId) {
        for direction in Direction::ALL {
            let next = self.finder.graph.neighbour_or_add(id, direction);
            self.check(next);
        }
    }

    /// Says whether the map still has every cell that the route depends on as the graph had it.
    pub(super) fn confirm(&mut self, query: PathQuery, start: NodeId, route: &Route) -> bool {
        let (mut id, mut changed) = (start, false);
        for &direction in route {
            if query.moves.is_diagonal(direction) {
                for side in [direction.turned(-1), direction.turned(1)] {
                    changed |= self.check(self.finder.graph.neighbour(id, side));
                }
            }
            id = self.finder.graph.neighbour(id, direction);
            changed |= self.check(id);
        }
        !changed
    }

    /// Fills an empty graph with what the map can list, and reads the cells that border on that.
    pub(super) fn fill(&mut self) {
        let map = self.map;
        map.list(&mut |cell, terrain| {
            let id = self.finder.graph.find_or_add(self.finder.layout.point(cell));
            self.record(id, terrain);
        });
        for id in 0..self.finder.graph.len() {
            if !self.finder.graph.is_open(id) || self.finder.graph.around[id] == u8::MAX {
                continue;
            }
            for direction in Direction::ALL {
                let next = self.finder.graph.neighbour(id, direction);
                if self.finder.graph.terrain(next).is_none() {
                    self.check(next);
                }
            }
        }
    }

    pub(super) fn check_all(&mut self) {
        for id in 0..self.finder.graph.len() {
            if self.finder.graph.terrain(id).is_some() {
                self.check(id);
            }
        }
        self.finder.edits = 0;
    }

    /// An unbounded map is read only as far as a search goes.
    pub(super) fn read_around(&mut self, id: NodeId) {
        for direction in Direction::ALL {
            let next = self.finder.graph.neighbour_or_add(id, direction);
            if self.finder.graph.terrain(next).is_none() {
                self.record(next, self.read_cell(next));
            }
        }
    }

    /// Checks the share of the cells that could get better which falls to `seconds`.
    pub fn rescan(&mut self, seconds: f64) {
        let (len, best) = (self.finder.graph.len(), Terrain::costing(self.map.least_cost()));
        let share = |cells: f64| len.min((cells * seconds).ceil() as usize);
        self.rescan_where(0, share(len as f64 / RESCAN_PERIOD), |terrain| terrain.directions != u8::MAX);
        self.rescan_where(1, share(COST_RESCAN_RATE.min(len as f64 / RESCAN_PERIOD)), |terrain| {
            terrain.weight > best.weight
        });
    }

    fn rescan_where(&mut self, cursor: usize, cells: usize, could_improve: impl Fn(Terrain) -> bool) {
        let len = self.finder.graph.len();
        let (from, to) = (self.finder.rescan_cursors[cursor], self.finder.rescan_cursors[cursor] + cells);
        for id in (from..to.min(len)).chain(0..to.saturating_sub(len)) {
            if self.finder.graph.terrain(id).is_some_and(&could_improve) {
                self.check(id);
            }
        }
        self.finder.rescan_cursors[cursor] = to % len.max(1);
    }

    #[inline]
    fn read_cell(&self, id: NodeId) -> Terrain {
        self.map.terrain(self.finder.layout.cell(self.finder.graph.point(id)))
    }

    /// Follows a change outwards for as long as cells differ, since edits come in patches. On a map with an edge this
    /// also reads all the ground that has come within reach.
    #[cold]
    fn follow_change(&mut self, id: NodeId, terrain: Terrain) {
        let mut pending = std::mem::take(&mut self.finder.pending);
        pending.push((id as u32, self.record(id, terrain)));
        while let Some((id, was_edited)) = pending.pop() {
            let explores = self.finder.graph.is_open(id as NodeId) && !self.unbounded;
            if !explores && !was_edited {
                continue;
            }
            for direction in Direction::ALL {
                let next = self.finder.graph.neighbour_or_add(id as NodeId, direction);
                let known = self.finder.graph.terrain(next);
                if if known.is_some() { was_edited } else { explores } {
                    let terrain = self.read_cell(next);
                    if known != Some(terrain) {
                        pending.push((next as u32, self.record(next, terrain)));
                    }
                }
            }
        }
        pending.shrink_to(super::KEPT_BUFFER);
        self.finder.pending = pending;
    }

    /// Returns whether this is an edit, rather than a first reading.
    fn record(&mut self, id: NodeId, terrain: Terrain) -> bool {
        let finder = &mut *self.finder;
        let old = finder.graph.terrain(id);
        finder.graph.set(id, terrain);
        if terrain.is_open() {
            finder.least_weight = finder.least_weight.min(terrain.weight);
        }
        let Some(old) = old else { return false };
        finder.edits += 1;
        if terrain.directions & !old.directions != 0 || (terrain.is_open() && terrain.weight < old.weight) {
            finder.openings = finder.openings.wrapping_add(1);
        }
        if terrain.directions != old.directions {
            finder.forget_regions_around(id);
        }
        true
    }
}

//! Finds out that a goal is shut off, and by which walls, without searching the whole map.

use glam::IVec2;

use super::graph::{Graph, NodeId};
use super::{Pathfinder, Search, StepFilter};
use crate::grid::{Direction, Moves};

/// A breadth-first flood, whose cells carry its mark on the graph.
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
    pub fn begin(&mut self, graph: &mut Graph, seed: NodeId, backwards: bool) {
        if self.mark == u16::MAX {
            graph.marks.fill(0);
            self.mark = 0;
        }
        self.mark += 1;
        graph.marks[seed] = self.mark;
        self.cells.clear();
        self.cells.push(seed as u32);
        (self.done, self.backwards, self.walled) = (0, backwards, graph.is_open(seed));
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

impl Pathfinder {
    /// A region is a flood that was walled in, remembered until a cell in or beside it changes. 0 is none.
    pub(super) fn region(&self, id: NodeId) -> u32 {
        Some(self.graph.regions[id]).filter(|region| self.regions.contains(region)).unwrap_or(0)
    }

    pub(super) fn forget_regions_around(&mut self, id: NodeId) {
        self.regions.remove(&self.graph.regions[id]);
        for direction in Direction::ALL {
            self.regions.remove(&self.graph.regions[self.graph.neighbour(id, direction)]);
        }
    }

    pub(super) fn remember_flood(&mut self) {
        if self.flood.walled && self.region(self.flood.cells[0] as NodeId) == 0 {
            self.last_region += 1;
            self.regions.insert(self.last_region);
            for &id in &self.flood.cells {
                self.graph.regions[id as NodeId] = self.last_region;
            }
        }
    }

    fn encloses(&self, enclosure: Enclosure, id: NodeId) -> bool {
        match enclosure {
            Enclosure::Flooded => self.graph.marks[id] == self.flood.mark,
            Enclosure::Region(region) => self.graph.regions[id] == region,
        }
    }
}

impl Search<'_> {
    /// Floods on from one more cell, and returns it.
    #[inline(always)]
    pub(super) fn flood_one(&mut self, moves: Moves, filter: &mut Option<&mut StepFilter>) -> Option<NodeId> {
        let id = *self.finder.flood.cells.get(self.finder.flood.done)? as NodeId;
        if self.unbounded {
            self.read_around(id);
        }
        let Pathfinder { graph, flood, .. } = &mut *self.finder;
        flood.done += 1;
        for &direction in moves.directions() {
            let next = graph.neighbour(id, direction);
            if !graph.is_open(next) {
                continue;
            }
            flood.walled &= graph.nodes[next].directions == u8::MAX && graph.nodes[id].directions == u8::MAX;
            let (from, heading) = if flood.backwards { (next, direction.opposite()) } else { (id, direction) };
            if graph.marks[next] == flood.mark || graph.step(from, heading, moves).is_none() {
                continue;
            }
            if filter.as_mut().is_none_or(|filter| filter(graph.point(from), heading)) {
                graph.marks[next] = flood.mark;
                flood.cells.push(next as u32);
            } else {
                flood.walled = false;
            }
        }
        Some(id)
    }

    pub(super) fn flood_from(&mut self, seed: NodeId, moves: Moves, mut filter: Option<&mut StepFilter>) {
        self.finder.flood.begin(&mut self.finder.graph, seed, false);
        // Diagonals lead nowhere new, unless something other than walls is in play.
        let plain = filter.is_none() && self.finder.graph.uneven == 0 && moves != Moves::Six;
        if plain && self.finder.graph.is_open(seed) {
            while self.flood_one(Moves::Four, &mut None).is_some() {}
        } else {
            while self.flood_one(moves, &mut filter).is_some() {}
        }
    }

    /// Checks the walls of an enclosure that face a point outside it, and says whether any had changed. It follows
    /// that one outline, so pillars and rooms within the enclosure cost nothing.
    pub(super) fn check_boundary(&mut self, enclosure: Enclosure, inside: IVec2, outside: IVec2) -> bool {
        let Some(first) = self.first_edge(enclosure, inside, outside) else { return false };
        let (mut boundary, mut edge) = (std::mem::take(&mut self.finder.boundary), first);
        loop {
            let (finder, (id, outwards)) = (&*self.finder, edge);
            let onwards = outwards.turned(2);
            let [wall, corner, ahead] = [0, 1, 2].map(|turn| finder.graph.neighbour(id, outwards.turned(turn)));
            boundary.push(wall as u32);
            edge = if finder.encloses(enclosure, corner) {
                (corner, onwards.opposite())
            } else if finder.encloses(enclosure, ahead) {
                (ahead, outwards)
            } else {
                boundary.push(corner as u32);
                (id, onwards)
            };
            if edge == first {
                break;
            }
        }
        let changed = boundary.drain(..).fold(false, |changed, wall| self.check(wall as NodeId) | changed);
        self.finder.boundary = boundary;
        changed
    }

    /// The last place where a line from `inside` to `outside` leaves the enclosure.
    fn first_edge(&self, enclosure: Enclosure, inside: IVec2, outside: IVec2) -> Option<(NodeId, Direction)> {
        let finder = &*self.finder;
        let (mut point, mut edge) = (inside, None);
        // No enclosure is wider than the graph has cells.
        for _ in 0..finder.graph.len() {
            let left = (outside - point).signum();
            let Some(direction) = Direction::of(if left.x != 0 { left.with_y(0) } else { left }) else { break };
            let id = finder.graph.find(point).filter(|&id| finder.encloses(enclosure, id));
            edge = id.map(|id| (id, direction)).or(edge);
            point += direction.offset();
        }
        edge.filter(|&(id, outwards)| !finder.encloses(enclosure, finder.graph.neighbour(id, outwards)))
    }
}

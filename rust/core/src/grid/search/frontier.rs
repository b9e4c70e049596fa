//! The cells that a search has reached but not yet expanded, best estimate first.

use std::cmp::Reverse;

use glam::IVec2;
use radix_heap::RadixHeapMap;

use super::graph::{Graph, NodeId};
use super::{PathQuery, Route};
use crate::grid::terrain::step_weight;
use crate::grid::{Direction, Moves};

/// Set in a node's `arrival` once its cost is final.
const CLOSED: u8 = 0x80;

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
    pub fn begin(&mut self, graph: &mut Graph, query: PathQuery, start: NodeId, least_weight: u32, coarseness: u32) {
        if self.stamp == u16::MAX {
            graph.nodes.iter_mut().for_each(|node| node.stamp = 0);
            self.stamp = 0;
        }
        self.stamp += 1;
        self.heap.clear();
        (self.goal, self.coarseness) = (query.goal, coarseness);
        (self.straight, self.diagonal) = (least_weight.into(), step_weight(least_weight, true).into());
        self.reach(graph, start, query.start, 0, Direction::default(), query.moves);
    }

    #[inline(always)]
    pub fn estimate(&self, point: IVec2, moves: Moves) -> u64 {
        let (straight, diagonal) = moves.span(self.goal - point);
        u64::from(straight) * self.straight + u64::from(diagonal) * self.diagonal
    }

    /// Whether a cell would come after the one that is being expanded.
    #[inline(always)]
    pub fn can_wait(&self, point: IVec2, cost: u32, moves: Moves) -> bool {
        self.heap.top().is_some_and(|top| u64::from(cost) + self.estimate(point, moves) > top.0.into())
    }

    #[inline(always)]
    pub fn has_reached(&self, graph: &Graph, id: NodeId) -> bool {
        graph.nodes[id].stamp == self.stamp
    }

    #[inline(always)]
    pub fn improves(&self, graph: &Graph, id: NodeId, cost: u32) -> bool {
        !self.has_reached(graph, id) || cost < graph.nodes[id].cost
    }

    #[inline(always)]
    pub fn reach(&mut self, graph: &mut Graph, id: NodeId, point: IVec2, cost: u32, arrival: Direction, moves: Moves) {
        let node = &mut graph.nodes[id];
        (node.cost, node.stamp, node.arrival) = (cost, self.stamp, arrival.into());
        let total = (u64::from(cost) + self.estimate(point, moves)).min(u32::MAX.into()) as u32 >> self.coarseness;
        // The heap panics if keys fall, which only a map that changes during the search could cause.
        let floor = self.heap.top().map_or(0, |top| top.0);
        self.heap.push(Reverse(total.max(floor)), id as u32);
    }

    #[inline(always)]
    pub fn pop(&mut self, graph: &mut Graph) -> Option<NodeId> {
        loop {
            let id = self.heap.pop()?.1 as NodeId;
            let arrival = &mut graph.nodes[id].arrival;
            if *arrival & CLOSED == 0 {
                *arrival |= CLOSED;
                return Some(id);
            }
        }
    }

    /// Once the goal is popped: the next cell that the coarse order put after it, and that may lead there for less.
    pub fn pop_cheaper_than_goal(&mut self, graph: &mut Graph, goal: NodeId, moves: Moves) -> Option<NodeId> {
        let level = self.heap.top().filter(|_| self.coarseness > 0)?;
        std::iter::from_fn(|| {
            let id = self.pop(graph).filter(|_| self.heap.top() == Some(level))?;
            let total = u64::from(graph.nodes[id].cost) + self.estimate(graph.point(id), moves);
            Some(Some(id).filter(|_| total < graph.nodes[goal].cost.into()))
        })
        .flatten()
        .next()
    }
}

#[inline(always)]
pub fn arrival(graph: &Graph, id: NodeId) -> Direction {
    Direction::ALL[usize::from(graph.nodes[id].arrival % 8)]
}

/// The steps that an ordinary search took from `start` to `end`.
pub fn retrace(graph: &Graph, start: NodeId, mut end: NodeId, route: &mut Route) {
    route.clear();
    while end != start {
        let direction = arrival(graph, end);
        route.push_front(direction);
        end = graph.neighbour(end, direction.opposite());
    }
}

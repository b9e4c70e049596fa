//! A* over the graph, for every grid shape, with costs, one-way tiles and cells that only one stepper may not enter.

use super::graph::NodeId;
use super::{MAX_UNBOUNDED_SEARCH, PathQuery, Pathfinder, Search, StepFilter, frontier, jump};
use crate::grid::Moves;
use crate::grid::terrain::{STRAIGHT, step_weight};

/// A flood from the goal runs beside the search, this many times slower, to notice soon if the goal is shut in.
const FLOOD_LAG: usize = 16;
/// On an unbounded map, the search for the nearest cell ends after this many cells that were no nearer.
const MAX_CELLS_WITHOUT_PROGRESS: usize = 50_000;

pub enum SearchResult {
    /// The route is the pathfinder's candidate.
    Found,
    /// The flood holds every cell that leads to the goal.
    GoalEnclosed,
    StartEnclosed,
    GaveUp,
}

impl Search<'_> {
    pub(super) fn search(
        &mut self,
        query: PathQuery,
        ends: [NodeId; 2],
        filter: Option<&mut StepFilter>,
    ) -> SearchResult {
        let is_even = self.finder.graph.uneven == 0 && !self.unbounded && self.finder.graph.is_open(ends[0]);
        // Each arm compiles to a loop of its own, with the directions unrolled.
        match query.moves {
            Moves::Eight if is_even && filter.is_none() => self.run(query, ends, None, Moves::Eight, true),
            Moves::Four if is_even && filter.is_none() => self.run(query, ends, None, Moves::Four, true),
            Moves::Four => self.run(query, ends, filter, Moves::Four, false),
            Moves::Six => self.run(query, ends, filter, Moves::Six, false),
            Moves::Eight => self.run(query, ends, filter, Moves::Eight, false),
            Moves::EightCuttingCorners => self.run(query, ends, filter, Moves::EightCuttingCorners, false),
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        query: PathQuery,
        [start, goal]: [NodeId; 2],
        mut filter: Option<&mut StepFilter>,
        moves: Moves,
        jumps: bool,
    ) -> SearchResult {
        let finder = &mut *self.finder;
        let least_weight = if jumps { STRAIGHT } else { finder.least_weight };
        // Costs make nearly every estimate differ, and sorting them all would take a third of the search. So those
        // within a quarter of a step count as equal, and a cell is expanded again if that was too soon.
        let coarseness = if jumps { 0 } else { (least_weight / 4).ilog2() };
        finder.frontier.begin(&mut finder.graph, query, start, least_weight, coarseness);
        finder.flood.begin(&mut finder.graph, goal, true);
        let (mut may_be_enclosed, mut settled) = (filter.is_some() || finder.region(start) == 0, 0);
        while let Some(id) = self.finder.frontier.pop(&mut self.finder.graph) {
            while id == goal
                && let Some(cheaper) = self.finder.frontier.pop_cheaper_than_goal(&mut self.finder.graph, goal, moves)
            {
                self.expand(cheaper, moves, &mut filter);
            }
            let Pathfinder { graph, frontier, candidate, .. } = &mut *self.finder;
            if id == goal {
                if jumps {
                    jump::retrace(graph, start, goal, moves, candidate)
                } else {
                    frontier::retrace(graph, start, goal, candidate)
                }
                return SearchResult::Found;
            }
            if jumps {
                jump::expand(graph, frontier, id, id == start, moves);
            } else {
                self.expand(id, moves, &mut filter);
            }
            settled += 1;
            if may_be_enclosed && settled % FLOOD_LAG == 0 {
                let Some(flooded) = self.flood_one(moves, &mut filter) else { return SearchResult::GoalEnclosed };
                may_be_enclosed = !self.finder.frontier.has_reached(&self.finder.graph, flooded);
            }
            if self.unbounded && settled > MAX_UNBOUNDED_SEARCH {
                return SearchResult::GaveUp;
            }
        }
        SearchResult::StartEnclosed
    }

    /// Finds the route to the cell that is nearest to the goal, and the cheapest to reach of those.
    pub(super) fn search_nearest(&mut self, query: PathQuery, start: NodeId, filter: &mut StepFilter) {
        let (finder, mut filter) = (&mut *self.finder, Some(filter));
        finder.frontier.begin(&mut finder.graph, query, start, finder.least_weight, 0);
        let one_step = u64::from(finder.least_weight);
        let (mut best, mut nearest, mut no_nearer) = (start, u64::MAX, 0);
        while let Some(id) = self.finder.frontier.pop(&mut self.finder.graph) {
            let distance = self.finder.frontier.estimate(self.finder.graph.point(id), query.moves);
            no_nearer += 1;
            if distance < nearest {
                (best, nearest, no_nearer) = (id, distance, 0);
            }
            if nearest <= one_step || (self.unbounded && no_nearer > MAX_CELLS_WITHOUT_PROGRESS) {
                break;
            }
            self.expand(id, query.moves, &mut filter);
        }
        frontier::retrace(&self.finder.graph, start, best, &mut self.finder.candidate);
    }

    #[inline(always)]
    fn expand(&mut self, id: NodeId, moves: Moves, filter: &mut Option<&mut StepFilter>) {
        if self.unbounded {
            self.read_around(id);
        }
        let Pathfinder { graph, frontier, .. } = &mut *self.finder;
        let (point, so_far) = (graph.point(id), graph.nodes[id].cost);
        let exits = graph.exits(id, moves);
        for &direction in moves.directions() {
            if exits & direction.bit() == 0 || (graph.one_ways > 0 && graph.step(id, direction, moves).is_none()) {
                continue;
            }
            let next = graph.neighbour(id, direction);
            let cost = so_far.saturating_add(step_weight(graph.weights[next], moves.is_diagonal(direction)));
            if frontier.improves(graph, next, cost) && filter.as_mut().is_none_or(|filter| filter(point, direction)) {
                frontier.reach(graph, next, point + direction.offset(), cost, direction, moves);
            }
        }
    }
}

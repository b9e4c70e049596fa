//! Shortest paths, on data that all the steppers of a map share.
//!
//! No search learns from earlier ones, so on an unchanged map a replay takes the same turns.

mod astar;
mod flood;
mod frontier;
mod graph;
mod jump;
mod reach;
mod refresh;

use std::collections::VecDeque;

use astar::SearchResult;
use flood::{Enclosure, Flood};
use foldhash::HashSet;
use frontier::Frontier;
use glam::IVec2;
use graph::{Graph, NodeId};
pub(super) use reach::reachable;

use super::terrain::STRAIGHT;
use super::{Direction, Layout, Moves, TileSource};

/// On an unbounded map, the farthest that a goal may be.
pub const MAX_UNBOUNDED_DISTANCE: u32 = 100_000;
/// On an unbounded map, the most cells that a search visits, and that the graph keeps between searches.
const MAX_UNBOUNDED_SEARCH: usize = 1_000_000;
/// After this many paths in a row turn out stale, the map has been redrawn and is read again whole.
const STALE_PATHS: usize = 6;
/// Only a script that edits the map during the search could keep it stale for this long.
const MAX_ATTEMPTS: usize = 24;
/// Entries that a scratch list keeps room for between searches.
const KEPT_BUFFER: usize = 256;

pub type Route = VecDeque<Direction>;

/// Says whether one stepper may step from a lattice point in a direction that the terrain allows.
pub(super) type StepFilter<'a> = dyn FnMut(IVec2, Direction) -> bool + 'a;

/// In lattice points.
#[derive(Clone, Copy)]
pub(super) struct PathQuery {
    pub start: IVec2,
    pub goal: IVec2,
    pub moves: Moves,
}

#[derive(Default)]
pub struct Pathfinder {
    layout: Layout,
    graph: Graph,
    frontier: Frontier,
    flood: Flood,
    regions: HashSet<u32>,
    last_region: u32,
    least_weight: u32,
    openings: u32,
    /// The changed cells that the present search has come upon.
    edits: usize,
    rescan_cursors: [NodeId; 2],
    candidate: Route,
    pending: Vec<(u32, bool)>,
    boundary: Vec<u32>,
}

impl Pathfinder {
    pub fn on<'a>(&'a mut self, map: &'a dyn TileSource, layout: Layout) -> Search<'a> {
        let unbounded = map.is_unbounded();
        if self.layout != layout || (unbounded && self.graph.len() > 4 * MAX_UNBOUNDED_SEARCH) {
            self.forget();
        }
        if self.graph.len() == 0 {
            (self.layout, self.least_weight) = (layout, STRAIGHT);
        }
        Search { finder: self, map, unbounded }
    }

    /// Drops all that is known of the map.
    pub fn forget(&mut self) {
        *self = Self { openings: self.openings.wrapping_add(1), ..Self::default() };
    }

    /// Changes whenever a cell is found to have opened or become cheaper, so that a path may have a shortcut.
    pub fn openings(&self) -> u32 {
        self.openings
    }

    /// The memory that grows with the map.
    pub fn bytes(&self) -> usize {
        self.graph.bytes() + self.flood.bytes()
    }
}

/// A pathfinder together with the map that it searches.
pub struct Search<'a> {
    finder: &'a mut Pathfinder,
    map: &'a dyn TileSource,
    unbounded: bool,
}

impl Search<'_> {
    pub(super) fn find_path(&mut self, query: PathQuery, filter: &mut StepFilter, route: &mut Route) -> bool {
        if query.start == query.goal {
            route.clear();
            return true;
        }
        if self.is_too_far(query) || !self.map.terrain(self.finder.layout.cell(query.goal)).is_open() {
            return false;
        }
        // Other steppers are seldom on the way, and the search is several times as fast without them.
        let mut uses_filter = self.unbounded;
        self.finder.edits = 0;
        for attempt in 0..MAX_ATTEMPTS {
            let start = self.prepare(query, attempt);
            let goal = self.check_point(query.goal);
            self.reread_if_redrawn();
            let (home, away) = (self.finder.region(start), self.finder.region(goal));
            let (enclosure, holds_goal) = if home != away && self.finder.graph.is_open(start) {
                (Enclosure::Region(if away != 0 { away } else { home }), away != 0)
            } else {
                match self.search(query, [start, goal], uses_filter.then_some(&mut *filter)) {
                    SearchResult::Found if !uses_filter && !self.candidate_is_allowed(query, filter) => {
                        uses_filter = true;
                        continue;
                    }
                    SearchResult::Found if self.accept_candidate(query, start, route) => return true,
                    SearchResult::Found => continue,
                    SearchResult::GaveUp => return false,
                    SearchResult::GoalEnclosed => {
                        self.finder.remember_flood();
                        (Enclosure::Flooded, true)
                    }
                    SearchResult::StartEnclosed => {
                        self.flood_from(start, query.moves, uses_filter.then_some(&mut *filter));
                        self.finder.remember_flood();
                        (Enclosure::Flooded, false)
                    }
                }
            };
            let (inside, outside) = if holds_goal { (query.goal, query.start) } else { (query.start, query.goal) };
            if !self.check_boundary(enclosure, inside, outside) {
                return false;
            }
        }
        false
    }

    /// For a goal that [`Self::find_path`] has refused.
    pub(super) fn find_nearest(&mut self, query: PathQuery, filter: &mut StepFilter, route: &mut Route) -> bool {
        !self.is_too_far(query)
            && (0..MAX_ATTEMPTS).any(|attempt| {
                let start = self.prepare(query, attempt);
                self.search_nearest(query, start, filter);
                self.accept_candidate(query, start, route)
            })
    }

    fn is_too_far(&self, query: PathQuery) -> bool {
        let (straight, diagonal) = query.moves.span(query.goal - query.start);
        self.unbounded && straight + diagonal > MAX_UNBOUNDED_DISTANCE
    }

    /// Brings the start up to date and returns it.
    fn prepare(&mut self, query: PathQuery, attempt: usize) -> NodeId {
        if attempt == STALE_PATHS {
            self.check_all();
        }
        let is_first = self.finder.graph.len() == 0 && !self.unbounded;
        if is_first {
            self.fill();
        }
        let start = self.check_point(query.start);
        if !self.finder.graph.is_open(start) {
            self.check_neighbours(start);
        } else if is_first {
            self.flood_from(start, query.moves, None);
            self.finder.remember_flood();
        }
        start
    }

    /// With edits all over, there will be more that no path runs into.
    fn reread_if_redrawn(&mut self) {
        if self.finder.edits >= 2 * self.finder.graph.chunks.len() {
            self.check_all();
        }
    }

    fn candidate_is_allowed(&self, query: PathQuery, filter: &mut StepFilter) -> bool {
        let mut point = query.start;
        self.finder.candidate.iter().all(|&direction| {
            point += direction.offset();
            filter(point - direction.offset(), direction)
        })
    }

    fn accept_candidate(&mut self, query: PathQuery, start: NodeId, route: &mut Route) -> bool {
        let candidate = std::mem::take(&mut self.finder.candidate);
        let holds = self.confirm(query, start, &candidate);
        if holds {
            route.clone_from(&candidate);
        }
        self.finder.candidate = candidate;
        holds
    }
}

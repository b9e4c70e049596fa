//! Shortest paths, on data that all the steppers of a map share.
//!
//! No search learns from earlier ones, so on an unchanged map a replay takes the same turns.

mod astar;
mod board;
mod flood;
mod frontier;
mod jump;
mod reach;
mod survey;

use std::collections::VecDeque;

use astar::Outcome;
use board::{Board, Slot};
use flood::{Enclosure, Flood};
use foldhash::HashSet;
use frontier::Frontier;
use glam::IVec2;
pub(super) use reach::reachable;

use super::terrain::STRAIGHT;
use super::{Direction, Ground, Layout, Moves};

/// On endless ground, the farthest that a goal may be.
pub const LONGEST_OPEN_TRIP: u32 = 100_000;
/// On endless ground, the most cells that a search visits, and that the board keeps between searches.
const LARGEST_OPEN_SEARCH: usize = 1_000_000;
/// After this many paths in a row turn out stale, the map has been redrawn and is read again whole.
const STALE_PATHS: usize = 6;
/// Only a script that edits the map during the search could keep it stale for this long.
const MOST_ATTEMPTS: usize = 24;
const KEPT_BUFFER: usize = 256;

pub type Route = VecDeque<Direction>;

/// Says whether one stepper may step from a lattice point in a direction that the terrain allows.
pub(super) type Permits<'a> = dyn FnMut(IVec2, Direction) -> bool + 'a;

/// In lattice points.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub start: IVec2,
    pub goal: IVec2,
    pub moves: Moves,
}

#[derive(Default)]
pub struct Navigator {
    layout: Layout,
    board: Board,
    frontier: Frontier,
    flood: Flood,
    regions: HashSet<u32>,
    last_region: u32,
    least_weight: u32,
    openings: u32,
    /// The changed cells that the present search has come upon.
    edits: usize,
    patrolled: [Slot; 2],
    draft: Route,
    pending: Vec<(u32, bool)>,
    fence: Vec<u32>,
}

impl Navigator {
    pub fn on<'a>(&'a mut self, ground: &'a dyn Ground, layout: Layout) -> Survey<'a> {
        let endless = ground.is_endless();
        if self.layout != layout || (endless && self.board.len() > 4 * LARGEST_OPEN_SEARCH) {
            self.forget();
        }
        if self.board.len() == 0 {
            (self.layout, self.least_weight) = (layout, STRAIGHT);
        }
        Survey { nav: self, ground, endless }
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
        self.board.bytes() + self.flood.bytes()
    }
}

/// A navigator at work on a map.
pub struct Survey<'a> {
    nav: &'a mut Navigator,
    ground: &'a dyn Ground,
    endless: bool,
}

impl Survey<'_> {
    pub(super) fn find_path(&mut self, query: Query, permits: &mut Permits, route: &mut Route) -> bool {
        if query.start == query.goal {
            route.clear();
            return true;
        }
        if self.is_too_far(query) || !self.ground.terrain(self.nav.layout.cell(query.goal)).is_open() {
            return false;
        }
        // Other steppers are seldom on the way, and the search is several times as fast without them.
        let mut is_crowded = self.endless;
        self.nav.edits = 0;
        for attempt in 0..MOST_ATTEMPTS {
            let start = self.prepare(query, attempt);
            let goal = self.check_point(query.goal);
            self.catch_up_if_redrawn();
            let (home, away) = (self.nav.region(start), self.nav.region(goal));
            let (enclosure, holds_goal) = if home != away && self.nav.board.is_open(start) {
                (Enclosure::Region(if away != 0 { away } else { home }), away != 0)
            } else {
                match self.search(query, [start, goal], is_crowded.then_some(&mut *permits)) {
                    Outcome::Found if !is_crowded && !self.draft_is_permitted(query, permits) => {
                        is_crowded = true;
                        continue;
                    }
                    Outcome::Found if self.deliver(query, start, route) => return true,
                    Outcome::Found => continue,
                    Outcome::GaveUp => return false,
                    Outcome::GoalShutIn => {
                        self.nav.remember_flood();
                        (Enclosure::Flooded, true)
                    }
                    Outcome::StartShutIn => {
                        self.flood_from(start, query.moves, is_crowded.then_some(&mut *permits));
                        self.nav.remember_flood();
                        (Enclosure::Flooded, false)
                    }
                }
            };
            let (inside, outside) = if holds_goal { (query.goal, query.start) } else { (query.start, query.goal) };
            if !self.check_fence(enclosure, inside, outside) {
                return false;
            }
        }
        false
    }

    /// For a goal that [`Self::find_path`] has refused.
    pub(super) fn find_nearest(&mut self, query: Query, permits: &mut Permits, route: &mut Route) -> bool {
        !self.is_too_far(query)
            && (0..MOST_ATTEMPTS).any(|attempt| {
                let start = self.prepare(query, attempt);
                self.search_nearest(query, start, permits);
                self.deliver(query, start, route)
            })
    }

    fn is_too_far(&self, query: Query) -> bool {
        let (straight, diagonal) = query.moves.span(query.goal - query.start);
        self.endless && straight + diagonal > LONGEST_OPEN_TRIP
    }

    /// Brings the start up to date and returns it.
    fn prepare(&mut self, query: Query, attempt: usize) -> Slot {
        if attempt == STALE_PATHS {
            self.check_all();
        }
        let is_first = self.nav.board.len() == 0 && !self.endless;
        if is_first {
            self.fill();
        }
        let start = self.check_point(query.start);
        if !self.nav.board.is_open(start) {
            self.check_neighbours(start);
        } else if is_first {
            self.flood_from(start, query.moves, None);
            self.nav.remember_flood();
        }
        start
    }

    /// With edits all over, there will be more that no path runs into.
    fn catch_up_if_redrawn(&mut self) {
        if self.nav.edits >= 2 * self.nav.board.chunks.len() {
            self.check_all();
        }
    }

    fn draft_is_permitted(&self, query: Query, permits: &mut Permits) -> bool {
        let mut point = query.start;
        self.nav.draft.iter().all(|&direction| {
            point += direction.offset();
            permits(point - direction.offset(), direction)
        })
    }

    fn deliver(&mut self, query: Query, start: Slot, route: &mut Route) -> bool {
        let draft = std::mem::take(&mut self.nav.draft);
        let holds = self.confirm(query, start, &draft);
        if holds {
            route.clone_from(&draft);
        }
        self.nav.draft = draft;
        holds
    }
}

//! The map, the other steppers and the game's own rule, as one stepper sees them. What may be stepped on is decided here.

use std::cell::RefCell;
use std::f32::consts::SQRT_2;

use foldhash::HashMap;
use glam::{IVec2, Vec2};

use super::search::{PathQuery, reachable};
use super::terrain::exits_of;
use super::{Direction, GridAxes, Layout, Moves, Occupancy, Pathfinder, Route, Terrain, TileSource, check_cell};

#[derive(Clone, Copy)]
pub struct GridView<'a> {
    pub map: &'a dyn TileSource,
    pub pathfinder: &'a RefCell<Pathfinder>,
    pub occupancy: &'a RefCell<Occupancy>,
    pub layout: Layout,
    pub moves: Moves,
    /// In world space.
    pub axes: GridAxes,
    pub id: i64,
    /// The groups that block this stepper.
    pub mask: u32,
    /// The game's own test, which can close more cells.
    pub rule: Option<&'a dyn Fn(IVec2) -> bool>,
    pub leader: Option<Leader>,
}

/// The stepper that another follows.
#[derive(Clone, Copy)]
pub struct Leader {
    pub cell: IVec2,
    /// The next step of its path.
    pub next_step: Option<Direction>,
}

impl GridView<'_> {
    pub fn can_enter(&self, cell: IVec2) -> bool {
        self.terrain(cell).is_open() && !self.is_held(cell) && self.allows(cell)
    }

    /// The terrain that a step would end on, if the step can be taken now.
    pub fn step(&self, from: IVec2, direction: Direction) -> Option<Terrain> {
        let to = self.layout.neighbour(from, direction);
        let onto = self.terrain(to);
        let is_free = |side| {
            let corner = self.layout.neighbour(from, side);
            self.terrain(corner).directions == u8::MAX && self.allows(corner)
        };
        let passes = self.moves.directions().contains(&direction)
            && onto.directions & direction.bit() != 0
            && !self.is_held(to)
            && exits_of(self.terrain(from).directions) & direction.bit() != 0
            && self.allows(to)
            && self.moves.clears_corners(direction, is_free);
        passes.then_some(onto)
    }

    /// How many plain straight steps a step is worth, if it can be taken now.
    pub fn cost(&self, from: IVec2, direction: Direction) -> Option<f32> {
        let length = if self.moves.is_diagonal(direction) { SQRT_2 } else { 1.0 };
        self.step(from, direction).map(|onto| onto.cost() * length)
    }

    /// The step that best matches a direction. Where a hex map has two, they alternate to keep a straight course.
    pub fn heading(&self, from: IVec2, wish: Vec2, axes: GridAxes) -> Direction {
        match axes.nearest(wish, self.moves) {
            (one, Some(other)) if self.moves == Moves::Six => {
                let even_row = self.layout.point(from).element_sum() % 2 == 0;
                let (first, second) = if even_row { (one, other) } else { (other, one) };
                if self.step(from, first).is_none() && self.step(from, second).is_some() { second } else { first }
            }
            (clockwise, _) => clockwise,
        }
    }

    /// The direction of a step between two cells, if they are neighbours.
    pub fn direction(&self, from: IVec2, to: IVec2) -> Option<Direction> {
        self.moves.directions().iter().copied().find(|&direction| self.layout.neighbour(from, direction) == to)
    }

    /// The number of steps between two cells on open ground.
    pub fn distance(&self, from: IVec2, to: IVec2) -> u32 {
        let (straight, diagonal) = self.moves.span(self.layout.point(to) - self.layout.point(from));
        straight + diagonal
    }

    /// Puts the cheapest path in `route`, which stays as it was if there is none.
    pub fn find_path(&self, from: IVec2, to: IVec2, or_nearest: bool, route: &mut Route) -> bool {
        self.search(from, to, or_nearest, true, route)
    }

    /// As [`Self::find_path`], to a cell that another stepper holds.
    pub fn find_path_to_stepper(&self, from: IVec2, to: IVec2, route: &mut Route) -> bool {
        self.search(from, to, false, false, route)
    }

    /// The same view with nobody else on it.
    pub fn without_occupants(&self) -> Self {
        Self { mask: 0, ..*self }
    }

    /// Every other cell within `budget`, cheapest first, or `None` if there are too many.
    pub fn reachable(&self, from: IVec2, budget: f32) -> Option<Vec<IVec2>> {
        reachable(self, from, budget)
    }

    fn search(&self, from: IVec2, to: IVec2, or_nearest: bool, needs_free_goal: bool, route: &mut Route) -> bool {
        // The pathfinder is busy if the game's rule asks for a path itself.
        let (Ok(mut pathfinder), Ok(())) = (self.pathfinder.try_borrow_mut(), check_cell(to)) else { return false };
        let mut answers = HashMap::default();
        let mut allows = |cell| self.rule.is_none() || *answers.entry(cell).or_insert_with(|| self.allows(cell));
        let is_unfiltered = self.rule.is_none() && (self.mask == 0 || self.occupancy.borrow().has_only(self.id));
        let mut filter = |point: IVec2, direction: Direction| {
            if is_unfiltered {
                return true;
            }
            let cell = self.layout.cell(point + direction.offset());
            let is_free = |side: Direction| {
                let corner = self.layout.cell(point + side.offset());
                // With one corner enough, the map and the rule must agree on which.
                allows(corner) && (self.moves == Moves::Eight || self.terrain(corner).directions == u8::MAX)
            };
            (!self.is_held(cell) || (cell == to && !needs_free_goal))
                && (self.rule.is_none() || (self.moves.clears_corners(direction, is_free) && allows(cell)))
        };
        let query = PathQuery { start: self.layout.point(from), goal: self.layout.point(to), moves: self.moves };
        let is_taken = needs_free_goal && from != to && (self.is_held(to) || !self.allows(to));
        let mut pathfinder = pathfinder.on(self.map, self.layout);
        (!is_taken && pathfinder.find_path(query, &mut filter, route))
            || (or_nearest && pathfinder.find_nearest(query, &mut filter, route))
    }

    fn terrain(&self, cell: IVec2) -> Terrain {
        if check_cell(cell).is_ok() { self.map.terrain(cell) } else { Terrain::WALL }
    }

    fn is_held(&self, cell: IVec2) -> bool {
        self.occupancy.borrow().at(cell).any(|other| other.id != self.id && other.groups & self.mask != 0)
    }

    fn allows(&self, cell: IVec2) -> bool {
        self.rule.is_none_or(|rule| rule(cell))
    }
}

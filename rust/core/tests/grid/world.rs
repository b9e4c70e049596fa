//! A map in memory, and a plain Dijkstra to judge paths by.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use footwork_core::grid::{
    Direction, GridAxes, GridView, Layout, Moves, Occupancy, Pathfinder, Route, Terrain, TileSource,
};
use glam::{IVec2, Vec2};

pub const COMPASS: GridAxes = GridAxes { x: Vec2::X, y: Vec2::Y };
pub const ALL_MOVES: [Moves; 4] = [Moves::Four, Moves::Six, Moves::Eight, Moves::EightCuttingCorners];

#[derive(Default)]
pub struct World {
    pub tiles: HashMap<IVec2, Terrain>,
    pub unbounded: bool,
    pub reads: Cell<usize>,
    pub pathfinder: RefCell<Pathfinder>,
    pub occupancy: RefCell<Occupancy>,
}

impl TileSource for World {
    fn terrain(&self, cell: IVec2) -> Terrain {
        self.reads.set(self.reads.get() + 1);
        self.tiles.get(&cell).copied().unwrap_or(if self.unbounded { Terrain::PLAIN } else { Terrain::WALL })
    }

    fn list(&self, visit: &mut dyn FnMut(IVec2, Terrain)) {
        let listed = self.tiles.iter().filter(|(cell, _)| self.tiles.len().is_multiple_of(2) && cell.x != 3);
        listed.for_each(|(&cell, &terrain)| visit(cell, terrain));
    }

    fn is_unbounded(&self) -> bool {
        self.unbounded
    }

    fn least_cost(&self) -> f32 {
        0.5
    }
}

impl World {
    /// A square of `side` cells round the origin.
    pub fn filled(side: i32, mut tile: impl FnMut(IVec2) -> Terrain) -> Self {
        let cells = (0..side * side).map(|index| IVec2::new(index % side, index / side) - side / 2);
        Self { tiles: cells.map(|cell| (cell, tile(cell))).collect(), ..Self::default() }
    }

    pub fn view(&self, moves: Moves) -> GridView<'_> {
        GridView {
            map: self,
            pathfinder: &self.pathfinder,
            occupancy: &self.occupancy,
            layout: Layout::default(),
            moves,
            axes: COMPASS,
            id: 0,
            mask: 1,
            rule: None,
            leader: None,
        }
    }
}

pub fn random_cell(random: &mut Rng, side: i32) -> IVec2 {
    IVec2::new(random.i32(0..side), random.i32(0..side)) - side / 2
}

pub fn random_tile(random: &mut Rng, walls: f32, uneven: bool) -> Terrain {
    match random.f32() {
        roll if roll < walls => Terrain::WALL,
        roll if uneven && roll > 0.95 => {
            Terrain::PLAIN.one_way(Direction::ALL[random.usize(..8)].offset().as_vec2(), COMPASS)
        }
        roll if uneven && roll > 0.7 => Terrain::costing([0.5, 1.5, 2.0, 7.0][random.usize(..4)]),
        _ => Terrain::PLAIN,
    }
}

/// The least cost to each cell within `reach` of the origin.
pub fn dijkstra(view: &GridView, from: IVec2, reach: i32) -> HashMap<IVec2, f64> {
    let (mut costs, mut open) = (HashMap::new(), BTreeSet::from([(0_u64, from.to_array())]));
    while let Some((bits, cell)) = open.pop_first() {
        let cell = IVec2::from(cell);
        if costs.contains_key(&cell) || cell.abs().max_element() > reach {
            continue;
        }
        costs.insert(cell, f64::from_bits(bits));
        for direction in Direction::ALL {
            if let Some(cost) = view.cost(cell, direction) {
                open.insert(((f64::from_bits(bits) + f64::from(cost)).to_bits(), (cell + direction.offset()).into()));
            }
        }
    }
    costs
}

/// Where a route ends and what it costs. Panics at a step that cannot be taken.
pub fn walk(view: &GridView, from: IVec2, route: &Route) -> (IVec2, f64) {
    route.iter().fold((from, 0.0), |(cell, cost), &direction| {
        let step_cost = view.cost(cell, direction).unwrap_or_else(|| panic!("{direction:?} from {cell} is blocked"));
        (cell + direction.offset(), cost + f64::from(step_cost))
    })
}

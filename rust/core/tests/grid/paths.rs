use fastrand::Rng;
use footwork_core::grid::{GridView, Layout, Moves, Occupant, Route, Rows, Terrain, TileShape};
use glam::IVec2;

use crate::world::{ALL_MOVES, World, dijkstra, random_cell, random_tile, walk};

fn path(view: &GridView, from: IVec2, to: IVec2) -> Option<Route> {
    let mut route = Route::new();
    view.find_path(from, to, false, &mut route).then_some(route)
}

fn assert_shortest(view: &GridView, random: &mut Rng, side: i32, seed: u64) {
    let from = random_cell(random, side);
    let costs = dijkstra(view, from, side / 2 + 2);
    for _ in 0..12 {
        let to = random_cell(random, side);
        match (path(view, from, to).map(|route| walk(view, from, &route)), costs.get(&to)) {
            (Some((end, cost)), Some(least)) => {
                assert!(end == to && (cost - least).abs() < 0.01, "seed {seed}: {from} to {to}, {cost} for {least}");
            }
            (found, least) => assert_eq!(found.is_some(), least.is_some(), "seed {seed}: {from} to {to}"),
        }
    }
}

#[test]
fn paths_are_the_shortest_on_any_map() {
    for seed in 0..240 {
        let mut random = Rng::with_seed(seed);
        let (side, walls, uneven) = (random.i32(3..72), random.f32().powi(2) * 0.5, seed % 3 == 0);
        let mut world = World::filled(side, |_| random_tile(&mut random, walls, uneven));
        world.unbounded = !uneven && seed % 7 == 0;
        for _ in 0..seed % 5 / 3 * 40 {
            world.occupancy.borrow_mut().hold(Occupant { id: 1, cell: random_cell(&mut random, side), groups: 1 });
        }
        let rule = |cell: IVec2| (cell.x * 7 + cell.y * 13) % 11 != 0 || cell.abs().max_element() >= side / 2;
        for moves in ALL_MOVES {
            let shape = if moves == Moves::Six { TileShape::Hexagon } else { TileShape::Square };
            let layout = Layout { shape, rows: Rows::DiamondAcross, vertical: false };
            let view = GridView { rule: (seed % 4 == 1).then_some(&rule), layout, ..world.view(moves) };
            assert_shortest(&view, &mut random, side, seed);
        }
    }
}

#[test]
fn edits_without_notice_never_give_a_blocked_path_or_hide_a_door() {
    for seed in 0..160 {
        let mut random = Rng::with_seed(seed);
        let (side, moves) = (random.i32(4..40), ALL_MOVES[seed as usize % 4]);
        let mut world = World::filled(side, |_| random_tile(&mut random, 0.38, false));
        for _ in 0..30 {
            for _ in 0..random.usize(1..5) {
                world.tiles.insert(random_cell(&mut random, side + 2), random_tile(&mut random, 0.38, false));
            }
            let (view, from, to) = (world.view(moves), random_cell(&mut random, side), random_cell(&mut random, side));
            let end = path(&view, from, to).map(|route| walk(&view, from, &route).0);
            assert_eq!(end, dijkstra(&view, from, side).contains_key(&to).then_some(to), "seed {seed}: {from} to {to}");
        }
        world.pathfinder.borrow_mut().on(&world, Layout::default()).rescan(1.0);
        assert_shortest(&world.view(moves), &mut random, side, seed);
    }
}

#[test]
fn a_redrawn_map_is_read_again() {
    let mut random = Rng::with_seed(1);
    let mut world = World::filled(60, |_| Terrain::PLAIN);
    for _ in 0..20 {
        world.tiles = World::filled(60, |_| random_tile(&mut random, 0.25, true)).tiles;
        let (view, from, to) = (world.view(Moves::Eight), IVec2::splat(-28), IVec2::splat(28));
        let cost = path(&view, from, to).map(|route| walk(&view, from, &route).1);
        match (cost, dijkstra(&view, from, 60).get(&to)) {
            (Some(cost), Some(least)) => assert!((cost - least).abs() < 0.01, "{cost} for {least}"),
            (cost, least) => assert_eq!(cost.is_some(), least.is_some()),
        }
    }
}

#[test]
fn a_shut_off_goal_costs_only_its_walls() {
    let mut random = Rng::with_seed(2);
    let room = |cell: IVec2| (cell - 50).abs().max_element();
    let world = World::filled(200, |cell| match room(cell) {
        _ if cell.abs().max_element() < 2 => Terrain::PLAIN,
        0..4 => Terrain::PLAIN,
        4 => Terrain::WALL,
        _ => random_tile(&mut random, 0.1, false),
    });
    let view = world.view(Moves::Four);
    assert!(path(&view, IVec2::ZERO, IVec2::ONE).is_some());
    for (from, to) in [(IVec2::ZERO, IVec2::splat(50)), (IVec2::splat(50), IVec2::ZERO)] {
        world.reads.set(0);
        assert_eq!(path(&view, from, to), None);
        assert!(world.reads.get() < 200, "{} cells were read", world.reads.get());
    }
}

#[test]
fn the_nearest_cell_is_the_nearest_that_can_be_reached() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let world = World::filled(20, |_| random_tile(&mut random, 0.4, false));
        let (view, from, to) = (world.view(Moves::Four), random_cell(&mut random, 20), random_cell(&mut random, 30));
        let mut route = Route::new();
        assert!(view.find_path(from, to, true, &mut route));
        let least = dijkstra(&view, from, 20).into_keys().map(|cell| view.distance(cell, to)).min();
        assert_eq!(Some(view.distance(walk(&view, from, &route).0, to)), least, "seed {seed}");
    }
}

#[test]
fn reachable_cells_are_those_within_the_budget() {
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let world = World::filled(24, |_| random_tile(&mut random, 0.2, true));
        let (view, budget) = (world.view(ALL_MOVES[seed as usize % 4]), random.i32(0..9) as f32);
        let costs = dijkstra(&view, IVec2::ZERO, 24);
        let cells = view.reachable(IVec2::ZERO, budget).unwrap();
        assert_eq!(cells.len() + 1, costs.values().filter(|&&cost| cost <= f64::from(budget) + 1e-5).count());
        assert!(cells.windows(2).all(|pair| costs[&pair[0]] <= costs[&pair[1]] + 0.01), "seed {seed}");
    }
}

#[test]
fn memory_follows_the_tiles() {
    let mut world = World::default();
    world.tiles.extend([IVec2::ZERO, IVec2::splat(60_000)].map(|cell| (cell, Terrain::PLAIN)));
    assert_eq!(path(&world.view(Moves::Eight), IVec2::ZERO, IVec2::splat(60_000)), None);
    assert!(world.pathfinder.borrow().bytes() < 200_000);

    let world = World::filled(256, |_| Terrain::PLAIN);
    assert!(path(&world.view(Moves::Eight), IVec2::ZERO, IVec2::splat(100)).is_some());
    assert!(world.pathfinder.borrow().bytes() <= 64 * world.tiles.len());
}

#[test]
fn lattice_points_and_cells_map_one_to_one() {
    use Rows::{DiamondAcross, DiamondAlong, Stacked, StackedOffset, StairsAcross, StairsAlong};

    let mut random = Rng::with_seed(3);
    for rows in [Stacked, StackedOffset, StairsAlong, StairsAcross, DiamondAlong, DiamondAcross] {
        for _ in 0..200 {
            let (layout, cell) =
                (Layout { shape: TileShape::Hexagon, rows, vertical: random.bool() }, random_cell(&mut random, 99));
            assert_eq!((layout.cell(layout.point(cell)), layout.point(layout.cell(cell))), (cell, cell), "{layout:?}");
        }
    }
}

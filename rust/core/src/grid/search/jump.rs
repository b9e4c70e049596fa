//! Jump point search (Harabor and Grastien) on even ground, for four directions or eight without corner cutting.
//!
//! Of all the equally short ways round a wall, it follows only the one that sweeps first: diagonally or, with four
//! directions, vertically. So it can skip from one wall's corner to the next, looking along 32 cells at a time.

use glam::IVec2;

use super::Route;
use super::frontier::{Frontier, arrival};
use super::graph::{Graph, NodeId, SIDE, SIDES, join, on_line, split};
use crate::grid::terrain::{STRAIGHT, step_weight};
use crate::grid::{Direction, Moves};

/// After every so many steps, a sweep that is not heading for the goal is put off until its turn.
const SWEEP_CHECK_STEPS: u32 = 4;

/// A cell on the way out from the settled cell `parent`.
#[derive(Clone, Copy)]
struct Cursor {
    parent: NodeId,
    id: NodeId,
    point: IVec2,
    cost: u32,
    moves: Moves,
}

/// Runs `$body` with `$name` as a constant, so that all the arithmetic on the direction is done at compile time.
macro_rules! specialise {
    ($name:ident = $direction:expr, [$($index:literal),+], $body:expr) => {
        match $direction {
            $($index => {
                const $name: Direction = Direction::ALL[$index];
                $body
            })+
            _ => {}
        }
    };
}

#[inline(always)]
pub fn expand(graph: &mut Graph, frontier: &mut Frontier, id: NodeId, is_start: bool, moves: Moves) {
    let cursor = Cursor { parent: id, id, point: graph.point(id), cost: graph.nodes[id].cost, moves };
    let ahead = arrival(graph, id);
    let mut directions = match () {
        _ if is_start => u8::MAX,
        _ if sweeps(ahead, moves) => ahead.bit() | ahead.turned(-fan(moves)).bit() | ahead.turned(fan(moves)).bit(),
        _ => {
            // Past the end of a wall, it may turn to that side.
            let open = graph.around[id].rotate_right(ahead.index() as u32);
            let right = if open & 0b0000_1100 == 0b0000_0100 { 0b0000_0110 } else { 0 };
            let left = if open & 0b0110_0000 == 0b0100_0000 { 0b1100_0000 } else { 0 };
            (1_u8 | left | right).rotate_left(ahead.index() as u32)
        }
    } & graph.exits(id, moves);
    directions &= if moves == Moves::Four { SIDES } else { u8::MAX };
    while directions != 0 {
        specialise!(WAY = directions.trailing_zeros(), [0, 1, 2, 3, 4, 5, 6, 7], {
            if sweeps(WAY, moves) {
                sweep(graph, frontier, cursor, WAY)
            } else {
                straight(graph, frontier, cursor, WAY)
            }
        });
        directions &= directions - 1;
    }
}

#[inline(always)]
fn sweeps(direction: Direction, moves: Moves) -> bool {
    if moves == Moves::Four { direction.offset().y != 0 } else { moves.is_diagonal(direction) }
}

/// How far a sweep looks to either side, in eighths of a turn.
#[inline(always)]
fn fan(moves: Moves) -> i8 {
    if moves == Moves::Four { 2 } else { 1 }
}

#[inline(always)]
fn sweep(graph: &mut Graph, frontier: &mut Frontier, mut cursor: Cursor, direction: Direction) {
    for steps in 1.. {
        let cost = cursor.cost.saturating_add(step_weight(STRAIGHT, cursor.moves.is_diagonal(direction)));
        cursor = Cursor {
            id: graph.neighbour(cursor.id, direction),
            point: cursor.point + direction.offset(),
            cost,
            ..cursor
        };
        if cursor.point == frontier.goal
            || (steps % SWEEP_CHECK_STEPS == 0 && frontier.can_wait(cursor.point, cost, cursor.moves))
        {
            return add_jump_point(graph, frontier, cursor, direction);
        }
        let exits = graph.exits(cursor.id, cursor.moves);
        let (left, right) = (direction.turned(-fan(cursor.moves)), direction.turned(fan(cursor.moves)));
        if exits & left.bit() != 0 {
            straight(graph, frontier, cursor, left);
        }
        if exits & right.bit() != 0 {
            straight(graph, frontier, cursor, right);
        }
        if exits & direction.bit() == 0 {
            return;
        }
    }
}

#[inline(always)]
fn straight(graph: &mut Graph, frontier: &mut Frontier, cursor: Cursor, direction: Direction) {
    let (mut steps, mut found) = scan(graph, cursor.id, direction);
    let (offset, to_goal) = (direction.offset(), frontier.goal - cursor.point);
    if offset.perp_dot(to_goal) == 0 && (1..steps).contains(&offset.dot(to_goal)) {
        (steps, found) = (offset.dot(to_goal), graph.find(frontier.goal));
    }
    if let Some(id) = found {
        let cost = cursor.cost.saturating_add(STRAIGHT.saturating_mul(steps as u32));
        add_jump_point(graph, frontier, Cursor { id, point: cursor.point + offset * steps, cost, ..cursor }, direction);
    }
}

#[inline(always)]
fn add_jump_point(graph: &mut Graph, frontier: &mut Frontier, cursor: Cursor, direction: Direction) {
    if frontier.improves(graph, cursor.id, cursor.cost) {
        frontier.reach(graph, cursor.id, cursor.point, cursor.cost, direction, cursor.moves);
        graph.parents[cursor.id] = cursor.parent as u32;
    }
}

/// The steps to the next wall, or to the next cell beside which a wall has just ended, with that cell.
#[inline(always)]
fn scan(graph: &Graph, from: NodeId, direction: Direction) -> (i32, Option<NodeId>) {
    let (offset, side) = (direction.offset(), direction.index() / 2);
    let across = IVec2::new(offset.y.abs(), offset.x.abs());
    let (mut chunk, local) = split(from);
    let (line, along) = on_line(local, direction);
    let (mut ahead, mut passed, mut before) = ((u32::MAX << along) << 1, -along, [1, 1]);
    loop {
        let here = &graph.chunks[chunk];
        let bits = |line: i32| match here.lines[side].get(line as usize) {
            Some(&bits) => bits,
            None => graph.chunks[here.link(across * line.signum())].lines[side][(line & (SIDE - 1)) as usize],
        };
        let (open, beside) = (bits(line), [bits(line - 1), bits(line + 1)]);
        let wall_ends = |hand: usize| beside[hand] & !(beside[hand] << 1 | before[hand]);
        let stops = (!open | wall_ends(0) | wall_ends(1)) & ahead;
        if stops != 0 {
            let at = stops.trailing_zeros();
            let steps = passed + at as i32;
            return (steps, (open >> at & 1 == 1).then(|| join(chunk, local + offset * steps)));
        }
        (chunk, ahead, passed) = (here.link(offset), u32::MAX, passed + SIDE);
        before = beside.map(|bits| bits >> (SIDE - 1));
    }
}

/// Fills in the steps between the jump points from `start` to `end`.
pub fn retrace(graph: &Graph, start: NodeId, mut end: NodeId, moves: Moves, route: &mut Route) {
    route.clear();
    while end != start {
        let parent = graph.parents[end] as NodeId;
        let jump = graph.point(end) - graph.point(parent);
        let swept = if moves == Moves::Four { jump.with_x(0) } else { jump.signum() * jump.abs().min_element() };
        for part in [jump - swept, swept] {
            let direction = Direction::of(part.signum()).unwrap_or_default();
            (0..part.abs().max_element()).for_each(|_| route.push_front(direction));
        }
        end = parent;
    }
}

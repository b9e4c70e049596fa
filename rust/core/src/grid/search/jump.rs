//! Jump point search (Harabor and Grastien) on even ground, for four directions or eight without corner cutting.
//!
//! Of all the equally short ways round a wall, it follows only the one that sweeps first: diagonally or, with four
//! directions, vertically. So it can skip from one wall's corner to the next, looking along 32 cells at a time.

use glam::IVec2;

use super::Route;
use super::board::{Board, SIDE, SIDES, Slot, join, on_line, split};
use super::frontier::{Frontier, arrival};
use crate::grid::terrain::{STRAIGHT, step_weight};
use crate::grid::{Direction, Moves};

/// After every so many steps, a sweep that is not heading for the goal is put off until its turn.
const LEASH: u32 = 4;

/// A cell on the way out from the settled cell `parent`.
#[derive(Clone, Copy)]
struct Ray {
    parent: Slot,
    slot: Slot,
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
pub fn expand(board: &mut Board, frontier: &mut Frontier, slot: Slot, is_start: bool, moves: Moves) {
    let ray = Ray { parent: slot, slot, point: board.point(slot), cost: board.spots[slot].cost, moves };
    let ahead = arrival(board, slot);
    let mut ways = match () {
        _ if is_start => u8::MAX,
        _ if sweeps(ahead, moves) => ahead.bit() | ahead.turned(-fan(moves)).bit() | ahead.turned(fan(moves)).bit(),
        _ => {
            // Past the end of a wall, it may turn to that side.
            let open = board.around[slot].rotate_right(ahead.index() as u32);
            let right = if open & 0b0000_1100 == 0b0000_0100 { 0b0000_0110 } else { 0 };
            let left = if open & 0b0110_0000 == 0b0100_0000 { 0b1100_0000 } else { 0 };
            (1_u8 | left | right).rotate_left(ahead.index() as u32)
        }
    } & board.exits(slot, moves);
    ways &= if moves == Moves::Four { SIDES } else { u8::MAX };
    while ways != 0 {
        specialise!(WAY = ways.trailing_zeros(), [0, 1, 2, 3, 4, 5, 6, 7], {
            if sweeps(WAY, moves) { sweep(board, frontier, ray, WAY) } else { straight(board, frontier, ray, WAY) }
        });
        ways &= ways - 1;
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
fn sweep(board: &mut Board, frontier: &mut Frontier, mut ray: Ray, direction: Direction) {
    for steps in 1.. {
        let cost = ray.cost.saturating_add(step_weight(STRAIGHT, ray.moves.is_diagonal(direction)));
        ray = Ray { slot: board.neighbour(ray.slot, direction), point: ray.point + direction.offset(), cost, ..ray };
        if ray.point == frontier.goal || (steps % LEASH == 0 && frontier.can_wait(ray.point, cost, ray.moves)) {
            return land(board, frontier, ray, direction);
        }
        let exits = board.exits(ray.slot, ray.moves);
        let (left, right) = (direction.turned(-fan(ray.moves)), direction.turned(fan(ray.moves)));
        if exits & left.bit() != 0 {
            straight(board, frontier, ray, left);
        }
        if exits & right.bit() != 0 {
            straight(board, frontier, ray, right);
        }
        if exits & direction.bit() == 0 {
            return;
        }
    }
}

#[inline(always)]
fn straight(board: &mut Board, frontier: &mut Frontier, ray: Ray, direction: Direction) {
    let (mut steps, mut found) = scan(board, ray.slot, direction);
    let (offset, to_goal) = (direction.offset(), frontier.goal - ray.point);
    if offset.perp_dot(to_goal) == 0 && (1..steps).contains(&offset.dot(to_goal)) {
        (steps, found) = (offset.dot(to_goal), board.find(frontier.goal));
    }
    if let Some(slot) = found {
        let cost = ray.cost.saturating_add(STRAIGHT.saturating_mul(steps as u32));
        land(board, frontier, Ray { slot, point: ray.point + offset * steps, cost, ..ray }, direction);
    }
}

#[inline(always)]
fn land(board: &mut Board, frontier: &mut Frontier, ray: Ray, direction: Direction) {
    if frontier.improves(board, ray.slot, ray.cost) {
        frontier.reach(board, ray.slot, ray.point, ray.cost, direction, ray.moves);
        board.parents[ray.slot] = ray.parent as u32;
    }
}

/// The steps to the next wall, or to the next cell beside which a wall has just ended, with that cell.
#[inline(always)]
fn scan(board: &Board, from: Slot, direction: Direction) -> (i32, Option<Slot>) {
    let (offset, side) = (direction.offset(), direction.index() / 2);
    let across = IVec2::new(offset.y.abs(), offset.x.abs());
    let (mut chunk, local) = split(from);
    let (line, along) = on_line(local, direction);
    let (mut ahead, mut passed, mut before) = ((u32::MAX << along) << 1, -along, [1, 1]);
    loop {
        let here = &board.chunks[chunk];
        let bits = |line: i32| match here.lines[side].get(line as usize) {
            Some(&bits) => bits,
            None => board.chunks[here.link(across * line.signum())].lines[side][(line & (SIDE - 1)) as usize],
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
pub fn retrace(board: &Board, start: Slot, mut end: Slot, moves: Moves, route: &mut Route) {
    route.clear();
    while end != start {
        let parent = board.parents[end] as Slot;
        let leap = board.point(end) - board.point(parent);
        let swept = if moves == Moves::Four { leap.with_x(0) } else { leap.signum() * leap.abs().min_element() };
        for leg in [leap - swept, swept] {
            let direction = Direction::of(leg.signum()).unwrap_or_default();
            (0..leg.abs().max_element()).for_each(|_| route.push_front(direction));
        }
        end = parent;
    }
}

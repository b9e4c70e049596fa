//! The cells within a budget. Ranges are small, so this reads the map itself rather than the graph.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use glam::IVec2;
use radix_heap::RadixHeapMap;

use super::MAX_UNBOUNDED_SEARCH;
use crate::grid::GridView;
use crate::grid::terrain::{STRAIGHT, step_weight};

pub fn reachable(view: &GridView, from: IVec2, budget: f32) -> Option<Vec<IVec2>> {
    let budget = (f64::from(budget) * f64::from(STRAIGHT)).round() as u32;
    let (mut costs, mut settled, mut cells) = (HashMap::default(), HashSet::default(), Vec::new());
    let mut frontier = RadixHeapMap::new();
    frontier.push(Reverse(0_u32), from);
    while let Some((Reverse(so_far), cell)) = frontier.pop() {
        if !settled.insert(cell) {
            continue;
        }
        if view.map.is_unbounded() && cells.len() > MAX_UNBOUNDED_SEARCH {
            return None;
        }
        cells.extend(Some(cell).filter(|&cell| cell != from));
        for &direction in view.moves.directions() {
            let next = view.layout.neighbour(cell, direction);
            let Some(onto) = (!settled.contains(&next)).then(|| view.step(cell, direction)).flatten() else { continue };
            let cost = so_far.saturating_add(step_weight(onto.weight, view.moves.is_diagonal(direction)));
            if cost <= budget && costs.get(&next).is_none_or(|&known| cost < known) {
                costs.insert(next, cost);
                frontier.push(Reverse(cost), next);
            }
        }
    }
    Some(cells)
}

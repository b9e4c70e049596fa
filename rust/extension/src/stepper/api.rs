//! The steps, paths and searches that scripts ask for.

use footwork_core::grid::{
    Command, Direction, GridView, MAX_ROUTE, MAX_UNBOUNDED_DISTANCE, Moves, Route, StepperState, TileShape, check_cell,
};
use glam::IVec2;
use godot::prelude::*;

use super::Stepper;
use super::map::CellGeometry;
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};
use crate::report::Report;

const MAX_NESTING: u8 = 4;
/// Seconds.
const MAX_DELTA: f64 = 3600.0;

impl Lock<'_, Stepper> {
    pub fn try_step(&mut self, direction: Vector2) -> bool {
        if !direction.is_finite() {
            self.error(&format!("cannot step towards {direction}; use a finite direction"));
            return false;
        }
        let axes = self.current_geometry().axes;
        self.step_towards(|from, view| {
            let wish = direction.glam().try_normalize()?;
            let is_missing =
                view.layout.shape == TileShape::Square && view.moves == Moves::Four && wish.x.abs() == wish.y.abs();
            (!is_missing).then(|| view.heading(from, wish, axes))
        })
    }

    pub fn try_step_to(&mut self, cell: Vector2i) -> bool {
        self.step_towards(|from, view| view.direction(from, cell.glam()))
    }

    pub fn can_enter(&mut self, cell: Vector2i) -> bool {
        self.with_view(|_, view| view.can_enter(cell.glam())).unwrap_or(false)
    }

    pub fn find_path(&mut self, to: Vector2i) -> Array<Vector2i> {
        let or_nearest = self.settings.paths.go_to_nearest;
        self.plan(to, |state, view| {
            let mut route = Route::new();
            view.find_path(state.cell(), to.glam(), or_nearest, &mut route);
            cell_array(view.layout.trace(state.cell(), route.iter()))
        })
    }

    pub fn move_to(&mut self, cell: Vector2i) -> bool {
        self.plan(cell, |_, _| check_cell(cell.glam()).is_ok()) && self.run_command(Command::MoveTo(cell.glam()))
    }

    pub fn queue_steps(&mut self, directions: AnyArray) {
        let as_direction = |item: Variant| item.try_to_relaxed::<Vector2>().ok()?.glam().try_normalize();
        let Some(wishes) = directions.iter_shared().map(as_direction).collect::<Option<Vec<_>>>() else {
            return self.error("cannot queue these steps; each must be a direction, such as Vector2i.LEFT");
        };
        let axes = self.current_geometry().axes;
        self.revision = self.revision.wrapping_add(self.is_in_hook.into());
        if self.with_view(|state, view| state.queue(&wishes, view, axes)) == Some(false) {
            self.error(&format!("cannot queue more than {MAX_ROUTE} steps; add the rest on `path_finished`"));
        }
    }

    pub fn teleport(&mut self, to: Vector2i) {
        match check_cell(to.glam()) {
            Ok(()) => self.relocate(|state| state.teleport(to.glam())),
            Err(cause) => self.error(&format!("cannot teleport: {cause}")),
        }
    }

    pub fn is_walking(&self) -> bool {
        self.state().is_stepping() && self.settings.stepping.cells_per_second > 0.0
    }

    pub fn remaining_path(&self) -> Array<Vector2i> {
        cell_array(self.state().path(self.geometry().layout))
    }

    pub fn facing_cell(&self) -> Vector2i {
        self.geometry().layout.neighbour(self.cell().glam(), self.state().facing).engine()
    }

    pub fn stepper_at(&mut self, cell: Vector2i) -> Option<InstanceId> {
        let holder = self.with_view(|_, view| {
            view.occupancy.borrow().at(cell.glam()).map(|other| other.id).min_by_key(|&id| (id == view.id, id))
        })??;
        Some(InstanceId::from_i64(holder))
    }

    pub fn reachable_cells(&mut self, max_cost: f32) -> Array<Vector2i> {
        let search = |state: &mut StepperState, view: &GridView| view.reachable(state.cell(), max_cost);
        let cells = if max_cost >= 0.0 { self.with_view(search).unwrap_or(Some(Vec::new())) } else { None };
        if cells.is_none() {
            self.error(&format!("`max_cost` cannot be {max_cost}; use 0 or more, and under 500 on open ground"));
        }
        cell_array(cells.unwrap_or_default().into_iter())
    }

    pub fn refresh_map(&mut self) {
        self.with_view(|_, view| view.pathfinder.try_borrow_mut().map(|mut pathfinder| pathfinder.forget()).ok());
    }

    pub fn step_by(&mut self, delta: f64) {
        if !(0.0..=MAX_DELTA).contains(&delta) {
            return self.error(&format!("cannot step by {delta}; use 0 to {MAX_DELTA} seconds"));
        }
        if self.is_in_hook {
            return self.error("cannot step inside _can_enter(); judge the one cell there");
        }
        if self.nesting == MAX_NESTING {
            return self.error("step() keeps being called from the signals that it emits; call it once a tick");
        }
        if let Some(placement) = self.ensure_placed().then_some(self.placement.as_mut()).flatten() {
            placement.space.map.rescan(&mut placement.clock, delta);
            self.pending.commands.clear();
            self.nesting += 1;
            self.advance(delta);
            self.show();
            self.nesting -= 1;
        }
    }

    fn current_geometry(&mut self) -> CellGeometry {
        self.ensure_placed();
        self.geometry()
    }

    fn step_towards(&mut self, choose: impl FnOnce(IVec2, &GridView) -> Option<Direction>) -> bool {
        let chosen = self.with_view(|state, view| choose(state.cell(), view).filter(|_| !state.is_stepping()));
        chosen.flatten().is_some_and(|direction| self.run_command(Command::Step(direction)))
    }

    fn plan<R: Default>(&mut self, to: Vector2i, search: impl FnOnce(&mut StepperState, &GridView) -> R) -> R {
        if self.is_in_hook {
            self.error("cannot refresh for a path from inside _can_enter(); judge the one cell there");
            return R::default();
        }
        let planned = self.with_view(|state, view| {
            let is_near =
                check_cell(to.glam()).is_ok() && view.distance(state.cell(), to.glam()) <= MAX_UNBOUNDED_DISTANCE;
            (is_near || !view.map.is_unbounded()).then(|| search(state, view))
        });
        if matches!(planned, Some(None)) {
            self.error(&format!("{to} is too far on open ground; go at most {MAX_UNBOUNDED_DISTANCE} steps at a time"));
        }
        planned.flatten().unwrap_or_default()
    }
}

/// From a slice, the array is sized once and filled in place.
fn cell_array(cells: impl Iterator<Item = IVec2>) -> Array<Vector2i> {
    Array::from(cells.map(ToEngine::engine).collect::<Vec<_>>().as_slice())
}

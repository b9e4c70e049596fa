//! What scripts ask of a `TileStepper2D`.

use footwork_core::grid::{
    Direction, LONGEST_OPEN_TRIP, LONGEST_ROUTE, Moves, Order, Route, Shape, Site, Walker, check_cell,
};
use footwork_core::storage::snapshot::{self, Tag};
use glam::IVec2;
use godot::global::Error;
use godot::prelude::*;

use super::TileStepper2D;
use super::map::Frame;
use crate::convert::{ToEngine, ToGlam};
use crate::node::FootworkNode;

const DEEPEST_NESTING: u8 = 4;
const LONGEST_DELTA: f64 = 3600.0;

#[godot_api(secondary)]
impl TileStepper2D {
    /// Starts one step at once and returns true. If the way is blocked it turns, emits `bumped` and returns false.
    /// During a step it does nothing. `direction` is as the map is drawn: on square tiles, the offset to the next cell.
    #[func]
    fn try_step(&mut self, direction: Vector2) -> bool {
        if !direction.is_finite() {
            self.report(&format!("cannot step towards {direction}; use a finite direction"));
            return false;
        }
        let compass = self.frame_now().compass;
        self.step_towards(|from, site| {
            let wish = direction.glam().try_normalize()?;
            let is_missing =
                site.layout.shape == Shape::Square && site.moves == Moves::Four && wish.x.abs() == wish.y.abs();
            (!is_missing).then(|| site.heading(from, wish, compass))
        })
    }

    /// As `try_step()`, onto a neighbouring cell. Any other cell is refused, so a server can pass on what clients ask.
    #[func]
    fn try_step_to(&mut self, cell: Vector2i) -> bool {
        self.step_towards(|from, site| site.direction(from, cell.glam()))
    }

    /// Whether `cell` is free to stand on now, wherever it is.
    #[func]
    fn can_enter(&mut self, cell: Vector2i) -> bool {
        self.on_site(|_, site| site.can_enter(cell.glam())).unwrap_or(false)
    }

    /// The cheapest path from `cell` to `to`, without the start. Empty if there is none.
    #[func]
    fn find_path(&mut self, to: Vector2i) -> Array<Vector2i> {
        let or_nearest = self.settings.paths.go_to_nearest;
        self.plan(to, |walker, site| {
            let mut route = Route::new();
            site.find_path(walker.cell(), to.glam(), or_nearest, &mut route);
            cell_array(site.layout.trace(walker.cell(), route.iter()))
        })
    }

    /// Walks the cheapest path to `cell`, and later emits `path_finished` or `path_failed`. If there is no path, it
    /// returns false and carries on with what it was doing.
    #[func]
    pub(super) fn move_to(&mut self, cell: Vector2i) -> bool {
        self.plan(cell, |_, _| check_cell(cell.glam()).is_ok()) && self.obey(Order::MoveTo(cell.glam()))
    }

    /// Adds steps, in directions as for `try_step()`, to the end of the path. It keeps to them, and does not replan.
    #[func]
    fn queue_steps(&mut self, directions: AnyArray) {
        let as_direction = |item: Variant| item.try_to_relaxed::<Vector2>().ok()?.glam().try_normalize();
        let Some(wishes) = directions.iter_shared().map(as_direction).collect::<Option<Vec<_>>>() else {
            return self.report("cannot queue these steps; each must be a direction, such as Vector2i.LEFT");
        };
        let compass = self.frame_now().compass;
        if self.on_site(|walker, site| walker.queue(&wishes, site, compass)) == Some(false) {
            self.report(&format!("cannot queue more than {LONGEST_ROUTE} steps; add the rest on `path_finished`"));
        }
    }

    /// Drops the path, queued steps and taps. The step under way still finishes.
    #[func]
    fn stop(&mut self) {
        self.obey(Order::Stop);
    }

    /// Jumps to a cell, whatever is there. It ends the step and the path.
    #[func]
    pub(super) fn teleport(&mut self, to: Vector2i) {
        match check_cell(to.glam()) {
            Ok(()) => self.relocate(|walker| walker.teleport(to.glam())),
            Err(cause) => self.report(&format!("cannot teleport: {cause}")),
        }
    }

    /// Whether a step is under way.
    #[func]
    fn is_walking(&self) -> bool {
        self.walker().is_stepping() && self.settings.stepping.cells_per_second > 0.0
    }

    /// The cells of the path that are still to be stepped onto.
    #[func]
    fn get_remaining_path(&self) -> Array<Vector2i> {
        cell_array(self.walker().path(self.frame().layout))
    }

    /// The neighbouring cell that the stepper faces.
    #[func]
    fn get_facing_cell(&self) -> Vector2i {
        self.frame().layout.neighbour(self.get_cell().glam(), self.walker().facing).engine()
    }

    /// The stepper that holds `cell`, or null. It is this one only if no other shares the cell.
    #[func]
    fn get_stepper_at(&mut self, cell: Vector2i) -> Option<Gd<TileStepper2D>> {
        let holder = self.on_site(|_, site| {
            site.occupancy.borrow().at(cell.glam()).map(|other| other.id).min_by_key(|&id| (id == site.id, id))
        })??;
        Gd::try_from_instance_id(InstanceId::from_i64(holder)).ok()
    }

    /// Every other cell that can be reached for at most `max_cost`, cheapest first. A plain step costs 1.
    #[func]
    fn get_reachable_cells(&mut self, max_cost: f32) -> Array<Vector2i> {
        let search = |walker: &mut Walker, site: &Site| site.reachable(walker.cell(), max_cost);
        let cells = if max_cost >= 0.0 { self.on_site(search).unwrap_or(Some(Vec::new())) } else { None };
        if cells.is_none() {
            self.report(&format!("`max_cost` cannot be {max_cost}; use 0 or more, and under 500 on open ground"));
        }
        cell_array(cells.unwrap_or_default().into_iter())
    }

    /// Makes every stepper on this map read it afresh. Walls and doors need no such call, but a shortcut can otherwise
    /// take a second to be noticed. Call it after generating a new level on the same layer.
    #[func]
    fn refresh_map(&mut self) {
        self.on_site(|_, site| site.navigator.try_borrow_mut().map(|mut navigator| navigator.forget()).ok());
    }

    /// Moves the stepper on by `delta` seconds. Any number of calls may be made in one frame.
    #[func]
    fn step(&mut self, delta: f64) {
        if !(0.0..=LONGEST_DELTA).contains(&delta) {
            return self.report(&format!("cannot step by {delta}; use 0 to {LONGEST_DELTA} seconds"));
        }
        if self.nesting == DEEPEST_NESTING {
            return self.report("step() keeps being called from the signals that it emits; call it once a tick");
        }
        if let Some(footing) = self.find_footing().then_some(self.footing.as_mut()).flatten() {
            footing.mount.map.patrol(&mut footing.clock, delta);
            self.orders.orders.clear();
            self.nesting += 1;
            self.advance(delta);
            self.show();
            self.nesting -= 1;
        }
    }

    /// The stepper's whole state as bytes, for `restore()`. It includes the path and `move_direction`.
    #[func]
    fn snapshot(&mut self) -> PackedByteArray {
        self.find_footing();
        let mut buffer = vec![0; self.walker().snapshot_size()];
        snapshot::write(Tag::Stepper, &*self.walker(), &mut buffer).unwrap_or_default().into()
    }

    /// Goes back to a `snapshot()`. The same intents then give the same steps. Damaged bytes are refused whole.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> Error {
        let result = snapshot::read(Tag::Stepper, bytes.as_slice()).and_then(|state| self.apply_state(state));
        self.outcome(result, "cannot restore the snapshot")
    }
}

impl TileStepper2D {
    fn frame_now(&mut self) -> Frame {
        self.find_footing();
        self.frame()
    }

    fn step_towards(&mut self, choose: impl FnOnce(IVec2, &Site) -> Option<Direction>) -> bool {
        let chosen = self.on_site(|walker, site| choose(walker.cell(), site).filter(|_| !walker.is_stepping()));
        chosen.flatten().is_some_and(|direction| self.obey(Order::Step(direction)))
    }

    fn plan<R: Default>(&mut self, to: Vector2i, search: impl FnOnce(&mut Walker, &Site) -> R) -> R {
        if self.is_in_hook {
            self.report("cannot look for a path from inside _can_enter(); judge the one cell there");
            return R::default();
        }
        let planned = self.on_site(|walker, site| {
            let is_near = check_cell(to.glam()).is_ok() && site.distance(walker.cell(), to.glam()) <= LONGEST_OPEN_TRIP;
            (is_near || !site.ground.is_endless()).then(|| search(walker, site))
        });
        if matches!(planned, Some(None)) {
            self.report(&format!("{to} is too far on open ground; go at most {LONGEST_OPEN_TRIP} steps at a time"));
        }
        planned.flatten().unwrap_or_default()
    }
}

/// From a slice, the array is sized once and filled in place.
fn cell_array(cells: impl Iterator<Item = IVec2>) -> Array<Vector2i> {
    Array::from(cells.map(ToEngine::engine).collect::<Vec<_>>().as_slice())
}

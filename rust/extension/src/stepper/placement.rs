//! Keeps the node, its cell and its map in step, whichever of them the game moves, replaces or frees.

use std::rc::Rc;

use footwork_core::grid::{Occupant, StepperState, check_cell};
use glam::IVec2;
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::Stepper;
use super::map::{self, CellGeometry, Map, inverse};
use super::map_space::MapSpace;
use crate::compat::{Lock, is_main_thread};
use crate::convert::ToGlam;
use crate::report::{Report, SUB_THREAD};
use crate::settings::in_editor;

/// A stepper's place on a map. Dropping it frees the cell.
pub struct Placement {
    pub space: MapSpace,
    held: Option<Occupant>,
    _user: Rc<()>,
    /// The cells as they lay when the stepper came.
    first_geometry: CellGeometry,
    pub obstacles_hash: u32,
    /// The game time that calls of `step()` have covered.
    pub clock: f64,
}

impl Placement {
    fn hold(&mut self, wanted: Option<Occupant>) {
        if self.held != wanted {
            let mut occupancy = self.space.map.occupancy.borrow_mut();
            std::mem::replace(&mut self.held, wanted).into_iter().for_each(|old| occupancy.release(old));
            wanted.into_iter().for_each(|new| occupancy.hold(new));
        }
    }

    fn cell_under(&self, position: Vector2) -> Option<IVec2> {
        let map = Some(&self.space.map).filter(|map| map.is_alive() && position.is_finite())?;
        Some(map.cell_at(inverse(self.space.grid_to_parent())? * position)).filter(|&cell| check_cell(cell).is_ok())
    }
}

impl Drop for Placement {
    fn drop(&mut self) {
        self.hold(None);
    }
}

/// What decides the cell when the stepper comes to a map. It lasts until the first step, so that a script may set the
/// map, the cell and the position in any command.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Position,
    /// The position before it was snapped to a cell's centre.
    Placed(Vector2),
    Cell,
}

impl Lock<'_, Stepper> {
    /// Makes sure that there is a map and that the cell agrees with the position. False if that cannot be.
    pub(super) fn ensure_placed(&mut self) -> bool {
        if !self.is_usable() {
            return false;
        }
        if !self.placement.as_ref().is_some_and(|placement| placement.space.map.is_alive()) {
            return self.attach();
        }
        if let Some(position) = self.moved_to() {
            self.follow(position);
        }
        self.placement.is_some()
    }

    /// False once the node is freed, and on other threads, since steppers share their map.
    pub(super) fn is_usable(&mut self) -> bool {
        let is_main_thread = is_main_thread();
        if !is_main_thread && self.is_running && !std::mem::replace(&mut self.has_refused_thread, true) {
            self.error(SUB_THREAD);
        }
        self.node.is_alive() && is_main_thread
    }

    pub(super) fn attach(&mut self) -> bool {
        if in_editor() || !self.is_usable() {
            return false;
        }
        let old = self.placement.take();
        if self.tile_map.as_ref().is_some_and(|layer| !layer.is_instance_valid()) {
            if !std::mem::replace(&mut self.lacks_map, true) {
                self.error("its `tile_map` has been freed; assign another layer, or null to refresh for one");
                self.state_mut().stop_on_cell();
            }
            return false;
        }
        let layer_stack = self.layer_stack();
        let was_stranded = std::mem::replace(&mut self.lacks_map, layer_stack.is_err());
        let layer_stack =
            layer_stack.inspect_err(|cause| _ = (!was_stranded).then(|| self.error(cause))).unwrap_or_default();
        let map = Map::shared(layer_stack, self.node.get_parent().as_ref().map(Gd::instance_id), &self.settings);
        let space = MapSpace::new(map, &self.node);
        let is_same_grid = old.as_ref().is_some_and(|old| Rc::ptr_eq(&old.space.map.occupancy, &space.map.occupancy));
        if old.is_none_or(|old| old.space != space) {
            self.leave_crowd();
        }
        let obstacles_hash = self.obstacle_layers.hash_u32();
        let (_user, first_geometry) = (Rc::clone(&space.map.users), space.map.geometry());
        self.placement = Some(Placement { space, held: None, _user, first_geometry, obstacles_hash, clock: 0.0 });
        match (self.moved_to(), self.origin) {
            (Some(position), _) => self.follow(position),
            (_, Origin::Position) if !is_same_grid => self.place_at(self.node.get_position()),
            (_, Origin::Placed(position)) if !is_same_grid => self.place_at(position),
            _ => self.commit(),
        }
        self.face();
        true
    }

    /// Until its first tick, the level's script may still be adding the map or giving it a tile set.
    pub(super) fn finish_set_up(&mut self) {
        let Some(Placement { space, first_geometry, .. }) =
            self.placement.as_mut().filter(|it| it.space.map.is_alive())
        else {
            return;
        };
        space.map.refresh(space.grid_to_world());
        let has_changed = std::mem::replace(first_geometry, space.map.geometry()) != space.map.geometry();
        if space.map.grid.is_none() {
            self.attach();
        } else if let (Origin::Placed(position), true, None) = (self.origin, has_changed, self.moved_to()) {
            self.place_at(position);
            self.face();
        }
    }

    pub(super) fn layer_stack(&self) -> Result<map::LayerStack, &'static str> {
        let layers = self.obstacle_layers.clone().upcast_any_array();
        let obstacles: Vec<_> = layers.iter_shared().filter_map(|it| it.try_to::<Gd<TileMapLayer>>().ok()).collect();
        map::layer_stack(&self.node, super::living(&self.tile_map), &obstacles)
    }

    pub(super) fn face(&mut self) {
        if let Some(facing) = self.wanted_facing {
            let geometry = self.geometry();
            let moves = geometry.layout.moves(self.settings.stepping.allow_diagonals, false);
            self.state_mut().facing = geometry.axes.nearest(facing.glam().as_vec2(), moves).0;
        }
    }

    pub(super) fn geometry(&self) -> CellGeometry {
        self.placement
            .as_ref()
            .map_or(CellGeometry::open(self.settings.open_grid.cell_size), |it| it.space.map.geometry())
    }

    /// Lets `change` put the state on another cell, which then counts for more than the node's position.
    pub(super) fn relocate(&mut self, change: impl FnOnce(&mut StepperState)) {
        change(&mut self.state_mut());
        self.revision = self.revision.wrapping_add(1);
        self.origin = Origin::Cell;
        self.hot.borrow_mut().shown = None;
        if self.placement.is_some() && self.ensure_placed() {
            self.commit();
            self.with_stepper_node(|node| node.reset_physics_interpolation());
        }
    }

    /// The position that the game has given the node since the last tick.
    fn moved_to(&self) -> Option<Vector2> {
        let shown = self.hot.borrow().shown?;
        self.placement.as_ref().map(|_| self.node.position_2d()).filter(|&position| position != shown)
    }

    /// The other cell that the game has put the node on since the last tick.
    pub(super) fn moved_cell(&self) -> Option<IVec2> {
        let (position, placement) = (self.moved_to()?, self.placement.as_ref()?);
        placement
            .cell_under(position)
            .filter(|&cell| Some(cell) != self.hot.borrow().shown.and_then(|it| placement.cell_under(it)))
    }

    /// Setting `position` to another cell is a teleport. A nudge within the cell is undone.
    #[cold]
    fn follow(&mut self, position: Vector2) {
        if self.state().is_stepping() && self.moved_cell().is_none() {
            self.commit();
        } else {
            self.place_at(position);
        }
    }

    fn place_at(&mut self, position: Vector2) {
        let standing_on = Some(self.state().cell()).filter(|_| !self.state().is_stepping());
        match self.placement.as_ref().and_then(|placement| placement.cell_under(position)) {
            cell if cell.is_some() && cell == standing_on => self.state_mut().set_home(),
            Some(cell) => self.state_mut().teleport(cell),
            None => self.error(&format!("the position {position} is on no cell; keep it finite and near the map")),
        }
        self.commit();
        self.origin = Origin::Placed(position);
        self.with_stepper_node(|node| node.reset_physics_interpolation());
    }

    fn commit(&mut self) {
        self.hold_cell();
        self.hot.borrow_mut().shown = None;
        self.show();
    }

    pub(super) fn hold_cell(&mut self) {
        let (cell, groups) = (self.state().cell(), self.settings.occupancy.occupancy_layer);
        let wanted = self.is_running.then_some(Occupant { id: self.id(), cell, groups });
        if let Some(placement) = self.placement.as_mut().filter(|_| is_main_thread()) {
            placement.hold(wanted);
        }
    }

    pub(super) fn show(&mut self) {
        let Some(Placement { space, .. }) = self.placement.as_ref().filter(|_| self.node.is_alive()) else { return };
        let position = self.hot.borrow_mut().next_position(&space.map.geometry(), space.grid_to_parent());
        if let Some(position) = position {
            self.with_stepper_node(|node| node.set_position(position));
        }
    }
}

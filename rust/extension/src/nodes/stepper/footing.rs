//! Keeps the node, its cell and its map in step, whichever of them the game moves, replaces or frees.

use std::rc::Rc;

use footwork_core::grid::{Occupant, Walker, check_cell};
use glam::IVec2;
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::TileStepper2D;
use super::map::{self, Frame, Map, inverse};
use super::mount::Mount;
use crate::convert::ToGlam;
use crate::direct;
use crate::node::FootworkNode;
use crate::settings::in_editor;

/// A stepper's hold on a map, which it lets go when dropped.
pub struct Footing {
    pub mount: Mount,
    /// The stepper itself.
    pub node: Gd<TileStepper2D>,
    held: Option<Occupant>,
    _tenancy: Rc<()>,
    /// The cells as they lay when the stepper came.
    first_frame: Frame,
    pub obstacles_hash: u32,
    /// The game time that calls of `step()` have covered.
    pub clock: f64,
}

impl Footing {
    fn hold(&mut self, wanted: Option<Occupant>) {
        if self.held != wanted {
            let mut occupancy = self.mount.map.occupancy.borrow_mut();
            std::mem::replace(&mut self.held, wanted).into_iter().for_each(|old| occupancy.release(old));
            wanted.into_iter().for_each(|new| occupancy.hold(new));
        }
    }

    fn position(&self) -> Vector2 {
        // SAFETY: the node owns its footing.
        unsafe { direct::get_position(&self.node) }
    }

    pub fn has_method(&self, name: &StringName) -> bool {
        // SAFETY: as above.
        unsafe { direct::has_method(&self.node, name) }
    }

    pub fn is_heard(&self, signal: &StringName) -> bool {
        // SAFETY: as above.
        unsafe { direct::has_connections(&self.node, signal) }
    }

    fn cell_under(&self, position: Vector2) -> Option<IVec2> {
        let map = Some(&self.mount.map).filter(|map| map.is_alive() && position.is_finite())?;
        Some(map.cell_at(inverse(self.mount.grid_to_parent())? * position)).filter(|&cell| check_cell(cell).is_ok())
    }
}

impl Drop for Footing {
    fn drop(&mut self) {
        self.hold(None);
    }
}

/// What decides the cell when the stepper comes to a map. It lasts until the first step, so that a script may set the
/// map, the cell and the position in any order.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Position,
    /// The position before it was snapped to a cell's centre.
    Placed(Vector2),
    Cell,
}

impl TileStepper2D {
    /// Makes sure that there is a map and that the cell agrees with the position. False if the map has been freed.
    pub(super) fn find_footing(&mut self) -> bool {
        if !self.footing.as_ref().is_some_and(|footing| footing.mount.map.is_alive()) {
            return self.attach();
        }
        if let Some(position) = self.moved_to() {
            self.follow(position);
        }
        self.footing.is_some()
    }

    pub(super) fn attach(&mut self) -> bool {
        if in_editor() {
            return false;
        }
        let old = self.footing.take();
        if self.tile_map.as_ref().is_some_and(|layer| !layer.is_instance_valid()) {
            if !std::mem::replace(&mut self.is_stranded, true) {
                self.report("its `tile_map` has been freed; assign another layer, or null to look for one");
                self.walker_mut().halt();
            }
            return false;
        }
        let recipe = self.recipe();
        let was_stranded = std::mem::replace(&mut self.is_stranded, recipe.is_err());
        let recipe = recipe.inspect_err(|cause| _ = (!was_stranded).then(|| self.report(cause))).unwrap_or_default();
        let map = Map::shared(recipe, self.base().get_parent().as_ref().map(Gd::instance_id), &self.settings);
        let (mount, node) = (Mount::new(map, &self.base()), self.to_gd());
        let is_same_grid = old.as_ref().is_some_and(|old| Rc::ptr_eq(&old.mount.map.occupancy, &mount.map.occupancy));
        if old.is_none_or(|old| old.mount != mount) {
            self.leave_crowd();
        }
        let obstacles_hash = self.obstacle_layers.hash_u32();
        let (_tenancy, first_frame) = (Rc::clone(&mount.map.tenancy), mount.map.frame());
        self.footing = Some(Footing { mount, node, held: None, _tenancy, first_frame, obstacles_hash, clock: 0.0 });
        match (self.moved_to(), self.origin) {
            (Some(position), _) => self.follow(position),
            (_, Origin::Position) if !is_same_grid => self.arrive_from(self.base().get_position()),
            (_, Origin::Placed(position)) if !is_same_grid => self.arrive_from(position),
            _ => self.commit(),
        }
        self.face();
        true
    }

    /// Until its first tick, the level's script may still be adding the map or giving it a tile set.
    pub(super) fn settle_in(&mut self) {
        let Some(Footing { mount, first_frame, .. }) = self.footing.as_mut().filter(|it| it.mount.map.is_alive())
        else {
            return;
        };
        mount.map.look(mount.grid_to_world());
        let has_changed = std::mem::replace(first_frame, mount.map.frame()) != mount.map.frame();
        if mount.map.grid.is_none() {
            self.attach();
        } else if let (Origin::Placed(position), true, None) = (self.origin, has_changed, self.moved_to()) {
            self.arrive_from(position);
            self.face();
        }
    }

    pub(super) fn recipe(&self) -> Result<map::Recipe, &'static str> {
        let layers = self.obstacle_layers.clone().upcast_any_array();
        let obstacles: Vec<_> = layers.iter_shared().filter_map(|it| it.try_to::<Gd<TileMapLayer>>().ok()).collect();
        map::recipe(&self.base(), super::living(&self.tile_map), &obstacles)
    }

    pub(super) fn face(&mut self) {
        if let Some(facing) = self.wanted_facing {
            let frame = self.frame();
            let moves = frame.layout.moves(self.settings.stepping.allow_diagonals, false);
            self.walker_mut().facing = frame.compass.nearest(facing.glam().as_vec2(), moves).0;
        }
    }

    pub(super) fn frame(&self) -> Frame {
        self.footing.as_ref().map_or(Frame::open(self.settings.open_grid.cell_size), |it| it.mount.map.frame())
    }

    /// Lets `change` put the walker on another cell, which then counts for more than the node's position.
    pub(super) fn relocate(&mut self, change: impl FnOnce(&mut Walker)) {
        change(&mut self.walker_mut());
        self.origin = Origin::Cell;
        self.body.borrow_mut().shown = None;
        if self.footing.is_some() && self.find_footing() {
            self.commit();
            self.base_mut().reset_physics_interpolation();
        }
    }

    /// The position that the game has given the node since the last tick.
    fn moved_to(&self) -> Option<Vector2> {
        let shown = self.body.borrow().shown?;
        Some(self.footing.as_ref()?.position()).filter(|&position| position != shown)
    }

    /// The other cell that the game has put the node on since the last tick.
    pub(super) fn moved_cell(&self) -> Option<IVec2> {
        let (position, footing) = (self.moved_to()?, self.footing.as_ref()?);
        footing
            .cell_under(position)
            .filter(|&cell| Some(cell) != self.body.borrow().shown.and_then(|it| footing.cell_under(it)))
    }

    /// Setting `position` to another cell is a teleport. A nudge within the cell is undone.
    #[cold]
    fn follow(&mut self, position: Vector2) {
        if self.walker().is_stepping() && self.moved_cell().is_none() {
            self.commit();
        } else {
            self.arrive_from(position);
        }
    }

    fn arrive_from(&mut self, position: Vector2) {
        let standing_on = Some(self.walker().cell()).filter(|_| !self.walker().is_stepping());
        match self.footing.as_ref().and_then(|footing| footing.cell_under(position)) {
            cell if cell.is_some() && cell == standing_on => self.walker_mut().make_home(),
            Some(cell) => self.walker_mut().teleport(cell),
            None => self.report(&format!("the position {position} is on no cell; keep it finite and near the map")),
        }
        self.commit();
        self.origin = Origin::Placed(position);
        self.base_mut().reset_physics_interpolation();
    }

    fn commit(&mut self) {
        self.hold_cell();
        self.body.borrow_mut().shown = None;
        self.show();
    }

    pub(super) fn hold_cell(&mut self) {
        let (cell, groups) = (self.walker().cell(), self.settings.crowding.occupancy_layer);
        if let Some(footing) = &mut self.footing {
            let id = footing.node.instance_id_unchecked().to_i64();
            footing.hold(self.is_running.then_some(Occupant { id, cell, groups }));
        }
    }

    pub(super) fn show(&mut self) {
        let Some(Footing { mount, .. }) = &self.footing else { return };
        let position = self.body.borrow_mut().next_position(&mount.map.frame(), mount.grid_to_parent());
        if let Some(position) = position {
            self.base_mut().set_position(position);
        }
    }
}

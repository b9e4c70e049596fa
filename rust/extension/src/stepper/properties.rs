//! The stepper's properties that are not settings.

use footwork_core::grid::Command;
use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::{Stepper, living, map};
use crate::compat::{Lock, Shared};
use crate::convert::{ToEngine, ToGlam};
use crate::report::Report;

impl Lock<'_, Stepper> {
    pub fn tile_map(&self) -> Option<Gd<TileMapLayer>> {
        living(&self.tile_map)
    }

    pub fn set_tile_map(&mut self, layer: Option<Gd<Node>>) {
        match layer.map(Gd::try_cast).transpose() {
            Ok(layer) => self.tile_map = layer,
            Err(other) if other.is_class("TileMap") => return self.error(map::OLD_TILE_MAP),
            Err(other) => {
                return self.error(&format!("`tile_map` cannot be a {}; use a TileMapLayer", other.get_class()));
            }
        }
        self.relink();
    }

    pub fn set_obstacle_layers(&mut self, layers: AnyArray) {
        let is_stray = |item: &Variant| item.booleanize() && item.try_to::<Gd<TileMapLayer>>().is_err();
        if let Some(stray) = layers.iter_shared().find(is_stray) {
            return self.error(&format!("`obstacle_layers` cannot hold {stray}; list only TileMapLayer nodes"));
        }
        let typed = Array::<Gd<TileMapLayer>>::new();
        typed.to_variant().call("assign", &[layers.to_variant()]);
        self.obstacle_layers = typed;
        self.relink();
    }

    pub fn leader(&self) -> Option<Gd<Node2D>> {
        self.leader.as_ref().filter(|(node, _)| node.is_instance_valid()).map(|(node, _)| node.clone())
    }

    pub fn set_leader(&mut self, leader: Option<(Gd<Node2D>, Shared<Stepper>)>) {
        if leader.as_ref().is_some_and(|(node, _)| *node == *self.node) {
            return self.error("it cannot follow itself; set `follow_target` to another stepper");
        }
        self.leader = leader.map(|(node, stepper)| (node, stepper.downgrade()));
        self.update_hot_state();
        self.refresh_editor(true);
    }

    pub fn auto_step(&self) -> bool {
        self.hot.borrow().auto_step
    }

    pub fn set_auto_step(&self, auto_step: bool) {
        self.hot.borrow_mut().auto_step = auto_step;
    }

    pub fn cell(&self) -> Vector2i {
        self.moved_cell().unwrap_or(self.state().cell()).engine()
    }

    pub fn set_move_direction(&mut self, direction: Vector2) {
        if !direction.is_finite() {
            return self.error(&format!("`move_direction` cannot be {direction}; use a finite vector"));
        }
        self.run_command(Command::Steer(direction.glam()));
        self.state_mut().controlled.direction = self.controls.as_ref().is_some_and(|it| it.held.direction);
    }

    pub fn set_sprinting(&self, sprinting: bool) {
        let mut state = self.state_mut();
        (state.sprinting, state.controlled.sprint) =
            (sprinting, self.controls.as_ref().is_some_and(|it| it.held.sprint));
    }

    pub fn facing(&self) -> Vector2i {
        self.wanted_facing
            .filter(|_| self.placement.is_none())
            .unwrap_or_else(|| self.geometry().axes.signs(self.state().facing).engine())
    }

    pub fn set_facing(&mut self, facing: Vector2i) {
        if facing == Vector2i::ZERO {
            return self.error("`facing` cannot be (0, 0); use a direction such as Vector2i.DOWN");
        }
        self.wanted_facing = Some(facing);
        self.face();
    }

    fn relink(&mut self) {
        if self.is_running || self.placement.is_some() {
            self.attach();
        }
        self.refresh_editor(true);
    }
}

//! `TileStepper2D`.

use footwork_core::grid::{Command, StepperSettings};
use godot::classes::TileMapLayer;
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::class;
use super::stored_api::stored_api;
use crate::compat::{Owner, with};
use crate::convert::{ToEngine, ToGlam};
use crate::settings::{Property, Table, in_editor};
use crate::steppable::{AsSteppable, Steppable};
use crate::stepper::Stepper;

/// Moves from cell to cell on a square, isometric or hex TileMapLayer, by keys or along the shortest path.
///
/// Its true place is `cell`, which changes when a step starts, while `position` glides between the cells' centres.
/// Add a sprite as its child.
///
/// A cell can be entered if the map has a tile there that is not solid, no obstacle layer has one, and no other stepper
/// holds it. A script can close more cells by defining `_can_enter(cell: Vector2i) -> bool`.
#[derive(GodotClass)]
#[class(tool, base = Node2D)]
pub struct TileStepper2D {
    runtime: Owner<Stepper>,
    base: Base<Node2D>,
}

pub fn table() -> Table {
    let properties = [
        Property::exported::<Option<Gd<TileMapLayer>>>(
            "tile_map",
            "The layer to walk on. If empty, the parent or the first layer beside the stepper is the floor, and the other \
            layers there add their solid tiles. With no layer at all, it walks an open grid.",
        ),
        Property::exported::<Array<Gd<TileMapLayer>>>(
            "obstacle_layers",
            "Layers on which every tile blocks, unless the layer is disabled. With no other layer to be the floor, or if \
            `tile_map` is one of them, every empty cell is free.",
        ),
        Property::exported::<Option<Gd<TileStepper2D>>>(
            "follow_target",
            "A stepper on the same map, which this one keeps up with whenever it has nothing else to do.",
        ),
        Property::exported::<bool>(
            "auto_step",
            "Steps on every physics tick, after the scene's scripts have had theirs. Turn it off to call `step()` yourself.",
        ),
        Property::for_scripts::<Vector2i>(
            "cell",
            "The cell that the stepper stands on, or is stepping onto. Setting it teleports.",
        ),
        Property::for_scripts::<Vector2>(
            "move_direction",
            "Where to walk, in world space, until changed. Its length, up to 1, is the throttle. A new direction ends a path.",
        ),
        Property::for_scripts::<bool>("sprinting", "Multiplies the pace by `sprint_multiplier`."),
        Property::for_scripts::<Vector2i>(
            "facing",
            "The way it faces, as the map is drawn: each part is -1, 0 or 1. It starts facing down.",
        ),
        Property::for_scripts::<f64>("progress", "How far along its step it is, from 0 to 1. It is 0 while standing.")
            .read_only(),
        Property::for_scripts::<bool>(
            "signals_muted",
            "Holds back every signal, as while steps are replayed after `restore()`.",
        ),
    ];
    Table::new(&StepperSettings::default(), properties)
}

#[godot_api]
impl TileStepper2D {
    /// A step has begun, and `cell` is already `to`.
    #[signal]
    fn step_started(from: Vector2i, to: Vector2i);

    /// The node has reached the centre of `cell`. The next step has not begun yet.
    #[signal]
    fn step_finished(cell: Vector2i);

    /// A step onto `cell` was refused. A held key bumps once.
    #[signal]
    fn bumped(cell: Vector2i);

    /// The end of a path or of the queued steps has been reached.
    #[signal]
    fn path_finished();

    /// A path was blocked on the way, and has been given up.
    #[signal]
    fn path_failed();

    /// The first step of a walk is beginning.
    #[signal]
    fn walk_started();

    /// A walk has ended, since no step followed the last.
    #[signal]
    fn walk_finished();

    /// Starts one step at once and returns true. If the way is blocked it turns, emits `bumped` and returns false.
    /// During a step it does nothing. `direction` is as the map is drawn: on square tiles, the offset to the next cell.
    #[func(gd_self)]
    fn try_step(this: Gd<Self>, direction: Vector2) -> bool {
        with(&this, |stepper| stepper.try_step(direction))
    }

    /// As `try_step()`, onto a neighbouring cell. Any other cell is refused, so a server can pass on what clients ask.
    #[func(gd_self)]
    fn try_step_to(this: Gd<Self>, cell: Vector2i) -> bool {
        with(&this, |stepper| stepper.try_step_to(cell))
    }

    /// Whether `cell` is free to stand on now, wherever it is.
    #[func(gd_self)]
    fn can_enter(this: Gd<Self>, cell: Vector2i) -> bool {
        with(&this, |stepper| stepper.can_enter(cell))
    }

    /// The cheapest path from `cell` to `to`, without the start. Empty if there is none.
    #[func(gd_self)]
    fn find_path(this: Gd<Self>, to: Vector2i) -> Array<Vector2i> {
        with(&this, |stepper| stepper.find_path(to))
    }

    /// Walks the cheapest path to `cell`, and later emits `path_finished` or `path_failed`. If there is no path, it
    /// returns false and carries on with what it was doing.
    #[func(gd_self)]
    fn move_to(this: Gd<Self>, cell: Vector2i) -> bool {
        with(&this, |stepper| stepper.move_to(cell))
    }

    /// Adds steps, in directions as for `try_step()`, to the end of the path. It keeps to them, and does not replan.
    #[func(gd_self)]
    fn queue_steps(this: Gd<Self>, directions: AnyArray) {
        with(&this, |stepper| stepper.queue_steps(directions));
    }

    /// Drops the path, queued steps and taps. The step under way still finishes.
    #[func]
    fn stop(&self) {
        self.runtime.lock().run_command(Command::Stop);
    }

    /// Jumps to a cell, whatever is there. It ends the step and the path.
    #[func(gd_self)]
    fn teleport(this: Gd<Self>, to: Vector2i) {
        with(&this, |stepper| stepper.teleport(to));
    }

    /// Whether a step is under way.
    #[func]
    fn is_walking(&self) -> bool {
        self.runtime.lock().is_walking()
    }

    /// The cells of the path that are still to be stepped onto.
    #[func]
    fn get_remaining_path(&self) -> Array<Vector2i> {
        self.runtime.lock().remaining_path()
    }

    /// The neighbouring cell that the stepper faces.
    #[func]
    fn get_facing_cell(&self) -> Vector2i {
        self.runtime.lock().facing_cell()
    }

    /// The stepper that holds `cell`, or null. It is this one only if no other shares the cell.
    #[func(gd_self)]
    fn get_stepper_at(this: Gd<Self>, cell: Vector2i) -> Option<Gd<TileStepper2D>> {
        Gd::try_from_instance_id(with(&this, |stepper| stepper.stepper_at(cell))?).ok()
    }

    /// Every other cell that can be reached for at most `max_cost`, cheapest first. A plain step costs 1.
    #[func(gd_self)]
    fn get_reachable_cells(this: Gd<Self>, max_cost: f32) -> Array<Vector2i> {
        with(&this, |stepper| stepper.reachable_cells(max_cost))
    }

    /// Makes every stepper on this map read it afresh. Walls and doors need no such call, but a shortcut can otherwise
    /// take a second to be noticed. Call it after generating a new level on the same layer.
    #[func(gd_self)]
    fn refresh_map(this: Gd<Self>) {
        with(&this, |stepper| stepper.refresh_map());
    }

    /// Moves the stepper on by `delta` seconds. Any number of calls may be made in one frame.
    #[func(gd_self)]
    fn step(this: Gd<Self>, delta: f64) {
        with(&this, |stepper| stepper.step_by(delta));
    }

    /// The stepper's whole state as bytes, for `restore()`. It includes the path and `move_direction`.
    #[func(gd_self)]
    fn snapshot(this: Gd<Self>) -> PackedByteArray {
        with(&this, |stepper| stepper.snapshot().as_slice().into())
    }

    /// Goes back to a `snapshot()`. The same intents then give the same steps. Damaged bytes are refused whole.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        with(&this, |stepper| stepper.restore(bytes.as_slice()))
    }

    /// What it is asked to do in the next `step()`, as bytes: `move_direction`, `sprinting`, and the taps and calls of
    /// `try_step()`, `move_to()` and `stop()` since the last one. It needs `auto_step` off.
    #[func(gd_self)]
    fn get_intent(this: Gd<Self>) -> PackedByteArray {
        with(&this, |stepper| stepper.intent().as_slice().into())
    }

    /// Asks of this stepper what `get_intent()` gave. Damaged bytes are refused whole.
    #[func(gd_self)]
    fn apply_intent(this: Gd<Self>, bytes: PackedByteArray) -> Error {
        with(&this, |stepper| stepper.apply_intent(bytes.as_slice()))
    }

    #[func]
    fn get_tile_map(&self) -> Option<Gd<TileMapLayer>> {
        self.runtime.lock().tile_map()
    }

    #[func(gd_self)]
    fn set_tile_map(this: Gd<Self>, layer: Option<Gd<Node>>) {
        with(&this, |stepper| stepper.set_tile_map(layer));
    }

    #[func]
    fn get_obstacle_layers(&self) -> Array<Gd<TileMapLayer>> {
        self.runtime.lock().obstacle_layers.clone()
    }

    #[func(gd_self)]
    fn set_obstacle_layers(this: Gd<Self>, layers: AnyArray) {
        with(&this, |stepper| stepper.set_obstacle_layers(layers));
    }

    #[func]
    fn get_follow_target(&self) -> Option<Gd<TileStepper2D>> {
        self.runtime.lock().leader().map(Gd::cast)
    }

    #[func]
    fn set_follow_target(&self, leader: Option<Gd<TileStepper2D>>) {
        self.runtime.lock().set_leader(leader.map(|it| (it.clone().upcast(), it.bind().runtime.share())));
    }

    #[func]
    fn get_auto_step(&self) -> bool {
        self.runtime.lock().auto_step()
    }

    #[func]
    fn set_auto_step(&self, auto_step: bool) {
        self.runtime.lock().set_auto_step(auto_step);
    }

    #[func]
    fn get_cell(&self) -> Vector2i {
        self.runtime.lock().cell()
    }

    #[func(gd_self)]
    fn set_cell(this: Gd<Self>, cell: Vector2i) {
        with(&this, |stepper| stepper.teleport(cell));
    }

    #[func]
    fn get_move_direction(&self) -> Vector2 {
        self.runtime.lock().state().move_direction().engine()
    }

    #[func]
    fn set_move_direction(&self, direction: Vector2) {
        self.runtime.lock().set_move_direction(direction);
    }

    #[func]
    fn get_sprinting(&self) -> bool {
        self.runtime.lock().state().sprinting
    }

    #[func]
    fn set_sprinting(&self, sprinting: bool) {
        self.runtime.lock().set_sprinting(sprinting);
    }

    #[func]
    fn get_facing(&self) -> Vector2i {
        self.runtime.lock().facing()
    }

    #[func]
    fn set_facing(&self, facing: Vector2i) {
        self.runtime.lock().set_facing(facing);
    }

    #[func]
    fn get_progress(&self) -> f64 {
        self.runtime.lock().state().current_step().map_or(0.0, |(_, progress)| progress)
    }

    #[func]
    fn get_signals_muted(&self) -> bool {
        self.runtime.lock().signals_muted
    }

    #[func]
    fn set_signals_muted(&self, signals_muted: bool) {
        self.runtime.lock().signals_muted = signals_muted;
    }
}

class!(TileStepper2D, Stepper);
stored_api!(TileStepper2D);

#[godot_api]
impl INode2D for TileStepper2D {
    fn init(base: Base<Node2D>) -> Self {
        Self { runtime: Owner::new(&base, Stepper::new), base }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() && !self.runtime.lock().uses(&property.property_name.to_string()) {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.runtime.lock().warnings()
    }
}

#[godot_dyn]
impl AsSteppable for TileStepper2D {
    fn steppable(&self) -> Box<dyn Steppable> {
        Box::new(self.runtime.share())
    }
}

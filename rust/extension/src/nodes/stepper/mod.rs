//! `TileStepper2D`: its inspector, signals and properties. Its methods are in `methods`.

mod body;
mod controls;
mod crowd;
mod footing;
mod intent;
mod lenient;
mod map;
mod methods;
mod mount;
mod names;
mod site;
mod tick;
mod warnings;

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use body::Body;
use controls::Controls;
use footing::{Footing, Origin};
use footwork_core::grid::{Order, StepperSettings, Walker};
use footwork_core::replay::StepperIntent;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use lenient::Lenient;

use crate::convert::{ToEngine, ToGlam};
use crate::node::{FootworkNode, footwork_api};
use crate::settings::in_editor;

type MapNode = Lenient<Option<Gd<TileMapLayer>>, Option<Gd<Node>>>;
type LayerList = Lenient<Array<Gd<TileMapLayer>>, AnyArray>;

/// Moves from cell to cell on a square, isometric or hex TileMapLayer, by keys or along the shortest path.
///
/// Its true place is `cell`, which changes when a step starts, while `position` glides between the cells' centres.
/// Add a sprite as its child.
///
/// A cell can be entered if the map has a tile there that is not solid, no obstacle layer has one, and no other stepper
/// holds it. A script can close more cells by defining `_can_enter(cell: Vector2i) -> bool`.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct TileStepper2D {
    /// The layer to walk on. If empty, the parent or the first layer beside the stepper is the floor, and the other
    /// layers there add their solid tiles. With no layer at all, it walks an open grid.
    #[export]
    #[var(rename = tile_map, get = get_tile_map, set = set_tile_map)]
    tile_map_property: PhantomVar<MapNode>,
    /// Layers on which every tile blocks, unless the layer is disabled. With no other layer to be the floor, or if
    /// `tile_map` is one of them, every empty cell is free.
    #[export]
    #[var(rename = obstacle_layers, get = get_obstacle_layers, set = set_obstacle_layers)]
    obstacle_layers_property: PhantomVar<LayerList>,
    /// A stepper on the same map, which this one keeps up with whenever it has nothing else to do.
    #[export]
    #[var(get, set)]
    follow_target: Option<Gd<TileStepper2D>>,
    /// Steps on every physics tick, after the scene's scripts have had theirs. Turn it off to call `step()` yourself.
    #[export]
    #[var(get, set)]
    auto_step: PhantomVar<bool>,

    /// The cell that the stepper stands on, or is stepping onto. Setting it teleports.
    #[var(get, set)]
    cell: PhantomVar<Vector2i>,
    /// Where to walk, in world space, until changed. Its length, up to 1, is the throttle. A new direction ends a path.
    #[var(get, set)]
    move_direction: PhantomVar<Vector2>,
    /// Multiplies the pace by `sprint_multiplier`.
    #[var(get, set)]
    sprinting: PhantomVar<bool>,
    /// The way it faces, as the map is drawn: each part is -1, 0 or 1. It starts facing down.
    #[var(get, set)]
    facing: PhantomVar<Vector2i>,
    /// How far along its step it is, from 0 to 1. It is 0 while standing.
    #[var(get, no_set)]
    progress: PhantomVar<f64>,
    /// Holds back every signal, as while steps are replayed after `restore()`.
    #[var]
    signals_muted: bool,

    settings: Rc<StepperSettings>,
    /// Kept while settings are being changed, to see which did.
    settings_before: Option<Rc<StepperSettings>>,
    tile_map: Option<Gd<TileMapLayer>>,
    obstacle_layers: Array<Gd<TileMapLayer>>,
    body: Rc<RefCell<Body>>,
    footing: Option<Footing>,
    origin: Origin,
    /// Those since the last `step()`.
    orders: StepperIntent,
    /// A facing that waits for the map, to say which neighbour it means.
    #[init(val = Some(Vector2i::DOWN))]
    wanted_facing: Option<Vector2i>,
    controls: Option<Box<Controls>>,
    /// How many calls of `step()` are under way, through signal handlers.
    nesting: u8,
    is_running: bool,
    is_new: bool,
    /// It has said that it has no usable map.
    is_stranded: bool,
    is_in_hook: bool,
    shown_warnings: RefCell<Vec<GString>>,
    /// A handler or the hook has run in this tick, and may have changed anything.
    has_run_script: bool,
    base: Base<Node2D>,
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

    #[func]
    fn get_tile_map(&self) -> MapNode {
        living(&self.tile_map).map(Gd::upcast).into()
    }

    #[func]
    fn set_tile_map(&mut self, layer: MapNode) {
        match layer.0.map(Gd::try_cast).transpose() {
            Ok(layer) => self.tile_map = layer,
            Err(other) if other.is_class("TileMap") => return self.report(map::OLD_TILE_MAP),
            Err(other) => {
                return self.report(&format!("`tile_map` cannot be a {}; use a TileMapLayer", other.get_class()));
            }
        }
        self.rewire();
    }

    #[func]
    fn get_obstacle_layers(&self) -> LayerList {
        self.obstacle_layers.clone().upcast_any_array().into()
    }

    #[func]
    fn set_obstacle_layers(&mut self, layers: LayerList) {
        let is_stray = |item: &Variant| item.booleanize() && item.try_to::<Gd<TileMapLayer>>().is_err();
        if let Some(stray) = layers.0.iter_shared().find(is_stray) {
            return self.report(&format!("`obstacle_layers` cannot hold {stray}; list only TileMapLayer nodes"));
        }
        let typed = Array::<Gd<TileMapLayer>>::new();
        typed.to_variant().call("assign", &[layers.0.to_variant()]);
        self.obstacle_layers = typed;
        self.rewire();
    }

    #[func]
    fn get_follow_target(&self) -> Option<Gd<TileStepper2D>> {
        living(&self.follow_target)
    }

    #[func]
    fn set_follow_target(&mut self, leader: Option<Gd<TileStepper2D>>) {
        if leader.as_ref().is_some_and(|leader| leader.instance_id() == self.base().instance_id()) {
            return self.report("it cannot follow itself; set `follow_target` to another stepper");
        }
        self.follow_target = leader;
        self.brief_body();
        self.refresh_editor();
    }

    #[func]
    fn get_auto_step(&self) -> bool {
        self.body.borrow().auto_step
    }

    #[func]
    fn set_auto_step(&mut self, auto_step: bool) {
        self.body.borrow_mut().auto_step = auto_step;
    }

    #[func]
    fn get_cell(&self) -> Vector2i {
        self.moved_cell().unwrap_or(self.walker().cell()).engine()
    }

    #[func]
    fn set_cell(&mut self, cell: Vector2i) {
        self.teleport(cell);
    }

    #[func]
    fn get_move_direction(&self) -> Vector2 {
        self.walker().move_direction().engine()
    }

    #[func]
    fn set_move_direction(&mut self, direction: Vector2) {
        if !direction.is_finite() {
            return self.report(&format!("`move_direction` cannot be {direction}; use a finite vector"));
        }
        self.obey(Order::Steer(direction.glam()));
    }

    #[func]
    fn get_sprinting(&self) -> bool {
        self.walker().sprinting
    }

    #[func]
    fn set_sprinting(&mut self, sprinting: bool) {
        self.walker_mut().sprinting = sprinting;
    }

    #[func]
    fn get_facing(&self) -> Vector2i {
        self.wanted_facing
            .filter(|_| self.footing.is_none())
            .unwrap_or_else(|| self.frame().compass.signs(self.walker().facing).engine())
    }

    #[func]
    fn set_facing(&mut self, facing: Vector2i) {
        if facing == Vector2i::ZERO {
            return self.report("`facing` cannot be (0, 0); use a direction such as Vector2i.DOWN");
        }
        self.wanted_facing = Some(facing);
        self.face();
    }

    #[func]
    fn get_progress(&self) -> f64 {
        self.walker().stride().map_or(0.0, |(_, progress)| progress)
    }
}

footwork_api!(TileStepper2D);

fn living<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|node| node.is_instance_valid()).cloned()
}

impl TileStepper2D {
    fn walker(&self) -> Ref<'_, Walker> {
        Ref::map(self.body.borrow(), |body| &body.walker)
    }

    fn walker_mut(&self) -> RefMut<'_, Walker> {
        RefMut::map(self.body.borrow_mut(), |body| &mut body.walker)
    }

    fn rewire(&mut self) {
        if self.is_running || self.footing.is_some() {
            self.attach();
        }
        self.refresh_editor();
    }

    fn refresh_editor(&mut self) {
        if in_editor() {
            let mut base = self.base_mut();
            base.update_configuration_warnings();
            base.notify_property_list_changed();
        }
    }
}

//! A map as its steppers share it: the layers, the search data and who stands where.

mod find;
mod geometry;
mod layer;
mod tiles;
mod watch;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

pub use find::{LayerStack, OLD_TILE_MAP, layer_stack};
use footwork_core::grid::{Occupancy, Pathfinder, StepperSettings, Terrain, TileRules, TileSource};
pub use geometry::CellGeometry;
use glam::{IVec2, Vec2};
use godot::classes::TileMapLayer;
use godot::prelude::*;
use layer::Layer;
pub use layer::{Role, inverse, world_transform};
pub use tiles::Tiles;

use super::names::Names;
use crate::compat::Handle;
use crate::convert::ToGlam;

/// Steppers with equal keys see the same terrain.
#[derive(PartialEq)]
struct Key {
    /// The first layer or, on an open grid, the steppers' parent.
    owner: Option<InstanceId>,
    cell_size: Option<Vec2>,
    layers: Vec<(InstanceId, Role)>,
    rules: TileRules,
}

pub struct Map {
    key: Key,
    /// The layer whose cells these are, or `None` on an open grid.
    pub grid: Option<Handle<TileMapLayer>>,
    layers: RefCell<Vec<Layer>>,
    geometry: Cell<CellGeometry>,
    pub pathfinder: RefCell<Pathfinder>,
    /// Also shared with steppers that judge the same grid's tiles by other rules.
    pub occupancy: Rc<RefCell<Occupancy>>,
    /// The seconds of game time that the rescan has covered.
    clock: Cell<f64>,
    reported: RefCell<Option<String>>,
    pub names: Names,
    /// Each stepper on the map holds a copy.
    pub users: Rc<()>,
}

thread_local! {
    static MAPS: RefCell<Vec<Weak<Map>>> = RefCell::default();
}

impl Map {
    pub fn shared(layer_stack: LayerStack, parent: Option<InstanceId>, settings: &StepperSettings) -> Rc<Self> {
        let (grid, cell_size) = (layer_stack.first().map(|(layer, _)| layer.clone()), settings.open_grid.cell_size);
        let key = Key {
            owner: grid.as_ref().map(Gd::instance_id).or(parent),
            cell_size: grid.is_none().then_some(cell_size),
            layers: layer_stack.iter().map(|(layer, role)| (layer.instance_id(), *role)).collect(),
            rules: settings.tiles.clone(),
        };
        MAPS.with_borrow_mut(|maps| {
            maps.retain(|map| map.strong_count() > 0);
            let live = || maps.iter().filter_map(Weak::upgrade);
            // Nobody has been watching a map without steppers for edits.
            if let Some(map) = live().find(|map| map.key == key && Rc::strong_count(&map.users) > 1) {
                return map;
            }
            let same_grid = live().find(|map| (map.key.owner, map.key.cell_size) == (key.owner, key.cell_size));
            let layers: Vec<_> =
                layer_stack.into_iter().map(|(node, role)| Layer::new(node, role, &key.rules)).collect();
            let map = Rc::new(Self {
                key,
                grid: grid.map(Handle::new),
                geometry: Cell::new(
                    layers.first().and_then(|layer| layer.geometry).unwrap_or(CellGeometry::open(cell_size)),
                ),
                layers: RefCell::new(layers),
                pathfinder: RefCell::default(),
                occupancy: same_grid.map(|map| Rc::clone(&map.occupancy)).unwrap_or_default(),
                clock: Cell::new(0.0),
                reported: RefCell::default(),
                names: Names::default(),
                users: Rc::default(),
            });
            maps.push(Rc::downgrade(&map));
            map
        })
    }

    #[inline]
    pub fn geometry(&self) -> CellGeometry {
        self.geometry.get()
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.grid.as_ref().is_none_or(Handle::is_alive)
    }

    /// The cell at a place in the grid's own space.
    pub fn cell_at(&self, place: Vector2) -> IVec2 {
        match self.grid.as_ref().filter(|layer| layer.is_alive() && layer.get_tile_set().is_some()) {
            Some(layer) => layer.local_to_map(place).glam(),
            None => self.geometry().square_at(place),
        }
    }

    /// Catches up with layers that have been freed, moved or changed. The result holds until a script gets to run,
    /// after which [`Self::drop_freed_layers`] must be called.
    pub fn refresh(&self, grid_to_world: Transform2D) -> LiveMap<'_> {
        self.drop_freed_layers();
        for (index, layer) in self.layers.borrow_mut().iter_mut().enumerate() {
            if layer.is_stale() {
                layer.reload(&self.key.rules);
            }
            match index {
                0 => self.geometry.set(layer.geometry.unwrap_or(self.geometry())),
                _ => layer.align(&self.geometry(), grid_to_world),
            }
        }
        LiveMap { map: self, geometry: self.geometry() }
    }

    pub fn drop_freed_layers(&self) {
        self.layers.borrow_mut().retain(|layer| layer.node.is_alive());
    }

    /// A fault in the tile set that no stepper has reported yet.
    pub fn new_problem(&self) -> Option<String> {
        let mut layers = self.layers.borrow_mut();
        let floor = layers.first_mut()?;
        if floor.is_stale() && floor.node.is_alive() {
            floor.reload(&self.key.rules);
        }
        let problem = floor.tiles.problem.take()?;
        (self.reported.replace(Some(problem.clone())).as_ref() != Some(&problem)).then_some(problem)
    }

    pub fn clock(&self) -> f64 {
        self.clock.get()
    }

    /// Each stepper keeps its own clock, and whichever is ahead moves the rescan on. So it runs once a tick.
    pub fn rescan(&self, clock: &mut f64, delta: f64) {
        let ahead = (*clock + delta - self.clock()).min(delta);
        if ahead > 1e-9 {
            self.clock.set(self.clock() + ahead);
            let tiles = self.refresh(self.grid.as_ref().map_or(Transform2D::IDENTITY, world_transform));
            if let Ok(mut pathfinder) = self.pathfinder.try_borrow_mut() {
                pathfinder.on(&tiles, tiles.geometry.layout).rescan(ahead);
            }
        }
        *clock = self.clock();
    }
}

/// A map whose layers are known to be alive.
pub struct LiveMap<'a> {
    map: &'a Map,
    geometry: CellGeometry,
}

impl LiveMap<'_> {
    #[inline]
    fn apply(&self, layers: &[Layer], mut terrain: Terrain, cell: IVec2) -> Terrain {
        for layer in layers {
            if terrain.is_open() {
                terrain = layer.apply(terrain, cell, &self.geometry);
            }
        }
        terrain
    }
}

impl TileSource for LiveMap<'_> {
    fn terrain(&self, cell: IVec2) -> Terrain {
        self.apply(&self.map.layers.borrow(), Terrain::PLAIN, cell)
    }

    fn list(&self, visit: &mut dyn FnMut(IVec2, Terrain)) {
        if let Some((floor, others)) = self.map.layers.borrow().split_first() {
            floor.list(&self.geometry, |cell, terrain| visit(cell, self.apply(others, terrain, cell)));
        }
    }

    fn is_unbounded(&self) -> bool {
        self.map.layers.borrow().first().is_none_or(|layer| layer.role != Role::Floor)
    }

    fn least_cost(&self) -> f32 {
        self.map.layers.borrow().iter().filter_map(|layer| layer.tiles.least_cost).reduce(f32::min).unwrap_or(1.0)
    }
}

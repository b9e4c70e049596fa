//! The stepper's settings.

use glam::Vec2;

use crate::input::{MoveActions, Player, SprintAction};
use crate::settings::Settings;
use crate::{choice, node_settings, settings};

settings! {
    pub struct Stepping: feel "Stepping" {
        /// The pace on plain tiles. A diagonal step is longer, and takes longer.
        cells_per_second: f32 = 5.0, (0.0, 10_000.0, "cells/s");
        /// How many times as fast it goes while `sprinting`.
        sprint_multiplier: f32 = 2.0, (0.0, 100.0, "");
        /// Eight directions instead of four, on square and isometric maps. Hex maps always have six.
        allow_diagonals: bool = false;
        /// A diagonal step may brush past one wall. It never squeezes between two.
        cut_corners: bool = false;
        /// From a standstill, a new direction only turns the stepper, unless it is held for this long. 0 steps at once.
        turn_time: f32 = 0.0, (0.0, 2.0, "s");
    }
}

choice! {
    pub enum OnBlocked {
        /// Finds another way. If only other steppers are in the way, it waits up to `max_wait` for them.
        Replan = "replan",
        /// Keeps to its path, and waits up to `max_wait` for it to clear.
        Wait = "wait",
        /// Gives up at once.
        Stop = "stop",
    }
}

settings! {
    pub struct Paths: feel "Paths" {
        /// What happens when the next cell of a path cannot be entered.
        on_blocked: OnBlocked = OnBlocked::Replan;
        /// How long a blocked path waits before it fails.
        max_wait: f32 = 1.0, (0.0, 3600.0, "s");
        /// A path to a goal that cannot be reached ends on the nearest cell that can.
        go_to_nearest: bool = false;
    }
}

settings! {
    pub struct Wandering: feel "Following and Wandering" {
        /// How many steps away from `follow_target` it stops.
        follow_distance: i32 = 1, (1, 1000, "cells");
        /// With nothing else to do, it wanders within this many steps of where it was placed. 0 stands still.
        wander_radius: i32 = 0, (0, 1000, "cells");
        /// The average rest between two wandering steps.
        wander_pause: f32 = 1.0, (0.0, 600.0, "s");
        /// It wanders the same way on every run. Another number gives another way.
        wander_seed: i32 = 0, (0, 1_000_000_000, "");
    }
}

settings! {
    pub struct TileRules: wiring "Tiles" {
        /// The tile set's custom data layer (bool) that marks walls. Tiles with a collision polygon are walls too.
        solid_data: String = "solid".into();
        /// A custom data layer (bool) that a tile needs in order to be walkable. Empty needs none.
        walkable_data: String = String::new();
        /// The custom data layer (float or int) with each tile's cost: 2 takes twice as long to step onto, and paths
        /// weigh it so. 0 counts as 1.
        cost_data: String = "cost".into();
        /// The custom data layer (Vector2i or Vector2) of tiles such as ledges, which can be crossed only that way.
        one_way_data: String = "one_way".into();
    }
}

settings! {
    pub struct OpenGrid: wiring "Tiles" {
        /// The size of a cell when there is no tile map.
        cell_size: Vec2 = Vec2::splat(16.0), (0.001, 100_000.0, "px");
    }
}

settings! {
    pub struct OccupancyLayers: wiring "Other Steppers" {
        /// The groups that this stepper is in. With none, it blocks nobody.
        occupancy_layer: u32 = 1;
        /// The groups that block this stepper. It passes through the rest.
        occupancy_mask: u32 = 1;
    }
}

settings! {
    pub struct Clicking: wiring "Controls" {
        /// A left click or a touch sends the stepper to that cell.
        click_to_move: bool = false;
    }
}

node_settings! {
    pub struct StepperSettings {
        stepping: Stepping,
        paths: Paths,
        wandering: Wandering,
        tiles: TileRules,
        open_grid: OpenGrid,
        occupancy: OccupancyLayers,
        player: Player,
        clicking: Clicking,
        actions: MoveActions,
        sprint: SprintAction,
    }
}

impl Settings for StepperSettings {
    fn node(&self) -> &'static str {
        "TileStepper2D"
    }
}

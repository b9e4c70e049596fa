//! Movement from cell to cell: the shapes of grids, who stands where, shortest paths and the stepper's rules.

mod axes;
mod direction;
mod keys;
mod layout;
mod occupancy;
mod search;
mod settings;
mod stepper;
mod terrain;
mod view;

pub use axes::GridAxes;
pub use direction::{Direction, Moves};
pub use keys::Keys;
pub use layout::{Layout, MAX_CELL, Rows, TileShape, check_cell};
pub use occupancy::{Occupancy, Occupant};
pub use search::{MAX_UNBOUNDED_DISTANCE, Pathfinder, Route};
pub use settings::{OnBlocked, StepperSettings, Stepping, TileRules};
pub use stepper::{Command, MAX_ROUTE, StepperEvent, StepperState};
pub use terrain::{Terrain, TileSource};
pub use view::{GridView, Leader};

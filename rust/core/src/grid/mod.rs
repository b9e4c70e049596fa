//! Movement from cell to cell: the shapes of grids, who stands where, shortest paths and the stepper's rules.

mod compass;
mod direction;
mod keys;
mod layout;
mod occupancy;
mod search;
mod settings;
mod site;
mod terrain;
mod walker;

pub use compass::Compass;
pub use direction::{Direction, Moves};
pub use keys::Keys;
pub use layout::{FARTHEST_CELL, Layout, Rows, Shape, check_cell};
pub use occupancy::{Occupancy, Occupant};
pub use search::{LONGEST_OPEN_TRIP, Navigator, Route};
pub use settings::{OnBlocked, StepperSettings, Stepping, TileRules};
pub use site::{Leader, Site};
pub use terrain::{Ground, Terrain};
pub use walker::{Event, LONGEST_ROUTE, Order, Walker};

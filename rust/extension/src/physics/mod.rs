//! The one place that asks the physics engines about geometry, and that knows their quirks.

mod bodies;
mod camera_probe;
mod context;
mod dynamic;
mod exceptions;
mod overlap;
mod query;
mod ray;
mod shapes;
mod space;

pub use bodies::node_of;
pub use camera_probe::CameraProbe;
pub use context::{QueryContext, Trace};
pub use dynamic::{DynamicBody, snap_to_node};
pub use query::Query;
pub use shapes::engine_shape;
pub use space::has_own_thread;

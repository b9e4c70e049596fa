//! The one place that asks the physics engines about geometry, and that knows their quirks.

mod bodies;
mod camera_probe;
mod context;
mod exceptions;
mod fast_bodies;
mod overlap;
mod query;
mod ray;
mod server_body;
mod shapes;
mod space;
mod tree_watch;

pub use bodies::node_of;
pub use camera_probe::CameraProbe;
pub use context::{QueryContext, Trace};
pub use query::Query;
pub use server_body::{ServerBody, snap_to_node};
pub use shapes::engine_shape;
pub use space::has_own_thread;

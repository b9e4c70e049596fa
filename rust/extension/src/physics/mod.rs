//! The one place that asks the physics engines about geometry, and that knows their quirks.

mod camera_probe;

pub use camera_probe::CameraProbe;

mod bodies;
mod dynamic;
mod exceptions;
mod overlap;
mod platform;
mod query;
mod ray;
mod senses;
mod shapes;
mod space;

pub use bodies::{Bodies, node_of};
pub use dynamic::{Dynamic, skip_journey};
pub use platform::{Anchor, FloorMotion};
pub use query::Query;
pub use ray::{evict_ray, has_ray, lodge_ray};
pub use senses::{Senses, Trace};
pub use shapes::shape_for;
pub use space::has_own_thread;

//! The one place that asks the physics engines about geometry, and that knows their quirks.

mod camera_probe;

pub use camera_probe::CameraProbe;

//! The one place that asks the physics engines about geometry, and that knows their quirks.

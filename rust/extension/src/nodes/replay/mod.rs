//! Two helpers that take over a mover's stepping: `IntentRecorder` and `MoverSync`. Each is a child of its mover, so it
//! ticks after the mover's controls and script.

mod driven;
mod easing;
mod recorder;
mod role;
mod sync;

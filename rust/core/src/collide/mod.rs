//! Moves a shape through a world that it knows only by rays and overlaps.
//!
//! A move is cut into substeps shorter than the shape is thick, so nothing can be skipped. For each substep:
//! 1. ask what a slightly larger shape, the probe, would overlap at the far end (in the open: nothing, and that is all);
//! 2. turn each contact into a plane, and take the nearest point that all planes allow;
//! 3. if that point is not where we asked, ask again there.
//!
//! In solver space, Y is up and the origin is where the feet started.

mod air;
mod contacts;
mod foothold;
mod ground;
mod plane_set;
mod planes;
mod rough;
mod shape;
mod slide;
mod solver;
mod step_up;
pub mod tolerances;
mod walk;
mod world;

pub use contacts::{Contact, Contacts, PointPair, build_contacts};
pub use foothold::{Foothold, nearest_foothold};
use glam::Vec3;
pub use ground::{GroundHit, GroundLimits, GroundPlane};
pub use plane_set::merge_blockers;
pub use planes::{Plane, nearest_point};
pub use shape::{Collider, Shape, ShapeKind};
pub use solver::Solver;
pub use walk::{MoveResult, Start};
pub use world::{Body, BodyKind, Dynamics, Hit, Pose, Surface, World};

fn horizontal(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// How much a surface with this normal rises for each metre travelled, along each axis.
fn gradient(normal: Vec3) -> Vec3 {
    -horizontal(normal) / normal.y
}

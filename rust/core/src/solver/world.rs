//! All that the solver asks of a physics engine. Everything here is in world space.

use glam::Vec3;

use super::{Contacts, Frame, Hull};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BodyId {
    /// The engine's handle for the body.
    pub handle: u64,
    /// The engine's id for the node that owns it, or 0.
    pub owner: u64,
    /// Forces move it, as they do a crate.
    pub loose: bool,
    /// It is loose, but walks by itself and so is made way for.
    pub walks: bool,
}

impl BodyId {
    /// The engine pushes it out of a mover, so it must not also push the mover out of itself.
    pub fn gives_way(self) -> bool {
        self.loose && !self.walks
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: Vec3,
    pub normal: Vec3,
    pub body: BodyId,
}

pub trait World {
    /// The first surface met. Solids that hold `from` are passed through.
    fn ray(&mut self, from: Vec3, motion: Vec3) -> Option<Hit>;

    /// Adds the contacts of `hull` centred on `pose`, as [`super::gather`] makes them, with their bodies filled in.
    fn overlap(&mut self, hull: Hull, pose: Frame, contacts: &mut Contacts);

    /// Passes through this body as well, until told `None`.
    fn ignore(&mut self, body: Option<BodyId>);
}

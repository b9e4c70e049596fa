//! Follows the body that a walker stands on.

use footwork_core::mover::Carry;
use footwork_core::solver::BodyId;
use glam::{Quat, Vec3};

use super::bodies::{Bodies, Deck};
use crate::convert::ToGlam;

/// A floor that moves faster than this, in m/s, was teleported, and gives no speed to a body that leaves it.
const TELEPORTED: f32 = 500.0;

/// Compares transforms rather than adding up velocities, which drifts and spirals off turntables.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub body: BodyId,
    pub deck: Deck,
}

impl Anchor {
    pub fn on(body: BodyId, bodies: &mut Bodies) -> Option<Self> {
        Some(Self { body, deck: bodies.deck(body)? })
    }

    pub fn is_still(&self, bodies: &mut Bodies) -> bool {
        bodies.deck(self.body) == Some(self.deck) && self.deck.belt == Default::default()
    }

    /// The floor's move since the anchor was set, and its belt's move in `delta`. `None` if there was none.
    pub fn motion(&self, bodies: &mut Bodies, delta: f32) -> Option<FloorMotion> {
        let now = bodies.deck(self.body).filter(|_| !self.is_still(bodies))?;
        let (before, after) = (self.deck.transform, now.transform);
        let turned = if before.basis == after.basis {
            Quat::IDENTITY
        } else {
            Quat::from_mat3(&(after.basis.orthonormalized() * before.basis.orthonormalized().transposed()).glam())
        };
        Some(FloorMotion {
            body: self.body,
            pivot: before.origin.glam(),
            shift: (after.origin - before.origin).glam() + now.belt.0 * delta,
            turn: (Quat::from_scaled_axis(now.belt.1 * delta) * turned).normalize(),
            delta,
        })
    }
}

#[derive(Clone, Copy)]
pub struct FloorMotion {
    body: BodyId,
    pivot: Vec3,
    shift: Vec3,
    turn: Quat,
    delta: f32,
}

impl FloorMotion {
    pub fn carry(&self, feet: Vec3, up: Vec3) -> Carry {
        let arm = feet - self.pivot;
        let shift = self.shift + (self.turn * arm - arm);
        let velocity = Some(shift / self.delta).filter(|velocity| velocity.length() < TELEPORTED).unwrap_or_default();
        let turn = 2.0 * (self.turn.xyz().dot(up) / self.turn.w).atan();
        Carry { body: self.body, shift, turn, velocity }
    }

    /// The same move, made again from where this one ended.
    pub fn repeated(&self) -> Self {
        Self { pivot: self.pivot + self.shift, ..*self }
    }
}

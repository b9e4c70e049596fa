//! What a mover is asked to do in one step. An intent holds no position or speed, so it cannot be used to cheat.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Bytes, decode};
use crate::grid::{Order, check_cell};

const MOST_ORDERS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BodyIntent {
    pub direction: Vec3,
    pub face: Vec3,
    pub sprinting: bool,
    pub crouching: bool,
    pub jumps: bool,
    pub releases_jump: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepperIntent {
    /// Those given since the last step, oldest first.
    pub orders: ArrayVec<Order, MOST_ORDERS>,
    pub direction: Vec2,
    pub sprinting: bool,
}

impl StepperIntent {
    pub fn add(&mut self, order: Order) {
        // A server makes at most one search a step for each client.
        self.orders.retain(|earlier| !matches!((*earlier, order), (Order::MoveTo(_), Order::MoveTo(_))));
        if self.orders.is_full() {
            self.orders.remove(0);
        }
        self.orders.push(order);
    }

    fn is_sane(&self) -> bool {
        let is_sane = |order: &Order| match *order {
            Order::Steer(direction) => direction.is_finite(),
            Order::Tap(direction, instead_of) => direction.is_finite() && instead_of.is_none_or(Vec2::is_finite),
            Order::MoveTo(cell) => check_cell(cell).is_ok(),
            Order::Step(_) | Order::Stop => true,
        };
        let searches = self.orders.iter().filter(|order| matches!(order, Order::MoveTo(_))).count();
        self.direction.is_finite() && searches <= 1 && self.orders.iter().all(is_sane)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Body(BodyIntent),
    Stepper(StepperIntent),
}

impl Intent {
    pub const REFUSAL: &str =
        "these bytes are not an intent for this kind of node; pass those from get_intent() unchanged";

    pub fn read(bytes: &[u8]) -> Option<Self> {
        decode(bytes).filter(|intent| match intent {
            Self::Body(body) => body.direction.is_finite() && body.face.abs().cmple(Vec3::splat(1e5)).all(),
            Self::Stepper(stepper) => stepper.is_sane(),
        })
    }

    pub fn write(&self) -> Bytes {
        postcard::to_extend(self, Bytes::new()).unwrap_or_default()
    }

    /// The intent to do nothing, for the same kind of mover.
    pub fn idle(&self) -> Self {
        match self {
            Self::Body(_) => Self::Body(BodyIntent::default()),
            Self::Stepper(_) => Self::Stepper(StepperIntent::default()),
        }
    }
}

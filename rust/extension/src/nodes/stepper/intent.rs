//! A stepper's orders as bytes, for recordings and the network.

use footwork_core::grid::Order;
use footwork_core::replay::{Intent, StepperIntent};
use godot::global::Error;
use godot::prelude::*;

use super::TileStepper2D;
use crate::node::FootworkNode;

#[godot_api(secondary)]
impl TileStepper2D {
    /// What it is asked to do in the next `step()`, as bytes: `move_direction`, `sprinting`, and the taps and calls of
    /// `try_step()`, `move_to()` and `stop()` since the last one. It needs `auto_step` off.
    #[func]
    fn get_intent(&mut self) -> PackedByteArray {
        if self.find_footing() {
            self.read_controls();
        }
        let (direction, sprinting) = (self.walker().move_direction(), self.walker().sprinting);
        Intent::Stepper(StepperIntent { direction, sprinting, ..self.orders.clone() }).write().as_slice().into()
    }

    /// Asks of this stepper what `get_intent()` gave. Damaged bytes are refused whole.
    #[func]
    fn apply_intent(&mut self, bytes: PackedByteArray) -> Error {
        let Some(Intent::Stepper(intent)) = Intent::read(bytes.as_slice()) else {
            return self.outcome(Err(Intent::REFUSAL.into()), "cannot apply the intent");
        };
        for order in intent.orders.into_iter().chain([Order::Steer(intent.direction)]) {
            self.obey(order);
        }
        self.walker_mut().sprinting = intent.sprinting;
        Error::OK
    }
}

impl TileStepper2D {
    /// Every order goes through here, so that `get_intent()` misses none. Returns whether it could be carried out.
    pub(super) fn obey(&mut self, order: Order) -> bool {
        let changes_nothing = order == Order::Steer(self.walker().move_direction());
        if !changes_nothing && !self.body.borrow().auto_step {
            self.orders.add(order);
        }
        match order {
            Order::Steer(direction) => self.walker_mut().steer(direction),
            Order::Tap(direction, instead_of) => self.walker_mut().tap(direction, instead_of),
            Order::Stop => self.walker_mut().stop(),
            Order::MoveTo(cell) => {
                let settings = std::rc::Rc::clone(&self.settings);
                return self.on_site(|walker, site| walker.move_to(cell, site, &settings)).unwrap_or(false);
            }
            Order::Step(direction) => {
                let Some(event) = self.on_site(|walker, site| walker.try_step(site, direction)).flatten() else {
                    return false;
                };
                let has_started = self.walker().is_stepping();
                self.announce(event);
                return has_started;
            }
        }
        true
    }
}

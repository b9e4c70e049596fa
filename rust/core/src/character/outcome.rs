//! What a step returns. The step changes nothing itself: its caller writes the node, applies impulses and emits events.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::State;
use super::platform::{PlatformDelta, PlatformMotion};
use crate::collide::{Body, Hit};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Jumped,
    LeftGround,
    Landed {
        fall_speed: f32,
    },
    /// A slider has run into something that did not block its last move.
    Blocked(Hit),
    /// A moving body has pressed it against something, and left it no room.
    Crushed(Hit),
}

/// For a dynamic body, about its centre of mass.
#[derive(Clone, Copy, Debug)]
pub struct Impulse {
    pub body: Body,
    pub linear: Vec3,
    pub angular: Vec3,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub state: State,
    /// The walls and ceilings that were in the way.
    pub contacts: ArrayVec<Hit, 8>,
    pub floor: Option<Hit>,
    /// One for each contact at most, and one for the floor.
    pub impulses: ArrayVec<Impulse, 9>,
    /// In the order in which they happened.
    pub events: ArrayVec<Event, 4>,
    /// The move, not counting the platform's.
    pub displacement: Vec3,
    /// The part of its rise that was a step rather than a slope.
    pub stepped: f32,
    /// The part of its horizontal move that its speed does not account for.
    pub depenetration: Vec3,
    pub platform: PlatformDelta,
    /// The floor that the step began on, and its move.
    pub(super) old_floor: Option<(Body, Option<PlatformMotion>)>,
    /// Another step with this input would change nothing, unless the world does.
    pub is_at_rest: bool,
}

impl Outcome {
    pub(super) fn note_crusher(&mut self, crusher: Option<Hit>) {
        let was_crushed = std::mem::replace(&mut self.state.is_crushed, crusher.is_some());
        self.events.extend(crusher.filter(|_| !was_crushed).map(Event::Crushed));
    }
}

//! The slider's moves and tests between steps.

use std::rc::Rc;

use footwork_core::character::{State, StepContext, slider};
use footwork_core::collide::Hit;
use glam::Vec3;
use godot::prelude::*;

use super::Motor;
use super::api::contact_dictionary;
use crate::compat::Lock;
use crate::convert::{ToEngine, ToGlam};
use crate::physics::Query;
use crate::report::Report;

impl Lock<'_, Motor> {
    pub fn can_move(&mut self, displacement: Vector3) -> bool {
        self.cast("test a move", |_| displacement.glam()).is_some_and(|hit| hit.is_none())
    }

    pub fn look_ahead(&mut self, distance: f32) -> VarDictionary {
        let ahead = |state: &State| state.pose.to_world(Vec3::NEG_Z) * distance;
        let Some((free, hit)) = self.cast("look ahead", ahead).flatten() else { return VarDictionary::new() };
        let mut report = contact_dictionary(&hit);
        report.set("distance", free);
        report
    }

    pub fn move_by(&mut self, displacement: Vector3) -> VarDictionary {
        let moved =
            self.query("move", |state, context, world| slider::move_by(state, displacement.glam(), context, world));
        let Some(outcome) = moved else { return VarDictionary::new() };
        let mut report = outcome.contacts.first().map(contact_dictionary).unwrap_or_default();
        if !report.is_empty() {
            report.set("travel", outcome.displacement.engine());
        }
        (self.state, self.last.motion, self.last.contacts) = (outcome.state, outcome.displacement, outcome.contacts);
        self.sleep.wake();
        self.write_node();
        self.emit(&outcome.events);
        report
    }

    fn cast(&mut self, doing: &str, displacement: impl FnOnce(&State) -> Vec3) -> Option<Option<(f32, Hit)>> {
        self.query(doing, |state, context, world| slider::cast(state, displacement(state), context, world))
    }

    /// `None`, after one error, if it is refused.
    fn query<T>(
        &mut self,
        doing: &str,
        request: impl FnOnce(&State, &StepContext, &mut Query) -> Result<T, String>,
    ) -> Option<T> {
        let answer = match self.prepare() {
            Ok(()) => {
                self.read_node();
                let queries = Rc::clone(self.queries.as_ref()?);
                request(&self.state, &self.context(&self.settings, 0.0), &mut Query::new(&queries))
            }
            Err(cause) => Err(cause.into()),
        };
        answer.inspect_err(|cause| self.error(&format!("cannot {doing}: {cause}"))).ok()
    }
}

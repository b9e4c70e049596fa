//! The arm's length before collision, and the way into first person by zooming.

use super::settings::Zooming;
use crate::ease::{limit, remaining};

/// Steps are a share of the distance, but of at least this many metres, so that a distance of 0 can be reached and left.
const MIN_ZOOM_BASE: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub struct Zoom {
    /// The length on screen, less the one asked for.
    excess: f32,
    pub is_inside: bool,
}

impl Zoom {
    /// Positive notches zoom out.
    pub fn step(&mut self, notches: f32, settings: &mut Zooming, may_enter: bool) {
        if notches == 0.0 || settings.zoom_step == 0.0 {
            return;
        }
        let before = settings.limited_distance();
        let was_inside = self.is_inside;
        self.is_inside = may_enter && notches < 0.0 && (was_inside || before <= settings.min_distance);
        if !was_inside {
            settings.distance = before + before.max(MIN_ZOOM_BASE) * ((1.0 + settings.zoom_step).powf(notches) - 1.0);
            settings.distance = settings.limited_distance();
            self.excess += before - settings.distance;
        }
    }

    pub fn advance(&mut self, settings: &mut Zooming, delta: f32) -> f32 {
        settings.distance = settings.limited_distance();
        self.excess *= remaining(settings.zoom_half_life, delta);
        limit(settings.distance + self.excess, settings.min_distance, settings.max_distance)
    }
}

impl Zooming {
    pub fn limited_distance(&self) -> f32 {
        limit(self.distance, self.min_distance, self.max_distance)
    }
}

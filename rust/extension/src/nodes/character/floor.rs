//! Keeps CharacterBody3D's own idea of the floor in line with ours.

use footwork_core::mover::settings::Treading;
use footwork_core::settings::Group;
use godot::classes::CharacterBody3D;
use godot::classes::character_body_3d::MotionMode;
use godot::prelude::*;

use super::CharacterMover3D;

/// Far enough to find a ledge that the body is held level over.
const SNAP_LENGTH: f32 = 0.5;

/// `floor_max_angle` and `floor_snap_length` as last seen. They are other names for `max_slope` and `ground_reach`.
#[derive(Clone, Copy)]
pub struct Mirror([f32; 2]);

impl Mirror {
    pub fn new(base: &mut CharacterBody3D, treading: &Treading) -> Self {
        base.set_floor_max_angle(treading.max_slope);
        base.set_floor_snap_length(treading.ground_reach);
        Self([treading.max_slope, treading.ground_reach])
    }
}

impl CharacterMover3D {
    /// Whichever name was written last wins.
    pub(super) fn reconcile_floor_settings(&mut self) {
        let inherited = [self.base().get_floor_max_angle(), self.base().get_floor_snap_length()];
        let mut treading = self.settings.treading.clone();
        let own = [("max_slope", &mut treading.max_slope), ("ground_reach", &mut treading.ground_reach)];
        for (((name, own), inherited), seen) in own.into_iter().zip(inherited).zip(self.mirror.0) {
            if *own == seen
                && inherited != seen
                && !inherited.is_nan()
                && let Some(spec) = Treading::SPECS.iter().find(|spec| spec.name == name)
            {
                *own = inherited.clamp(spec.range.min, spec.range.max);
            }
        }
        if [treading.max_slope, treading.ground_reach] != inherited || inherited != self.mirror.0 {
            let mirror = Mirror::new(&mut self.base_mut(), &treading);
            self.mirror = mirror;
        }
        self.legs.terrain = treading.terrain();
        self.settings.treading = treading;
    }
}

/// Only the engine's own moves write the flag behind `is_on_floor()`, so it is made to make one with the right
/// outcome. That may shift the node, whose pose must be written again.
pub fn set_flag(base: &mut CharacterBody3D, grounded: bool) {
    let (mode, velocity) = (base.get_motion_mode(), base.get_velocity());
    if grounded {
        let (angle, length) = (base.get_floor_max_angle(), base.get_floor_snap_length());
        base.set_motion_mode(MotionMode::GROUNDED);
        base.set_floor_max_angle(std::f32::consts::FRAC_PI_2);
        base.set_floor_snap_length(SNAP_LENGTH);
        base.apply_floor_snap();
        base.set_floor_max_angle(angle);
        base.set_floor_snap_length(length);
    } else {
        base.set_motion_mode(MotionMode::FLOATING);
        base.set_velocity(Vector3::ZERO);
        base.move_and_slide();
        base.set_velocity(velocity);
    }
    base.set_motion_mode(mode);
}

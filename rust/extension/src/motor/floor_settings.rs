//! CharacterBody3D's own settings. Two are other names for ours, and the rest are hidden, since they do nothing here.

use std::rc::Rc;

use footwork_core::character::settings::{GroundRules, MoverKind, MoverSettings};
use footwork_core::settings::Group;
use godot::classes::CharacterBody3D;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::{EngineBody, Motor};
use crate::compat::Handle;

pub fn hide_unused(property: &mut PropertyInfo) {
    const UNUSED: [&str; 4] = ["motion_mode", "slide_on_ceiling", "wall_min_slide_angle", "safe_margin"];
    let name = property.property_name.to_string();
    let is_floor_setting = name.starts_with("floor_") && name != "floor_clearance";
    if UNUSED.contains(&name.as_str()) || is_floor_setting || name.starts_with("platform_") {
        property.usage = PropertyUsageFlags::NONE;
    }
}

/// Sets `floor_max_angle` and `floor_snap_length` from `max_slope` and `ground_reach`, and returns them.
pub fn write(node: &Handle<CharacterBody3D>, settings: &MoverSettings) -> [f32; 2] {
    let (mut node, ground) = (node.gd(), &settings.ground);
    node.set_floor_max_angle(ground.max_slope);
    node.set_floor_snap_length(ground.ground_reach);
    [ground.max_slope, ground.ground_reach]
}

impl Motor {
    /// Whichever name was written last wins.
    pub(super) fn reconcile_floor_settings(&mut self) {
        let (EngineBody::Kinematic { node, floor_settings: seen, .. }, MoverKind::Character) =
            (&mut self.body, self.settings.kind)
        else {
            return;
        };
        let inherited = [node.get_floor_max_angle() as f32, node.get_floor_snap_length() as f32];
        if inherited == *seen && [self.settings.ground.max_slope, self.settings.ground.ground_reach] == *seen {
            return;
        }
        let ground = &mut Rc::make_mut(&mut self.settings).ground;
        let own = [("max_slope", &mut ground.max_slope), ("ground_reach", &mut ground.ground_reach)];
        for (((name, own), inherited), seen) in own.into_iter().zip(inherited).zip(*seen) {
            if *own == seen
                && !inherited.is_nan()
                && let Some(spec) = GroundRules::SPECS.iter().find(|spec| spec.name == name)
            {
                *own = inherited.clamp(spec.range.min, spec.range.max);
            }
        }
        *seen = write(node, &self.settings);
    }
}

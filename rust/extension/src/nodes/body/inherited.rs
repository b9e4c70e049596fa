//! Keeps what our movers inherit from CharacterBody3D from misleading: its getters are answered from our own step,
//! and the settings that only `move_and_slide()` reads are hidden.

use footwork_core::solver::{Hit, SKIN};
use godot::classes::KinematicCollision3D;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::kinematic::{Kinematic, step};
use crate::convert::ToEngine;

/// A contact that points down more than this is a ceiling.
const CEILING: f32 = -0.7;

pub fn hide_unused(property: &mut PropertyInfo) {
    const UNUSED: [&str; 4] = ["motion_mode", "slide_on_ceiling", "wall_min_slide_angle", "safe_margin"];
    let name = property.property_name.to_string();
    let is_floor_setting = name.starts_with("floor_") && name != "floor_clearance";
    if UNUSED.contains(&name.as_str()) || is_floor_setting || name.starts_with("platform_") {
        property.usage = PropertyUsageFlags::NONE;
    }
}

pub fn wall(mover: &impl Kinematic) -> Option<&Hit> {
    let up = mover.up();
    mover.body().blockers.iter().rfind(|contact| contact.normal.dot(up) >= CEILING)
}

pub fn on_ceiling(mover: &impl Kinematic) -> bool {
    let up = mover.up();
    mover.body().blockers.iter().any(|contact| contact.normal.dot(up) < CEILING)
}

pub fn move_and_slide(mover: &mut impl Kinematic) -> bool {
    if !mover.auto_steps() {
        let delta = mover.base().get_physics_process_delta_time();
        step(mover, delta);
    }
    !mover.body().blockers.is_empty()
}

/// Only the engine can fill in a KinematicCollision3D, so it is asked to meet the same surface.
pub fn slide_collision(mover: &mut impl Kinematic, index: i32) -> Option<Gd<KinematicCollision3D>> {
    let normal = mover.body().blockers.get(usize::try_from(index).ok()?)?.normal;
    let collision = KinematicCollision3D::new_gd();
    let mut base = mover.base_mut();
    let from =
        base.get_global_transform().translated((normal * SKIN / 4.0).engine() + base.get_up_direction() * SKIN / 4.0);
    base.test_move_ex(from, (-normal * 4.0 * SKIN).engine()).collision(&collision).done();
    Some(collision)
}

macro_rules! inherited_api {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Does not move it a second time: while `auto_step` is on, the step that follows uses `velocity`. With
            /// `auto_step` off, it makes one step. Returns whether the last step met a wall or a ceiling.
            #[func]
            fn move_and_slide(&mut self) -> bool {
                $crate::nodes::body::inherited::move_and_slide(self)
            }

            /// Returns whether the last step met a wall.
            #[func]
            fn is_on_wall(&self) -> bool {
                $crate::nodes::body::inherited::wall(self).is_some()
            }

            /// Returns whether the last step met a wall, and no floor or ceiling.
            #[func]
            fn is_on_wall_only(&self) -> bool {
                self.is_on_wall() && !self.is_on_ceiling() && !self.base().is_on_floor()
            }

            /// Returns whether the last step met a ceiling.
            #[func]
            fn is_on_ceiling(&self) -> bool {
                $crate::nodes::body::inherited::on_ceiling(self)
            }

            /// Returns whether the last step met a ceiling, and no floor or wall.
            #[func]
            fn is_on_ceiling_only(&self) -> bool {
                self.is_on_ceiling() && !self.is_on_wall() && !self.base().is_on_floor()
            }

            /// Returns the normal of the wall that the last step met, or zero.
            #[func]
            fn get_wall_normal(&self) -> Vector3 {
                $crate::nodes::body::inherited::wall(self).map_or(Vector3::ZERO, |wall| wall.normal.engine())
            }

            /// Returns how fast it really moved in the last step, not counting a platform.
            #[func]
            fn get_real_velocity(&self) -> Vector3 {
                self.body.real_velocity.engine()
            }

            /// Returns how far it moved in the last step, counting a platform.
            #[func]
            fn get_position_delta(&self) -> Vector3 {
                self.body.last_motion.engine()
            }

            /// The same as `get_position_delta()`.
            #[func]
            fn get_last_motion(&self) -> Vector3 {
                self.get_position_delta()
            }

            /// Returns how many walls and ceilings the last step met.
            #[func]
            fn get_slide_collision_count(&self) -> i32 {
                self.body.blockers.len() as i32
            }

            /// Returns one of them, or null. `get_contacts()` is quicker.
            #[func]
            fn get_slide_collision(&mut self, slide_idx: i32) -> Option<Gd<godot::classes::KinematicCollision3D>> {
                $crate::nodes::body::inherited::slide_collision(self, slide_idx)
            }

            /// Returns the last of them, or null.
            #[func]
            fn get_last_slide_collision(&mut self) -> Option<Gd<godot::classes::KinematicCollision3D>> {
                self.get_slide_collision(self.get_slide_collision_count() - 1)
            }
        }
    };
}

pub(crate) use inherited_api;

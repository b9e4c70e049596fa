//! The script API of all three 3D movers.

use footwork_core::mover::Motion;
use footwork_core::solver::Hit;
use godot::prelude::*;

use super::{Mover, checked, current_motion, read_pose};
use crate::convert::{ToEngine, ToGlam};
use crate::physics::node_of;
use crate::settings::Property;

pub const MOVER_PROPERTIES: &[Property] = &[
    Property {
        name: "move_direction",
        kind: VariantType::VECTOR3,
        doc: "Where to go, in world space. Its length, capped at 1, is the throttle. It stays until it is changed; \
              the built-in controls write it only while they are used.",
    },
    Property {
        name: "face_direction",
        kind: VariantType::VECTOR3,
        doc: "Where to turn while `facing` is `FACING_VIEW`. The built-in controls keep it pointing the camera's way.",
    },
    Property {
        name: "signals_muted",
        kind: VariantType::BOOL,
        doc: "While true, Footwork's signals are not emitted. Set it while replaying steps.",
    },
];

pub fn contact_dictionary(contact: &Hit) -> VarDictionary {
    let collider = node_of::<Object>(contact.body).to_variant();
    vdict! { "collider" => &collider, "point" => contact.point.engine(), "normal" => contact.normal.engine() }
}

pub fn set_direction(mover: &mut impl Mover, direction: Vector3) {
    if !direction.is_finite() {
        return mover.report(&format!("`move_direction` cannot be {direction}; use finite numbers"));
    }
    if std::mem::replace(&mut mover.motion_mut().direction, direction.glam()) != direction.glam() {
        mover.body_mut().wake();
    }
}

pub fn set_face(mover: &mut impl Mover, direction: Vector3) {
    if let Some(direction) = checked(mover, "`face_direction`", direction) {
        mover.body_mut().face(direction);
    }
}

pub fn face(mover: &impl Mover) -> Vector3 {
    mover.body().face_direction.engine()
}

pub fn set_desired_velocity(mover: &mut impl Mover, velocity: Vector3) {
    if let Some(velocity) = checked(mover, "the desired velocity", velocity) {
        let level = velocity.reject_from_normalized(mover.up());
        set_direction(mover, (level / mover.top_speed().max(level.length()).max(f32::MIN_POSITIVE)).engine());
    }
}

pub fn teleport(mover: &mut impl Mover, to: Vector3) {
    if let Err(cause) = Motion::check_position(to.glam()) {
        return mover.report(&format!("cannot teleport: {cause}"));
    }
    read_pose(mover);
    mover.place(to.glam());
}

pub fn local_velocity(mover: &impl Mover) -> Vector3 {
    (current_motion(mover).rotation.inverse() * mover.body().real_velocity).engine()
}

/// For a class with the fields `body`, `state` and `settings`.
macro_rules! mover_api {
    ($class:ident) => {
        $crate::node::footwork_api!($class);

        impl $crate::nodes::body::MoverParts for $class {
            fn body(&self) -> &$crate::nodes::body::Body {
                &self.body
            }

            fn body_mut(&mut self) -> &mut $crate::nodes::body::Body {
                &mut self.body
            }

            fn motion(&self) -> &footwork_core::mover::Motion {
                &self.state.motion
            }

            fn motion_mut(&mut self) -> &mut footwork_core::mover::Motion {
                &mut self.state.motion
            }

            fn common(&self) -> $crate::nodes::body::Common<'_> {
                let settings = &self.settings;
                $crate::nodes::body::Common {
                    moving: &settings.moving,
                    build: &settings.build,
                    player: &settings.player,
                    debug_draw: settings.debugging.debug_draw,
                }
            }

            fn call_hook(&mut self, velocity: glam::Vec3, delta: f32) -> glam::Vec3 {
                let this = self.to_gd();
                let _lets_the_script_call_back = self.base_mut();
                Self::modify_velocity(this, velocity.engine(), delta.into()).glam()
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Define this in your script to change the velocity of each step, after steering and gravity and before
            /// collision. What it returns is moved by, and is the start of the next step. A walker that is given
            /// upward speed leaves the ground.
            #[func(virtual, gd_self)]
            fn modify_velocity(_this: Gd<Self>, velocity: Vector3, delta: f64) -> Vector3 {
                let _ = delta;
                velocity
            }

            /// Puts it at a global position at once, at rest, and makes cameras cut.
            #[func]
            fn teleport(&mut self, to: Vector3) {
                $crate::nodes::body::api::teleport(self, to);
            }

            /// Sets `move_direction` so that it settles at this velocity, or as near as its top speed allows. It takes
            /// the velocity from a NavigationAgent3D as it is.
            #[func]
            fn set_desired_velocity(&mut self, velocity: Vector3) {
                $crate::nodes::body::api::set_desired_velocity(self, velocity);
            }

            /// Returns how fast it really moved along the ground in the last step, not counting a platform.
            #[func]
            fn get_speed(&self) -> f32 {
                self.body.speed(self.up())
            }

            /// Returns its real velocity in its own axes, not counting a platform: -Z is forward and X is right.
            #[func]
            fn get_local_velocity(&self) -> Vector3 {
                $crate::nodes::body::api::local_velocity(self)
            }

            /// Returns the walls and ceilings that it met in the last step. Each has the keys `collider`, `point` and
            /// `normal`.
            #[func]
            fn get_contacts(&self) -> Array<VarDictionary> {
                self.body.blockers.iter().map($crate::nodes::body::contact_dictionary).collect()
            }

            /// As for any body. It takes effect in the next step; through a variable typed as a base class, within a
            /// tenth of a second or on meeting `body`.
            #[func]
            fn add_collision_exception_with(&mut self, body: Gd<Node>) {
                self.base_mut().add_collision_exception_with(&body);
                self.body.recheck_exceptions();
            }

            #[func]
            fn get_move_direction(&self) -> Vector3 {
                self.state.motion.direction.engine()
            }

            #[func]
            fn set_move_direction(&mut self, value: Vector3) {
                $crate::nodes::body::api::set_direction(self, value);
            }

            #[func]
            fn get_face_direction(&self) -> Vector3 {
                $crate::nodes::body::api::face(self)
            }

            #[func]
            fn set_face_direction(&mut self, value: Vector3) {
                $crate::nodes::body::api::set_face(self, value);
            }

            #[func]
            fn get_signals_muted(&self) -> bool {
                self.body.signals_muted
            }

            #[func]
            fn set_signals_muted(&mut self, value: bool) {
                self.body.signals_muted = value;
            }
        }
    };
}

pub(crate) use mover_api;

//! The members of all three 3D movers.

use godot::prelude::*;

use crate::settings::Property;

pub fn mover_properties() -> Vec<Property> {
    vec![
        Property::for_scripts::<Vector3>(
            "move_direction",
            "Where to go, in world space. Its length, capped at 1, is the throttle. It stays until it is changed; \
            the built-in controls write it only while they are used.",
        ),
        Property::for_scripts::<Vector3>(
            "face_direction",
            "Where to turn while `facing` is `FACING_VIEW`. The built-in controls keep it pointing the camera's way.",
        ),
        Property::for_scripts::<bool>(
            "signals_muted",
            "While true, Footwork's signals are not emitted. Set it while replaying steps.",
        ),
    ]
}

macro_rules! mover_api {
    ($class:ident) => {
        #[godot_dyn]
        impl $crate::motor::HasMotor for $class {
            fn motor(&self) -> $crate::compat::Shared<$crate::motor::Motor> {
                self.runtime.share()
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Define this in your script to change the velocity of each step, after steering and gravity and before
            /// collision. What it returns is moved by, and is the start of the next step. A walker that is given
            /// upward speed leaves the ground.
            /// `launch()` and `add_knockback()` act on what it returns, and `teleport()` ends the step.
            #[func(virtual, gd_self)]
            fn modify_velocity(_this: Gd<Self>, velocity: Vector3, delta: f64) -> Vector3 {
                let _ = delta;
                velocity
            }

            /// Puts it at a global position at once, at rest, and makes cameras cut.
            #[func(gd_self)]
            fn teleport(this: Gd<Self>, to: Vector3) {
                with(&this, |motor| motor.teleport(to));
            }

            /// Sets `move_direction` so that it settles at this velocity, or as near as its top speed allows. It takes
            /// the velocity from a NavigationAgent3D as it is.
            #[func]
            fn set_desired_velocity(&self, velocity: Vector3) {
                self.runtime.lock().set_desired_velocity(velocity);
            }

            /// Returns how fast it really moved along the ground in the last step, not counting a platform.
            #[func]
            fn get_speed(&self) -> f32 {
                self.runtime.lock().speed()
            }

            /// Returns how fast it really moved in the last step, not counting a platform.
            #[func]
            fn get_step_velocity(&self) -> Vector3 {
                self.runtime.lock().step_velocity()
            }

            /// Returns how far it moved in the last step, counting a platform.
            #[func]
            fn get_step_motion(&self) -> Vector3 {
                self.runtime.lock().step_motion()
            }

            /// Returns its real velocity in its own axes, not counting a platform: -Z is forward and X is right.
            #[func]
            fn get_local_velocity(&self) -> Vector3 {
                self.runtime.lock().local_velocity()
            }

            /// Returns the walls and ceilings that it met in the last step. Each has the keys `collider`, `point` and
            /// `normal`.
            #[func]
            fn get_contacts(&self) -> Array<VarDictionary> {
                self.runtime.lock().contacts()
            }

            #[func]
            fn get_move_direction(&self) -> Vector3 {
                self.runtime.lock().input().direction.engine()
            }

            #[func]
            fn set_move_direction(&self, value: Vector3) {
                self.runtime.lock().set_direction(value);
            }

            #[func]
            fn get_face_direction(&self) -> Vector3 {
                self.runtime.lock().input().face_direction.engine()
            }

            #[func]
            fn set_face_direction(&self, value: Vector3) {
                self.runtime.lock().set_face_direction(value);
            }

            #[func]
            fn get_signals_muted(&self) -> bool {
                self.runtime.lock().signals_muted
            }

            #[func]
            fn set_signals_muted(&self, value: bool) {
                self.runtime.lock().signals_muted = value;
            }
        }
    };
}

pub(super) use mover_api;

//! The members that the character and the rigid mover share.

use godot::prelude::*;

use super::mover_api::mover_properties;
use crate::settings::Property;

pub fn walker_properties() -> impl Iterator<Item = Property> {
    mover_properties().into_iter().chain([
        Property::exported::<Option<Gd<Node3D>>>(
            "visual",
            "A child, such as the model, that is moved up and down so that stairs look smooth.",
        ),
        Property::for_scripts::<bool>("sprinting", "While true, it moves faster by `sprint_multiplier`."),
        Property::for_scripts::<bool>(
            "crouching",
            "While true, it crouches. Afterwards it stays down until there is room: see `is_crouched()`.",
        ),
    ])
}

macro_rules! walker_api {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Standing still on a floor.
            #[constant]
            const STATE_IDLE: i32 = footwork_core::character::AnimationState::Idle as i32;
            /// Moving along a floor.
            #[constant]
            const STATE_WALKING: i32 = footwork_core::character::AnimationState::Walking as i32;
            /// Moving along a floor while `sprinting`.
            #[constant]
            const STATE_SPRINTING: i32 = footwork_core::character::AnimationState::Sprinting as i32;
            /// Crouched on a floor, moving or not.
            #[constant]
            const STATE_CROUCHING: i32 = footwork_core::character::AnimationState::Crouching as i32;
            /// In the air, going up.
            #[constant]
            const STATE_RISING: i32 = footwork_core::character::AnimationState::Rising as i32;
            /// In the air, going down.
            #[constant]
            const STATE_FALLING: i32 = footwork_core::character::AnimationState::Falling as i32;
            /// Going down a slope that is steeper than `max_slope`.
            #[constant]
            const STATE_SLIDING: i32 = footwork_core::character::AnimationState::Sliding as i32;

            /// Jumps to the full `jump_height` in the next step, or on landing if that is within `jump_buffer`.
            #[func]
            fn jump(&self) {
                self.runtime.lock().change_input(footwork_core::character::Input::press_jump);
            }

            /// Cuts a jump short, as letting go of the key does.
            #[func]
            fn release_jump(&self) {
                self.runtime.lock().change_input(|input| input.release_jump = true);
            }

            /// Adds a velocity that is not capped or steered, and fades by `ground_drag` and `air_drag`.
            #[func]
            fn add_knockback(&self, velocity: Vector3) {
                self.runtime.lock().add_knockback(velocity);
            }

            /// Replaces its velocity, as a jump pad does. The level part lasts until it lands.
            #[func]
            fn launch(&self, velocity: Vector3) {
                self.runtime.lock().launch(velocity);
            }

            /// Returns whether it stands on walkable ground that is in `ground_mask`.
            #[func]
            fn is_grounded(&self) -> bool {
                self.runtime.lock().state().ground == footwork_core::character::Ground::OnGround
            }

            /// Returns whether it really moved along a floor in the last step. Pressing against a wall is not walking.
            #[func]
            fn is_walking(&self) -> bool {
                self.runtime.lock().is_walking()
            }

            /// Returns whether it is down, which it stays under a low roof even after `crouching` has ended.
            #[func]
            fn is_crouched(&self) -> bool {
                self.runtime.lock().state().crouched
            }

            /// Returns the normal of the floor that it stands on, or zero in the air.
            #[func]
            fn get_ground_normal(&self) -> Vector3 {
                self.runtime.lock().state().ground_normal.engine()
            }

            /// Returns the node that it stands on, or null.
            #[func]
            fn get_ground_collider(&self) -> Option<Gd<Object>> {
                self.runtime.lock().ground_collider()
            }

            /// Returns how fast the floor carried it in the last step.
            #[func]
            fn get_ground_velocity(&self) -> Vector3 {
                self.runtime.lock().ground_velocity()
            }

            /// Returns how fast the floor turned it in the last step.
            #[func]
            fn get_ground_angular_velocity(&self) -> Vector3 {
                self.runtime.lock().ground_angular_velocity()
            }

            /// Returns one of the `STATE_` constants, for choosing an animation.
            #[func]
            fn get_state(&self) -> i32 {
                self.runtime.lock().animation() as i32
            }

            /// Returns the seconds since it last stood on a floor.
            #[func]
            fn get_air_time(&self) -> f32 {
                self.runtime.lock().state().jump.air_time
            }

            /// Returns how far above the body to show it, so that stairs look smooth. `visual` and CameraRig3D use it.
            #[func]
            fn get_step_offset(&self) -> f32 {
                self.runtime.lock().view().step_offset
            }

            #[func]
            fn get_visual(&self) -> Option<Gd<Node3D>> {
                self.runtime.lock().visual()
            }

            #[func]
            fn set_visual(&self, value: Option<Gd<Node3D>>) {
                self.runtime.lock().set_visual(value);
            }

            #[func]
            fn get_sprinting(&self) -> bool {
                self.runtime.lock().input().sprint
            }

            #[func]
            fn set_sprinting(&self, value: bool) {
                self.runtime.lock().set_sprinting(value);
            }

            #[func]
            fn get_crouching(&self) -> bool {
                self.runtime.lock().input().crouch
            }

            #[func]
            fn set_crouching(&self, value: bool) {
                self.runtime.lock().set_crouching(value);
            }
        }
    };
}

pub(super) use walker_api;

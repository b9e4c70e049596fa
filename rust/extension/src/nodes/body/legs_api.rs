//! The script API and the controls that the character and the rigid mover share.

use footwork_core::input::{MoveActions, SprintAction, WalkActions};
use godot::prelude::*;

use super::legs::{Limbs, Walking};
use crate::input::{Binding, Fallback, PlayerInput};
use crate::settings::Property;

/// The first control after the four directions.
const JUMP: usize = 4;

pub const WALKER_PROPERTIES: &[Property] = &[
    Property {
        name: "visual",
        kind: VariantType::OBJECT,
        doc: "A child, such as the model, that is moved up and down so that stairs look smooth.",
    },
    Property { name: "sprinting", kind: VariantType::BOOL, doc: "While true, it moves faster by `sprint_multiplier`." },
    Property {
        name: "crouching",
        kind: VariantType::BOOL,
        doc: "While true, it crouches. Afterwards it stays down until there is room: see `is_crouched()`.",
    },
];

pub fn bindings(moves: &MoveActions, sprint: &SprintAction, walk: &WalkActions) -> Vec<Binding> {
    let mut bindings = Binding::directions(moves);
    bindings.extend([
        Binding::new(&walk.action_jump, Fallback::JUMP),
        Binding::new(&sprint.action_sprint, Fallback::SPRINT),
        Binding::new(&walk.action_crouch, Fallback::CROUCH),
    ]);
    bindings
}

/// Writes only what has changed, so that a script can set the same things meanwhile.
pub fn read_buttons(walker: &mut impl Walking, input: Option<&PlayerInput>) {
    let Limbs { body, legs, state, rules, .. } = walker.limbs();
    let held = [0, 1, 2].map(|offset| input.is_some_and(|input| input.held(JUMP + offset)));
    let before = std::mem::replace(&mut legs.held, held);
    let repeats = held[0] && rules.jumping.hold_to_jump && state.ground.supports();
    let pressed = repeats || input.is_some_and(|input| input.presses().contains(&JUMP));
    if pressed {
        state.jump.ask();
    }
    if (pressed || before[0]) && !held[0] {
        state.jump.release();
    }
    for (index, intent) in [(1, &mut state.sprinting), (2, &mut state.crouching)] {
        if held[index] != before[index] {
            *intent = held[index];
        }
    }
    if pressed || held != before {
        body.wake();
    }
}

/// For a mover that also has the field `legs` and a method `change_velocity`.
macro_rules! legs_api {
    ($class:ident) => {
        impl $crate::nodes::body::legs::Walking for $class {
            fn limbs(&mut self) -> $crate::nodes::body::legs::Limbs<'_> {
                let Self { body, legs, state, settings, .. } = self;
                let rules = footwork_core::mover::Rules {
                    moving: &settings.moving,
                    walking: &settings.walking,
                    jumping: &settings.jumping,
                    terrain: legs.terrain,
                    crouch_height: settings.crouch.crouch_height,
                    gravity_scale: legs.gravity_scale,
                };
                let (treading, ground_mask) = (&settings.treading, settings.layers.ground_mask);
                $crate::nodes::body::legs::Limbs { body, legs, state, rules, treading, ground_mask }
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Standing still on a floor.
            #[constant]
            const STATE_IDLE: i32 = footwork_core::mover::Gait::Idle as i32;
            /// Moving along a floor.
            #[constant]
            const STATE_WALKING: i32 = footwork_core::mover::Gait::Walking as i32;
            /// Moving along a floor while `sprinting`.
            #[constant]
            const STATE_SPRINTING: i32 = footwork_core::mover::Gait::Sprinting as i32;
            /// Crouched on a floor, moving or not.
            #[constant]
            const STATE_CROUCHING: i32 = footwork_core::mover::Gait::Crouching as i32;
            /// In the air, going up.
            #[constant]
            const STATE_RISING: i32 = footwork_core::mover::Gait::Rising as i32;
            /// In the air, going down.
            #[constant]
            const STATE_FALLING: i32 = footwork_core::mover::Gait::Falling as i32;
            /// Going down a slope that is steeper than `max_slope`.
            #[constant]
            const STATE_SLIDING: i32 = footwork_core::mover::Gait::Sliding as i32;

            /// Jumps to the full `jump_height` in the next step, or on landing if that is within `jump_buffer`.
            #[func]
            fn jump(&mut self) {
                self.state.jump.ask();
                self.body.wake();
            }

            /// Cuts a jump short, as letting go of the key does.
            #[func]
            fn release_jump(&mut self) {
                self.state.jump.release();
            }

            /// Adds a velocity that is not capped or steered, and fades by `ground_drag` and `air_drag`.
            #[func]
            fn add_knockback(&mut self, velocity: Vector3) {
                if let Some(velocity) = $crate::nodes::body::checked(self, "knockback", velocity) {
                    self.change_velocity(|state, up| state.add_knockback(velocity, up));
                }
            }

            /// Replaces its velocity, as a jump pad does. The level part lasts until it lands.
            #[func]
            fn launch(&mut self, velocity: Vector3) {
                if let Some(velocity) = $crate::nodes::body::checked(self, "a launch", velocity) {
                    self.change_velocity(|state, up| state.launch(velocity, up));
                }
            }

            /// Returns whether it stands on walkable ground that is in `ground_mask`.
            #[func]
            fn is_grounded(&self) -> bool {
                self.state.ground == footwork_core::mover::Ground::Firm
            }

            /// Returns whether it really moved along a floor in the last step. Pressing against a wall is not walking.
            #[func]
            fn is_walking(&self) -> bool {
                !self.state.ground.is_air() && self.body.is_moving(self.up())
            }

            /// Returns whether it is down, which it stays under a low roof even after `crouching` has ended.
            #[func]
            fn is_crouched(&self) -> bool {
                self.state.crouched
            }

            /// Returns the normal of the floor that it stands on, or zero in the air.
            #[func]
            fn get_ground_normal(&self) -> Vector3 {
                self.state.ground_normal.engine()
            }

            /// Returns the node that it stands on, or null.
            #[func]
            fn get_ground_collider(&self) -> Option<Gd<Object>> {
                $crate::physics::node_of(self.legs.floor?.body)
            }

            /// Returns one of the `STATE_` constants, for choosing an animation.
            #[func]
            fn get_state(&self) -> i32 {
                self.state.gait(self.is_walking(), self.up()) as i32
            }

            /// Returns the seconds since it last stood on a floor.
            #[func]
            fn get_air_time(&self) -> f32 {
                self.state.jump.air_time
            }

            /// Returns how far above the body to show it, so that stairs look smooth. `visual` and CameraRig3D use it.
            #[func]
            fn get_step_offset(&self) -> f32 {
                self.legs.smoothing.step_offset
            }

            #[func]
            fn get_visual(&self) -> Option<Gd<Node3D>> {
                Gd::try_from_instance_id(self.legs.visual?).ok()
            }

            #[func]
            fn set_visual(&mut self, value: Option<Gd<Node3D>>) {
                self.legs.visual = value.map(|node| node.instance_id());
            }

            #[func]
            fn get_sprinting(&self) -> bool {
                self.state.sprinting
            }

            #[func]
            fn set_sprinting(&mut self, value: bool) {
                self.state.sprinting = value;
            }

            #[func]
            fn get_crouching(&self) -> bool {
                self.state.crouching
            }

            #[func]
            fn set_crouching(&mut self, value: bool) {
                if std::mem::replace(&mut self.state.crouching, value) != value {
                    self.body.wake();
                }
            }
        }
    };
}

pub(crate) use legs_api;

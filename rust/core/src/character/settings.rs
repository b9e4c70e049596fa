//! The settings of the 3D movers.

use crate::collide::{Collider, GroundLimits};
use crate::input::{MoveActions, Player, SprintAction, WalkActions};
use crate::settings::Settings;
use crate::{choice, node_settings, settings};

choice! {
    pub enum Axes {
        /// Forward is away from the camera, along the ground. With no camera it is -Z.
        Camera = "camera",
        /// Forward is -Z, wherever the camera looks.
        World = "world",
    }
}

choice! {
    pub enum Facing {
        /// Turns its -Z side the way it is told to move.
        Travel = "travel",
        /// Turns to `face_direction`, which the built-in controls point the way the camera looks. So it strafes.
        View = "view",
        /// Leaves turning to your script.
        Fixed = "fixed",
    }
}

choice! {
    pub enum SlideMode {
        /// Slides along the wall, with the part of its speed that points that way.
        Surface = "surface",
        /// Slides along X or Z at full speed, once the input leans that way by `axis_threshold`. Walls that follow
        /// neither axis are slid along as usual.
        Axes = "axes",
    }
}

settings! {
    pub struct Moving: feel "Moving" {
        /// Top speed over the ground, the same in every direction.
        move_speed: f32 = 5.0, (0.0, 1000.0, "m/s");
        /// How quickly it gains speed and changes direction. Low values feel heavy.
        acceleration: f32 = 50.0, (0.0, 100_000.0, "m/s²");
        /// How quickly it loses speed. Low values feel like ice.
        braking: f32 = 50.0, (0.0, 100_000.0, "m/s²");
        /// What the built-in controls take as forward. `move_direction` itself is always in world space.
        move_relative_to: Axes = Axes::Camera;
        /// Which way the body turns.
        facing: Facing = Facing::Travel;
        /// How quickly it turns: at 10, about two thirds of the way in a tenth of a second. 0 turns at once.
        turn_rate: f32 = 12.0, (0.0, 1000.0, "/s");
    }
}

settings! {
    pub struct Walking: feel "Moving" {
        /// Multiplies `move_speed` while `sprinting`.
        sprint_multiplier: f32 = 1.6, (0.0, 20.0, "×");
        /// Multiplies `move_speed` while crouched.
        crouch_multiplier: f32 = 0.5, (0.0, 20.0, "×");
        /// The part of `acceleration` and `braking` that is left in the air. At 0 a jump cannot be steered.
        air_control: f32 = 0.4, (0.0, 1.0, "");
        /// How quickly knockback, and speed above a sprint's, fade on the ground: at 5, to a third in 0.2 s. At 0 they
        /// last.
        ground_drag: f32 = 5.0, (0.0, 1000.0, "/s");
        /// As `ground_drag`, in the air. It never slows a fall.
        air_drag: f32 = 1.0, (0.0, 1000.0, "/s");
        /// Drag also slows the walk once the input eases, where it does more than `braking`. So stops are soft.
        drag_brakes: bool = false;
        /// The hardest it pushes a RigidBody3D. With the usual friction, 10 N shifts about a kilogram. 0 never pushes.
        push_force: f32 = 600.0, (0.0, 1_000_000.0, "N");
    }
}

settings! {
    pub struct Jumping: feel "Jumping" {
        /// How high the feet rise in a full jump, whatever the gravity.
        jump_height: f32 = 1.0, (0.0, 1000.0, "m");
        /// Downward acceleration. Higher values make the same jump quicker.
        gravity: f32 = 20.0, (0.0, 1000.0, "m/s²");
        /// An Area3D that changes gravity scales and turns this node's too, as it does for `get_gravity()`.
        area_gravity: bool = true;
        /// Gravity speeds a fall no further than this.
        terminal_speed: f32 = 55.0, (0.0, 1000.0, "m/s");
        /// The part of its upward speed that a jump keeps when the key is let go early. At 1 every jump is full.
        jump_release: f32 = 0.5, (0.0, 1.0, "");
        /// For this long after walking off a ledge, a jump still works.
        coyote_time: f32 = 0.15, (0.0, 2.0, "s");
        /// A jump asked for this long before landing happens on landing.
        jump_buffer: f32 = 0.15, (0.0, 2.0, "s");
        /// Extra jumps before landing again. 1 is a double jump.
        air_jumps: i32 = 0, (0, 100, "");
        /// The least time from one jump off the ground to the next.
        jump_cooldown: f32 = 0.0, (0.0, 10.0, "s");
        /// Holding the jump key jumps again on each landing.
        hold_to_jump: bool = false;
    }
}

settings! {
    pub struct GroundRules: feel "Ground" {
        /// The tallest step that is walked up or down without a jump.
        step_height: f32 = 0.35, (0.0, 10.0, "m");
        /// Steeper ground cannot be climbed or stood on, and is slid down.
        max_slope: f32 = 46f32.to_radians(), (1f32.to_radians(), 85f32.to_radians(), "rad");
        /// How far below the feet the ground rays look while walking, where that is more than `step_height`. Ground
        /// that they find is kept underfoot; a deeper drop is a fall.
        ground_reach: f32 = 0.2, (0.0, 10.0, "m");
        /// The time in which the camera and `visual` catch up half of a step or a crouch. 0 does not smooth.
        step_half_life: f32 = 0.06, (0.0, 1.0, "s");
    }
}

impl GroundRules {
    pub fn limits(&self) -> GroundLimits {
        GroundLimits::new(self.step_height, self.ground_reach, self.max_slope)
    }
}

settings! {
    pub struct GroundLayers: wiring "Ground" {
        /// The layers that count as ground. They must be in `collision_mask` too. A floor on another layer still holds
        /// the body up, but gives no jump.
        ground_mask: u32 = u32::MAX;
    }
}

settings! {
    pub struct Sliding: feel "Sliding" {
        /// What it does when a wall is in the way.
        slide_mode: SlideMode = SlideMode::Surface;
        /// How much of the input must lie along the free axis before it slides.
        axis_threshold: f32 = 0.3, (0.0, 1.0, "");
        /// Things lower than this, such as rugs and sills, do not block it.
        floor_clearance: f32 = 0.03, (0.01, 10.0, "m");
    }
}

settings! {
    pub struct BodySize: feel "Body" {
        /// The radius of the capsule that is used when there is no CollisionShape3D child.
        body_radius: f32 = 0.35, (0.05, 50.0, "m");
        /// The height of that capsule. It is centred on the node.
        body_height: f32 = 1.8, (0.1, 100.0, "m");
        /// How far below the top of the shape a first-person camera sits.
        eye_inset: f32 = 0.15, (0.0, 100.0, "m");
    }
}

settings! {
    pub struct Crouch: feel "Body" {
        /// The height of the shape while crouched. A capsule stays at least as tall as it is wide.
        crouch_height: f32 = 1.1, (0.1, 100.0, "m");
    }
}

impl Crouch {
    pub fn applied_to(&self, standing: Collider, is_crouched: bool) -> Collider {
        if is_crouched { standing.with_shape(standing.shape.lowered_to(self.crouch_height)) } else { standing }
    }
}

settings! {
    pub struct AutoStep: wiring "Running" {
        /// Moves once each physics tick. Turn it off to call `step()` yourself.
        auto_step: bool = true;
    }
}

settings! {
    pub struct Debugging: wiring "Running" {
        /// Draws the rays (yellow, or grey if they miss), contacts (red) and velocity (blue) in the running game.
        debug_draw: bool = false;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoverKind {
    #[default]
    Character,
    Rigid,
    Slider,
}

node_settings! {
    /// Those of all three movers. Each kind shows the groups that it uses.
    pub struct MoverSettings {
        moving: Moving,
        walking: Walking,
        jumping: Jumping,
        ground: GroundRules,
        layers: GroundLayers,
        sliding: Sliding,
        size: BodySize,
        crouch: Crouch,
        player: Player,
        move_actions: MoveActions,
        sprint_action: SprintAction,
        walk_actions: WalkActions,
        stepping: AutoStep,
        debugging: Debugging,
    }
    with kind: MoverKind;
}

impl MoverSettings {
    pub fn new(kind: MoverKind) -> Self {
        let mut settings = Self { kind, ..Self::default() };
        if kind == MoverKind::Rigid {
            settings.moving.facing = Facing::Fixed;
            (settings.jumping.jump_cooldown, settings.jumping.hold_to_jump) = (0.25, true);
        }
        settings
    }

    pub fn fastest_walk(&self) -> f32 {
        self.moving.move_speed * self.walking.sprint_multiplier.max(self.walking.crouch_multiplier).max(1.0)
    }

    pub fn top_speed(&self, is_crouched: bool, is_sprinting: bool) -> f32 {
        let multiplier = match (is_crouched, is_sprinting) {
            _ if self.kind == MoverKind::Slider => 1.0,
            (true, _) => self.walking.crouch_multiplier,
            (false, true) => self.walking.sprint_multiplier,
            (false, false) => 1.0,
        };
        self.moving.move_speed * multiplier
    }
}

impl Settings for MoverSettings {
    fn node(&self) -> &'static str {
        match self.kind {
            MoverKind::Character => "CharacterMover3D",
            MoverKind::Rigid => "RigidMover3D",
            MoverKind::Slider => "ShapeSlider3D",
        }
    }

    fn has_group(&self, group: &str) -> bool {
        match group {
            "sliding" => self.kind == MoverKind::Slider,
            "stepping" => self.kind != MoverKind::Rigid,
            "moving" | "size" | "player" | "move_actions" | "debugging" => true,
            _ => self.kind != MoverKind::Slider,
        }
    }
}

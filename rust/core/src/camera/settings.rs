//! What a designer can tune on a camera rig.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

use crate::input::Player;
use crate::settings::Settings;
use crate::{choice, node_settings, settings};

choice! {
    pub enum Mode {
        /// Circles the target while the orbit button is held, and leaves the cursor free otherwise.
        Orbit = "orbit",
        /// Looks out from the target's head, with the cursor captured.
        FirstPerson = "first_person",
        /// Circles the target whenever the mouse moves, with the cursor captured.
        CapturedOrbit = "captured_orbit",
        /// Follows the target at a fixed angle, for top-down games.
        Follow = "follow",
    }
}

impl Mode {
    pub fn captures_cursor(self) -> bool {
        matches!(self, Self::FirstPerson | Self::CapturedOrbit)
    }
}

choice! {
    pub enum OrbitButton {
        /// The right mouse button.
        Right = "right",
        /// The middle mouse button.
        Middle = "middle",
        /// The left mouse button.
        Left = "left",
    }
}

settings! {
    pub struct General: feel "" {
        /// Where the camera sits and what turns it. A change in play is blended.
        mode: Mode = Mode::Orbit;
        /// How long a change of mode, target or shoulder takes. 0 cuts.
        blend_time: f32 = 0.4, (0.0, 10.0, "s");
    }
}

settings! {
    pub struct Looking: feel "Looking" {
        /// Degrees of turn for each pixel of mouse travel, sideways and up and down.
        mouse_sensitivity: Vec2 = Vec2::splat(0.15), (0.0, 100.0, "°/px");
        /// Moving the mouse or stick right turns left.
        invert_x: bool = false;
        /// Moving the mouse or stick up looks down.
        invert_y: bool = false;
        /// How fast a fully pushed stick turns the view sideways.
        stick_yaw_speed: f32 = PI, (0.0, 4.0 * TAU, "rad/s");
        /// How fast a fully pushed stick turns the view up and down.
        stick_pitch_speed: f32 = TAU / 3.0, (0.0, 4.0 * TAU, "rad/s");
        /// The share of the stick's travel that does nothing. Raise it if the view drifts.
        stick_dead_zone: f32 = 0.15, (0.0, 0.9, "");
        /// 1 is linear. Higher values give finer aim near the stick's centre.
        stick_curve: f32 = 2.0, (0.25, 5.0, "");
    }
}

settings! {
    pub struct Angles: feel "Angles" {
        /// How far an orbit can look down.
        min_pitch: f32 = -FRAC_PI_2, (-FRAC_PI_2, FRAC_PI_2, "rad");
        /// How far an orbit can look up.
        max_pitch: f32 = 75f32.to_radians(), (-FRAC_PI_2, FRAC_PI_2, "rad");
        /// How far first person can look up or down.
        first_person_pitch_limit: f32 = FRAC_PI_2, (0.0, FRAC_PI_2, "rad");
        /// The fixed pitch of follow mode. -90° looks straight down.
        follow_pitch: f32 = -55f32.to_radians(), (-FRAC_PI_2, FRAC_PI_2, "rad");
        /// Keeps `yaw` between `min_yaw` and `max_yaw`, as for a turret or a seat.
        limit_yaw: bool = false;
        /// How far the view can turn right.
        min_yaw: f32 = -FRAC_PI_2, (-TAU, TAU, "rad");
        /// How far the view can turn left.
        max_yaw: f32 = FRAC_PI_2, (-TAU, TAU, "rad");
        /// Swings the orbit round behind the target once the player stops turning it.
        auto_recenter: bool = false;
        /// How long after the player's last turn recentring starts.
        recenter_delay: f32 = 1.5, (0.0, 30.0, "s");
        /// The time in which recentring covers half of the remaining angle.
        recenter_half_life: f32 = 0.5, (0.0, 10.0, "s");
    }
}

settings! {
    pub struct Zooming: feel "Zoom" {
        /// How far from the pivot the camera sits when nothing is in the way. The wheel changes it.
        distance: f32 = 5.0, (0.0, 10_000.0, "m");
        /// The nearest that zooming goes. A wall may still push the camera closer.
        min_distance: f32 = 2.0, (0.0, 10_000.0, "m");
        /// The farthest that zooming goes.
        max_distance: f32 = 10.0, (0.0, 10_000.0, "m");
        /// The share of the distance that one notch of the wheel adds. 0 turns zooming off.
        zoom_step: f32 = 0.15, (0.0, 1.0, "");
        /// The time in which a zoom covers half of the remaining way. 0 jumps.
        zoom_half_life: f32 = 0.06, (0.0, 5.0, "s");
        /// Zooming in past `min_distance` enters first person, and zooming out leaves it.
        zoom_to_first_person: bool = false;
    }
}

settings! {
    pub struct Offsets: feel "Framing" {
        /// Measures `pivot_height` from the head point. Otherwise it is measured from the target's origin.
        pivot_at_head: bool = true;
        /// Raises the point that the camera circles.
        pivot_height: f32 = 0.0, (-1000.0, 1000.0, "m");
        /// Aims the camera this far above the pivot, or below it if negative.
        look_at_height: f32 = 0.0, (-1000.0, 1000.0, "m");
        /// Moves the camera to the right, to look over a shoulder. `swap_shoulder()` changes sides.
        shoulder_offset: f32 = 0.0, (-20.0, 20.0, "m");
    }
}

settings! {
    pub struct Following: feel "Following" {
        /// The time in which the camera makes up half of its sideways lag. 0 follows rigidly.
        horizontal_half_life: f32 = 0.0, (0.0, 5.0, "s");
        /// The time in which the camera makes up half of its lag in height. A little softens jumps.
        vertical_half_life: f32 = 0.0, (0.0, 5.0, "s");
        /// Frames the place that the target will reach in this time.
        look_ahead_time: f32 = 0.0, (0.0, 5.0, "s");
        /// The time in which look-ahead takes up half of a change of course.
        look_ahead_half_life: f32 = 0.3, (0.0, 5.0, "s");
        /// A target that moves farther than this in one frame has teleported, and the camera arrives with it.
        teleport_distance: f32 = 4.0, (0.01, 10_000.0, "m");
    }
}

settings! {
    pub struct CollisionSettings: feel "Collision" {
        /// The gap kept between the camera and walls. It grows by itself to cover the camera's near plane.
        collision_radius: f32 = 0.2, (0.01, 10.0, "m");
        /// How long the camera stays in after a wall has passed, so that a row of pillars does not pump it.
        collision_hold_time: f32 = 0.15, (0.0, 5.0, "s");
        /// The time in which the camera covers half of the way back out.
        collision_half_life: f32 = 0.15, (0.0, 5.0, "s");
    }
}

settings! {
    pub struct Layers: wiring "Collision" {
        /// The physics layers that the camera stays out of. With none it goes through everything.
        collision_mask: u32 = u32::MAX;
    }
}

settings! {
    pub struct EffectSettings: feel "Effects" {
        /// How far the view swings at the start of `shake(1)`.
        shake_angle: f32 = 3f32.to_radians(), (0.0, FRAC_PI_2 / 2.0, "rad");
        /// How long `shake(1)` takes to die away.
        shake_time: f32 = 0.6, (0.01, 10.0, "s");
        /// How far the head dips with each step in first person. 0 is off; 0.04 is plain to see.
        bob_height: f32 = 0.0, (0.0, 0.5, "m");
        /// The distance walked for each dip of the head.
        bob_stride: f32 = 2.0, (0.1, 20.0, "m");
        /// How much the field of view widens while a Footwork mover sprints. 0 is off.
        sprint_fov_kick: f32 = 0.0, (0.0, FRAC_PI_2 / 2.0, "rad");
    }
}

settings! {
    pub struct Controls: wiring "Controls" {
        /// Reads the mouse. In split screen, turn it off for all players but one.
        use_mouse: bool = true;
        /// Captures and frees the cursor. Turn it off to set `Input.mouse_mode` yourself: the modes that need a
        /// captured cursor then look around whenever it is captured.
        manage_cursor: bool = true;
        /// The mouse button to hold in orbit mode.
        orbit_button: OrbitButton = OrbitButton::Right;
        /// The input action for looking left. Without it: the right stick.
        action_look_left: String = "look_left".into();
        /// The input action for looking right. Without it: the right stick.
        action_look_right: String = "look_right".into();
        /// The input action for looking up. Without it: the right stick.
        action_look_up: String = "look_up".into();
        /// The input action for looking down. Without it: the right stick.
        action_look_down: String = "look_down".into();
        /// An input action to hold for zooming in. The wheel and trackpad work with or without it.
        action_zoom_in: String = "zoom_in".into();
        /// An input action to hold for zooming out. The wheel and trackpad work with or without it.
        action_zoom_out: String = "zoom_out".into();
        /// The input action for changing shoulder. Without it: V, or a press on the right stick.
        action_swap_shoulder: String = "swap_shoulder".into();
    }
}

node_settings! {
    pub struct CameraSettings {
        general: General,
        looking: Looking,
        angles: Angles,
        zoom: Zooming,
        offsets: Offsets,
        following: Following,
        collision: CollisionSettings,
        layers: Layers,
        effects: EffectSettings,
        player: Player,
        controls: Controls,
    }
}

impl Settings for CameraSettings {
    fn node(&self) -> &'static str {
        "CameraRig3D"
    }

    fn conflict(&self) -> Option<String> {
        crossed_limits(self)
    }
}

fn crossed_limits(settings: &CameraSettings) -> Option<String> {
    let CameraSettings { angles, zoom, .. } = settings;
    let crossed = [
        ("distance", zoom.min_distance > zoom.max_distance),
        ("pitch", angles.min_pitch > angles.max_pitch),
        ("yaw", angles.limit_yaw && angles.min_yaw > angles.max_yaw),
    ];
    let (name, _) = crossed.into_iter().find(|&(_, is_crossed)| is_crossed)?;
    Some(format!("`min_{name}` is above `max_{name}`; lower the first or raise the second"))
}

impl CameraSettings {
    /// Whether a property has any effect with the other settings as they are.
    pub fn uses(&self, property: &str) -> bool {
        let mode = self.general.mode;
        let has_arm = mode != Mode::FirstPerson;
        let turns = mode != Mode::Follow;
        let can_be_first_person = !has_arm || (turns && self.zoom.zoom_to_first_person);
        let group = self.specs().find(|(_, spec)| spec.name == property).map(|(_, spec)| spec.group);
        match (group.unwrap_or_default(), property) {
            (_, "min_pitch" | "max_pitch" | "auto_recenter" | "zoom_to_first_person") => has_arm && turns,
            (_, "recenter_delay" | "recenter_half_life") => has_arm && turns && self.angles.auto_recenter,
            (_, "first_person_pitch_limit" | "bob_height" | "bob_stride") => can_be_first_person,
            (_, "follow_pitch") => !turns,
            (_, "min_yaw" | "max_yaw") => turns && self.angles.limit_yaw,
            (_, "collision_mask" | "player_controlled") => true,
            ("Controls", _) if !self.player.player_controlled => false,
            (_, "orbit_button") => mode == Mode::Orbit && self.controls.use_mouse,
            (_, "manage_cursor") => turns && self.controls.use_mouse,
            ("Looking", _) | (_, "pitch" | "limit_yaw") => turns,
            ("Controls", _) if property.starts_with("action_look") => turns,
            ("Controls", _) if property.starts_with("action_") => has_arm,
            ("Zoom" | "Framing" | "Following" | "Collision", _) => has_arm,
            _ => true,
        }
    }
}

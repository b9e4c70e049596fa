//! Brings saves of earlier versions to the present one. What is missing or damaged is left for the reader to name.

use glam::{Quat, Vec3};
use serde_json::{Value as Json, json};

pub fn save_from_version_1(state: Json, node: &str) -> Json {
    match node {
        "CharacterMover3D" | "RigidMover3D" => walker(&state),
        "ShapeSlider3D" => slider(&state),
        "TileStepper2D" => stepper(state),
        _ => state,
    }
}

fn walker(old: &Json) -> Json {
    let (motion, mut jump) = (&old["motion"], old["jump"].clone());
    rename(&mut jump, "since_asked", "since_pressed");
    let ground = match old["ground"].as_str() {
        Some("air") => "in_air".into(),
        Some("steep") => "on_steep_slope".into(),
        Some("held") => "on_other_layer".into(),
        Some("firm") => "on_ground".into(),
        _ => old["ground"].clone(),
    };
    json!({
        "body": {
            "pose": { "position": motion["position"], "rotation": motion["rotation"] },
            "up": up_of(&motion["rotation"]),
            "velocity": {
                "own": motion["velocity"],
                "blocked": motion["press"],
                "knockback": old["knockback"],
                "momentum": old["momentum"],
            },
            "ground": ground,
            "ground_normal": old["ground_normal"],
            "ground_offset": old["ground_level"],
            "jump": jump,
            "crouched": old["crouched"],
            "blocked": false,
        },
        "input": { "direction": motion["direction"], "sprint": old["sprinting"], "crouch": old["crouching"] },
    })
}

fn slider(old: &Json) -> Json {
    let zero = Vec3::ZERO;
    let mut new = walker(&json!({
        "motion": old["motion"],
        "knockback": zero,
        "momentum": zero,
        "ground": "unknown",
        "ground_normal": zero,
        "ground_level": 0,
        "jump": {
            "since_asked": 1e6, "since_take_off": 1e6, "air_time": 0, "air_jumps_used": 0,
            "coyote": false, "rising": false, "released": false,
        },
        "crouched": false,
        "sprinting": false,
        "crouching": false,
    }));
    new["body"]["blocked"] = old["blocked"].clone();
    new
}

/// Version 1 knew the up direction only by how the body stood.
fn up_of(rotation: &Json) -> Vec3 {
    let up = serde_json::from_value(rotation.clone()).map_or(Vec3::Y, |it: Quat| it * Vec3::Y);
    if up.abs_diff_eq(Vec3::Y, 1e-4) { Vec3::Y } else { up.normalize_or(Vec3::Y) }
}

fn stepper(mut state: Json) -> Json {
    rename(&mut state, "errand", "path");
    rename(&mut state, "turning", "turn_timer");
    rename(&mut state, "resting", "pause_timer");
    rename(&mut state, "waited", "blocked_time");
    rename(&mut state, "strolls", "wander_count");
    if let Some(step) = state.get_mut("step") {
        rename(step, "effort", "cost");
    }
    state
}

fn rename(object: &mut Json, old: &str, new: &str) {
    if let Some(fields) = object.as_object_mut()
        && let Some(value) = fields.remove(old)
    {
        fields.insert(new.into(), value);
    }
}

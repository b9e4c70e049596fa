//! The part of a rig that a saved game keeps.

use std::f32::consts::FRAC_PI_2;

use glam::Quat;
use serde::{Deserialize, Serialize};

use super::{CameraSettings, Rig};
use crate::settings::{SettingType, Settings, Value};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRig {
    mode: i64,
    yaw: f64,
    pitch: f32,
    follow_pitch: f32,
    distance: f32,
    zoomed_to_first_person: bool,
    left_shoulder: bool,
    up_frame: Quat,
}

impl Rig {
    pub fn save(&self, settings: &CameraSettings) -> SavedRig {
        SavedRig {
            mode: settings.general.mode as i64,
            yaw: self.look.yaw,
            pitch: self.look.pitch,
            follow_pitch: settings.angles.follow_pitch,
            distance: settings.zoom.distance,
            zoomed_to_first_person: self.zoom.is_inside,
            left_shoulder: self.left_shoulder,
            up_frame: self.look.frame,
        }
    }

    /// Takes an untrusted save whole, or says why not and changes nothing.
    pub fn load(&mut self, saved: &SavedRig, settings: &mut CameraSettings) -> Result<(), String> {
        let soundness = [
            ("yaw", (saved.yaw as f32).is_finite()),
            ("pitch", saved.pitch.abs() <= FRAC_PI_2),
            ("up_frame", saved.up_frame.is_normalized()),
        ];
        if let Some((name, _)) = soundness.into_iter().find(|&(_, is_sound)| !is_sound) {
            return Err(format!("`{name}` is out of range; pass the text from save_state() unchanged"));
        }
        let mut loaded = settings.clone();
        for (index, spec) in settings.specs() {
            match spec.name {
                "mode" => loaded.set(index, Value::Int(saved.mode))?,
                "distance" => loaded.set(index, saved.distance.to_value())?,
                "follow_pitch" => loaded.set(index, saved.follow_pitch.to_value())?,
                _ => {}
            }
        }
        *settings = loaded;
        (self.look.yaw, self.look.pitch, self.look.frame) = (saved.yaw, saved.pitch, saved.up_frame);
        (self.zoom.is_inside, self.left_shoulder) = (saved.zoomed_to_first_person, saved.left_shoulder);
        self.snap();
        Ok(())
    }
}

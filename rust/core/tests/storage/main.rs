//! Seeded properties of the JSON formats.

use footwork_core::camera::CameraSettings;
use footwork_core::character::Snapshot;
use footwork_core::character::settings::{MoverKind, MoverSettings};
use footwork_core::settings::{Kind, Settings, Value};
use footwork_core::storage::{decode_text, preset, save};

const SCRAPS: [&str; 14] = ["{", "}", "[", "\"", ",", ":", "-", "1e99", "0.5", "null", "true", "\\u0000", "é", "9"];

fn damaged(text: &str, random: &mut fastrand::Rng) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..bytes.len());
        let end = (start + random.usize(..4)).min(bytes.len());
        bytes.splice(start..end, SCRAPS[random.usize(..SCRAPS.len())].bytes());
    }
    decode_text(&bytes)
}

fn any_tuning<S: Settings>(defaults: &S, random: &mut fastrand::Rng) -> S {
    let mut settings = defaults.clone();
    for (index, spec) in defaults.specs().filter(|(_, spec)| !spec.wiring) {
        let number = spec.range.min + (spec.range.max - spec.range.min) * random.f32();
        let value = match spec.kind {
            Kind::Flag => Value::Flag(random.bool()),
            Kind::Count => Value::Int(number as i64),
            Kind::Choice(choices) => Value::Int(random.usize(..choices.len()) as i64),
            Kind::Number => Value::Number(number),
            Kind::Pair => Value::Pair(glam::Vec2::splat(number)),
            Kind::Triple => Value::Triple(glam::Vec3::splat(number)),
            Kind::Layers | Kind::Text => continue,
        };
        settings.set(index, value).unwrap();
    }
    settings
}

fn check_presets<S: Settings + PartialEq + std::fmt::Debug>(defaults: S) {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let tuned = any_tuning(&defaults, &mut random);
        let text = preset::write(&tuned);
        assert_eq!(preset::read(&text, &defaults), tuned.conflict().map_or(Ok(tuned), Err));
        for _ in 0..10 {
            match preset::read(&damaged(&text, &mut random), &defaults) {
                Ok(read) => {
                    assert!(read.specs().all(|(index, spec)| spec.accept(read.get(index).unwrap()).is_ok()));
                }
                Err(message) => assert!(message.contains(';') && message.len() < 400, "no remedy in: {message}"),
            }
        }
    }
}

#[test]
fn presets_come_back_exactly_and_damaged_ones_never_pass_a_bad_value() {
    for kind in [MoverKind::Character, MoverKind::Rigid, MoverKind::Slider] {
        check_presets(MoverSettings::new(kind));
    }
    check_presets(CameraSettings::default());
}

#[test]
fn a_preset_reads_the_same_however_an_editor_encodes_it() {
    let text = preset::write(&MoverSettings::default()).replace("5.0", "3.0");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &wide] {
        let read = preset::read(&decode_text(bytes), &MoverSettings::default()).unwrap();
        assert_eq!(read.moving.move_speed, 3.0);
    }
}

#[test]
fn saves_come_back_exactly_and_damaged_ones_name_a_remedy() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut mover = Snapshot::default();
    for _ in 0..5000 {
        mover.body.teleport(glam::Vec3::new(random.f32(), random.f32() * 1e4, -(random.u8(..) as f32)));
        let text = save::write("Node", &mover);
        assert_eq!(save::read(&text, "Node"), Ok(mover));
        let read = save::read::<Snapshot>(&damaged(&text, &mut random), "Node").and_then(|read| read.check());
        assert!(read.as_ref().err().is_none_or(|message| message.contains(';')), "{read:?}");
    }
}

#[test]
fn a_save_that_lacks_a_field_names_it() {
    let text = r#"{"version": 2, "node": "Node", "state": {}}"#;
    let message = save::read::<Snapshot>(text, "Node").unwrap_err();
    assert!(message.starts_with("`state` is damaged (missing field `body`)"), "{message}");
}

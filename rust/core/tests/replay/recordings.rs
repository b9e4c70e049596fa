use fastrand::Rng;
use footwork_core::replay::{Intent, Playhead, Recording, Simulation, StepperIntent};

use crate::{DELTA, Toy, damage, idle};

fn record(dice: &mut Rng) -> (Toy, Vec<u8>) {
    let (mut toy, mut recording) = (Toy::default(), Recording::new("Toy".into(), "{}".into()));
    for _ in 0..300 {
        toy.change_mind(dice);
        assert!(recording.add(DELTA, &toy.intent()));
        toy.step(DELTA);
    }
    (toy, recording.write())
}

#[test]
fn a_file_replays_exactly_at_any_tick_rate() {
    let mut dice = Rng::with_seed(1);
    for _ in 0..50 {
        let ((original, file), rate) = (record(&mut dice), dice.u32(10..300));
        let recording = Recording::read(&file, "Toy", &idle()).unwrap();
        let (mut ghost, mut playhead, mut ticks) = (Toy::default(), Playhead::default(), 0);
        while !playhead.is_at_end(&recording) {
            (playhead.owed, ticks) = (playhead.owed + 1.0 / f64::from(rate), ticks + 1);
            while playhead.advance(&recording, &mut ghost) {}
        }
        assert_eq!((ghost, ticks), (original, 5 * rate));
    }
}

#[test]
fn any_damage_is_refused() {
    let mut dice = Rng::with_seed(2);
    let (_, file) = record(&mut dice);
    for _ in 0..20_000 {
        assert!(Recording::read(&damage(&file, &mut dice), "Toy", &idle()).is_err());
    }
}

#[test]
fn a_well_formed_file_with_impossible_steps_is_refused() {
    let stepper = Intent::Stepper(StepperIntent::default());
    for (delta, intent) in [(0.0, idle().write()), (f64::NAN, idle().write()), (DELTA, stepper.write())] {
        let mut recording = Recording::new("Toy".into(), "{}".into());
        recording.add(delta, &intent);
        assert!(Recording::read(&recording.write(), "Toy", &idle()).unwrap_err().contains("number 1"));
    }
}

#[test]
fn a_full_recording_can_still_be_loaded() {
    let (mut toy, mut recording) = (Toy::default(), Recording::new("Toy".into(), "{}".into()));
    while recording.add(DELTA, &toy.intent()) {
        toy.direction = 1.0 - toy.direction;
    }
    assert!(Recording::read(&recording.write(), "Toy", &idle()).unwrap().duration() > 3600.0);
}

use fastrand::Rng;
use footwork_core::net::{Intent, Playhead, Recording, Simulation, StepperIntent};

use crate::{DELTA, LineMover, damage, idle};

fn record(random: &mut Rng) -> (LineMover, Vec<u8>) {
    let (mut mover, mut recording) = (LineMover::default(), Recording::new("LineMover".into(), "{}".into()));
    for _ in 0..300 {
        mover.steer_randomly(random);
        assert!(recording.add(DELTA, &mover.intent()));
        mover.step(DELTA);
    }
    (mover, recording.write())
}

#[test]
fn a_file_replays_exactly_at_any_tick_rate() {
    let mut random = Rng::with_seed(1);
    for _ in 0..50 {
        let ((original, file), rate) = (record(&mut random), random.u32(10..300));
        let recording = Recording::read(&file, "LineMover", &idle()).unwrap();
        let (mut ghost, mut playhead, mut ticks) = (LineMover::default(), Playhead::default(), 0);
        while !playhead.is_at_end(&recording) {
            (playhead.pending_time, ticks) = (playhead.pending_time + 1.0 / f64::from(rate), ticks + 1);
            while playhead.advance(&recording, &mut ghost) {}
        }
        assert_eq!((ghost, ticks), (original, 5 * rate));
    }
}

#[test]
fn any_damage_is_refused() {
    let mut random = Rng::with_seed(2);
    let (_, file) = record(&mut random);
    for _ in 0..20_000 {
        assert!(Recording::read(&damage(&file, &mut random), "LineMover", &idle()).is_err());
    }
}

#[test]
fn a_well_formed_file_with_impossible_steps_is_refused() {
    let stepper = Intent::Stepper(StepperIntent::default());
    for (delta, intent) in [(0.0, idle().write()), (f64::NAN, idle().write()), (DELTA, stepper.write())] {
        let mut recording = Recording::new("LineMover".into(), "{}".into());
        recording.add(delta, &intent);
        assert!(Recording::read(&recording.write(), "LineMover", &idle()).unwrap_err().contains("number 1"));
    }
}

#[test]
fn a_full_recording_can_still_be_loaded() {
    let (mut mover, mut recording) = (LineMover::default(), Recording::new("LineMover".into(), "{}".into()));
    while recording.add(DELTA, &mover.intent()) {
        mover.direction = 1.0 - mover.direction;
    }
    assert!(Recording::read(&recording.write(), "LineMover", &idle()).unwrap().duration() > 3600.0);
}

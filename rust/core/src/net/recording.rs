//! A mover's starting state and every intent after it, as a file.
//!
//! The file is a signature, a version byte, the recording in postcard's encoding and a CRC-32 of all that.

use serde::{Deserialize, Serialize};

use super::{Intent, Simulation, decode, migrate};

const SIGNATURE: &[u8] = b"FOOTWORK-INTENTS";
const VERSION: u8 = 2;
const MAX_FILE: u64 = 16_000_000;
/// Room for all in the file but the runs' intents and the starting state.
const OVERHEAD: usize = 256;
/// The most that a run takes besides its intent: a count, a delta and a length.
const RUN_OVERHEAD: usize = 15;
/// Seconds by which a step may be early, so that rounding does not put it off for a tick.
const TIME_TOLERANCE: f64 = 1e-9;

/// Steps in a row with the same intent.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    steps: u32,
    delta: f64,
    intent: Vec<u8>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// The mover's class.
    pub node: String,
    /// From `save_state()`.
    pub start: String,
    runs: Vec<Run>,
    #[serde(skip)]
    size: usize,
}

impl Recording {
    /// The steps that can be recorded, in seconds. The lower limit bounds the work of replaying one tick.
    pub const DELTAS: std::ops::RangeInclusive<f64> = 1e-4..=10.0;

    pub fn new(node: String, start: String) -> Self {
        Self { size: OVERHEAD + start.len(), node, start, runs: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.node.is_empty()
    }

    pub fn duration(&self) -> f64 {
        self.runs.iter().map(|run| f64::from(run.steps) * run.delta).sum()
    }

    /// False if the file would grow too large to be loaded.
    pub fn add(&mut self, delta: f64, intent: &[u8]) -> bool {
        match self.runs.last_mut() {
            Some(run) if run.delta == delta && run.intent == intent && run.steps < u32::MAX => run.steps += 1,
            _ if (self.size + RUN_OVERHEAD + intent.len()) as u64 > MAX_FILE => return false,
            _ => {
                self.size += RUN_OVERHEAD + intent.len();
                self.runs.push(Run { steps: 1, delta, intent: intent.into() });
            }
        }
        true
    }

    pub fn check_size(bytes: u64) -> Result<(), String> {
        if bytes > MAX_FILE {
            return Err(format!("it has {bytes} bytes and the limit is 16 MB; check that it is the right file"));
        }
        Ok(())
    }

    pub fn write(&self) -> Vec<u8> {
        let mut file = postcard::to_extend(self, [SIGNATURE, &[VERSION]].concat()).unwrap_or_default();
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }

    /// Reads a recording of the class `node`, whose idle intent is `idle`.
    pub fn read(file: &[u8], node: &str, idle: &Intent) -> Result<Self, String> {
        Self::check_size(file.len() as u64)?;
        let Some([version, rest @ ..]) = file.strip_prefix(SIGNATURE) else {
            return Err("it is not a recording; use a file from save_recording()".into());
        };
        if *version > VERSION {
            return Err(format!("its version is {version} and this Footwork reads up to {VERSION}; update the addon"));
        }
        let mut recording = rest
            .split_last_chunk()
            .filter(|(_, sum)| crc32fast::hash(&file[..file.len() - 4]) == u32::from_le_bytes(**sum))
            .and_then(|(body, _)| decode::<Self>(body))
            .ok_or("it is damaged or cut short; copy or record it again")?;
        if recording.node != node {
            return Err(format!("it was recorded on a {:.40}; use one made for a {node}", recording.node));
        }
        if *version == 1 {
            for run in &mut recording.runs {
                run.intent = migrate::intent_from_version_1(&run.intent).map_or(Vec::new(), |it| it.write().to_vec());
            }
        }
        let is_valid = |run: &Run| {
            run.steps > 0
                && Self::DELTAS.contains(&run.delta)
                && Intent::read(&run.intent).is_some_and(|it| it.idle() == *idle)
        };
        match recording.runs.iter().position(|run| !is_valid(run)) {
            Some(index) => Err(format!("its intent number {} is impossible; record it again", index + 1)),
            None => Ok(recording),
        }
    }
}

/// A place in a recording.
#[derive(Clone, Copy, Default)]
pub struct Playhead {
    run: usize,
    step: u32,
    /// Time that has passed but is not yet a whole recorded step.
    pub pending_time: f64,
}

impl Playhead {
    pub fn is_at_end(&self, recording: &Recording) -> bool {
        self.run >= recording.runs.len()
    }

    /// Takes the next step if it is due. Steps keep their recorded length, so any tick rate gives the same result.
    pub fn advance(&mut self, recording: &Recording, mover: &mut dyn Simulation) -> bool {
        let Some(run) = recording.runs.get(self.run).filter(|run| self.pending_time >= run.delta - TIME_TOLERANCE)
        else {
            return false;
        };
        self.pending_time -= run.delta;
        (self.run, self.step) = if self.step + 1 < run.steps { (self.run, self.step + 1) } else { (self.run + 1, 0) };
        mover.apply_intent(&run.intent);
        mover.step(run.delta);
        true
    }
}

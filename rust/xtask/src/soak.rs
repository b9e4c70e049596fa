//! `cargo xtask soak`: looks for faults of the 3D movers in generated levels.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use argh::FromArgs;
use serde::Deserialize;
use serde_json::json;

use crate::files;
use crate::project::Project;
use crate::records::{Physics, Records};

const RUNNER: &str = "res://tests/soak/soak_runner.gd";
const KINDS: [&str; 4] = ["character", "rigid", "slider", "stock"];
const FAULTS: [&str; 6] = ["progress", "held", "depth", "through", "speed", "height"];
const TIMEOUT: Duration = Duration::from_secs(600);

/// Run movers through generated levels on both physics engines, beside a stock body, and shrink faults to scenes.
#[derive(FromArgs)]
#[argh(subcommand, name = "soak")]
pub struct Options {
    /// run only this kind: character, rigid, slider or stock
    #[argh(positional)]
    kind: Option<String>,
    /// levels for each kind, of 14,400 mover-ticks each (default 36)
    #[argh(option, default = "36")]
    rooms: u32,
    /// the first level's seed (default: from the clock)
    #[argh(option)]
    seed: Option<u32>,
    /// faults of each kind of mover to shrink into dist/soak (default 3)
    #[argh(option, default = "3")]
    shrinks: u32,
}

#[derive(Deserialize)]
struct Room {
    kind: String,
    mover_ticks: u64,
    worst_depth: f64,
    slowest_tick_usec: u64,
    faults: Vec<Fault>,
}

#[derive(Deserialize)]
struct Fault {
    kind: String,
    story: String,
}

pub fn run(Options { kind, rooms, seed, shrinks }: Options) -> Result<ExitCode> {
    let kinds: Vec<_> = KINDS.into_iter().filter(|known| kind.as_ref().is_none_or(|kind| kind == known)).collect();
    ensure!(!kinds.is_empty(), "there is no such kind; use one of {}", KINDS.join(", "));
    let seed = seed.unwrap_or((SystemTime::UNIX_EPOCH.elapsed()?.as_millis() % 1_000_000_000) as u32);
    let project = Project::sample()?;
    let search = |physics: Physics| {
        let folder = files::repo("dist/soak").join(physics.name());
        std::fs::create_dir_all(&folder)?;
        let request =
            json!({ "kinds": kinds, "first_seed": seed, "rooms": rooms, "shrinks": shrinks, "folder": folder });
        run_engine(&project, physics, &request)
    };
    let results = std::thread::scope(|scope| {
        let search = &search;
        Physics::BOTH.map(|physics| scope.spawn(move || search(physics))).map(|it| it.join().expect("no panic"))
    });

    println!("\nSeeds {seed} to {}.\n", u64::from(seed) + u64::from(rooms) - 1);
    println!("| Engine | Mover | Mover-ticks | {} | Deepest | Slowest tick |", FAULTS.join(" | "));
    println!("|{}", "---|".repeat(FAULTS.len() + 5));
    let mut is_clean = true;
    for (physics, rooms) in Physics::BOTH.into_iter().zip(results) {
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        rooms?.into_iter().for_each(|room| by_kind.entry(room.kind.clone()).or_default().push(room));
        for (kind, rooms) in by_kind {
            println!("| {} | {kind} | {} |", physics.name(), summary(&rooms));
            is_clean &= kind == "stock" || rooms.iter().all(|room| room.faults.is_empty());
        }
    }
    Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run_engine(project: &Project, physics: Physics, request: &serde_json::Value) -> Result<Vec<Room>> {
    let mut godot = project.command();
    physics.select(&mut godot, false);
    godot.args(["--headless", "--fixed-fps", "60"]);
    let (mut records, mut rooms) = (Records::start(godot, RUNNER, request)?, Vec::new());
    while let Some(room) = records.next::<Room>(TIMEOUT).with_context(|| records.take_log())? {
        for fault in room.faults.iter().filter(|_| room.kind != "stock") {
            println!("{}: {}", physics.name(), fault.story);
        }
        let log = records.take_log();
        ensure!(!log.contains("SCRIPT ERROR") && !log.contains("panic"), "{log}");
        rooms.push(room);
    }
    ensure!(!rooms.is_empty(), "no level was run\n{}", records.take_log());
    Ok(rooms)
}

fn summary(rooms: &[Room]) -> String {
    let count = |kind: &str| rooms.iter().flat_map(|room| &room.faults).filter(|fault| fault.kind == kind).count();
    format!(
        "{} | {} | {:.1} cm | {:.1} ms",
        rooms.iter().map(|room| room.mover_ticks).sum::<u64>(),
        FAULTS.map(|kind| count(kind).to_string()).join(" | "),
        rooms.iter().map(|room| room.worst_depth).fold(0.0, f64::max) * 100.0,
        rooms.iter().map(|room| room.slowest_tick_usec).max().unwrap_or(0) as f64 / 1000.0,
    )
}

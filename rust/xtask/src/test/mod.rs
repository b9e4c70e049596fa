//! `cargo xtask test`: the Rust tests, and the in-engine tests on every set-up that they ask for.

mod job;
mod plan;
mod rust;
mod tally;

use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Result;
use argh::FromArgs;

use crate::project::Project;
use tally::Tally;

const RUNNER: &str = "res://tests/harness/runner.gd";

/// Run the tests.
#[derive(FromArgs, Default)]
#[argh(subcommand, name = "test")]
pub struct Options {
    /// run only the in-engine tests whose "folder/file_test.gd::test_name" contains this, and show what they print
    #[argh(positional)]
    filter: Option<String>,
    /// run only on Jolt at one tick rate
    #[argh(switch, short = 'q')]
    quick: bool,
    /// run only on this physics engine: jolt or godot
    #[argh(option)]
    engine: Option<String>,
    /// run only at this many ticks a second
    #[argh(option)]
    rate: Option<u32>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let project = Project::sample()?;
    let tally = Tally::new(options.filter.is_some());
    if options.filter.is_none() {
        rust::run(&tally)?;
    }
    run_in_engine(&project, options, &tally)?;
    println!("{}", tally.summary());
    Ok(if tally.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run_in_engine(project: &Project, options: &Options, tally: &Tally) -> Result<()> {
    let jobs = plan::jobs(project, options, tally)?;
    if jobs.is_empty() {
        tally.fail("in-engine tests", "no test matches", "");
    }
    let queue = Mutex::new(jobs.iter());
    let next_job = || queue.lock().expect("no worker panics").next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(next_job).for_each(|job| job.run(project, tally)));
        }
    });
    Ok(())
}

//! `cargo xtask test`.

mod rust;

use std::process::ExitCode;

use anyhow::Result;
use argh::FromArgs;

use crate::project::Project;
use crate::suite::{Selection, Suite, Tally};

/// Run the tests.
#[derive(FromArgs)]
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

pub fn run(Options { filter, quick, engine, rate }: Options) -> Result<ExitCode> {
    let project = Project::sample()?;
    let tally = Tally::new(filter.is_some());
    if filter.is_none() {
        rust::run(&tally)?;
    }
    let workers = std::thread::available_parallelism()?.get();
    Suite { folder: "tests", word: "test", workers }.run(
        &project,
        &Selection { filter, quick, engine, rate },
        &tally,
    )?;
    Ok(tally.close())
}

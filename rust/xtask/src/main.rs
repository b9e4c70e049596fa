//! `cargo xtask`: builds, runs, tests and packages Footwork.

mod addon;
mod bench;
mod display;
mod files;
mod godot;
mod process;
mod project;
mod records;
mod suite;
mod test;

use std::process::ExitCode;

use anyhow::Result;
use argh::FromArgs;

/// Builds, runs, tests and packages Footwork.
#[derive(FromArgs)]
struct Arguments {
    #[argh(subcommand)]
    task: Task,
}

#[derive(FromArgs)]
#[argh(subcommand)]
enum Task {
    Build(Build),
    Test(test::Options),
    Bench(bench::Options),
}

/// Build this machine's library into addons/footwork/bin.
#[derive(FromArgs)]
#[argh(subcommand, name = "build")]
struct Build {}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Build(_) => addon::build()?,
        Task::Test(options) => return test::run(options),
        Task::Bench(options) => return bench::run(options),
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(argh::from_env::<Arguments>().task).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

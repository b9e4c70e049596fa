//! `cargo xtask`: builds, runs, tests and packages Footwork.

mod addon;
mod bench;
mod chart;
mod display;
mod docs;
mod export;
mod files;
mod godot;
mod launch;
#[cfg(test)]
mod layout_tests;
mod package;
mod platform;
mod process;
#[cfg(test)]
mod product_tests;
mod project;
mod records;
mod soak;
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
    Demo(Demo),
    Editor(Editor),
    Test(test::Options),
    Bench(bench::Options),
    Soak(soak::Options),
    Docs(Docs),
    Export(export::Options),
    Package(Package),
}

/// Build this machine's library into addons/footwork/bin.
#[derive(FromArgs)]
#[argh(subcommand, name = "build")]
struct Build {}

/// Play the sample.
#[derive(FromArgs)]
#[argh(subcommand, name = "demo")]
struct Demo {}

/// Open the sample in Godot's editor.
#[derive(FromArgs)]
#[argh(subcommand, name = "editor")]
struct Editor {}

/// Write docs/reference from the doc comments.
#[derive(FromArgs)]
#[argh(subcommand, name = "docs")]
struct Docs {}

/// Write dist/footwork-VERSION.zip, with libraries for Linux, Windows and macOS.
#[derive(FromArgs)]
#[argh(subcommand, name = "package")]
struct Package {}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Build(_) => {
            package::notices::write(&files::repo(addon::FOLDER))?;
            println!("Built {}", addon::build()?.display());
        }
        Task::Demo(_) => launch::run(&[])?,
        Task::Editor(_) => launch::run(&["--editor"])?,
        Task::Test(options) => return test::run(options),
        Task::Bench(options) => return bench::run(options),
        Task::Soak(options) => return soak::run(options),
        Task::Docs(_) => docs::run()?,
        Task::Export(options) => export::run(options)?,
        Task::Package(_) => package::run()?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(argh::from_env::<Arguments>().task).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

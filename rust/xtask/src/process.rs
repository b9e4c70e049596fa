//! Running other programs.

use std::process::{Child, Command};

use anyhow::{Context, Result, ensure};

use crate::files;

pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(files::repo(""));
    command
}

/// Runs a command with its output on show, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{} failed ({status})", command.get_program().display());
    Ok(())
}

/// Runs a command quietly and returns its standard output. If it fails, the error holds all that it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_start(command))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(
        output.status.success(),
        "{} failed ({}):\n{stdout}{stderr}",
        command.get_program().display(),
        output.status
    );
    Ok(stdout.into_owned())
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}; check that it is installed", command.get_program().display())
}

/// A child process that ends when this is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.spawn().map(Self).with_context(|| cannot_start(command))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only if it has already ended.
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

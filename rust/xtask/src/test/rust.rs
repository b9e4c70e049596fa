//! The Rust tests.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result};

use crate::process::{self, Running};
use crate::suite::Tally;

pub fn run(tally: &Tally) -> Result<()> {
    let mut cargo = process::cargo();
    // The extension has no tests of its own: it is tested in the engine.
    cargo.args(["test", "--workspace", "--exclude", "footwork", "--no-fail-fast"]);
    let mut cargo = Running::start(cargo.stdout(Stdio::piped()))?;
    let mut has_failed_test = false;
    for line in BufReader::new(cargo.0.stdout.take().context("no pipe")?).lines() {
        let line = line?;
        println!("{line}");
        match line.strip_prefix("test ").and_then(|result| result.rsplit_once(" ... ")) {
            Some((name, "ok")) => tally.pass(name, ""),
            Some((name, "FAILED")) => {
                tally.fail(name, "", "");
                has_failed_test = true;
            }
            _ => {}
        }
    }
    let status = cargo.0.wait()?;
    if !status.success() && !has_failed_test {
        tally.fail("cargo test", &status.to_string(), "");
    }
    Ok(())
}

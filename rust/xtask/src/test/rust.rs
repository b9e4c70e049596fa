//! The Rust tests.

use std::process::Stdio;

use anyhow::Result;

use crate::process;
use crate::suite::Tally;

pub fn run(tally: &Tally) -> Result<()> {
    let mut cargo = process::cargo();
    // The extension has no tests of its own: it is tested in the engine.
    cargo.args(["test", "--workspace", "--exclude", "footwork", "--no-fail-fast"]);
    let output = cargo.stderr(Stdio::inherit()).output()?;
    let log = String::from_utf8_lossy(&output.stdout);
    for line in log.lines().filter_map(|line| line.strip_prefix("test ")) {
        match line.rsplit_once(" ... ") {
            Some((name, "ok")) => tally.pass(name, ""),
            Some((name, "FAILED")) => tally.fail(name, "", ""),
            _ => {}
        }
    }
    if !output.status.success() {
        println!("{log}");
        if !log.contains("... FAILED") {
            tally.fail("cargo test", &output.status.to_string(), "");
        }
    }
    Ok(())
}

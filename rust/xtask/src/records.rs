//! Runs a script in Godot and reads the JSON records that it prints, watching for hangs and crashes.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;

use crate::process::Running;

const RECORD_PREFIX: &str = "@footwork ";
/// Keeps a script that prints in an endless loop from filling memory.
const MAX_LOG_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Physics {
    Jolt,
    Godot,
}

impl Physics {
    pub const BOTH: [Self; 2] = [Self::Jolt, Self::Godot];

    pub fn name(self) -> &'static str {
        match self {
            Self::Jolt => "jolt",
            Self::Godot => "godot_physics",
        }
    }

    /// Selects the engine by feature tags (see project.godot), so that runs on both can share the project.
    pub fn select(self, godot: &mut Command, own_thread: bool) {
        let thread_tag = if own_thread { ",physics_thread" } else { "" };
        godot.env("GODOT_EDITOR_CUSTOM_FEATURES", format!("{}{thread_tag}", self.name()));
    }
}

pub struct Records {
    godot: Running,
    lines: Receiver<String>,
    log: String,
}

impl Records {
    /// Starts a `SceneTree` script with `request` as its one argument.
    pub fn start(mut godot: Command, script: &str, request: &serde_json::Value) -> Result<Self> {
        // Godot turns "%20" in an argument into a space, so neither is left for it to find.
        let request = request.to_string().replace('%', "\\u0025").replace(' ', "\\u0020");
        godot.args(["--script", script, "--", &request]);
        Self::watch(godot)
    }

    pub fn watch(mut godot: Command) -> Result<Self> {
        let (reader, writer) = std::io::pipe()?;
        godot.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let (sender, lines) = mpsc::sync_channel(1024);
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()))
        });
        Ok(Self { godot: Running::start(&mut godot)?, lines, log: String::new() })
    }

    /// The next record, or `None` once Godot has ended cleanly.
    pub fn next<T: DeserializeOwned>(&mut self, timeout: Duration) -> Result<Option<T>> {
        let deadline = Instant::now() + timeout;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) => match line.split_once(RECORD_PREFIX) {
                    Some((_, json)) => return serde_json::from_str(json).with_context(|| format!("bad record {json}")),
                    None if self.log.len() < MAX_LOG_BYTES && !is_banner(&line) => self.log += &(line + "\n"),
                    None => {}
                },
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.godot.0.wait()?;
                    ensure!(status.success(), "Godot failed ({status})");
                    return Ok(None);
                }
            }
        }
        bail!("hung: no result within {} s", timeout.as_secs())
    }

    pub fn expect<T: DeserializeOwned>(&mut self, timeout: Duration) -> Result<T> {
        self.next(timeout)?.context("Godot quit before giving a result")
    }

    /// Waits for Godot to end. Fails if it printed anything more, such as a report of leaks.
    pub fn finish(&mut self, timeout: Duration) -> Result<()> {
        ensure!(self.next::<serde_json::Value>(timeout)?.is_none(), "Godot gave one result too many");
        ensure!(self.log.is_empty(), "Godot's log was not silent");
        Ok(())
    }

    /// What Godot printed, besides records, since the last call.
    pub fn take_log(&mut self) -> String {
        std::mem::take(&mut self.log)
    }
}

fn is_banner(line: &str) -> bool {
    line.is_empty() || line.starts_with("Godot Engine v") || line.starts_with("Initialize godot-rust")
}

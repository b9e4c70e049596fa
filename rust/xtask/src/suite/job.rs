//! One test file on one set-up of the engine.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{RUNNER, Tally};
use crate::display::VirtualDisplay;
use crate::project::Project;
use crate::records::{Physics, Records};

#[derive(Serialize)]
pub struct Case {
    pub method: String,
    pub rate: u32,
}

#[derive(Deserialize)]
struct Outcome {
    failures: Vec<String>,
    rows: Vec<serde_json::Value>,
}

pub struct Job {
    pub file: String,
    pub path: String,
    pub uses_physics: bool,
    pub cases: Vec<Case>,
    pub physics: Physics,
    pub own_thread: bool,
    pub frame_rate: u32,
    pub display: bool,
    pub timeout: Duration,
}

impl Job {
    pub fn run(&self, project: &Project, tally: &Tally) {
        let started = Instant::now();
        let name = format!("{} [{}]", self.file, self.setup());
        let mut pending = self.cases.as_slice();
        while !pending.is_empty() {
            match self.run_process(project, pending, tally) {
                Ok(done) => pending = &pending[done..],
                Err(error) => return tally.fail(&name, &format!("{error:#}"), ""),
            }
        }
        println!("ran  {name}: {} in {:.1} s", self.cases.len(), started.elapsed().as_secs_f32());
    }

    /// Runs cases until one hangs or crashes Godot, and returns how many have a result.
    fn run_process(&self, project: &Project, cases: &[Case], tally: &Tally) -> Result<usize> {
        let mut godot = project.command();
        self.physics.select(&mut godot, self.own_thread);
        let display = self.display.then(VirtualDisplay::start).transpose()?;
        if let Some(display) = &display {
            display.host(&mut godot);
            godot.arg("--max-fps");
        } else {
            godot.args(["--headless", "--fixed-fps"]);
        }
        godot.arg(self.frame_rate.to_string());
        let request = json!({ "file": self.path, "cases": cases });
        let mut records = Records::start(godot, RUNNER, &request)?;

        for (index, case) in cases.iter().enumerate() {
            let name = format!("{}::{} [{}, {} Hz]", self.file, case.method, self.setup(), case.rate);
            match records.expect::<Outcome>(self.timeout) {
                Ok(outcome) if outcome.failures.is_empty() => {
                    tally.pass(&name, &records.take_log());
                    tally.add_rows(if self.uses_physics { self.physics.name() } else { "" }, outcome.rows);
                }
                Ok(outcome) => tally.fail(&name, &outcome.failures.join("\n"), &records.take_log()),
                Err(error) => {
                    tally.fail(&name, &format!("{error:#}"), &records.take_log());
                    return Ok(index + 1);
                }
            }
        }
        if let Err(error) = records.finish(self.timeout) {
            let name = format!("{} [{}] on exit", self.file, self.setup());
            tally.fail(&name, &format!("{error:#}"), &records.take_log());
        }
        Ok(cases.len())
    }

    fn setup(&self) -> String {
        let thread = if self.own_thread { ", own thread" } else { "" };
        format!("{}{thread}, {} fps", self.physics.name(), self.frame_rate)
    }
}

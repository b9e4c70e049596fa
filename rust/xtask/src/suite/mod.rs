//! Runs in-engine tests or benchmarks, on every set-up that each file asks for.

mod job;
mod plan;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use anyhow::Result;

use crate::display;
use crate::project::Project;
pub use tally::Tally;

const RUNNER: &str = "res://tests/harness/runner.gd";

pub struct Suite {
    pub folder: &'static str,
    /// Files end with this word, and methods begin with it.
    pub word: &'static str,
    /// How many copies of Godot run at once.
    pub workers: usize,
}

#[derive(Default)]
pub struct Selection {
    pub filter: Option<String>,
    pub quick: bool,
    pub engine: Option<String>,
    pub rate: Option<u32>,
}

impl Suite {
    pub fn run(&self, project: &Project, selection: &Selection, tally: &Tally) -> Result<()> {
        let mut jobs = plan::jobs(project, self, selection, tally)?;
        if jobs.is_empty() {
            tally.fail(self.folder, "nothing to run; check the filter", "");
        }
        if jobs.iter().any(|job| job.display)
            && let Some(reason) = display::prepare()?
        {
            jobs.extract_if(.., |job| job.display).for_each(|job| tally.skip(&job.file, job.cases.len(), &reason));
        }
        let queue = Mutex::new(jobs.iter());
        let next_job = || queue.lock().expect("no worker panics").next();
        std::thread::scope(|scope| {
            for _ in 0..self.workers {
                scope.spawn(|| std::iter::from_fn(next_job).for_each(|job| job.run(project, tally)));
            }
        });
        Ok(())
    }

    fn path(&self, file: &str) -> String {
        format!("res://{}/{file}", self.folder)
    }
}

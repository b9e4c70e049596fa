//! Finds the in-engine tests and works out which Godot processes they need.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use super::job::{Case, Job};
use super::{RUNNER, Selection, Suite, Tally};
use crate::files;
use crate::project::Project;
use crate::records::{Physics, Records};

const USUAL_RATE: u32 = 60;
const USUAL_TIMEOUT: u64 = 120;

/// A test file's methods, and the constants that test_case.gd describes.
#[derive(Deserialize)]
#[serde(default)]
struct Description {
    methods: Vec<String>,
    rates: Vec<u32>,
    frame_rates: Vec<u32>,
    physics_3d: bool,
    threaded: bool,
    display: bool,
    timeout: u64,
}

impl Default for Description {
    fn default() -> Self {
        Self {
            methods: Vec::new(),
            rates: vec![USUAL_RATE],
            frame_rates: vec![USUAL_RATE],
            physics_3d: true,
            threaded: false,
            display: false,
            timeout: USUAL_TIMEOUT,
        }
    }
}

pub fn jobs(project: &Project, suite: &Suite, selection: &Selection, tally: &Tally) -> Result<Vec<Job>> {
    let filter = selection.filter.as_deref().unwrap_or_default();
    let mut test_files = files::list(&project.folder.join(suite.folder))?;
    test_files.retain(|file| file.ends_with(&format!("_{}.gd", suite.word)));
    // Loading scripts is slow, so a filter that names files spares the rest.
    let file_filter = filter.split("::").next().unwrap_or_default();
    if test_files.iter().any(|file| file.contains(file_filter)) {
        test_files.retain(|file| file.contains(file_filter));
    }

    let mut godot = project.command();
    godot.arg("--headless");
    let paths: Vec<_> = test_files.iter().map(|file| suite.path(file)).collect();
    let mut records = Records::start(godot, RUNNER, &json!({ "describe": paths }))?;
    let mut jobs = Vec::new();
    for file in &test_files {
        let description = records.expect::<Description>(Duration::from_secs(USUAL_TIMEOUT));
        // Also holds what Godot said as it started, such as a library that would not load.
        let log = records.take_log();
        let mut description = description.with_context(|| format!("cannot load {file}\n{log}"))?;
        description.methods.retain(|method| method.starts_with(&format!("{}_", suite.word)));
        if description.methods.is_empty() || !log.is_empty() {
            tally.fail(file, &format!("the file does not load cleanly, or has no {}_ method", suite.word), &log);
            continue;
        }
        description.methods.retain(|method| format!("{file}::{method}").contains(filter));
        jobs.extend(file_jobs(suite, file, &description, selection));
    }
    Ok(jobs)
}

fn file_jobs(suite: &Suite, file: &str, description: &Description, selection: &Selection) -> Vec<Job> {
    let mut engines = Physics::BOTH.to_vec();
    engines.retain(|engine| engine.name().starts_with(selection.engine.as_deref().unwrap_or_default()));
    if selection.quick || !description.physics_3d {
        engines.truncate(1);
    }
    let rates = selection.rate.map_or(description.rates.clone(), |rate| vec![rate]);

    let mut jobs = Vec::new();
    for physics in engines {
        let job = |rates: &[u32], frame_rate, own_thread| Job {
            file: file.to_owned(),
            path: suite.path(file),
            uses_physics: description.physics_3d,
            cases: (description.methods.iter())
                .flat_map(|method| rates.iter().map(|&rate| Case { method: method.clone(), rate }))
                .collect(),
            physics,
            own_thread,
            frame_rate,
            display: description.display,
            timeout: Duration::from_secs(description.timeout),
        };
        let single_run = |own_thread| job(&[usual(&rates)], usual(&description.frame_rates), own_thread);
        if selection.quick {
            jobs.push(single_run(false));
            continue;
        }
        jobs.extend(description.frame_rates.iter().map(|&frame_rate| job(&rates, frame_rate, false)));
        jobs.extend(description.threaded.then(|| single_run(true)));
    }
    jobs.retain(|job| !job.cases.is_empty());
    jobs
}

fn usual(rates: &[u32]) -> u32 {
    rates.iter().copied().min_by_key(|rate| rate.abs_diff(USUAL_RATE)).unwrap_or(USUAL_RATE)
}

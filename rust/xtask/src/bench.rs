//! `cargo xtask bench`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use argh::FromArgs;
use serde::Deserialize;

use crate::chart::{self, Bar};
use crate::files;
use crate::project::Project;
use crate::suite::{Selection, Suite, Tally};

const HEADINGS: [&str; 8] = ["Benchmark", "Engine", "Ours", "Ours p99", "Baseline", "Baseline p99", "Ratio", "Goal"];

/// Run the benchmarks, print a table and write dist/benchmarks.json and a chart.
#[derive(FromArgs)]
#[argh(subcommand, name = "bench")]
pub struct Options {
    /// run only the benchmarks whose "file_bench.gd::bench_name" contains this
    #[argh(positional)]
    filter: Option<String>,
    /// run only on this physics engine: jolt or godot
    #[argh(option)]
    engine: Option<String>,
    /// a folder of Moving AI maps and scenarios, for the path benchmarks
    #[argh(option)]
    movingai: Option<PathBuf>,
}

/// One result, as benchmark.gd reports it.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Row {
    label: String,
    engine: String,
    ours: Option<Timing>,
    baseline: Option<Timing>,
    figure: Option<String>,
    ratio: Option<f64>,
    goal: f64,
}

/// In microseconds.
#[derive(Deserialize)]
struct Timing {
    median: f64,
    p99: f64,
}

pub fn run(Options { filter, engine, movingai }: Options) -> Result<ExitCode> {
    if let Some(folder) = &movingai {
        ensure!(folder.is_dir(), "{} is not a folder; give --movingai the folder of maps", folder.display());
    }
    let mut project = Project::sample()?;
    if let Some(folder) = movingai {
        project.environment.push(("FOOTWORK_MOVINGAI", std::path::absolute(folder)?));
    }
    let tally = Tally::new(true);
    let suite = Suite { folder: "benchmarks", word: "bench", workers: 1 };
    suite.run(&project, &Selection { filter, engine, ..Selection::default() }, &tally)?;

    let rows = serde_json::Value::from(tally.rows());
    files::write(&files::repo("dist/benchmarks.json"), format!("{rows:#}\n"))?;
    let rows = Vec::<Row>::deserialize(rows)?;
    files::write(&files::repo("dist/benchmarks.svg"), chart::svg(&rows.iter().filter_map(bar).collect::<Vec<_>>()))?;
    println!("\n{}", table(&rows));
    println!("Times are medians and 99th percentiles. Ratio is baseline / ours, so more is better.");
    Ok(tally.close())
}

/// Only rows that race a script on a physics engine are drawn.
fn bar(row: &Row) -> Option<Bar> {
    let ratio = row.ratio.filter(|_| row.goal > 0.0 && row.baseline.is_some() && !row.engine.is_empty())?;
    Some(Bar { label: format!("{} ({})", row.label, row.engine), ratio, goal: row.goal })
}

/// A Markdown table that also lines up in a terminal.
fn table(rows: &[Row]) -> String {
    let mut lines = vec![HEADINGS.map(String::from)];
    lines.extend(rows.iter().map(cells));
    let widths: [usize; HEADINGS.len()] =
        std::array::from_fn(|column| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0));
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let padded = |line: &[String; _]| -> String {
        line.iter().zip(widths).map(|(cell, width)| format!("| {cell:width$} ")).collect()
    };
    lines.iter().map(|line| padded(line) + "|\n").collect()
}

fn cells(row: &Row) -> [String; HEADINGS.len()] {
    let times = |timing: &Option<Timing>| timing.as_ref().map(|timing| [timing.median, timing.p99].map(duration));
    let [ours, ours_p99] = times(&row.ours).unwrap_or([row.figure.clone().unwrap_or_default(), String::new()]);
    let [baseline, baseline_p99] = times(&row.baseline).unwrap_or_default();
    let ratio = row.ratio.map(|ratio| format!("{ratio:.2}x")).unwrap_or_default();
    let goal = match row.ratio {
        Some(ratio) if ratio < row.goal => format!("{}x MISSED", row.goal),
        Some(_) if row.goal > 0.0 => format!("{}x", row.goal),
        _ => String::new(),
    };
    [row.label.clone(), row.engine.clone(), ours, ours_p99, baseline, baseline_p99, ratio, goal]
}

fn duration(microseconds: f64) -> String {
    match microseconds {
        1000.0.. => format!("{:.2} ms", microseconds / 1000.0),
        10.0.. => format!("{microseconds:.0} µs"),
        _ => format!("{microseconds:.2} µs"),
    }
}

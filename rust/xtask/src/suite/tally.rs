//! Counts results and reports failures.

use std::process::ExitCode;
use std::sync::Mutex;

use serde_json::Value;

pub struct Tally {
    shows_passing_logs: bool,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    passed: usize,
    skipped: usize,
    /// Each name, with its reasons.
    failed: Vec<(String, String)>,
    rows: Vec<Value>,
}

impl Tally {
    pub fn new(shows_passing_logs: bool) -> Self {
        Self { shows_passing_logs, counts: Mutex::default() }
    }

    pub fn pass(&self, name: &str, log: &str) {
        if self.shows_passing_logs && !log.is_empty() {
            println!("ok   {name}{}", indented(log, "   | ", 200));
        }
        self.counts().passed += 1;
    }

    pub fn fail(&self, name: &str, reasons: &str, log: &str) {
        println!("FAIL {name}{}{}", indented(reasons, "     ", 12), indented(log, "   | ", 60));
        self.counts().failed.push((name.to_owned(), reasons.to_owned()));
    }

    pub fn skip(&self, name: &str, count: usize, reason: &str) {
        println!("skip {name}: {reason}");
        self.counts().skipped += count;
    }

    #[cfg(test)]
    pub fn failures(&self) -> Vec<(String, String)> {
        self.counts().failed.clone()
    }

    /// Keeps a benchmark's results.
    pub fn add_rows(&self, engine: &str, mut rows: Vec<Value>) {
        rows.iter_mut().for_each(|row| row["engine"] = engine.into());
        self.counts().rows.append(&mut rows);
    }

    pub fn rows(&self) -> Vec<Value> {
        self.counts().rows.clone()
    }

    /// Prints the summary.
    pub fn close(&self) -> ExitCode {
        println!("{}", self.summary());
        if self.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    pub fn is_success(&self) -> bool {
        let counts = self.counts();
        counts.passed > 0 && counts.failed.is_empty()
    }

    /// The names of the failed tests, then the closing line.
    pub fn summary(&self) -> String {
        let counts = self.counts();
        let names: String = counts.failed.iter().map(|(name, _)| format!("failed: {name}\n")).collect();
        let skipped = if counts.skipped > 0 { format!(", {} skipped", counts.skipped) } else { String::new() };
        format!("\n{names}{} passed, {} failed{skipped}", counts.passed, counts.failed.len())
    }

    fn counts(&self) -> std::sync::MutexGuard<'_, Counts> {
        self.counts.lock().expect("no worker panics")
    }
}

fn indented(text: &str, margin: &str, most: usize) -> String {
    let mut shown: String = text.lines().take(most).map(|line| format!("\n{margin}{line}")).collect();
    if let hidden @ 1.. = text.lines().count().saturating_sub(most) {
        shown += &format!("\n{margin}... and {hidden} more lines");
    }
    shown
}

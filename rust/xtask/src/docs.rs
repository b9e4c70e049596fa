//! `cargo xtask docs`: the reference pages, from the doc comments that also make the F1 help.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::files;
use crate::project::Project;
use crate::records::Records;

pub const FOLDER: &str = "docs/reference";
const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
struct Reference {
    pages: BTreeMap<String, String>,
    undocumented: Vec<String>,
}

pub fn run() -> Result<()> {
    for (name, page) in pages(&Project::sample()?)? {
        files::write(&files::repo(FOLDER).join(name), page)?;
    }
    println!("Wrote {FOLDER}");
    Ok(())
}

/// Each page by its file name. Fails if any member lacks help.
pub fn pages(project: &Project) -> Result<BTreeMap<String, String>> {
    let mut godot = project.command();
    godot.args(["--headless", "--script"]).arg(files::repo("rust/xtask/scripts/reference.gd"));
    let mut records = Records::watch(godot)?;
    let Reference { pages, undocumented } = records.expect(TIMEOUT).with_context(|| records.take_log())?;
    records.finish(TIMEOUT).with_context(|| records.take_log())?;
    ensure!(undocumented.is_empty(), "these have no F1 help; give each a doc comment:\n{}", undocumented.join("\n"));
    Ok(pages)
}

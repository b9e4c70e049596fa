//! Building the extension into the addon folder, and staging the addon into the sample project.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::platform::Platform;
use crate::{files, process};

/// The addon's place in the checkout, in a project and in the package.
pub const FOLDER: &str = "addons/footwork";
pub const PRESETS: &str = "export_presets.cfg";

/// Builds this machine's library into the addon, and returns its path.
pub fn build() -> Result<PathBuf> {
    let host = Platform::host()?;
    process::run(process::cargo().args(["build", "--release", "-p", "footwork"]))?;
    let library = library_in(&files::repo(""), host);
    files::copy(&files::target_dir().join("release").join(host.built_library()), &library)?;

    let mut names: Vec<_> = files::list(&files::repo(FOLDER))?.iter().map(|name| format!("{FOLDER}/{name}")).collect();
    names.push(PRESETS.into());
    stage(&files::repo(""), &files::repo("godot_project"), &names)?;
    Ok(library)
}

pub fn library_in(project: &Path, platform: Platform) -> PathBuf {
    project.join(FOLDER).join("bin").join(platform.library())
}

/// Copies files into a project and removes those that are gone, but never loses an edit made there.
fn stage(source: &Path, project: &Path, names: &[String]) -> Result<()> {
    let record = project.join(".godot/footwork_staged.json");
    let staged: BTreeMap<String, u64> =
        serde_json::from_slice(&fs::read(&record).unwrap_or_default()).unwrap_or_default();
    let mut next = BTreeMap::new();
    let gone = staged.keys().filter(|name| !names.contains(name));
    for name in names.iter().chain(gone) {
        let (master, copy) = (source.join(name), project.join(name));
        let [wanted, present] = [&master, &copy].map(|path| fs::read(path).ok().map(files::hash));
        let last_staged = staged.get(name).copied();
        // Godot rewrites its own side files.
        let is_side_file = name.ends_with(".import") || name.ends_with(".uid");
        if !is_side_file && last_staged.is_some() && ![None, wanted, last_staged].contains(&present) {
            eprintln!(
                "warning: {} was edited and is kept; move it over {}, or delete it",
                copy.display(),
                master.display()
            );
            next.extend(last_staged.map(|hash| (name, hash)));
            continue;
        }
        match wanted {
            _ if wanted == present || (present.is_some() && wanted == last_staged) => {}
            Some(_) => files::copy(&master, &copy)?,
            None => fs::remove_file(&copy)?,
        }
        next.extend(wanted.map(|hash| (name, hash)));
    }
    files::write(&record, serde_json::to_vec(&next)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staging_follows_the_master_but_keeps_edits() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (source, project) = (folder.path().join("source"), folder.path().join("project"));
        let names = ["changed", "edited", "removed"].map(String::from);
        names.iter().try_for_each(|name| files::write(&source.join(name), "old"))?;
        stage(&source, &project, &names)?;

        files::write(&source.join("changed"), "new")?;
        fs::remove_file(source.join("removed"))?;
        files::write(&project.join("edited"), "mine")?;
        files::write(&project.join("added"), "mine")?;
        for _ in 0..2 {
            stage(&source, &project, &names[..2])?;
        }
        assert_eq!(files::list(&project)?, ["added", "changed", "edited"]);
        assert_eq!(files::read_text(&project.join("changed"))?, "new");
        assert_eq!(files::read_text(&project.join("edited"))?, "mine");
        Ok(())
    }
}

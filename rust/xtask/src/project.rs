//! A Godot project, and the engine that opens it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::godot::Godot;
use crate::{addon, files, process};

pub struct Project {
    pub godot: Godot,
    pub folder: PathBuf,
    /// Set for every run of the engine.
    pub environment: Vec<(&'static str, PathBuf)>,
}

impl Project {
    /// The sample project, with a fresh build of the addon, ready to run.
    pub fn sample() -> Result<Self> {
        let godot = Godot::find()?;
        addon::build()?;
        Self::open(godot, files::repo("godot_project"))
    }

    pub fn open(godot: Godot, folder: PathBuf) -> Result<Self> {
        let project = Self { godot, folder, environment: Vec::new() };
        project.import()?;
        Ok(project)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.godot.path);
        command.arg("--path").arg(&self.folder).envs(self.environment.iter().cloned());
        command
    }

    /// Imports assets and registers script classes, unless nothing that bears on either has changed.
    fn import(&self) -> Result<()> {
        let stamp = self.folder.join(".godot/footwork_import_stamp");
        if fs::read_to_string(&stamp).ok() == Some(self.import_fingerprint()?) {
            return Ok(());
        }
        eprintln!("Importing {}", self.folder.display());
        process::output(self.command().args(["--headless", "--import"]))?;
        files::write(&stamp, self.import_fingerprint()?)
    }

    fn import_fingerprint(&self) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        self.godot.hash(&mut hasher);
        for name in files::list(&self.folder)? {
            name.hash(&mut hasher);
            let path = self.folder.join(&name);
            if name.ends_with(".gd") {
                let source = files::read_text(&path)?;
                let header =
                    source.lines().filter(|line| line.starts_with("class_name") || line.starts_with("extends"));
                header.for_each(|line| line.hash(&mut hasher));
            } else if name.ends_with(".import") || path.with_added_extension("import").exists() {
                files::read(&path)?.hash(&mut hasher);
            }
        }
        Ok(hasher.finish().to_string())
    }
}

//! Finding Godot and its export templates, or getting them.

pub mod debian;
mod official;
mod templates;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::Platform;
use crate::process;
pub use templates::Templates;

/// The addon runs in 4.4, but the sample sets its GDScript warnings by folder, which came in 4.6.
const OLDEST: [u32; 2] = [4, 6];

#[derive(Clone, Hash)]
pub struct Godot {
    pub path: PathBuf,
    /// Such as "4.6.3".
    number: String,
    /// Such as "stable" or "rc1".
    status: String,
}

impl Godot {
    /// `$GODOT`, else a recent enough `godot` on PATH, else a copy in the user's cache.
    pub fn find() -> Result<Self> {
        if let Some(name) = std::env::var_os("GODOT").filter(|name| !name.is_empty()) {
            let found = which::which(&name).map_err(anyhow::Error::from).and_then(|path| Self::at(&path));
            return found
                .with_context(|| format!("GODOT is \"{}\"; set it to Godot's program, or unset it", name.display()));
        }
        if let Some(godot) = which::which("godot").ok().and_then(|path| Self::at(&path).ok()) {
            return Ok(godot);
        }
        let installed = match debian::release() {
            Some(release) => debian::install(&release),
            None => official::editor(Platform::host()?),
        };
        Self::at(&installed.context("cannot get Godot; install it yourself and set GODOT to its program")?)
    }

    fn at(path: &Path) -> Result<Self> {
        let version = process::output(Command::new(path).args(["--headless", "--version"]))?;
        Self::with_version(path, version.lines().last().unwrap_or_default())
    }

    fn with_version(path: &Path, version: &str) -> Result<Self> {
        let parts: Vec<_> = version.trim().split('.').collect();
        let numbers: Vec<u32> = parts.iter().map_while(|part| part.parse().ok()).collect();
        ensure!(
            numbers[..] >= OLDEST[..],
            "its version is \"{version}\", not Godot {}.{} or later",
            OLDEST[0],
            OLDEST[1]
        );
        let status = parts.get(numbers.len()).unwrap_or(&"stable").to_string();
        Ok(Self { path: path.to_owned(), number: parts[..numbers.len()].join("."), status })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_and_old_ones_refused() {
        let read =
            |version| Godot::with_version(Path::new("godot"), version).ok().map(|godot| [godot.number, godot.status]);
        assert_eq!(read("4.6.stable.official.89cea1439").unwrap(), ["4.6", "stable"]);
        assert_eq!(read("4.10.1.rc2.mono.official").unwrap(), ["4.10.1", "rc2"]);
        for refused in ["4.5.1.stable.official", "3.6.stable", "bash 5.2", ""] {
            assert_eq!(read(refused), None, "{refused}");
        }
    }
}

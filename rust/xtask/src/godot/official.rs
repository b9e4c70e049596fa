//! Godot's official releases, verified against their published checksums.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha512};
use zip::ZipArchive;

use crate::platform::Platform;
use crate::{files, process};

const EDITOR_VERSION: &str = "4.6.3-stable";
const RELEASES: &str = "https://github.com/godotengine/godot-builds/releases/download";

pub struct Release {
    /// Holds a folder for each version.
    server: String,
    version: String,
}

/// Returns the editor's path.
pub fn editor(platform: Platform) -> Result<PathBuf> {
    let release = Release::new(EDITOR_VERSION);
    let folder = files::cached(&format!("godot-{EDITOR_VERSION}"), |folder| release.unpack_editor(platform, folder))?;
    Ok(folder.join(release.editor_program(platform)))
}

pub fn template_name(platform: Platform) -> &'static str {
    platform.pick("linux_release.x86_64", "windows_release_x86_64.exe", "macos.zip")
}

impl Release {
    pub fn new(version: &str) -> Self {
        Self { server: std::env::var("GODOT_MIRROR").unwrap_or(RELEASES.into()), version: version.into() }
    }

    fn editor_program(&self, platform: Platform) -> String {
        let name = |ending| format!("Godot_v{}_{ending}", self.version);
        platform.pick(name("linux.x86_64"), name("win64.exe"), "Godot.app/Contents/MacOS/Godot".into())
    }

    fn unpack_editor(&self, platform: Platform, folder: &Path) -> Result<()> {
        let ending = platform.pick("linux.x86_64.zip", "win64.exe.zip", "macos.universal.zip");
        self.with_archive(ending, folder, |archive| Ok(archive.extract(folder)?))
    }

    /// Keeps only the desktop release templates, out of an archive of over a gigabyte.
    pub fn unpack_templates(&self, folder: &Path) -> Result<()> {
        self.with_archive("export_templates.tpz", folder, |archive| {
            for name in Platform::ALL.map(template_name) {
                let mut template = archive.by_name(&format!("templates/{name}"))?;
                std::io::copy(&mut template, &mut File::create(folder.join(name))?)?;
            }
            Ok(())
        })
    }

    fn with_archive(
        &self,
        ending: &str,
        folder: &Path,
        unpack: impl FnOnce(&mut ZipArchive<File>) -> Result<()>,
    ) -> Result<()> {
        let name = format!("Godot_v{}_{ending}", self.version);
        let downloads = tempfile::tempdir_in(folder)?;
        let sums = files::read_text(&self.download("SHA512-SUMS.txt", downloads.path())?)?;
        let listed = sums.lines().find(|line| line.split_whitespace().nth(1) == Some(&name));
        let listed = listed.with_context(|| format!("the release lists no checksum for {name}"))?;
        let archive = self.download(&name, downloads.path())?;
        ensure!(listed.starts_with(&sha512(&archive)?), "{name} does not match its checksum; try again");
        unpack(&mut ZipArchive::new(File::open(archive)?)?).with_context(|| format!("cannot unpack {name}"))
    }

    fn download(&self, name: &str, folder: &Path) -> Result<PathBuf> {
        let url = format!("{}/{}/{name}", self.server.trim_end_matches('/'), self.version);
        let path = folder.join(name);
        eprintln!("Downloading {url}");
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--location", "--progress-bar", "--connect-timeout", "20", "--speed-time", "60"]);
        process::run(curl.arg("--output").arg(&path).arg("--url").arg(&url))
            .with_context(|| format!("cannot download {url}"))?;
        Ok(path)
    }
}

fn sha512(path: &Path) -> Result<String> {
    let (mut reader, mut hasher) = (BufReader::new(File::open(path)?), Sha512::new());
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hex::encode(hasher.finalize()))
}

#[cfg(test)]
mod tests;

//! `cargo xtask package`: the zip that users unpack into their project.

mod cross;
pub mod inspect;
pub mod notices;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;

use crate::platform::Platform;
use crate::{addon, files};

pub fn run() -> Result<()> {
    let libraries = Platform::ALL.map(|platform| Ok((platform, shipping_library(platform)?)));
    let archive = files::repo(concat!("dist/footwork-", env!("CARGO_PKG_VERSION"), ".zip"));
    write(&libraries.into_iter().collect::<Result<Vec<_>>>()?, &archive)?;
    println!("Wrote {}", archive.display());
    Ok(())
}

/// Builds a library that runs on other people's machines, and checks that it would.
pub fn shipping_library(platform: Platform) -> Result<PathBuf> {
    let library = cross::build(platform)?;
    let summary = inspect::library(&files::read(&library)?, platform);
    println!(
        "{}: {}",
        platform.library(),
        summary.with_context(|| format!("{} cannot be shipped", library.display()))?
    );
    Ok(library)
}

/// Zips the addon with these libraries and no others.
pub fn write(libraries: &[(Platform, PathBuf)], archive: &Path) -> Result<()> {
    let tree = tempfile::tempdir()?;
    let (source, folder) = (files::repo(addon::FOLDER), tree.path().join(addon::FOLDER));
    for name in files::list(&source)?.iter().filter(|name| !name.starts_with("bin/")) {
        files::copy(&source.join(name), &folder.join(name))?;
    }
    for (platform, library) in libraries {
        files::copy(library, &addon::library_in(tree.path(), *platform))?;
    }
    notices::write(&folder)?;
    zip(tree.path(), archive)
}

pub fn zip(folder: &Path, archive: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in files::list(folder)? {
        zip.start_file(&name, SimpleFileOptions::default())?;
        zip.write_all(&files::read(&folder.join(&name))?)?;
    }
    files::write(archive, zip.finish()?.into_inner())
}

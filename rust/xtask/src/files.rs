//! Paths in the checkout, and copying between them.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// A path in the checkout.
pub fn repo(relative: &str) -> PathBuf {
    // Read at run time first, so that a moved checkout with its old target folder still works.
    let manifest = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let root = Path::new(&manifest).ancestors().nth(2).expect("xtask lies two folders deep");
    root.join(relative)
}

/// Cargo's output folder.
pub fn target_dir() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| repo("target"), |folder| repo("").join(folder))
}

/// Every file below `folder` that is not hidden, as sorted relative paths with forward slashes.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let entry = entry?;
        if entry.file_type().is_file() {
            names.push(entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(names)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

/// Leaves an identical file untouched. Replaces by renaming, since a running Godot may have the old one mapped.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    let partial = path.with_added_extension("partial");
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&partial, contents))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, read(from)?)
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    list(from)?.iter().try_for_each(|name| copy(&from.join(name), &to.join(name)))
}

pub fn hash(contents: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(contents)
}

/// A folder in the user's cache, which `fill` makes on first use. An attempt that was cut short is begun again.
pub fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("there is no cache folder; set HOME")?.join("footwork");
    fill_once(&cache.join(name), fill)
}

pub fn fill_once(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let complete = folder.join(".complete");
    if !complete.exists() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let lock = fs::File::create(folder.with_added_extension("lock"))?;
        lock.lock()?;
        if !complete.exists() {
            fs::remove_dir_all(folder)?;
            fs::create_dir(folder)?;
            fill(folder)?;
            write(&complete, "")?;
        }
    }
    Ok(folder.to_owned())
}

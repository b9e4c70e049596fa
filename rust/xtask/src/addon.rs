//! Building the extension into the addon folder.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::PathBuf;

use anyhow::Result;

use crate::{files, process};

pub fn folder() -> PathBuf {
    files::repo("addons/footwork")
}

/// Builds this machine's library into the addon, and stages the addon into the sample project.
pub fn build() -> Result<()> {
    process::run(process::cargo().args(["build", "--release", "-p", "footwork"]))?;
    let built = files::target_dir().join(format!("release/{DLL_PREFIX}footwork{DLL_SUFFIX}"));
    let arch = if OS == "macos" { "universal" } else { ARCH };
    files::copy(&built, &folder().join(format!("bin/{DLL_PREFIX}footwork.{OS}.{arch}{DLL_SUFFIX}")))?;
    files::mirror(&folder(), &files::repo("godot_project/addons/footwork"))
}

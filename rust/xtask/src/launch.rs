//! `cargo xtask demo` and `cargo xtask editor`.

use anyhow::{Result, ensure};

use crate::platform::Platform;
use crate::process;
use crate::project::Project;

pub fn run(arguments: &[&str]) -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    ensure!(
        Platform::host()? != Platform::Linux || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"),
        "there is no display to open a window on. Run this from a desktop session or under `xvfb-run -a`; \
         `cargo xtask test` needs no display"
    );
    process::run(Project::sample()?.command().args(arguments))
}

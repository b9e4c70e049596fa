//! Builds the library for any desktop from this one, with Zig as the linker.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::inspect::NEWEST_GLIBC;
use crate::platform::Platform;
use crate::{files, process};

const TOOLS: [&str; 2] = ["cargo-zigbuild==0.24.0", "ziglang==0.15.2"];
const OLDEST_MACOS: &str = "11.0";
const PROFILE: &str = "shipping";

/// Returns the library's path.
pub fn build(platform: Platform) -> Result<PathBuf> {
    let target = platform.pick("x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu", "universal2-apple-darwin");
    let version = if platform == Platform::Linux { format!(".2.{NEWEST_GLIBC}") } else { String::new() };
    let output = files::target_dir().join("cross");
    eprintln!("Building the library to ship for {} (several minutes the first time)", platform.name());

    let tools = tools().context("cannot install the cross linker, which needs Python 3 with venv and pip")?;
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths(std::iter::once(tools.clone()).chain(std::env::split_paths(&path)))?;
    let mut zigbuild = Command::new(tools.join("cargo-zigbuild"));
    zigbuild.current_dir(files::repo("")).env("PATH", path).env("CARGO_INCREMENTAL", "0");
    zigbuild.env("CARGO_ENCODED_RUSTFLAGS", rust_flags(platform)).env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS);
    zigbuild.args(["zigbuild", "--locked", "-p", "footwork", "--profile", PROFILE]);
    zigbuild.arg(format!("--target={target}{version}")).arg("--target-dir").arg(&output);
    let triples =
        if platform == Platform::MacOs { &["x86_64-apple-darwin", "aarch64-apple-darwin"][..] } else { &[target] };
    provide_std(triples, &mut zigbuild)?;
    process::run(&mut zigbuild)?;
    Ok(output.join(target).join(PROFILE).join(platform.built_library()))
}

/// Returns the folder of programs.
fn tools() -> Result<PathBuf> {
    let host = Platform::host()?;
    let programs = host.pick("bin", "Scripts", "bin");
    let folder = files::cached(&TOOLS.join("-").replace("==", "-"), |folder| {
        process::run(Command::new(host.pick("python3", "python", "python3")).args(["-m", "venv"]).arg(folder))?;
        process::run(Command::new(folder.join(programs).join("python")).args(["-m", "pip", "install"]).args(TOOLS))
    })?;
    Ok(folder.join(programs))
}

/// Keeps the builder's home folder out of panic messages, and out of the name that macOS knows the library by.
fn rust_flags(platform: Platform) -> String {
    let home = dirs::home_dir().unwrap_or(files::repo(""));
    let mut flags = format!("--remap-path-prefix={}=~", home.display());
    if platform == Platform::MacOs {
        flags += &format!("\x1f-Clink-arg=-Wl,-install_name,@rpath/{}", platform.library());
        // The profile's `strip` leaves local symbols in what Zig links for macOS.
        flags += "\x1f-Clink-arg=-Wl,-x";
    }
    flags
}

/// Makes sure that the build has Rust's standard library for these targets.
fn provide_std(triples: &[&str], build: &mut Command) -> Result<()> {
    let sysroot = PathBuf::from(rustc("--print=sysroot")?);
    if triples.iter().all(|triple| sysroot.join("lib/rustlib").join(triple).exists()) {
        return Ok(());
    }
    // conda-forge's copy of the source also serves where rustup is absent or cannot download.
    let Ok(micromamba) = which::which("micromamba") else {
        return process::run(Command::new("rustup").args(["target", "add"]).args(triples));
    };
    let version = rustc("--version")?.split(' ').nth(1).context("rustc gave no version")?.to_owned();
    let folder = files::cached(&format!("rust-src-{version}"), |folder| install_source(&micromamba, &version, folder))?;
    build.arg("-Zbuild-std=std,panic_unwind").env("RUSTC_BOOTSTRAP", "1");
    // Cargo has no other way to take the source from outside the toolchain.
    build.env("__CARGO_TESTS_ONLY_SRC_ROOT", folder.join("env/lib/rustlib/src/rust/library"));
    Ok(())
}

fn install_source(micromamba: &Path, version: &str, folder: &Path) -> Result<()> {
    let mut create = Command::new(micromamba);
    create.args(["create", "--yes", "--no-deps", "--channel", "conda-forge", &format!("rust-src={version}")]);
    process::run(create.arg("--prefix").arg(folder.join("env")))
}

fn rustc(option: &str) -> Result<String> {
    Ok(process::output(Command::new("rustc").arg(option))?.trim().to_owned())
}

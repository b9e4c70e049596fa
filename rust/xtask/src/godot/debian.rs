//! Godot 4 from Debian's own packages, unpacked into the user's cache. Needs no root and installs nothing.
//!
//! Stable Debian has only Godot 3. The packages of a later suite need its C library, so each program is pointed
//! at the loader and libraries unpacked beside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{files, process};

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// Debian's release template logs errors whenever a GUI container is freed, so the sample takes the debug one.
pub const TEMPLATE: &str = "godot-template-debug";
pub const RELEASE_TEMPLATE: &str = "godot-template-release";
/// Each is the name of a package and of its program.
const PROGRAMS: [&str; 3] = ["godot", TEMPLATE, RELEASE_TEMPLATE];

/// The code name of this system, if it is Debian.
pub fn release() -> Option<String> {
    let text = fs::read_to_string("/etc/os-release").ok()?;
    let field = |name| text.lines().find_map(|line| line.strip_prefix(name));
    field("VERSION_CODENAME=").filter(|_| field("ID=") == Some("debian")).map(String::from)
}

/// Returns the editor's path.
pub fn install(release: &str) -> Result<PathBuf> {
    let folder = files::cached("godot-debian", |folder| {
        eprintln!("Getting Godot from Debian {SUITE} into {}", folder.display());
        let apt = tempfile::tempdir_in(folder)?;
        let packages = download(apt.path(), &mirror(release)?)?;
        eprintln!("Unpacking {} packages", packages.len());
        for package in packages {
            process::run(Command::new("dpkg-deb").arg("-x").arg(package).arg(folder))?;
        }
        relink(folder)
    })?;
    Ok(folder.join("usr/bin/godot"))
}

/// The mirror that this machine already uses.
fn mirror(release: &str) -> Result<String> {
    let list = ["indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)", "Component: main"];
    let sources = process::output(Command::new("apt-get").args(list))?;
    let mirror = |suite: &str| sources.lines().find_map(|line| line.strip_prefix(suite)?.strip_prefix(' '));
    let found = [release, "stable", "testing", "unstable", "sid"].into_iter().find_map(mirror);
    found.map(String::from).context("apt's sources name no Debian mirror")
}

/// Runs apt on a state of its own, in which nothing is installed, so that it fetches every dependency.
fn download(state: &Path, mirror: &str) -> Result<Vec<PathBuf>> {
    files::write(&state.join("sources.list"), format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"))?;
    files::write(&state.join("status"), "")?;
    for folder in ["lists/partial", "archives/partial", "empty"] {
        fs::create_dir_all(state.join(folder))?;
    }
    let places = [
        ("Etc::sourcelist", "sources.list"),
        ("Etc::sourceparts", "empty"),
        ("Etc::preferences", "none"),
        ("Etc::preferencesparts", "empty"),
        ("State::lists", "lists"),
        ("State::status", "status"),
        ("State::extended_states", "extended_states"),
        ("Cache", ""),
    ];
    // The system's hooks and pins are about its own packages; its proxies still apply.
    let hooks =
        "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n";
    files::write(&state.join("apt.conf"), hooks)?;
    let apt = || {
        let mut apt = Command::new("apt-get");
        apt.arg("-c").arg(state.join("apt.conf")).stdout(std::io::stderr());
        apt.args(["-oDebug::NoLocking=true", "-oAPT::Default-Release=", "-oAPT::Sandbox::User=root"]);
        apt.args(places.map(|(key, name)| format!("-oDir::{key}={}", state.join(name).display())));
        apt
    };
    process::run(apt().args(["update", "--error-on=any"]))?;
    process::run(
        apt().args(["install", "-y", "--download-only", "--no-install-recommends", "patchelf"]).args(PROGRAMS),
    )?;
    let archives = state.join("archives");
    Ok(files::list(&archives)?.iter().filter(|name| name.ends_with(".deb")).map(|name| archives.join(name)).collect())
}

fn relink(folder: &Path) -> Result<()> {
    let (programs, libraries) = (folder.join("usr/bin"), folder.join("usr/lib/x86_64-linux-gnu"));
    let loader = libraries.join("ld-linux-x86-64.so.2");
    let patchelf = || {
        let mut patchelf = Command::new(&loader);
        patchelf.arg("--library-path").arg(&libraries).arg(programs.join("patchelf"));
        patchelf
    };
    // Its own search path names the system's folder.
    process::run(patchelf().arg("--remove-rpath").arg(libraries.join("libpulse.so.0").canonicalize()?))?;
    let search_path = std::env::join_paths([&libraries, &libraries.join("pulseaudio")])?;
    for program in PROGRAMS.map(|name| programs.join(name)) {
        // RPATH, unlike RUNPATH, also covers the libraries' own dependencies.
        process::run(patchelf().args(["--force-rpath", "--set-rpath"]).arg(&search_path).arg(&program))?;
        process::run(patchelf().arg("--set-interpreter").arg(&loader).arg(&program))?;
    }
    Ok(())
}

//! A private X display, for tests that need a real window.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::godot::debian;
use crate::process::{self, Running};

const PROGRAMS: [&str; 3] = ["Xvfb", "openbox", "xdotool"];
const PACKAGES: [&str; 5] = ["xvfb", "openbox", "xdotool", "libgl1", "libgl1-mesa-dri"];

/// Installs what a virtual display needs where that takes no password. Otherwise returns why there can be none.
pub fn prepare() -> Result<Option<String>> {
    if PROGRAMS.iter().all(|program| which::which(program).is_ok()) {
        return Ok(None);
    }
    if debian::release().is_none() || process::output(Command::new("id").arg("-u"))?.trim() != "0" {
        return Ok(Some(format!("it needs Linux with the packages {}", PACKAGES.join(" "))));
    }
    eprintln!("Installing {} for the tests that need a window", PACKAGES.join(" "));
    process::run(Command::new("apt-get").args(["update", "-qq"]))?;
    let mut install = Command::new("apt-get");
    install.env("DEBIAN_FRONTEND", "noninteractive").args(["install", "-qq", "--no-install-recommends"]);
    process::run(install.args(PACKAGES)).map(|()| None)
}

pub struct VirtualDisplay {
    name: String,
    _window_manager: Running,
    _server: Running,
}

impl VirtualDisplay {
    pub fn start() -> Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        // -terminate ends the server with its last client, and tidies its socket.
        xvfb.args(["-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-terminate"]);
        let (server, number) = start_until_first_line(&mut xvfb)?;
        let name = format!(":{number}");
        // Without a window manager no window ever has the focus.
        let mut openbox = Command::new("openbox");
        openbox.env("DISPLAY", &name).args(["--startup", "echo ready"]);
        let (window_manager, _) = start_until_first_line(&mut openbox)?;
        Ok(Self { name, _window_manager: window_manager, _server: server })
    }

    /// Makes a Godot command open its window here.
    pub fn host(&self, godot: &mut Command) {
        godot.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        godot.args(["--rendering-driver", "opengl3", "--audio-driver", "Dummy"]);
    }
}

fn start_until_first_line(command: &mut Command) -> Result<(Running, String)> {
    let mut running = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()))?;
    let mut line = String::new();
    BufReader::new(running.0.stdout.take().context("no pipe")?).read_line(&mut line)?;
    ensure!(!line.is_empty(), "{} ended as it started", command.get_program().display());
    Ok((running, line.trim().to_owned()))
}

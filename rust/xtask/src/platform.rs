//! The desktops that Footwork ships for.

use anyhow::{Result, bail};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Platform {
    Linux,
    Windows,
    MacOs,
}

impl Platform {
    pub const ALL: [Self; 3] = [Self::Linux, Self::Windows, Self::MacOs];

    pub fn host() -> Result<Self> {
        Ok(match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => Self::Linux,
            ("windows", "x86_64") => Self::Windows,
            ("macos", _) => Self::MacOs,
            (os, arch) => bail!("{os} on {arch} is not supported; use x86-64 Linux, x86-64 Windows or macOS"),
        })
    }

    /// Also the name of its export preset.
    pub fn name(self) -> &'static str {
        self.pick("Linux", "Windows", "macOS")
    }

    /// The library as cargo names it.
    pub fn built_library(self) -> &'static str {
        self.pick("libfootwork.so", "footwork.dll", "libfootwork.dylib")
    }

    /// The library as footwork.gdextension names it.
    pub fn library(self) -> &'static str {
        self.pick("libfootwork.linux.x86_64.so", "footwork.windows.x86_64.dll", "libfootwork.macos.universal.dylib")
    }

    pub fn pick<T>(self, linux: T, windows: T, macos: T) -> T {
        match self {
            Self::Linux => linux,
            Self::Windows => windows,
            Self::MacOs => macos,
        }
    }
}

//! Where each platform's export template is.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::official::{Release, template_name};
use super::{Godot, debian};
use crate::files;
use crate::platform::Platform;

pub struct Templates {
    /// Where Godot's own template manager puts them.
    installed: PathBuf,
    /// Our download of them, or why there is none.
    fetched: Result<PathBuf>,
    debian: PathBuf,
}

impl Templates {
    pub fn locate(godot: &Godot, may_download: bool) -> Result<Self> {
        let Godot { path, number, status } = godot;
        let data = dirs::data_dir().context("there is no data folder; set HOME")?;
        let data = data.join(Platform::host()?.pick("godot", "Godot", "Godot"));
        let installed = data.join(format!("export_templates/{number}.{status}"));
        let lacks_some = Platform::ALL.iter().any(|&platform| !installed.join(template_name(platform)).exists());
        let version = format!("{number}-{status}");
        let fetched = files::cached(&format!("templates-{version}"), |folder| {
            if !(may_download && lacks_some) {
                bail!("downloads are off");
            }
            Release::new(&version).unpack_templates(folder)
        });
        Ok(Self { installed, fetched, debian: path.canonicalize()?.with_file_name(debian::TEMPLATE) })
    }

    /// The official template, else Debian's, else why there is none.
    pub fn get(&self, platform: Platform) -> Result<PathBuf> {
        let official =
            std::iter::once(&self.installed).chain(&self.fetched).map(|folder| folder.join(template_name(platform)));
        let debian = (platform == Platform::Linux).then(|| self.debian.clone());
        official.chain(debian).find(|path| path.exists()).with_context(|| {
            let cause = self.fetched.as_ref().err().map_or("the download lacks it".into(), ToString::to_string);
            format!(
                "{} is missing and {cause}; install it with the editor's Manage Export Templates",
                self.installed.join(template_name(platform)).display()
            )
        })
    }
}

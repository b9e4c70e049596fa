//! `cargo xtask export`: the sample as a game for each desktop that has a template.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use argh::FromArgs;

use crate::godot::{Godot, Templates};
use crate::package::{self, inspect, notices};
use crate::platform::Platform;
use crate::project::Project;
use crate::{addon, files, process};

const LOCAL_ONLY: &str = "This build runs only on this machine: its template is not one of Godot's official ones";

/// Export the sample to dist/linux, dist/windows and dist/macos.
#[derive(FromArgs)]
#[argh(subcommand, name = "export")]
pub struct Options {
    /// use only the templates that are already here; the official ones are a download of over 1 GB
    #[argh(switch)]
    no_download: bool,
}

pub fn run(options: Options) -> Result<()> {
    let sample = Project::sample()?;
    let templates = Templates::locate(&sample.godot, !options.no_download)?;
    let (mut report, mut built) = (String::new(), 0);
    for platform in Platform::ALL {
        let outcome = match templates.get(platform) {
            Ok(template) => {
                built += 1;
                export_sample(&sample, platform, &template)?
            }
            Err(why) => format!("skipped: {why}"),
        };
        report += &format!("\n{}: {outcome}.", platform.name());
    }
    ensure!(built > 0, "nothing was exported{report}");
    println!("{report}");
    Ok(())
}

fn export_sample(sample: &Project, platform: Platform, template: &Path) -> Result<String> {
    let unportable =
        if platform == Platform::Linux { inspect::linux_program(&files::read(template)?).err() } else { None };
    let library = match unportable {
        Some(_) => addon::library_in(&sample.folder, platform),
        None => package::shipping_library(platform)?,
    };
    // A copy, so that the sample keeps its own library and presets.
    let copy = tempfile::tempdir()?;
    files::copy_folder(&sample.folder, copy.path())?;
    files::copy(&library, &addon::library_in(copy.path(), platform))?;

    let folder = files::repo("dist").join(platform.name().to_lowercase());
    let game = export(sample.godot.clone(), copy.path(), platform, template, &folder)?;
    notices::write(&folder)?;
    Ok(match unportable {
        Some(why) => {
            files::write(&folder.join("DO_NOT_SHIP.txt"), format!("{LOCAL_ONLY}.\n"))?;
            format!("wrote {}. DO NOT SHIP IT. {LOCAL_ONLY} ({why})", game.display())
        }
        None => format!("wrote {}", game.display()),
    })
}

/// Exports a project with the top-level presets, in place of all that `folder` held. Returns the game's path.
pub fn export(godot: Godot, project: &Path, platform: Platform, template: &Path, folder: &Path) -> Result<PathBuf> {
    let presets = files::read_text(&files::repo(addon::PRESETS))?;
    let choice = format!("custom_template/release={}", serde_json::to_string(template)?);
    files::write(&project.join(addon::PRESETS), presets.replace("custom_template/release=\"\"", &choice))?;
    let project = Project::open(godot, project.to_owned())?;

    // The last build stays until this one is known to be whole.
    let parent = folder.parent().context("no parent folder")?;
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let draft = scratch.path().join("game");
    fs::create_dir(&draft)?;
    let name = platform.pick("footwork.x86_64", "footwork.exe", "Footwork.app");
    eprintln!("Exporting for {}", platform.name());
    let log = process::output(
        project.command().args(["--headless", "--export-release", platform.name()]).arg(draft.join(name)),
    )?;
    // Godot only warns about a missing library.
    let has_library = files::list(&draft)?.iter().any(|name| name.ends_with(platform.library()));
    ensure!(
        has_library,
        "the {} build lacks {}; check footwork.gdextension\n{log}",
        platform.name(),
        platform.library()
    );
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::rename(draft, folder)?;
    Ok(folder.join(name))
}

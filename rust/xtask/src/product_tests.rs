//! The product as users get it: the zip in an empty project, in the editor and exported, and the exported sample.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::godot::{Templates, debian};
use crate::platform::Platform;
use crate::project::Project;
use crate::records::Records;
use crate::{addon, docs, export, files, package};

const TIMEOUT: Duration = Duration::from_secs(120);

static SAMPLE: LazyLock<Project> = LazyLock::new(|| Project::sample().expect("the sample builds"));

#[test]
fn the_package_runs_in_an_empty_project_and_in_its_export() -> Result<()> {
    let (scratch, project) = project_with_package("[application]\nrun/main_scene=\"res://game.tscn\"", "game.gd")?;
    let scene = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://game.gd\" id=\"1\"]\n\
                 [node name=\"Game\" type=\"Node\"]\nscript = ExtResource(\"1\")\n";
    files::write(&project.folder.join("game.tscn"), scene)?;
    let mut import = project.command();
    import.args(["--headless", "--import"]);
    finish_without_complaint(Records::watch(import)?)?;
    for name in ["LICENSE.txt", "THIRD_PARTY_NOTICES.txt"] {
        assert!(project.folder.join(addon::FOLDER).join("licences").join(name).exists(), "{name}");
    }

    play_silently(project.command())?;
    // Release builds of the engine keep less about classes, so they are the harder test.
    let mut template = template()?;
    if template.ends_with(debian::TEMPLATE) {
        template.set_file_name(debian::RELEASE_TEMPLATE);
    }
    play_silently(Command::new(export_game(&project.folder, &template, &scratch)?))?;

    std::fs::remove_file(project.folder.join(addon::FOLDER).join("footwork.gdextension"))?;
    let refusal =
        export_game(&project.folder, &template, &scratch).expect_err("a build without the library is refused");
    assert!(refusal.to_string().contains("build lacks"), "{refusal}");
    Ok(())
}

#[test]
fn the_editor_changes_nothing_and_its_preset_buttons_and_warnings_work() -> Result<()> {
    let settings = "[editor_plugins]\nenabled=PackedStringArray(\"res://plugin.cfg\")";
    let (_scratch, project) = project_with_package(settings, "editor_probe.gd")?;
    let plugin = "[plugin]\nname=\"\"\ndescription=\"\"\nauthor=\"\"\nversion=\"\"\nscript=\"editor_probe.gd\"\n";
    files::write(&project.folder.join("plugin.cfg"), plugin)?;
    // An editor that discovers an extension reloads every script, which would cut the probe short.
    files::write(&project.folder.join(".godot/extension_list.cfg"), "res://addons/footwork/footwork.gdextension\n")?;
    let mut editor = project.command();
    editor.args(["--headless", "--editor"]);
    finish_without_complaint(run_probe(editor)?)
}

#[test]
fn a_mover_moves_in_the_exported_sample() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let copy = scratch.path().join("sample");
    files::copy_folder(&SAMPLE.folder, &copy)?;
    let program = export_game(&copy, &template()?, &scratch)?;
    let probe = format!("*{}", fixture("sample_probe.gd").display());
    files::write(&program.with_file_name("override.cfg"), format!("[autoload]\nProbe={}\n", serde_json::json!(probe)))?;
    play_silently(Command::new(program))
}

#[test]
fn every_member_has_help_and_the_reference_is_current() -> Result<()> {
    let (pages, folder) = (docs::pages(&SAMPLE)?, files::repo(docs::FOLDER));
    assert_eq!(files::list(&folder)?, Vec::from_iter(pages.keys().cloned()));
    for (name, page) in pages {
        assert!(files::read_text(&folder.join(&name))? == page, "{name} is out of date; run `cargo xtask docs`");
    }
    Ok(())
}

/// A project outside the checkout, not yet imported, with the package unzipped into it and one script of ours.
fn project_with_package(settings: &str, script: &str) -> Result<(TempDir, Project)> {
    let scratch = tempfile::tempdir()?;
    let (archive, folder) = (scratch.path().join("footwork.zip"), scratch.path().join("my gäme"));
    let host = Platform::host()?;
    package::write(&[(host, addon::library_in(&SAMPLE.folder, host))], &archive)?;
    zip::ZipArchive::new(File::open(archive)?)?.extract(&folder)?;
    let common = "config_version=5\n[application]\nconfig/name=\"Footwork\"\n\
                  [rendering]\ntextures/vram_compression/import_etc2_astc=true";
    files::write(&folder.join("project.godot"), format!("{common}\n{settings}\n"))?;
    files::copy(&fixture(script), &folder.join(script))?;
    Ok((scratch, Project { godot: SAMPLE.godot.clone(), folder, environment: Vec::new() }))
}

fn fixture(name: &str) -> PathBuf {
    files::repo("rust/xtask/fixtures").join(name)
}

/// Downloads only if this machine has no template at all.
fn template() -> Result<PathBuf> {
    let find = |may_download| Templates::locate(&SAMPLE.godot, may_download)?.get(Platform::host()?);
    find(false).or_else(|_| find(true))
}

/// Returns the exported program.
fn export_game(project: &Path, template: &Path, scratch: &TempDir) -> Result<PathBuf> {
    let host = Platform::host()?;
    let game = export::export(SAMPLE.godot.clone(), project, host, template, &scratch.path().join("export"))?;
    Ok(if host == Platform::MacOs { game.join("Contents/MacOS/Footwork") } else { game })
}

fn play_silently(mut game: Command) -> Result<()> {
    game.args(["--headless", "--fixed-fps", "60"]);
    let mut records = run_probe(game)?;
    records.finish(TIMEOUT).with_context(|| records.take_log())
}

/// Runs a fixture, which must report no fault.
fn run_probe(command: Command) -> Result<Records> {
    let mut records = Records::watch(command)?;
    let faults: Vec<String> = records.expect(TIMEOUT).with_context(|| records.take_log())?;
    ensure!(faults.is_empty(), "{}\n{}", faults.join("\n"), records.take_log());
    Ok(records)
}

/// For the editor, whose log also shows its progress.
fn finish_without_complaint(mut records: Records) -> Result<()> {
    records.next::<()>(TIMEOUT).with_context(|| records.take_log())?;
    let log = records.take_log();
    ensure!(!log.contains("ERROR") && !log.contains("WARNING"), "{log}");
    Ok(())
}

//! Downloads from a release server of our own, on loopback.

use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::package;

const LINUX_ZIP: &str = "Godot_v9.1-stable_linux.x86_64.zip";

struct Mirror {
    server: Arc<tiny_http::Server>,
    folder: TempDir,
    release: Release,
}

impl Mirror {
    /// Serves one archive, whose files each hold their own name, and its checksum.
    fn serving(archive: &str, contents: &[String]) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("a mirror").tempdir()?;
        let (tree, served) = (folder.path().join("tree"), folder.path().join("9.1-stable"));
        contents.iter().try_for_each(|name| files::write(&tree.join(name), name))?;
        package::zip(&tree, &served.join(archive))?;
        files::write(
            &served.join("SHA512-SUMS.txt"),
            format!("00  other.zip\n{}  {archive}\n", sha512(&served.join(archive))?),
        )?;

        let server = Arc::new(tiny_http::Server::http("127.0.0.1:0").map_err(anyhow::Error::from_boxed)?);
        let (requests, root) = (server.clone(), folder.path().to_owned());
        std::thread::spawn(move || {
            requests.incoming_requests().try_for_each(|request| match File::open(root.join(&request.url()[1..])) {
                Ok(file) => request.respond(tiny_http::Response::from_file(file)),
                Err(_) => request.respond(tiny_http::Response::empty(404)),
            })
        });
        let release = Release { server: format!("http://{}", server.server_addr()), version: "9.1-stable".into() };
        Ok(Self { server, folder, release })
    }

    fn install(&self, platform: Platform) -> Result<PathBuf> {
        files::fill_once(&self.folder.path().join("cache"), |folder| self.release.unpack_editor(platform, folder))
    }

    fn served(&self, name: &str) -> PathBuf {
        self.folder.path().join("9.1-stable").join(name)
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

#[test]
fn each_editor_is_unpacked_and_fetched_only_once() -> Result<()> {
    for (platform, archive, program) in [
        (Platform::Linux, LINUX_ZIP, "Godot_v9.1-stable_linux.x86_64"),
        (Platform::Windows, "Godot_v9.1-stable_win64.exe.zip", "Godot_v9.1-stable_win64.exe"),
        (Platform::MacOs, "Godot_v9.1-stable_macos.universal.zip", "Godot.app/Contents/MacOS/Godot"),
    ] {
        let mirror = Mirror::serving(archive, &[program.into()])?;
        mirror.install(platform)?;
        std::fs::remove_file(mirror.served(archive))?;
        let installed = mirror.install(platform)?.join(mirror.release.editor_program(platform));
        assert_eq!(files::read_text(&installed)?, program);
    }
    Ok(())
}

#[test]
fn a_damaged_download_is_refused_and_the_next_try_works() -> Result<()> {
    let mirror = Mirror::serving(LINUX_ZIP, &["godot".into()])?;
    let good = files::read(&mirror.served(LINUX_ZIP))?;
    files::write(&mirror.served(LINUX_ZIP), [&good[..], b"!"].concat())?;
    assert!(mirror.install(Platform::Linux).unwrap_err().to_string().contains("does not match its checksum"));
    assert!(files::list(&mirror.folder.path().join("cache"))?.is_empty());

    files::write(&mirror.served(LINUX_ZIP), good)?;
    assert_eq!(files::list(&mirror.install(Platform::Linux)?)?, ["godot"]);
    Ok(())
}

#[test]
fn an_unlisted_or_missing_file_is_refused() -> Result<()> {
    let mirror = Mirror::serving(LINUX_ZIP, &["godot".into()])?;
    assert!(mirror.install(Platform::Windows).unwrap_err().to_string().contains("lists no checksum"));
    std::fs::remove_file(mirror.served(LINUX_ZIP))?;
    assert!(mirror.install(Platform::Linux).unwrap_err().to_string().contains("cannot download"));
    Ok(())
}

#[test]
fn only_the_desktop_templates_are_kept() -> Result<()> {
    let names = ["linux_release.x86_64", "macos.zip", "windows_release_x86_64.exe", "android_source.zip"];
    let mirror =
        Mirror::serving("Godot_v9.1-stable_export_templates.tpz", &names.map(|name| format!("templates/{name}")))?;
    let folder = tempfile::tempdir()?;
    mirror.release.unpack_templates(folder.path())?;
    assert_eq!(files::list(folder.path())?, names[..3]);
    assert_eq!(files::read_text(&folder.path().join("macos.zip"))?, "templates/macos.zip");
    Ok(())
}

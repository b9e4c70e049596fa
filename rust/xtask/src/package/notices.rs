//! The licences that travel with the addon: ours, and those of all that is linked into the libraries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::{files, process};

const INTRODUCTION: &str = "\
Footwork's libraries contain the software below, unchanged. Ship this file with your game, or show it in the credits.
Where there is a choice of licence, Footwork takes the MIT licence.

Rust's standard library: MIT OR Apache-2.0, https://github.com/rust-lang/rust
  Copyright (c) The Rust Project Contributors
The Windows library's start-up code, from mingw-w64: ZPL-2.1, https://www.mingw-w64.org
  Copyright (c) 2009-2013 by the mingw-w64 project
The Windows library's unwinder, from LLVM: Apache-2.0 WITH LLVM-exception, https://llvm.org
";
const MPL_NOTICE: &str = "\
This is subject to the Mozilla Public License 2.0, which you can read at https://mozilla.org/MPL/2.0/.
Its source code is at the address given above. The licence covers those files only, not a game that uses them.
";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
}

/// Writes the `licences` folder of an addon.
pub fn write(addon: &Path) -> Result<()> {
    files::copy(&files::repo("LICENSE"), &addon.join("licences/LICENSE.txt"))?;
    let mut notices = INTRODUCTION.to_owned();
    let mut users_of_text = BTreeMap::<String, Vec<String>>::new();
    for package in linked_packages()? {
        let [license, repository] =
            [&package.license, &package.repository].map(|field| field.as_deref().unwrap_or("?"));
        notices += &format!("{} {}: {license}, {repository}\n", package.name, package.version);
        users_of_text.entry(licence_text(&package)?).or_default().push(package.name);
    }
    for (text, users) in users_of_text {
        notices += &format!("\n\n=== {} ===\n\n{text}", users.join(", "));
    }
    files::write(&addon.join("licences/THIRD_PARTY_NOTICES.txt"), notices)
}

fn linked_packages() -> Result<Vec<Package>> {
    let targets = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu", "aarch64-apple-darwin"];
    let mut tree = process::cargo();
    tree.args(["tree", "-p", "footwork", "--edges", "normal,no-proc-macro", "--prefix", "none"]);
    let linked = process::output(tree.args(targets.map(|target| format!("--target={target}"))))?;
    let mut metadata = process::cargo();
    metadata
        .args(["metadata", "--format-version", "1"])
        .args(targets.map(|target| format!("--filter-platform={target}")));
    let Metadata { mut packages } = serde_json::from_str(&process::output(&mut metadata)?)?;
    packages.retain(|Package { name, version, .. }| {
        !name.starts_with("footwork")
            && linked.lines().any(|line| line.split(' ').take(2).eq([name, &format!("v{version}")]))
    });
    Ok(packages)
}

fn licence_text(package: &Package) -> Result<String> {
    if package.license.as_deref() == Some("MPL-2.0") {
        return Ok(MPL_NOTICE.into());
    }
    let folder = package.manifest_path.with_file_name("");
    let mut names = files::list(&folder)?;
    names.retain(|name| name.to_uppercase().starts_with("LICEN"));
    if names.iter().any(|name| name.contains("MIT")) {
        names.retain(|name| !name.contains("APACHE"));
    }
    ensure!(!names.is_empty(), "the crate {} has no licence file; add its terms to {}", package.name, file!());
    names.iter().map(|name| files::read_text(&folder.join(name))).collect()
}

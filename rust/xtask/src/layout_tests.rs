//! The rules for the library's source that the compiler cannot check.

use std::path::Path;

use anyhow::Result;

use crate::files;

/// A module may import only those in later rows.
const LAYERS: &[&[&str]] = &[
    &["lib"],
    &["editor"],
    &["nodes"],
    &["net", "camera"],
    &["motor", "stepper"],
    &["stored", "steppable", "physics", "input"],
    &["settings", "report"],
    &["files", "convert", "compat"],
];
/// What only `compat` may say.
const PRIVATE: &[&str] = &["unsafe {", "unsafe fn", "unsafe impl", "godot::sys", "godot::private", "::__", "_sys("];

/// Each file's top-level module, path and code without comments.
fn sources() -> Result<Vec<(String, String, String)>> {
    let root = files::repo("rust/extension/src");
    let mut sources = Vec::new();
    for path in files::list(&root)? {
        let module = Path::new(&path).with_extension("").iter().next().unwrap_or_default().to_string_lossy().into();
        let text = files::read_text(&root.join(&path))?;
        sources.push((module, path, text.lines().filter(|line| !line.trim().starts_with("//")).collect()));
    }
    assert!(sources.len() > 50, "the sources were found");
    Ok(sources)
}

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` has no layer; import each module by its own `crate::` path"))
}

#[test]
fn imports_run_one_way() -> Result<()> {
    for (module, path, code) in sources()? {
        for rest in code.split("crate::").skip(1) {
            let imported: String =
                rest.chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect();
            assert!(imported == module || layer_of(&imported) > layer_of(&module), "{path} imports {imported}");
        }
    }
    Ok(())
}

#[test]
fn only_compat_is_unsafe_or_uses_private_parts_of_the_crate() -> Result<()> {
    for (_, path, code) in sources()?.into_iter().filter(|(module, ..)| module != "compat") {
        assert_eq!(PRIVATE.iter().find(|&word| code.contains(word)), None, "{path}");
    }
    Ok(())
}

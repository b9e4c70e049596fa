//! Finding Godot.

use std::path::PathBuf;

pub fn find() -> anyhow::Result<PathBuf> {
    Ok(std::env::var_os("GODOT").unwrap_or("godot".into()).into())
}

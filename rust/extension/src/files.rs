//! Reading and writing users' files, by the engine's paths.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use footwork_core::storage::{check_size, decode_text};
use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, Os, ProjectSettings};
use godot::global::Error;
use godot::prelude::*;

/// The code for the script, and the cause and remedy for the log.
pub type Refusal = (Error, String);

/// Goes through the engine, which can also read inside an exported game's pack.
pub fn read_bytes(path: &GString, check_size: fn(u64) -> Result<(), String>) -> Result<PackedByteArray, Refusal> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| match FileAccess::get_open_error() {
        code @ Error::ERR_FILE_NOT_FOUND => (code, "there is no such file; check the path".to_owned()),
        code => (code, "it cannot be opened; check that it is a file and that you may read it".to_owned()),
    })?;
    let length = file.get_length();
    check_size(length).map_err(|cause| (Error::ERR_INVALID_DATA, cause))?;
    Ok(file.get_buffer(length as i64))
}

pub fn read_text(path: &GString) -> Result<String, Refusal> {
    Ok(decode_text(read_bytes(path, check_size)?.as_slice()))
}

/// Either the whole new file is there afterwards, or the old one is.
pub fn replace_file(path: &GString, contents: &[u8]) -> Result<(), Refusal> {
    if path.begins_with("res://") && Os::singleton().has_feature("template") {
        let cause = "res:// is read-only in an exported game; save under user://";
        return Err((Error::ERR_FILE_NO_PERMISSION, cause.into()));
    }
    let target = PathBuf::from(ProjectSettings::singleton().globalize_path(path).to_string());
    let target = target.canonicalize().unwrap_or(target);
    let draft = target.with_added_extension(format!("{}.tmp", std::process::id()));
    write_then_rename(&draft, &target, contents).map_err(|error| {
        let _ = fs::remove_file(&draft);
        (Error::ERR_FILE_CANT_WRITE, format!("{error}; name a file in a folder that exists and that you may write to"))
    })
}

fn write_then_rename(draft: &Path, target: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::metadata(target).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut file = fs::File::create(draft)?;
    file.write_all(contents)?;
    file.sync_all()?;
    fs::rename(draft, target)
}

//! Reads a binary's headers to tell whether it would load on someone else's machine.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use object::read::macho::{FatArch, MachOFatFile32};
use object::{Architecture, BinaryFormat, ImportFlags, NameOrOrdinal, Object, ObjectKind};

use crate::platform::Platform;

/// The minor version of the newest glibc that the Linux library may need: that of Godot's own builds.
pub const NEWEST_GLIBC: u32 = 28;
const MAX_BYTES: usize = 5_000_000;
const ENTRY_SYMBOL: &str = "gdext_rust_init";

/// Returns a line that describes a library fit to ship.
pub fn library(bytes: &[u8], platform: Platform) -> Result<String> {
    let slices = if platform == Platform::MacOs {
        MachOFatFile32::parse(bytes)?.arches().iter().map(|arch| arch.data(bytes)).collect::<Result<_, _>>()?
    } else {
        vec![bytes]
    };
    let (mut architectures, mut needs) = (Vec::new(), BTreeSet::new());
    for slice in &slices {
        ensure!(slice.len() < MAX_BYTES, "it takes {} bytes, over the limit of {MAX_BYTES}", slice.len());
        let file = object::File::parse(*slice)?;
        let format = platform.pick(BinaryFormat::Elf, BinaryFormat::Pe, BinaryFormat::MachO);
        ensure!(
            (file.format(), file.kind()) == (format, ObjectKind::Dynamic),
            "it is not a {} library",
            platform.name()
        );
        ensure!(exports_entry(&file, platform)?, "it does not export {ENTRY_SYMBOL}");
        needs.append(&mut system_libraries(&file, platform)?);
        check_glibc(&file)?;
        architectures.push(file.architecture());
    }
    let wanted = [Architecture::X86_64, Architecture::Aarch64];
    let wanted = &wanted[..platform.pick(1, 1, 2)];
    ensure!(wanted.iter().all(|wanted| architectures.contains(wanted)), "it is for {architectures:?}, not {wanted:?}");
    Ok(format!("{:.2} MB, {architectures:?}, needs {}", bytes.len() as f64 / 1e6, Vec::from_iter(needs).join(", ")))
}

/// Fails with the reason if a Linux program needs more than every desktop has.
pub fn linux_program(bytes: &[u8]) -> Result<()> {
    system_libraries(&object::File::parse(bytes)?, Platform::Linux).map(drop)
}

/// The libraries that a binary needs, all of which the system itself must supply.
fn system_libraries(file: &object::File, platform: Platform) -> Result<BTreeSet<String>> {
    let supplied = platform.pick(
        &["libc.so", "libm.so", "libdl.so", "librt.so", "libpthread.so", "libgcc_s.so", "ld-linux-"][..],
        &["kernel32.dll", "ntdll.dll", "bcryptprimitives.dll", "ws2_32.dll", "userenv.dll", "api-ms-win-"],
        &["/usr/lib/"],
    );
    let checked = |library: object::Result<object::ImportLibrary>| {
        let name = String::from_utf8_lossy(library?.name()).into_owned();
        let is_supplied = supplied.iter().any(|start| name.to_lowercase().starts_with(start));
        ensure!(is_supplied, "it needs {name}, which is not part of {}", platform.name());
        Ok(name)
    };
    file.import_libraries()?.map(checked).collect()
}

fn check_glibc(file: &object::File) -> Result<()> {
    for import in file.imports()? {
        if let ImportFlags::Elf { version: Some(version), .. } = import?.flags() {
            let version = String::from_utf8_lossy(version);
            let minor = version.strip_prefix("GLIBC_2.").and_then(|rest| rest.split('.').next()?.parse().ok());
            ensure!(minor <= Some(NEWEST_GLIBC), "it needs {version}, newer than glibc 2.{NEWEST_GLIBC}");
        }
    }
    Ok(())
}

fn exports_entry(file: &object::File, platform: Platform) -> Result<bool> {
    let entry = format!("{}{ENTRY_SYMBOL}", platform.pick("", "", "_"));
    Ok(file.exports()?.flatten().any(|export| export.name() == NameOrOrdinal::Name(entry.as_bytes())))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::{files, process};

    /// Compiles a library from C, which any machine that links Rust can do.
    fn compile(source: &str, options: &[&str]) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        files::write(&folder.path().join("a.c"), source)?;
        process::run(Command::new("cc").current_dir(&folder).args(["-shared", "-fPIC", "a.c"]).args(options))?;
        files::read(&folder.path().join("a.out"))
    }

    #[test]
    fn only_a_library_that_loads_anywhere_passes() -> Result<()> {
        let entry = "int gdext_rust_init() { return 1; }";
        let sound = compile(entry, &[])?;
        library(&sound, Platform::Linux)?;
        assert!(library(&sound, Platform::Windows).is_err() && library(&sound, Platform::MacOs).is_err());

        let needs_more = compile(entry, &["-Wl,--no-as-needed", "-lresolv"])?;
        assert!(linux_program(&sound).is_ok() && linux_program(&needs_more).is_err());
        for (bytes, reason) in [
            (compile("int other() { return 1; }", &[])?, "does not export"),
            (compile("int gettid(); int gdext_rust_init() { return gettid(); }", &[])?, "needs GLIBC_2.30"),
            (compile(&format!("{entry} char ballast[5000000] = {{1}};"), &[])?, "over the limit"),
            (needs_more, "needs libresolv"),
        ] {
            let refusal = library(&bytes, Platform::Linux).expect_err(reason).to_string();
            assert!(refusal.contains(reason), "{refusal}");
        }
        Ok(())
    }
}

//! The libraries, which this command carries as source so that it needs no checkout.

use std::fs;
use std::path::Path;

use crate::exit::Trouble;

pub const RUNTIME: Library = Library { name: "ledger-runtime", files: ledger_runtime::SOURCES };
pub const CODEGEN: Library = Library { name: "ledger-codegen", files: ledger_codegen::SOURCES };
pub const BIND: Library = Library { name: "ledger-bind", files: ledger_bind::SOURCES };
pub const GODOT: Library = Library { name: "ledger-godot", files: ledger_godot::SOURCES };
pub const WATCH: Library = Library { name: "ledger-watch", files: ledger_watch::SOURCES };

pub struct Library {
    pub name: &'static str,
    /// Each file's path in the crate, and its text.
    pub files: &'static [(&'static str, &'static str)],
}

impl Library {
    /// Writes the crate to a folder of its name under `parent`, where it needs no workspace.
    pub fn unpack(&self, parent: &Path) -> Result<(), Trouble> {
        for &(file, text) in self.files {
            let path = parent.join(self.name).join(file);
            match file {
                "Cargo.toml" => write(&path, &standalone_manifest(self.name, text))?,
                _ => write(&path, text)?,
            }
        }
        Ok(())
    }
}

/// Writes a file, and the folders that it needs.
pub fn write(path: &Path, text: &str) -> Result<(), Trouble> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(Trouble::cannot("make", folder))?;
    }
    fs::write(path, text).map_err(Trouble::cannot("write", path))
}

/// Keeps the features and dependencies of a manifest, as written or as `cargo package` rewrote it.
fn standalone_manifest(name: &str, original: &str) -> String {
    let mut manifest = format!(
        "[package]\nname = \"{name}\"\nversion = \"{}\"\nedition = \"2024\"\n\
         rust-version = \"{}\"\nlicense = \"{}\"\n\n",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_RUST_VERSION"),
        env!("CARGO_PKG_LICENSE"),
    );
    let mut keeping = false;
    for line in original.lines() {
        if line.starts_with('[') {
            keeping = line == "[features]" || line.starts_with("[dependencies");
        }
        if keeping {
            manifest.extend([line, "\n"]);
        }
        // Packaging takes the path out.
        if let Some(name) = line.strip_prefix("[dependencies.ledger-") {
            manifest += &format!("path = \"../ledger-{}\"\n", name.trim_end_matches(']'));
        }
    }
    manifest
}

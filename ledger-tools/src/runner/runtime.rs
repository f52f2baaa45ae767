//! Building the runtime, once for each compiler. This is the only work that Cargo does.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::cache::{Cache, Entry, fingerprint};
use super::progress::Progress;
use super::toolchain::{self, Toolchain};
use crate::carried::{self, RUNTIME};
use crate::exit::Trouble;

/// Debug assertions stay on: without them the runtime inlines by force, which slows each build.
const WORKSPACE: &str = r#"[workspace]
resolver = "3"
members = ["ledger-runtime"]

[profile.plays]
inherits = "dev"
debug = false
incremental = false
panic = "unwind"
"#;

/// The built runtime, which stays in the cache for as long as this is held.
pub struct Runtime {
    pub key: u64,
    pub library: PathBuf,
    pub dependencies: PathBuf,
    _lock: File,
}

impl Runtime {
    pub fn ensure(
        cache: &Cache,
        toolchain: &Toolchain,
        progress: &Progress,
    ) -> Result<Self, Trouble> {
        let key = fingerprint((RUNTIME.files, WORKSPACE, &toolchain.description));
        let entry = Entry::Runtime(key);
        let lock = cache.share(entry)?;
        let folder = cache.folder(entry);
        let output = folder.join("target").join(&toolchain.host).join("plays");
        let (library, done) = (output.join("libledger_runtime.rlib"), folder.join("done"));
        let is_ready = || done.exists() && library.exists();
        let was_ready = is_ready();
        if !was_ready {
            let _builder = cache.take(&[key], progress)?;
            if !is_ready() {
                progress.describe("Building the runtime, which is done only once");
                build(&folder, toolchain)?;
                carried::write(&done, "")?;
            }
        }
        cache.note_use(entry, !was_ready);
        Ok(Self { key, library, dependencies: output.join("deps"), _lock: lock })
    }
}

fn build(folder: &Path, toolchain: &Toolchain) -> Result<(), Trouble> {
    // Whatever is here was left by a build that did not finish.
    let _ = fs::remove_dir_all(folder);
    RUNTIME.unpack(folder)?;
    carried::write(&folder.join("Cargo.toml"), WORKSPACE)?;
    if cargo(folder, toolchain, &["--offline"])?.status.success() {
        return Ok(());
    }
    let output = cargo(folder, toolchain, &[])?;
    if output.status.success() {
        return Ok(());
    }
    Err(Trouble(format!(
        "cannot build the runtime for plays. The first build may need to fetch two small crates. \
         Cargo said:\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    )))
}

fn cargo(folder: &Path, toolchain: &Toolchain, extra: &[&str]) -> Result<Output, Trouble> {
    // The settings that a user keeps for other projects must not move or alter this build.
    Command::new(&toolchain.cargo)
        .args(["build", "--quiet", "--profile", "plays", "--target-dir", "target"])
        .args(["--target", &toolchain.host])
        .args(extra)
        .current_dir(folder)
        .env("RUSTC", &toolchain.rustc)
        .env("CARGO_BUILD_BUILD_DIR", folder.join("target"))
        .env("CARGO_ENCODED_RUSTFLAGS", "--cap-lints=allow")
        .env("RUSTC_WORKSPACE_WRAPPER", "")
        .stdin(Stdio::null())
        .output()
        .map_err(|error| toolchain::missing(&toolchain.cargo, &error))
}

//! Building the runtime, once for each compiler. This is the only work that Cargo does.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde::{Deserialize, Serialize};

use super::cache::{self, Cache, Entry, fingerprint};
use super::progress::Progress;
use super::toolchain::{self, Toolchain};
use crate::carried::{self, RUNTIME};
use crate::exit::Trouble;

/// The runtime is no member of the workspace, so its optional dependencies need not be at hand.
///
/// The profile is not made from `dev`, which games often give a back end that cannot unwind.
/// Debug assertions are on: without them the runtime inlines by force, which slows each build.
const MANIFEST: &str = r#"[package]
name = "ledger-tether"
edition = "2024"

[lib]
path = "tether.rs"

[workspace]
exclude = ["ledger-runtime"]

[profile.plays]
inherits = "release"
opt-level = 0
debug = false
debug-assertions = true
overflow-checks = true
lto = false
codegen-units = 16
incremental = false
panic = "unwind"

[dependencies]
ledger-runtime = { path = "ledger-runtime" }
"#;

/// All that the runtime takes from a registry, at the versions in our own `Cargo.lock`.
const PINS: &str = r#"rand_core = { version = "=0.10.1", default-features = false }
rand_pcg = { version = "=0.10.3", default-features = false }
"#;

/// The library that is built beside the runtime: the tether, and the harness for plays.
fn tether() -> String {
    [include_str!("tether.rs"), &ledger_codegen::emit::plays::harness()].concat()
}

/// The crates that code made from content may name.
const NAMED: &[&str] = &["ledger_runtime", "ledger_tether"];

/// In the entry, once it is whole: its [`Record`].
const RECORD: &str = "built.json";

/// The built runtime, which stays in the cache for as long as this is held.
pub struct Runtime {
    pub key: u64,
    /// It changes if the runtime is built again and comes out differently.
    pub digest: u64,
    /// What rustc needs to find it.
    pub flags: Vec<OsString>,
    _lock: File,
}

#[derive(Deserialize, Serialize)]
struct Record {
    /// Each library's files, by crate name, from the entry's folder.
    files: Vec<(String, PathBuf)>,
    digest: u64,
}

/// What we need of Cargo's `compiler-artifact` message. No other message has `filenames`.
#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

impl Runtime {
    pub fn ensure(
        cache: &Cache,
        toolchain: &Toolchain,
        progress: &Progress,
    ) -> Result<Self, Trouble> {
        let key = fingerprint((RUNTIME.files, MANIFEST, PINS, tether(), &toolchain.description));
        let entry = Entry::Runtime(key);
        let lock = cache.share(entry)?;
        let folder = cache.folder(entry);
        let found = Record::read(&folder);
        let was_ready = found.is_some();
        let record = match found {
            Some(record) => record,
            None => {
                let _builder = cache.take(&[key], progress)?;
                progress.describe("Building the runtime, which is done only once");
                // Another run may have built it while this one waited.
                Record::read(&folder).map_or_else(|| build(&folder, toolchain), Ok)?
            }
        };
        cache.note_use(entry, !was_ready);
        Ok(Self { key, digest: record.digest, flags: record.flags(&folder), _lock: lock })
    }
}

impl Record {
    /// `None` unless each file is as it was built.
    fn read(folder: &Path) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        (digest(&record.files, folder) == record.digest).then_some(record)
    }

    /// Only Cargo's messages say where it puts things: its layout differs between versions.
    fn write(messages: &[u8], folder: &Path) -> Result<Self, Trouble> {
        let mut files = Vec::new();
        for line in messages.split(|&byte| byte == b'\n') {
            if let Ok(Artifact { target, filenames }) = serde_json::from_slice(line)
                && target.kind == ["lib"]
            {
                let short = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).to_owned();
                files.extend(filenames.iter().map(|path| (target.name.clone(), short(path))));
            }
        }
        let record = Self { digest: digest(&files, folder), files };
        let path = folder.join(RECORD);
        let text = serde_json::to_string(&record).map_err(Trouble::cannot("write", &path))?;
        carried::write(&path, &text).map(|()| record)
    }

    /// Both the `.rlib` and the `.rmeta` are given, since the first may hold no metadata.
    fn flags(&self, folder: &Path) -> Vec<OsString> {
        let mut flags = BTreeSet::new();
        for (name, file) in &self.files {
            let file = folder.join(file);
            flags.extend(file.parent().map(|parent| toolchain::flag("-Ldependency", parent)));
            if NAMED.contains(&name.as_str()) {
                flags.insert(toolchain::flag(&format!("--extern={name}"), &file));
            }
        }
        flags.into_iter().collect()
    }
}

fn digest(files: &[(String, PathBuf)], folder: &Path) -> u64 {
    let digests = files.iter().map(|(name, file)| (name, cache::digest(&folder.join(file))));
    fingerprint(digests.collect::<Vec<_>>())
}

fn build(folder: &Path, toolchain: &Toolchain) -> Result<Record, Trouble> {
    // Whatever is here is damaged, or was left by a build that did not finish.
    cache::discard(folder);
    RUNTIME.unpack(folder)?;
    carried::write(&folder.join("tether.rs"), &tether())?;
    // Cargo takes its settings, such as vendored sources, from the folder that it is run in.
    let here = Path::new(".");
    let attempts: [(&Path, &str, &[&str]); 4] = [
        (here, PINS, &["--offline"]),
        (here, PINS, &[]),
        // The sources at hand may hold only other versions,
        (here, "", &["--offline"]),
        // or be those of a project that does not use Ledger.
        (folder, PINS, &[]),
    ];
    let mut complaint = String::new();
    for (settings, pins, extra) in attempts {
        carried::write(&folder.join("Cargo.toml"), &format!("{MANIFEST}{pins}"))?;
        cache::discard(&folder.join("Cargo.lock"));
        let output = cargo(folder, toolchain, settings, extra)?;
        if output.status.success() {
            return Record::write(&output.stdout, folder);
        }
        if complaint.is_empty() && extra.is_empty() {
            complaint = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
        }
    }
    Err(Trouble(format!(
        "cannot build the runtime for plays. The first build may need to fetch two small crates. \
         Cargo said:\n{complaint}"
    )))
}

fn cargo(
    folder: &Path,
    toolchain: &Toolchain,
    settings: &Path,
    extra: &[&str],
) -> Result<Output, Trouble> {
    // The settings that a user keeps for other projects must not move or alter this build.
    Command::new(&toolchain.cargo)
        .args(["build", "--quiet", "--profile=plays", "--message-format=json-render-diagnostics"])
        .args(["--target", &toolchain.host])
        .arg(toolchain::flag("--manifest-path", &folder.join("Cargo.toml")))
        .arg(toolchain::flag("--target-dir", &folder.join("target")))
        .args(extra)
        .current_dir(settings)
        .env("RUSTC", &toolchain.rustc)
        .env("CARGO_BUILD_BUILD_DIR", folder.join("target"))
        .env("CARGO_ENCODED_RUSTFLAGS", "--cap-lints=allow")
        .env("RUSTC_WORKSPACE_WRAPPER", "")
        .stdin(Stdio::null())
        .output()
        .map_err(|error| toolchain::missing(&toolchain.cargo, &error))
}

//! The crates that are made of content, and the calls of rustc that build them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use ledger_codegen::emit;
use ledger_codegen::model::{Catalog, Num, PlayFile};
use ledger_codegen::source::Sources;

use super::cache::{self, fingerprint};
use super::progress::Progress;
use super::runtime::Runtime;
use super::toolchain::{self, Toolchain};
use super::{child, linker};
use crate::exit::Trouble;
use crate::{carried, inputs};

const CATALOG_ROOT: &str = r#"type Probe = ledger_tether::ledger_harness::Recorder;
include!("NAME.glue.rs");
"#;

const PLAYS_ROOT: &str = r#"fn main() {
    ledger_tether::ledger_harness::given::read().expect("`ledger play` gives its input");
    ledger_tether::end_with_the_command();
    program::run();
}
mod program {
    pub fn run() { main() }
    include!("plays.rs");
}
"#;

const FLAGS: &[&str] = &[
    "--edition=2024",
    "--cap-lints=allow",
    "-Cdebuginfo=0",
    "-Cstrip=debuginfo",
    "-Cembed-bitcode=no",
    "-Cdebug-assertions=off",
    "-Coverflow-checks=on",
];

/// A catalog as a library, or a play file as a program.
pub struct Crate {
    /// It follows the file's place, so that the compiler finds its earlier work.
    pub name: String,
    /// The content's path, for messages.
    pub shown: String,
    /// It changes with anything that would change what is built.
    pub fingerprint: u64,
    /// The catalogs of a play file. A catalog has none.
    pub dependencies: Vec<Arc<Crate>>,
    /// What it is given as it runs, since that is not in its code: its numbers, and its parts of the input.
    pub numbers: Vec<Num>,
    pub given: Vec<Vec<u8>>,
    files: Vec<(String, String)>,
}

/// What every call of rustc needs.
pub struct Builder<'a> {
    pub toolchain: &'a Toolchain,
    pub runtime: &'a Runtime,
    pub progress: &'a Progress,
    pub stop: &'a AtomicBool,
    /// Read when the first program is linked.
    pub linker_flags: OnceLock<Vec<OsString>>,
}

impl Crate {
    pub fn of_catalog(catalog: &Catalog, sources: &Sources) -> Self {
        let (path, shown) = (sources.path(catalog.file), |path: &Path| path.display().to_string());
        let name = name("catalog", path);
        let (tuning, compiled) = emit::tunable(catalog, sources, &name, Default::default(), &shown);
        let mut files = Vec::from(compiled.files);
        files.push(("root.rs".into(), CATALOG_ROOT.replace("NAME", &name)));
        // A fault names the line that it was built with, though never that line's text.
        let places: Vec<_> = compiled
            .lines
            .lines()
            .map(|it| it.splitn(7, '\t').take(6).collect::<Vec<_>>())
            .collect();
        let (glue, numbers) = (format!("{name}.glue.rs"), emit::as_bytes(&tuning.numbers));
        Self {
            name,
            shown: shown(path),
            fingerprint: fingerprint((tuning.shape, places, CATALOG_ROOT, FLAGS)),
            dependencies: Vec::new(),
            numbers: tuning.numbers,
            given: vec![glue.into(), numbers, compiled.lines.into(), compiled.declared.into()],
            files,
        }
    }

    pub fn of_plays(file: &PlayFile, sources: &Sources, catalogs: Vec<Arc<Crate>>) -> Self {
        let (path, harness) = (sources.path(file.file), "ledger_tether::ledger_harness");
        let (names, used): (Vec<_>, Vec<_>) =
            catalogs.iter().map(|it| (it.name.clone(), it.fingerprint)).unzip();
        let shown = path.display().to_string();
        let program = emit::plays::program(file, sources, &shown, harness, &names);
        let files = vec![("root.rs".into(), PLAYS_ROOT.into()), ("plays.rs".into(), program.code)];
        Self {
            name: name("plays", path),
            shown,
            fingerprint: fingerprint((&files, used, FLAGS)),
            dependencies: catalogs,
            numbers: program.numbers,
            given: program.given.into(),
            files,
        }
    }

    /// The library or the program, once it is built under `parent`.
    pub fn output(&self, parent: &Path) -> PathBuf {
        parent.join(&self.name).join(match self.is_library() {
            true => format!("lib{}.rlib", self.name),
            false => format!("{}{}", self.name, std::env::consts::EXE_SUFFIX),
        })
    }

    fn is_library(&self) -> bool {
        self.dependencies.is_empty()
    }
}

fn name(kind: &str, path: &Path) -> String {
    format!("{kind}_{:016x}", fingerprint(inputs::identity(path)))
}

impl Builder<'_> {
    /// Builds a crate under `parent`, where its dependencies are built. Says whether it had to.
    pub fn build(&self, unit: &Crate, parent: &Path) -> Result<bool, Trouble> {
        let folder = parent.join(&unit.name);
        let stamp = folder.join("built");
        let inputs = fingerprint((unit.fingerprint, self.runtime.digest));
        let output = || cache::digest(&unit.output(parent)).unwrap_or_default().to_string();
        let stamped = fs::read_to_string(&stamp).ok();
        match stamped.as_deref().map(|text| text.split_once(' ')) {
            Some(Some((from, built))) if built == output() => {
                if from == inputs.to_string() {
                    return Ok(false);
                }
            }
            // The last build failed or was cut short. The compiler's earlier work is still of use.
            Some(None) => {}
            // What damaged the output may have reached that work too.
            _ => cache::discard(&folder),
        }
        if parent.is_file() {
            cache::discard(parent);
        }
        self.progress.describe(format!("Compiling {}", unit.shown));
        let had_earlier_work = folder.exists();
        let mut outcome = self.write_and_compile(unit, parent);
        if outcome.is_err() && had_earlier_work && !self.stop.load(Ordering::Relaxed) {
            // The compiler's own records may be what is damaged.
            cache::discard(&folder);
            outcome = self.write_and_compile(unit, parent);
        }
        outcome?;
        carried::write(&stamp, &format!("{inputs} {}", output()))?;
        Ok(true)
    }

    fn write_and_compile(&self, unit: &Crate, parent: &Path) -> Result<(), Trouble> {
        let folder = parent.join(&unit.name);
        // The stamp is wiped first, so a build that is cut short never passes for a whole one.
        carried::write(&folder.join("built"), "")?;
        for (name, text) in &unit.files {
            carried::write(&folder.join(name), text)?;
        }
        if unit.is_library() {
            return self.compile(unit, parent, &[]);
        }
        let flags = self.linker_flags.get_or_init(|| linker::flags(self.toolchain));
        self.compile(unit, parent, flags).or_else(|trouble| match flags.is_empty() {
            true => Err(trouble),
            // They may be meant for another target, or name a linker that only programmers have.
            false => self.compile(unit, parent, &[]).map_err(|_| trouble),
        })
    }

    fn compile(&self, unit: &Crate, parent: &Path, extra: &[OsString]) -> Result<(), Trouble> {
        let folder = parent.join(&unit.name);
        let mut command = Command::new(&self.toolchain.rustc);
        command
            .args(["root.rs", "--crate-name", &unit.name, "-Cincremental=incremental"])
            .args(["--crate-type", if unit.is_library() { "rlib" } else { "bin" }])
            .args(FLAGS)
            .args(&self.runtime.flags)
            .args(extra);
        for used in &unit.dependencies {
            command.arg(toolchain::flag(&format!("--extern={}", used.name), &used.output(parent)));
        }
        let ended = child::run(command.current_dir(&folder), &[], self.stop, |_| {});
        let ended = ended.map_err(|error| toolchain::missing(&self.toolchain.rustc, &error))?;
        if ended.status.success() {
            return Ok(());
        }
        let said = ended.complaint;
        let advice = if said.contains("linker `") && said.contains("not found") {
            "Rust needs a linker: install your system's C build tools, or the one in Cargo's settings."
        } else {
            "The content is not at fault. Unless the set-up is, this is a bug in Ledger."
        };
        Err(Trouble(format!(
            "cannot compile the Rust made from {}, in {}\n{advice} The compiler said:\n{}",
            unit.shown,
            folder.display(),
            said.lines().take(60).collect::<Vec<_>>().join("\n"),
        )))
    }
}

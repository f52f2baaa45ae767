//! The build script's side of the compiler.

mod catalogs;
mod out_dir;
mod plays;
mod rerun;

use std::path::{Path, PathBuf};
use std::{env, panic, process, thread};

use crate::diagnostic::Diagnostic;
use crate::driver::{Compiler, Disk};
use crate::source::Sources;
use catalogs::Catalogs;
use out_dir::OutDir;
pub use rerun::date_as_newest;

/// The passes recurse as deeply as content nests, and a build script is not optimised.
const STACK_SIZE: usize = 64 << 20;

/// Compiles catalogs and plays from a build script.
///
/// ```no_run
/// // In `main`, in build.rs:
/// ledger_codegen::Build::new()
///     .catalog("content/game.ledger")
///     .plays("content")
///     .mirror("generated")
///     .run();
/// ```
///
/// The crate then takes the catalog with `ledger_runtime::include_catalog!("game")`, and a test
/// file takes the plays with `ledger_runtime::include_plays!()`. Paths are relative to the package.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is compiled until `run` is called"]
pub struct Build {
    catalogs: Vec<PathBuf>,
    plays: Vec<PathBuf>,
    mirror: Option<PathBuf>,
    options: crate::emit::Options,
    is_tunable: bool,
}

impl Build {
    /// A build with nothing in it yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a catalog, with all that it includes. Call it once for each catalog.
    pub fn catalog(mut self, path: impl AsRef<Path>) -> Self {
        self.catalogs.push(path.as_ref().to_owned());
        self
    }

    /// Adds a `.play` file, or each one under a folder. Call it as often as needed.
    pub fn plays(mut self, path: impl AsRef<Path>) -> Self {
        self.plays.push(path.as_ref().to_owned());
        self
    }

    /// Keeps a copy of each catalog's Rust in this folder, for review.
    ///
    /// A copy is written only when it differs, and never over a file that Ledger did not write. A
    /// failure to write one is a warning. The next build puts back one that was changed or deleted.
    pub fn mirror(mut self, folder: impl AsRef<Path>) -> Self {
        self.mirror = Some(folder.as_ref().to_owned());
        self
    }

    /// Gives `Clone`, `Copy` and `Debug` to the structs of abilities and effects that have no
    /// parameters. It is a choice because a game may have written those impls itself, and because
    /// they lengthen the build of a large catalog.
    pub fn derives(mut self, is_on: bool) -> Self {
        self.options.derives = is_on;
        self
    }

    /// Gives `Serialize` and `Deserialize` to the enums of each catalog, which then travel by name.
    /// It needs the runtime's feature `serde`. It is a choice because a game may have written those
    /// impls itself.
    pub fn serde(mut self, is_on: bool) -> Self {
        self.options.serde = is_on;
        self
    }

    /// Gives a struct to each archetype, thing, ability and effect that a row of a sheet declares.
    /// Otherwise those have only their variants of the enums. It is a choice because thousands of
    /// structs are slow to compile.
    pub fn row_structs(mut self, is_on: bool) -> Self {
        self.options.row_structs = is_on;
        self
    }

    /// Makes each world read its numbers from a table of its own, so that `World::tune` can change
    /// them as the game runs. The mirror stays as it is.
    pub fn tunable(mut self, is_on: bool) -> Self {
        self.is_tunable = is_on;
        self
    }

    /// Compiles everything into `OUT_DIR`, and tells Cargo when to do so again.
    ///
    /// If a catalog has an error, this prints it and ends the process, which fails the build. An
    /// error in a play becomes a failing test instead.
    pub fn run(self) {
        run_or_exit(|| self.compile());
    }

    fn compile(&self) -> Result<(), String> {
        let Some(folder) = env::var_os("OUT_DIR").map(PathBuf::from) else {
            return Err("error: OUT_DIR is not set: call `Build::run` from a build script".into());
        };
        let mut out = OutDir::new(folder.join("ledger"));
        let mut compiler = Compiler::new(&Disk);
        let mut catalogs = Catalogs::new(self.options, self.is_tunable);
        catalogs.compile_named(&self.catalogs, self.mirror.as_deref(), &mut compiler, &mut out)?;
        plays::compile(&self.plays, &mut compiler, &mut catalogs, &mut out)?;
        out.remove_stale_files();
        let watched = compiler.files_read().iter().chain(&self.plays).chain(&catalogs.mirrored);
        rerun::when_changed(watched, &folder);
        Ok(())
    }
}

/// Does a build script's work on a deep stack. If that fails, it prints the report and ends the process.
pub fn run_or_exit(work: impl Fn() -> Result<(), String> + Sync) {
    let worker = thread::Builder::new().stack_size(STACK_SIZE);
    let outcome = thread::scope(|scope| match worker.spawn_scoped(scope, &work) {
        Ok(worker) => worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(_) => work(),
    });
    if let Err(report) = outcome {
        eprintln!("{report}");
        process::exit(1);
    }
}

fn render(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    let texts = diagnostics.iter().map(|diagnostic| diagnostic.render(sources, false));
    texts.map(|text| text.trim_end().to_owned()).collect::<Vec<_>>().join("\n\n")
}

/// Cargo takes a warning one line at a time.
fn warn(text: &str) {
    text.lines().for_each(|line| println!("cargo::warning={line}"));
}

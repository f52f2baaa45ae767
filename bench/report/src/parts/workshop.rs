//! A scratch folder, and the commands that are timed in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::race::median;
use crate::repository;

const BUILD_SCRIPT: &str =
    "fn main() {\n    ledger_codegen::Build::new().catalog(\"game.ledger\").run();\n}\n";

pub struct Workshop {
    pub folder: PathBuf,
}

impl Workshop {
    /// Builds the `ledger` command as it would be installed, and empties the folder `name`.
    pub fn open(name: &str) -> Result<Self> {
        let mut build = Command::new("cargo");
        build.args(["build", "--release", "--quiet", "--package", "ledger-tools"]);
        run(build.args(["--target-dir", "target"]).current_dir(repository()))?;
        Self::empty(name)
    }

    /// The package `rules`, whose build script compiles `game.ledger`. It has no sources yet.
    /// Beside the runtime it depends on the crates of the benchmarks that `uses` names.
    pub fn package(name: &str, uses: &[&str]) -> Result<Self> {
        let workshop = Self::empty(name)?;
        let path = |name: &str| serde_json::to_string(&repository().join(name));
        let mut manifest = format!(
            "[package]\nname = \"rules\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [build-dependencies]\nledger-codegen.path = {}\n\n[dependencies]\nledger-runtime.path = {}\n",
            path("ledger-codegen")?,
            path("ledger-runtime")?,
        );
        for name in uses {
            manifest += &format!("{name}.path = {}\n", path(&format!("bench/{name}"))?);
        }
        workshop.write("Cargo.toml", &manifest)?;
        workshop.write("Cargo.lock", &fs::read_to_string(repository().join("Cargo.lock"))?)?;
        workshop.write("build.rs", BUILD_SCRIPT)?;
        Ok(workshop)
    }

    fn empty(name: &str) -> Result<Self> {
        let folder = repository().join("bench/target/workshop").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)
                .with_context(|| format!("cannot empty {}", folder.display()))?;
        }
        Ok(Self { folder })
    }

    /// Where packages are built. It is never emptied, so their dependencies are built once.
    pub fn target() -> PathBuf {
        repository().join("bench/target/workshop/target")
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        crate::write(&self.folder.join(file), text)
    }

    pub fn ledger(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(repository().join("target/release/ledger"));
        command.args(arguments).current_dir(&self.folder).env("LEDGER_CACHE", self.cache());
        command
    }

    pub fn cache(&self) -> PathBuf {
        self.folder.join("cache")
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("cargo");
        command.args(arguments).current_dir(&self.folder).env("CARGO_TARGET_DIR", Self::target());
        command
    }
}

/// Runs a command that must succeed, and returns its time by the clock, in seconds.
pub fn run(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    let said = [output.stdout, output.stderr].concat();
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&said));
    Ok(seconds)
}

/// The median of `count` samples, each of which is told its number, from 1.
pub fn median_of(count: usize, sample: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    (1..=count).map(sample).collect::<Result<_>>().map(median)
}

/// A catalog with its first `from` changed to `to`.
pub fn edited(catalog: &str, from: &str, to: &str) -> Result<String> {
    ensure!(catalog.contains(from), "the catalog no longer says `{from}`");
    Ok(catalog.replacen(from, to, 1))
}

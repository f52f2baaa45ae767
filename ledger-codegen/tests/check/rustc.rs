//! Whatever the checker accepts, rustc and clippy accept too, with no warning.

use std::fs;
use std::path::Path;
use std::process::Command;

use ledger_codegen::driver::Compiler;
use ledger_codegen::emit;

use super::dice::{Dice, seeds};
use super::{fuzz, generate, in_memory};

/// So many seeds share a crate.
const BATCH: usize = 40;

/// These can be allowed only at the root of a crate, and the manual says so.
const ROOT: &str = "\
#![deny(warnings)]
#![allow(confusable_idents, mixed_script_confusables, uncommon_codepoints)]
";

const MODULES: &str = r#"
pub mod NAME {
    type Probe = ledger_runtime::plays::Recorder;
    const SOURCE_LINES: &str = include_str!("NAME.lines");
    include!("NAME.rs");
}
#[cfg(test)]
mod NAME_plays {
    include!("NAME.tests.rs");
}
"#;

#[test]
fn generated_rust_compiles() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated");
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ledger-runtime");
    let manifest = format!(
        "[package]\nname = \"generated\"\nedition = \"2024\"\n\
         [dependencies]\nledger-runtime.path = {runtime:?}\n\
         [profile.dev]\ndebug = false\nincremental = false\n[workspace]\n"
    );
    let (seeds, mut changed): (Vec<_>, _) = (seeds("LEDGER_RUSTC_RUNS", 8).collect(), 0);
    for batch in seeds.chunks(BATCH) {
        let _ = fs::remove_dir_all(folder.join("src"));
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), &manifest).unwrap();
        let mut root = ROOT.to_owned();
        for &seed in batch {
            let (catalog, play) = generate::content(seed);
            assert!(add(&folder, &mut root, &format!("seed_{seed}"), &catalog, &play));
            // Changing a catalog reaches what the checker accepts but the generator never writes.
            let mut dice = Dice(seed);
            let mut changes = (0..20)
                .map(|_| (0..3).fold(catalog.clone(), |text, _| fuzz::changed(&text, &mut dice)));
            let name = format!("changed_{seed}");
            changed += usize::from(
                changes.any(|text| add(&folder, &mut root, &name, &text, "catalog game.ledger")),
            );
        }
        fs::write(folder.join("src/lib.rs"), root).unwrap();
        let has_clippy = cargo(&folder, &["clippy", "--version"]).is_ok();
        for command in [if has_clippy { "clippy" } else { "check" }, "doc"] {
            let extra = if command == "doc" { "--no-deps" } else { "--tests" };
            let result =
                cargo(&folder, &[command, extra, "--offline", "--quiet", "--message-format=short"]);
            result.unwrap_or_else(|output| panic!("in {}:\n{output}", folder.display()));
        }
    }
    println!("{} generated catalogs, and {changed} changed ones", seeds.len());
}

/// Adds a module for a catalog and its plays, if the checker accepts them.
fn add(folder: &Path, root: &mut String, name: &str, catalog: &str, play: &str) -> bool {
    let files = in_memory(&[("game.ledger", catalog), ("game.play", play)]);
    let mut compiler = Compiler::new(&files);
    let Some(plays) = compiler.plays("game.play") else { return false };
    let sources = compiler.sources();
    let write = |extension, text: &str| {
        fs::write(folder.join(format!("src/{name}.{extension}")), text).unwrap()
    };
    write("ledger", catalog);
    write("play", play);
    write("rs", &emit::catalog(&plays.catalogs[0]));
    write("lines", &emit::lines(&plays.catalogs[0], sources, &|_| format!("{name}.ledger")));
    write(
        "tests.rs",
        &emit::plays::tests(&plays, sources, &format!("{name}.play"), &[format!("super::{name}")]),
    );
    *root += &MODULES.replace("NAME", name);
    true
}

fn cargo(folder: &Path, arguments: &[&str]) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(folder).env("CARGO_TARGET_DIR", folder.join("target"));
    let output = command.output().map_err(|error| error.to_string())?;
    output
        .status
        .success()
        .then_some(())
        .ok_or_else(|| String::from_utf8_lossy(&output.stderr).into())
}

//! Whatever the checker accepts, rustc and clippy accept too, with no warning, and it runs with no panic.

use std::fs;
use std::path::Path;
use std::process::Command;

use ledger_codegen::driver::Compiler;
use ledger_codegen::emit;

use super::dice::{Dice, assert_often, seeds};
use super::{errors, fuzz, generate, in_memory};

/// So many seeds share a crate.
const BATCH: usize = 20;

/// These can be allowed only at the root of a crate, and the manual says so.
const ROOT: &str = "\
#![deny(warnings)]
#![allow(confusable_idents, mixed_script_confusables, uncommon_codepoints)]
#[cfg(test)]
include!(\"harness.rs\");
";

const MODULES: &str = r#"
pub mod NAME {
    #[cfg(test)]
    type Probe = crate::ledger_harness::Recorder;
    #[cfg(not(test))]
    type Probe = ledger_runtime::rules::glue::NoProbe;
    include!("NAME.glue.rs");
}
#[cfg(all(test, clippy))]
mod NAME_plays {
    include!("NAME.tests.rs");
}
#[cfg(all(test, not(clippy)))]
#[allow(warnings)]
mod NAME_plays {
    fn regardless(step: impl FnOnce()) {
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(step));
    }
    // An effect that applies itself in its own beat can double its instances every tick.
    fn advance_while_small<C: ledger_runtime::Catalog>(
        stage: &mut crate::ledger_harness::words::Stage<C>,
        time: ledger_runtime::Num,
    ) {
        for _ in 0..time.to_i64().min(1_000) {
            if stage.world.save().len() < 4_000 {
                stage.advance(ledger_runtime::Num::ONE);
            }
        }
    }
    include!("NAME.unstoppable.rs");
}
"#;

/// What only long runs have found.
const AWKWARD: &str = "\
tags name ALL
choice Reach = name, ALL
ability Zap
formula Never() = Zap = none
stat Luck
effect Boxed
  takes box
  keep Box = box
  Luck + 1 when if Box > 1 then holder is busy else Never()
";

/// What a run prints when the fault is ours, and not the random play's.
const OUR_FAULTS: &[&str] = &["panicked", "the save does not load", "saves to other bytes"];

#[test]
fn generated_rust_compiles_and_runs() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated");
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ledger-runtime");
    let manifest = format!(
        "[package]\nname = \"generated\"\nedition = \"2024\"\n\
         [dependencies]\nledger-runtime.path = {runtime:?}\n\
         [profile.dev]\ndebug = false\nincremental = false\n[workspace]\n"
    );
    let (seeds, mut changed): (Vec<_>, _) = (seeds("LEDGER_RUSTC_RUNS", 4).collect(), 0);
    for batch in seeds.chunks(BATCH) {
        let _ = fs::remove_dir_all(folder.join("src"));
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), &manifest).unwrap();
        fs::write(folder.join("src/harness.rs"), emit::plays::harness()).unwrap();
        let mut root = ROOT.to_owned();
        let play = "catalog game.ledger\nplay \"It loads\"\n  save\n  \
                    expect if if Never() then 1 > 2 else 2 > 1 then 2 > 1 else Never()\n";
        assert!(add(&folder, &mut root, "awkward", AWKWARD, play));
        for &seed in batch {
            let (catalog, play) = generate::content(seed);
            assert!(add(&folder, &mut root, &format!("seed_{seed}"), &catalog, &play));
            // Changing a catalog reaches what the checker accepts but the generator never writes.
            let text = with_accepted_changes(&catalog, Dice(seed));
            if !text.lines().eq(catalog.lines()) {
                let name = format!("changed_{seed}");
                assert!(add(&folder, &mut root, &name, &text, "catalog game.ledger"));
                changed += 1;
            }
        }
        fs::write(folder.join("src/lib.rs"), root).unwrap();
        let has_clippy = cargo(&folder, &["clippy", "--version"]).0;
        let lint = has_clippy.then_some(["clippy", "--tests"]);
        for command in lint.into_iter().chain([["doc", "--no-deps"], ["build", "--tests"]]) {
            let options = ["--offline", "--quiet", "--message-format=short"];
            let (is_clean, printed) = cargo(&folder, &[&command[..], &options].concat());
            assert!(is_clean, "in {}:\n{printed}", folder.display());
        }
        let (_, printed) = cargo(&folder, &["test", "--lib", "--offline", "--quiet"]);
        let is_sound =
            printed.contains("test result:") && !OUR_FAULTS.iter().any(|it| printed.contains(it));
        assert!(is_sound, "in {}:\n{printed}", folder.display());
        let plays = printed.split("running ").nth(1).and_then(|rest| rest.split(' ').next());
        assert!(
            plays.unwrap().parse::<usize>().unwrap() > batch.len(),
            "few plays ran:\n{printed}"
        );
    }
    assert_often(changed, seeds.len(), 2, "a changed catalog was compiled");
}

/// Few changes are accepted, so they are tried one after another, and those are kept.
fn with_accepted_changes(catalog: &str, mut dice: Dice) -> String {
    (0..40).fold(catalog.to_owned(), |text, _| {
        let changed = fuzz::changed(&text, &mut dice);
        if errors(&[("game.ledger", &changed)]).is_empty() { changed } else { text }
    })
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
    let shown = |_: &Path| format!("{name}.ledger");
    let options = emit::Options { derives: true, ..Default::default() };
    for (file, text) in emit::catalog(&plays.catalogs[0], sources, name, options, &shown).1.files {
        fs::write(folder.join("src").join(file), text).unwrap();
    }
    let module = [format!("crate::{name}")];
    let tests = emit::plays::tests(&plays, sources, &format!("{name}.play"), [&module, &module]);
    write("tests.rs", &tests);
    write("unstoppable.rs", &unstoppable(&tests, play));
    *root += &MODULES.replace("NAME", name);
    true
}

/// A random play would stop at its first wrong expectation, refusal or fault. This one goes on.
fn unstoppable(tests: &str, play: &str) -> String {
    let tests = tests.replace("play.finish(world);", "play.step(0, world);");
    let tests = tests.replace("world.advance(", "super::advance_while_small(world, ");
    let tests = tests.replace("play.resume(world);", "super::regardless(|| play.resume(world));");
    let mut steps = tests.split("play.step(");
    let mut code = steps.next().unwrap().to_owned();
    for step in steps {
        let (line, rest) = step.split_once(", world);").unwrap();
        let source = play.lines().nth(line.parse::<usize>().unwrap().wrapping_sub(1));
        code += &format!("super::regardless(|| play.step({line}, world));");
        code += &match source.is_some_and(|source| source.trim_start().starts_with("expect ")) {
            true => format!("super::regardless(|| {{{rest}\n}});"),
            false => rest.to_owned(),
        };
    }
    code
}

/// Whether it succeeded, and all that it printed.
fn cargo(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(folder).env("CARGO_TARGET_DIR", folder.join("target"));
    let output = command.output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    (output.status.success(), String::from_utf8_lossy(&printed).into_owned())
}

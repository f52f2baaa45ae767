//! `Build` and the macros, in a game of their own.

use std::fs;

use crate::support::{CATALOG, Folder, PLAYS, checkout};

/// A package with `content/game.ledger` and `content/game.play`, and these calls on its `Build`.
fn game(name: &str, calls: &str, library: &str) -> Folder {
    let folder = Folder::empty();
    let path = |library: &str| format!("{library} = {{ path = {:?} }}", checkout().join(library));
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n\
         [dependencies]\n{}\n[build-dependencies]\n{}\n",
        path("ledger-runtime"),
        path("ledger-codegen"),
    );
    folder.write("Cargo.toml", &manifest);
    folder
        .write("build.rs", &format!("fn main() {{ ledger_codegen::Build::new(){calls}.run(); }}"));
    folder.write("src/lib.rs", library);
    folder.write("tests/plays.rs", "ledger_runtime::include_plays!();");
    folder.write("content/game.ledger", CATALOG);
    folder.write("content/game.play", PLAYS);
    folder
}

fn usual_game(name: &str) -> Folder {
    let calls = r#".catalog("content/game.ledger").plays("content").mirror("generated")"#;
    game(name, calls, r#"ledger_runtime::include_catalog!("game");"#)
}

fn reruns(folder: &Folder) -> bool {
    folder.cargo(&["check", "--verbose"]).exits(0).err.contains("build-script-build`")
}

#[test]
fn the_script_runs_again_only_when_it_should() {
    let folder = usual_game("reruns");
    folder.write("outside/part.ledger", "stat Luck\n");
    folder.write("content/game.ledger", &format!("include \"../outside/part.ledger\"\n{CATALOG}"));
    assert!(reruns(&folder));
    assert!(!reruns(&folder), "nothing changed");
    folder.write("README.md", "Notes.");
    folder.write("outside/unused.ledger", "stat Wit\n");
    folder.edit("src/lib.rs", ";", "; // A comment.");
    assert!(!reruns(&folder), "nothing that it read changed");
    folder.write("outside/part.ledger", "stat Luck = 1\n");
    assert!(reruns(&folder), "an included file changed");

    let mirrored_at =
        || fs::metadata(folder.path("generated/game.rs")).unwrap().modified().unwrap();
    let before = mirrored_at();
    folder.write("content/deep/more.play", "catalog missing.ledger\n");
    assert!(reruns(&folder), "a play was added");
    assert!(!reruns(&folder), "the missing file is still missing");
    assert_eq!(mirrored_at(), before, "the mirror was written though it was current");
    folder.ledger(&["gen", "content/game.ledger", "--out", "generated", "--check"]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_missing_catalog_costs_no_build_until_it_appears() {
    let folder = usual_game("missing-catalog");
    folder.write("content/more.play", &PLAYS.replace("game.ledger", "../later.ledger"));
    folder.write("draft", CATALOG);
    assert!(reruns(&folder));
    assert!(!reruns(&folder), "it is still missing");
    // A file that is moved keeps its old time.
    fs::rename(folder.path("draft"), folder.path("later.ledger")).unwrap();
    folder.cargo(&["check"]).exits(0).says("Compiling").never_says("has errors");
    assert!(!reruns(&folder), "nothing changed");
}

#[test]
fn a_mirror_that_is_deleted_or_edited_is_put_back_by_one_build() {
    let folder = usual_game("mended-mirror");
    assert!(reruns(&folder));
    let code = folder.read("generated/game.rs");
    fs::remove_dir_all(folder.path("generated")).unwrap();
    for _ in ["deleted", "edited"] {
        assert!(reruns(&folder));
        assert_eq!(folder.read("generated/game.rs"), code);
        assert!(!reruns(&folder), "writing the mirror passed for a change");
        folder.edit("generated/game.rs", "Mana", "Manna");
    }

    // One that cannot be written must not count as missing for ever.
    fs::remove_dir_all(folder.path("generated")).unwrap();
    folder.write("generated", "");
    folder.cargo(&["check"]).exits(0).says("cannot update the mirror");
    assert!(!reruns(&folder));
}

#[test]
fn a_wrong_catalog_fails_the_build_in_its_own_terms() {
    let folder = usual_game("wrong-catalog");
    folder.edit("content/game.ledger", "cost Mana", "cost Manna");
    let ran = folder.cargo(&["check"]).exits(101).says("content/game.ledger:17:8");
    ran.says("cost Manna 40").never_says("panicked");
    fs::remove_file(folder.path("content/game.ledger")).unwrap();
    folder.cargo(&["check"]).exits(101).says("cannot read the catalog content/game.ledger");
}

#[test]
fn wrong_and_failing_plays_are_failing_tests() {
    let folder = usual_game("wrong-plays");
    folder.write("content/wrong.play", &PLAYS.replace("m.Mana", "m.Manna"));
    let failing = PLAYS.replace("  act", "  apply Thrifty to m\n  act");
    folder.write("content/failing.play", &failing);
    folder.cargo(&["check"]).exits(0);
    folder
        .cargo(&["test", "--test", "plays"])
        .exits(101)
        .says("test game::a_spark_costs_40 ... ok")
        .says("test wrong::has_errors ... FAILED")
        .says("content/wrong.play:7:12")
        .says("test failing::a_spark_costs_40 ... FAILED")
        .says("content/failing.play:8:3")
        .says("Cost Mana 40 → 28 (Thrifty: scale 0.7)");
}

#[test]
fn catalogs_of_one_name_are_told_apart_by_their_folders() {
    let calls = r#".catalog("content/game.ledger").catalog("arena/game.ledger").mirror("out")"#;
    let library = r#"
        pub mod world { ledger_runtime::include_catalog!("content/game"); }
        pub mod arena { ledger_runtime::include_catalog!("arena/game"); }
        pub const BOTH: (world::Stat, arena::Stat) = (world::Stat::Power, arena::Stat::Luck);
    "#;
    let folder = game("same-stem", calls, library);
    folder.write("arena/game.ledger", "stat Luck\n");
    folder.write("out/content/game.rs", "// Mine.\n");
    folder.cargo(&["check"]).exits(0).says("cannot update the mirror out/content/game.rs");
    assert_eq!(folder.read("out/content/game.rs"), "// Mine.\n");
    assert!(folder.read("out/arena/game.rs").contains("Luck"));
    folder.edit("src/lib.rs", "\"content/game\"", "\"game\"");
    folder.cargo(&["check"]).exits(101).says("write \"content/game\" or \"arena/game\"");
}

#[test]
fn the_tests_pass_clippy_whatever_the_plays_are_called() {
    let folder = usual_game("linted");
    let steps = "  make play Mage\n  make world Imp\n  make fn Imp\n  make Self Imp\n  \
                 let game = 2\n  let unused = 1 = 1\n  act play Spark at world\n  save\n  \
                 expect not (play.Mana != 60) and (true or false) = true and game = game\n";
    let titles = ["match", "Twice", "twice!", "", "*/ {0} \\ [x] <b> `", "42", "Größe"];
    let plays = titles.map(|title| format!("play \"{title}\"\n{steps}")).concat();
    folder.write("content/3 fn.play", &format!("catalog game.ledger\n{plays}"));
    folder.cargo(&["clippy", "--all-targets", "--", "-D", "warnings"]).exits(0);
    folder.cargo(&["test", "--test", "plays"]).exits(0).says("8 passed");
}

#[test]
fn a_long_play_fits_a_test_thread() {
    let folder = usual_game("long-play");
    let turn = "  act m Gamble at t\n  set t.Health = 100\n  expect t.Health = 100\n  save\n";
    folder.write("content/game.play", &format!("{PLAYS}{}", turn.repeat(750)));
    folder.cargo(&["test", "--test", "plays"]).exits(0).says("1 passed");
}

//! `ledger new`.

use crate::support::{Folder, checkout};

#[test]
fn a_new_game_runs_and_its_plays_pass() {
    let folder = Folder::empty();
    folder.ledger(&["new", ".", "--path", checkout().to_str().unwrap()]).exits(0);
    folder.ledger(&["gen", "content", "--out", "generated", "--check"]).exits(0);
    folder.ledger(&["play"]).exits(0).ends_with("2 plays, 17 steps, all passing");
    folder.cargo(&["run"]).exits(0).says("The troll falls").never_says("warning");
    folder.cargo(&["test", "--test", "plays"]).exits(0).says("2 passed");
}

#[test]
fn by_default_it_carries_its_own_libraries() {
    let folder = Folder::empty();
    folder.ledger(&["new", "3 Kings!"]).exits(0).says("`game-3-kings`");
    let manifest = ["--manifest-path", "3 Kings!/Cargo.toml"];
    let tree = folder.cargo(&[&["tree"], &manifest[..]].concat()).exits(0);
    tree.says("vendor/ledger-runtime)").says("vendor/ledger-codegen)");
}

#[test]
fn it_refuses_a_folder_that_is_not_empty() {
    let folder = Folder::empty();
    folder.write("game/.hidden", "mine");
    folder.ledger(&["new", "game"]).exits(2).says("game is not empty");
    assert!(!folder.path("game/Cargo.toml").exists());
}

#[test]
fn it_refuses_a_path_that_is_no_checkout_and_makes_nothing() {
    let folder = Folder::empty();
    folder.ledger(&["new", "game", "--path", "."]).exits(2).says("no checkout of Ledger");
    assert!(!folder.path("game").exists());
}

#[test]
fn libraries_of_different_versions_are_refused_in_plain_words() {
    let folder = Folder::empty();
    folder.ledger(&["new", "."]).exits(0);
    let version = env!("CARGO_PKG_VERSION");
    let later = format!("{}.999", version.rsplit_once('.').unwrap().0);
    folder.edit("vendor/ledger-runtime/Cargo.toml", version, &later);
    folder.cargo(&["check"]).exits(101).says(&format!("`ledger-runtime = \"={version}\"`"));

    // Cargo has no objection where each library comes with its own copy of the runtime.
    folder.edit("vendor/ledger-codegen/Cargo.toml", version, &later);
    folder.edit("vendor/ledger-codegen/Cargo.toml", version, &later);
    let runtime = format!("{:?}", checkout().join("ledger-runtime"));
    folder.edit("Cargo.toml", "\"vendor/ledger-runtime\"", &runtime);
    let ran = folder.cargo(&["check"]).exits(101);
    ran.says(&format!("ledger-codegen is version {later}, and ledger-runtime is not"));
}

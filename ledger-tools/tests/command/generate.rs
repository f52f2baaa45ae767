//! `ledger gen`.

use crate::support::{CATALOG, Folder};

const GEN: &[&str] = &["gen", "game.ledger", "--out", "out"];
const CHECK: &[&str] = &["gen", "game.ledger", "--out", "out", "--check"];

#[test]
fn check_fails_until_the_mirror_is_current_and_writes_nothing() {
    let folder = Folder::game();
    folder.ledger(CHECK).exits(1).says("missing out/game.rs");
    assert!(!folder.path("out").exists());
    folder.ledger(GEN).exits(0).says("written out/game.rs");
    folder.ledger(CHECK).exits(0);
    folder.ledger(GEN).exits(0).says("current out/game.rs");
    folder.edit("game.ledger", "Mana 40", "Mana 41");
    folder.ledger(CHECK).exits(1).says("stale   out/game.rs");
}

#[test]
fn changing_one_cost_changes_at_most_two_lines() {
    let folder = Folder::game();
    folder.ledger(GEN).exits(0);
    let before = folder.read("out/game.rs");
    folder.edit("game.ledger", "Mana 40", "Mana 12_345.5");
    folder.ledger(GEN).exits(0);
    let after = folder.read("out/game.rs");
    assert_eq!(before.lines().count(), after.lines().count());
    let changed = before.lines().zip(after.lines()).filter(|(old, new)| old != new).count();
    assert!((1..=2).contains(&changed), "{changed} lines changed");
}

#[test]
fn the_code_follows_the_content_alone() {
    let (one, other) = (Folder::game(), Folder::empty());
    one.ledger(GEN).exits(0);
    other.write("deep/er/game.ledger", &format!("\u{feff}\n\n{CATALOG}").replace('\n', "\r\n"));
    other.ledger(&["gen", other.path("deep").to_str().unwrap(), "--out", "out"]).exits(0);
    assert_eq!(one.read("out/game.rs"), other.read("out/game.rs"));
}

#[test]
fn a_file_that_ledger_did_not_write_is_left_alone() {
    let folder = Folder::game();
    folder.write("a.ledger", CATALOG);
    folder.write("out/game.rs", "fn mine() {}\n");
    folder.ledger(&["gen", ".", "--out", "out"]).exits(2).says("did not write out/game.rs");
    assert_eq!(folder.read("out/game.rs"), "fn mine() {}\n");
    assert!(!folder.path("out/a.rs").exists());
    folder.ledger(&["gen", "a.ledger", "--out", "out"]).exits(0);
    assert_eq!(folder.read("out/game.rs"), "fn mine() {}\n");
}

#[test]
fn catalogs_of_one_name_keep_their_folders() {
    let folder = Folder::empty();
    folder.write("content/a/game.ledger", CATALOG);
    folder.write("content/b/game.ledger", "stat Luck\n");
    folder.ledger(&["gen", "content", "--out", "out"]).exits(0);
    assert!(folder.read("out/a/game.rs").contains("Spark"));
    assert!(folder.read("out/b/game.rs").contains("Luck"));
}

#[test]
fn an_error_leaves_the_mirror_as_it_was() {
    let folder = Folder::game();
    folder.ledger(GEN).exits(0);
    let before = folder.read("out/game.rs");
    folder.edit("game.ledger", "cost Mana", "cost Manna");
    folder.ledger(GEN).exits(1).says("Manna");
    assert_eq!(folder.read("out/game.rs"), before);
}

#[test]
fn a_catalog_of_one_line_has_a_short_mirror() {
    let folder = Folder::empty();
    folder.write("game.ledger", "pool Health max 100\n");
    folder.ledger(GEN).exits(0);
    assert!((5..=40).contains(&folder.read("out/game.rs").lines().count()));
}

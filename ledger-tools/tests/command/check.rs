//! `ledger check`, and what all commands share.

use crate::support::{CATALOG, Folder, run};

#[test]
fn good_content_needs_no_toolchain() {
    run(Folder::game().command(&["check"]).env("PATH", ""))
        .exits(0)
        .ends_with("2 files, no errors");
}

#[test]
fn an_error_is_reported_once_with_its_place() {
    let folder = Folder::game();
    folder.edit("game.ledger", "cost Mana", "cost Manna");
    folder.ledger(&["check"]).exits(1).says("game.ledger:17:8").ends_with("2 files, 1 error");
    let objects = folder.ledger(&["check", "--format", "json"]).exits(1).objects();
    assert_eq!(objects.len(), 1);
    assert_eq!((&objects[0]["line"], &objects[0]["column"]), (&17.into(), &8.into()));
}

#[test]
fn a_part_found_in_a_folder_is_checked_with_its_whole() {
    let folder = Folder::game();
    folder.write("game.ledger", &format!("include \"parts/more.ledger\"\n{CATALOG}"));
    folder.write("parts/more.ledger", "effect Weak\n  Power - 1\n");
    folder.ledger(&["check"]).exits(0);
    folder.ledger(&["check", "parts/more.ledger"]).exits(1).says("Power");
}

#[test]
fn files_that_include_each_other_are_still_checked() {
    let folder = Folder::empty();
    folder.write("a.ledger", "include \"b.ledger\"\n");
    folder.write("b.ledger", "include \"a.ledger\"\nconst Wrong = Missing\n");
    folder.ledger(&["check"]).exits(1).says("Missing");
}

#[test]
fn hidden_files_and_build_folders_are_passed_over() {
    let folder = Folder::game();
    folder.write(".#game.ledger", "nonsense");
    folder.write("target/CACHEDIR.TAG", "");
    folder.write("target/old.play", "nonsense");
    folder.ledger(&["check"]).exits(0).ends_with("2 files, no errors");
}

#[test]
fn a_wrong_call_exits_with_2() {
    let folder = Folder::empty();
    folder.write("notes.txt", "");
    folder.ledger(&["check", "gone.ledger"]).exits(2).says("cannot read gone.ledger");
    folder.ledger(&["check", "notes.txt"]).exits(2).says("notes.txt is not a .ledger file");
    folder.ledger(&["check"]).exits(2).says("no .ledger or .play file in this folder");
    folder.ledger(&["check", "--no-such-flag"]).exits(2);
}

#[test]
fn each_command_shows_an_example_and_is_completed() {
    let folder = Folder::empty();
    let help = folder.ledger(&["--help"]).exits(0).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(names.contains(&"play"), "{help}");
    let script = folder.ledger(&["completions", "fish"]).exits(0).out;
    for name in names {
        folder.ledger(&[name, "--help"]).exits(0).says("Example");
        assert!(script.contains(&format!("-a \"{name}\"")), "{name} is not completed");
    }
}

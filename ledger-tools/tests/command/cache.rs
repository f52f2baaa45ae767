//! The cache in which `ledger play` builds.

use std::fs;
use std::path::PathBuf;
use std::thread;

use crate::support::{Folder, PASSING, checkout, files_under, run};

/// What lies in a folder and has a name that starts so.
fn entries(folder: &PathBuf, start: &str) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let chosen = listing.filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
    chosen.map(|entry| entry.path()).collect()
}

/// One test, since each cache of its own costs a build of the runtime.
#[test]
fn it_is_shared_reused_and_bounded() {
    let (folder, other) = (Folder::game(), Folder::game());
    let cache = folder.path(".cache");
    let play = |game: &Folder, megabytes: &str| {
        run(game.command(&["play"]).env("LEDGER_CACHE", &cache).env("LEDGER_CACHE_MB", megabytes))
    };

    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| play(&folder, "1000").exits(0).ends_with(PASSING));
        }
    });
    let [build] = &entries(&cache, "build-")[..] else { panic!("there should be one build") };
    let library = &entries(&entries(build, "catalog_")[0], "lib")[0];
    let built_at = || fs::metadata(library).unwrap().modified().unwrap();
    let first = built_at();

    folder.edit("game.play", "= 60", "= 61");
    play(&folder, "1000").exits(1);
    assert_eq!(built_at(), first, "a changed play recompiled its catalog");
    folder.edit("game.ledger", "Mana 40", "Mana 39");
    play(&folder, "1000").exits(0);
    assert_eq!(built_at(), first, "a changed number recompiled its catalog");
    folder.edit("game.ledger", "scale 0.7", "prevent");
    play(&folder, "1000").exits(0);
    assert_ne!(built_at(), first);

    // With no room at all, only what the run itself used is kept, and what is not ours.
    folder.write(".cache/build-notes/mine.txt", "mine");
    play(&other, "0").exits(0).ends_with(PASSING);
    assert!(!build.exists());
    assert_eq!(entries(&cache, "runtime-").len(), 1);
    assert_eq!(folder.read(".cache/build-notes/mine.txt"), "mine");
}

#[test]
fn a_cache_that_cannot_be_made_is_a_broken_set_up() {
    let folder = Folder::game();
    let mut command = folder.command(&["play"]);
    run(command.env("LEDGER_CACHE", "game.play/cache")).exits(2).says("Set LEDGER_CACHE");
}

#[test]
fn it_builds_the_versions_that_we_lock_and_builds_again_what_is_damaged() {
    let folder = Folder::game();
    let cache = folder.path(".cache");
    let play = || run(folder.command(&["play"]).env("LEDGER_CACHE", &cache));
    play().exits(0).ends_with(PASSING);

    let runtime = &entries(&cache, "runtime-")[0];
    let read = |path: PathBuf| fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (ours, built) = (read(checkout().join("Cargo.lock")), read(runtime.join("Cargo.lock")));
    let manifest = read(runtime.join("Cargo.toml"));
    let fetched: Vec<_> =
        built.split("\n\n").filter(|package| package.contains("source")).collect();
    assert!(!fetched.is_empty());
    for package in fetched {
        let [_, name, _, version, ..] = package.split('"').collect::<Vec<_>>()[..] else {
            panic!()
        };
        assert!(ours.contains(&format!("name = \"{name}\"\nversion = \"{version}\"")), "{package}");
        assert!(manifest.contains(&format!("{name} = {{ version = \"={version}\"")), "{package}");
    }

    // Zeros of the same length are what a crash of the machine leaves.
    let damage = |start: &str| {
        let mut files = files_under(&cache);
        files.retain(|file| file.file_name().unwrap().to_string_lossy().starts_with(start));
        assert!(!files.is_empty(), "no file starts with `{start}`");
        for file in files {
            fs::write(&file, vec![0; fs::read(&file).unwrap().len()]).unwrap();
        }
    };
    damage("plays_");
    play().exits(0).ends_with(PASSING);
    for start in ["libcatalog_", "librand_pcg", ""] {
        damage(start);
        folder.edit("game.play", "A spark", "A spark!");
        play().exits(0).ends_with(PASSING);
    }
}

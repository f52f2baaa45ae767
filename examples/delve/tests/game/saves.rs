//! The save file, and what the command says about one that it cannot use.

use std::fs;
use std::path::Path;
use std::process::Command;

use delve::bot;
use delve::rules::{Archetype, Pool, Stat, What, World};
use delve::run::{GEAR_PILES, Run};
use delve::save::SaveFile;

mod older {
    ledger_runtime::include_catalog!("older");
}

#[test]
fn a_save_is_kept_until_its_run_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = SaveFile::at(folder.path().join("new folder/run.save"));
    let files = || fs::read_dir(folder.path().join("new folder")).unwrap().count();
    assert!(file.load().unwrap().is_none());

    let mut run = Run::new(Archetype::Rogue, 5);
    file.keep(&run).unwrap();
    assert_eq!(file.load().unwrap().unwrap().world().checksum(), run.world().checksum());
    assert_eq!(files(), 1);

    bot::finish(&mut run).unwrap();
    file.keep(&run).unwrap();
    assert_eq!(files(), 0);
}

/// Delve 0.1.0 wrote this save in a battle. Its rogue had four whetstones, and one each of mail,
/// bramble, fang, feather and garnet.
#[test]
fn a_save_from_before_slots_opens_with_its_gear_on() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/before_slots.save");
    let mut run = SaveFile::at(path).load().unwrap().unwrap();
    let stats = [Stat::Might, Stat::Armour, Stat::MaxHealth, Stat::Depth];
    assert_eq!(stats.map(|stat| run.stat(stat).to_i64()), [7, 1, 60, 19]);
    assert_eq!([Pool::Health, Pool::Money].map(|pool| run.pool(pool).to_i64()), [40, 36]);

    let world = run.world();
    let pieces = GEAR_PILES.into_iter().flat_map(|pile| world.pile(run.hero(), pile));
    let names: Vec<_> = pieces.map(|piece| world.archetype(piece).unwrap().name()).collect();
    let gear = ["Dagger", "MailCoat", "BrambleCharm", "FangCharm", "GarnetRing", "EmberFeather"];
    assert_eq!(names, gear);
    // Its monsters were saved with no tactics in the catalog.
    assert!(run.forecast().iter().any(|entry| matches!(entry.what, What::Activate(_))));
    assert!(bot::finish(&mut run).is_some());
}

#[test]
fn saving_never_writes_into_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, old) = (folder.path().join("run.save"), folder.path().join("old"));
    let first = Run::new(Archetype::Rogue, 1);
    SaveFile::at(&path).keep(&first).unwrap();
    fs::hard_link(&path, &old).unwrap();

    let second = Run::new(Archetype::Mage, 2);
    SaveFile::at(&path).keep(&second).unwrap();
    assert_eq!(fs::read(old).unwrap(), first.world().save());
    assert_eq!(fs::read(path).unwrap(), second.world().save());
}

#[test]
fn a_save_that_cannot_be_used_is_explained_and_left_alone() {
    let good = Run::new(Archetype::Knight, 1).world().save();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let outdated = |archetype| {
        let mut world = older::World::new(0);
        world.make_untyped(archetype, older::Setup::new());
        world.save()
    };
    let cases = [
        (b"Milk, eggs, lamp oil and fifty feet of rope.".to_vec(), "not a Ledger save"),
        (good[..good.len() / 2].to_vec(), "cut off"),
        (flipped, "damaged"),
        (vec![0; 2 << 20], "too large"),
        (World::new(0).save(), "no run of Delve"),
        (outdated(older::Archetype::Bard), "archetype Bard"),
        (outdated(older::Archetype::Knight), "would lose the pool Stamina"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.save");
    for (bytes, cause) in cases {
        fs::write(&path, &bytes).unwrap();
        let message = complaint(&path);
        assert!(message.contains(cause) && message.contains("run.save"), "{message}");
        assert!(fs::read(&path).unwrap() == bytes, "{cause}");
    }
    assert!(complaint(folder.path()).contains("not a file"));
}

#[test]
fn with_no_terminal_the_game_says_so_and_saves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert!(complaint(&folder.path().join("run.save")).contains("needs a terminal"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

fn complaint(save: &Path) -> String {
    let output =
        Command::new(env!("CARGO_BIN_EXE_delve")).arg("--save").arg(save).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    String::from_utf8(output.stderr).unwrap()
}

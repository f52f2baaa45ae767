//! The file of numbers.

use ledger_runtime::{Numbers, NumbersError};

use crate::{duel, file_of_duel, health_after_a_lunge, patched, realm};

fn read(bytes: &[u8]) -> Result<Numbers<duel::Catalog>, NumbersError> {
    Numbers::from_bytes(bytes)
}

#[test]
fn each_world_runs_on_its_own_numbers() {
    let cases = [
        ("100", "200", 200 - 20 - 15),
        ("7", "1", 100 - 14 - 15),
        ("13", "30", 100 - 37 - 15),
        ("3s", "5s", 100 - 20 - 25),
        ("1s", "500ms", 100 - 20 - 30),
        ("deal 5", "deal 0", 100 - 20),
        ("ability Lunge", "\n\nability Lunge", 100 - 20 - 15),
        ("ability Lunge", "# Was 7.\n#\n# Try 8.\nability Lunge", 100 - 20 - 15),
        ("table", "# Of the catalog.\n\n# Of the table.\ntable", 100 - 20 - 15),
    ];
    let tuned = |(old, new, health)| {
        (duel::World::new_tuned(0, &read(&file_of_duel(old, new)).unwrap()), health)
    };
    for (world, health) in cases.map(tuned) {
        assert_eq!(health_after_a_lunge(world.clone()), health);
    }
    assert_eq!(health_after_a_lunge(duel::World::new(0)), 100 - 20 - 15);
}

#[test]
fn a_world_says_which_numbers_it_runs_on() {
    let [same, other] = ["7", "8"].map(|new| read(&file_of_duel("7", new)).unwrap());
    let mut world = duel::World::new(0);
    assert_eq!(world.numbers().unwrap().id(), same.id());
    world.tune(&other).unwrap();
    assert_eq!(world.numbers().unwrap().to_bytes(), file_of_duel("7", "8"));
    assert!(world.runs_on(&other) && !world.runs_on(&same) && same.id() != other.id());
    assert!(patched::World::new(0).numbers().is_none());
}

#[test]
fn a_wrong_or_damaged_file_is_refused() {
    let file = file_of_duel("7", "8");
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(read(&damaged).is_err() && read(&file[..at]).is_err(), "byte {at}");
    }
    assert_eq!(read(&[&file[..], &[0; 8]].concat()), Err(NumbersError::Damaged));
    assert_eq!(read(&duel::World::new(0).save()), Err(NumbersError::NotNumbers));
    for (old, new) in [("7 +", "7 *"), ("one enemy", "one"), ("pool", "rate 30\npool")] {
        assert_eq!(read(&file_of_duel(old, new)), Err(NumbersError::OtherRules));
    }
    assert_eq!(Numbers::<realm::Catalog>::from_bytes(&file), Err(NumbersError::OtherRules));
    assert_eq!(Numbers::<patched::Catalog>::from_bytes(&file), Err(NumbersError::NotTunable));
}

#[test]
fn a_cell_is_tuned_for_its_row_alone() {
    use crate::mustered::{Ability, Archetype, Pool, World};
    let folder = tempfile::tempdir().unwrap();
    for file in ["mustered.ledger", "mustered.csv"] {
        let text = std::fs::read_to_string(format!("../proofs/content/{file}")).unwrap();
        std::fs::write(folder.path().join(file), text.replace("33", "60")).unwrap();
    }
    let file = crate::file_of(folder.path().join("mustered.ledger"));
    let mut world = World::new_tuned(0, &Numbers::from_bytes(&file).unwrap());
    let [archer, pikeman] = [Archetype::Archer, Archetype::Pikeman]
        .map(|kind| world.make_untyped(kind, ledger_runtime::Setup::new()));
    world.act_untyped(pikeman, Ability::PikemanBlow, archer).unwrap();
    world.act_untyped(archer, Ability::ArcherBlow, pikeman).unwrap();
    let health = |who| world.pool(who, Pool::Health).unwrap().to_i64();
    assert_eq!([archer, pikeman].map(health), [80, 93]);
}

#[test]
fn equal_defaults_in_a_block_of_rows_are_tuned_apart() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rows.csv"), "Name\nJab\nCut\n").unwrap();
    let [same, apart] = [1, 2].map(|default| {
        let path = folder.path().join("game.ledger");
        let text =
            format!("rows \"rows.csv\"\n  ability {{Name}}\n    takes X = 1, Y = {default}\n");
        std::fs::write(&path, text).unwrap();
        crate::file_of(path)
    });
    assert_eq!((&same[..16], same.len()), (&apart[..16], apart.len()));
    assert_ne!(same, apart);
}

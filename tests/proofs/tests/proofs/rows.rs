//! What a game sees of declarations that are rows of a sheet.

use ledger_runtime::rules::glue::Rules;
use ledger_runtime::{Num, Setup};

mod mustered {
    type Probe = crate::tuning::Tunable;
    include!(concat!(env!("OUT_DIR"), "/ledger/names/mustered.rs"));
}

use mustered::{Ability, Archetype, Effect, World, abilities, archetypes, draws, effects};

#[test]
fn rows_have_structs_if_the_build_asks() {
    let mut world = World::new(0);
    let (archer, foe) = (world.make::<archetypes::Archer>(), world.make::<archetypes::Pikeman>());
    world.act(archer, abilities::ArcherBlow::default().with_extra(1), foe).unwrap();
    world.apply(foe, effects::GhostMark).unwrap();
    assert_eq!(world.get(foe).unwrap().health(), Num::new(92));
    let held: Vec<_> = world.instances(foe).map(|it| it.effect()).collect();
    assert_eq!(held, [Effect::ArcherMark, Effect::GhostMark]);
    assert_eq!(world.draw::<draws::Muster>(foe), Ok(Some(draws::Muster::Pikeman)));
}

#[test]
fn a_fault_in_shared_code_cites_its_row() {
    let mut world = World::new(0);
    let ghost = world.make_untyped(Archetype::Ghost, Setup::new());
    world.act_untyped(ghost, Ability::GhostBlow, ghost).unwrap();
    let [fault] = world.faults() else { panic!("{:?}", world.faults()) };
    assert!(fault.file().ends_with("mustered.csv"), "{fault}");
    assert_eq!((fault.declaration(), fault.line()), ("GhostBlow", 4));
}

#[test]
fn a_cell_is_tuned_for_its_row_alone() {
    let mut values = mustered::Catalog::NUMBERS.values.as_chunks().0.iter();
    let place = values.position(|it| i64::from_le_bytes(*it) == 33_000_000).unwrap();
    let mut world = World::new(0);
    world.set_number(place as u32, Num::new(60));
    let (archer, pikeman) =
        (world.make::<archetypes::Archer>(), world.make::<archetypes::Pikeman>());
    world.act_untyped(pikeman, Ability::PikemanBlow, archer).unwrap();
    world.act_untyped(archer, Ability::ArcherBlow, pikeman).unwrap();
    assert_eq!(world.get(archer).unwrap().health(), Num::new(80));
    assert_eq!(world.get(pikeman).unwrap().health(), Num::new(93));
}

//! What a game sees of declarations that are rows of a sheet.

use ledger_runtime::{Num, Setup};

mod mustered {
    ledger_runtime::include_catalog!("mustered");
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

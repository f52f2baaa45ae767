//! Random runs, on other numbers than the code was built with.

use ledger_proofs::{Facts, Random, Run};
use ledger_runtime::{Catalog, Num, Numbers, World};

use crate::{field, file_of, guild, mustered, patched, realm};

fn step<C: Catalog>(run: &mut Run, world: &mut World<C>) -> [Facts; 2] {
    let answer = run.step(world).take(world);
    [Facts::of_answer(answer), Facts::of(world)]
}

#[test]
fn a_tuned_world_goes_on_as_its_save_does_under_the_changed_catalog() {
    let file = file_of(concat!(env!("OUT_DIR"), "/patched.ledger"));
    let numbers = Numbers::<realm::Catalog>::from_bytes(&file).unwrap();
    let mut changed = 0;
    for seed in 0..30 {
        let (mut run, mut world) = (Run::new(seed), realm::World::new(seed));
        for _ in 0..seed * 5 {
            step(&mut run, &mut world);
        }
        let (mut loaded, _) = patched::World::load(&world.save()).unwrap();
        let (before, ids, now) = (Facts::of(&world), world.entities(), world.now());
        world.tune(&numbers).unwrap();
        assert_eq!((world.entities(), world.now()), (ids, now));
        changed += u32::from(Facts::of(&world) != before);
        let mut same_run = run.clone();
        for _ in 0..100 {
            let (ours, theirs) = (step(&mut run, &mut world), step(&mut same_run, &mut loaded));
            for (ours, theirs) in ours.iter().zip(&theirs) {
                assert_eq!(ours.difference(theirs), None, "seed {seed}");
            }
        }
    }
    assert!(changed > 20, "only {changed} worlds noticed");
}

#[test]
fn the_journal_goes_on() {
    let file = file_of(concat!(env!("OUT_DIR"), "/patched.ledger"));
    let (mut run, mut world) = (Run::new(3), realm::World::new(3));
    world.set_journal(true);
    for _ in 0..50 {
        step(&mut run, &mut world);
    }
    let before = Facts::of_journal(world.journal());
    world.tune(&Numbers::from_bytes(&file).unwrap()).unwrap();
    assert!(!before.list().is_empty());
    assert_eq!(Facts::of_journal(world.journal()), before);
}

/// A file's checksum is no secret, so it can hold what no catalog would be allowed.
fn runs_on_anything<C: Catalog>() {
    const WILD: [i64; 8] = [0, 1, -1, -1_000_000, 500_000, 1 << 52, i64::MAX, i64::MIN];
    let file = World::<C>::new(0).numbers().unwrap().to_bytes();
    let own = file[16..file.len() - 8].as_chunks().0.iter().map(|it| i64::from_le_bytes(*it));
    for seed in 0..24 {
        let (mut random, odds) = (Random::new(seed), 1 << (seed % 6));
        let wild = own
            .clone()
            .map(|own| random.pick(&WILD).filter(|_| random.one_in(odds)).unwrap_or(own));
        let values: Vec<_> = wild.map(Num::from_millionths).collect();
        let file = ledger_runtime::rules::glue::file_of_numbers(C::SHAPE.unwrap(), &values);
        let numbers = Numbers::<C>::from_bytes(&file).unwrap();
        let (mut run, mut world) = (Run::new(seed), World::<C>::new(seed));
        for at in 0..120 {
            if at == seed % 2 * 60 {
                world.tune(&numbers).unwrap();
            }
            run.step(&world).take(&mut world);
        }
        let (loaded, _) = World::load_tuned(&world.save(), &numbers).unwrap();
        assert_eq!(loaded.entities(), world.entities(), "seed {seed}");
    }
}

#[test]
fn any_values_are_safe_in_combat_and_trade() {
    runs_on_anything::<realm::Catalog>();
}

#[test]
fn any_values_are_safe_in_things() {
    runs_on_anything::<guild::Catalog>();
}

#[test]
fn any_values_are_safe_in_control_and_space() {
    runs_on_anything::<field::Catalog>();
}

#[test]
fn any_values_are_safe_in_rows() {
    runs_on_anything::<mustered::Catalog>();
}

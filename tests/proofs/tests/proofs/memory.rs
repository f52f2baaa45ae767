//! What is promised to allocate nothing, or no more in a large world than in a small one.

use allocation_counter::measure;
use ledger_proofs::realm::archetypes::{Fighter, Mage};
use ledger_proofs::realm::*;
use ledger_proofs::{Answer, Run, Step};

use crate::support::{assert_often, for_each_seed};

fn round(world: &mut World, mage: Id<Mage>, fighter: Id<Fighter>) {
    world.act(mage, abilities::Fireball::default(), fighter).unwrap();
    world.advance(Ticks::from_seconds(2));
    world.act(fighter, abilities::Slash, mage).unwrap();
    world.advance(Ticks::from_seconds(6));
    for who in [mage.entity(), fighter.entity()] {
        world.heal(who, 100).unwrap();
    }
    world.drain_journal();
}

#[test]
fn a_steady_fight_and_its_copies_allocate_nothing() {
    for has_journal in [false, true] {
        let (mut world, mut copy) = (World::new(1), World::new(2));
        let (mage, fighter) = (world.make(), world.make());
        world.set_journal(has_journal);
        let mut fight = || {
            for _ in 0..50 {
                round(&mut world, mage, fighter);
                copy.clone_from(&world);
            }
        };
        assert!(measure(&mut fight).count_total > 0);
        assert_eq!(measure(&mut fight).count_total, 0, "with the journal on: {has_journal}");
    }
}

/// The first time grows the buffers. Going back and running again is what rollback does.
/// Only a trader that is made or gains a level allocates, to choose its offers.
#[test]
fn any_steps_allocate_nothing_when_they_are_taken_again() {
    let levels = |world: &World| -> u32 {
        world.entities().into_iter().filter_map(|who| Some(world.trader(who)?.level)).sum()
    };
    let mut done = 0;
    for_each_seed(10, |seed| {
        let (mut start, mut run) = (World::new(seed), Run::new(seed));
        start.set_journal(seed % 2 == 0);
        let (mut world, mut steps) = (start.clone(), Vec::<Step<Catalog>>::new());
        for _ in 0..400 {
            steps.push(run.step(&world));
            steps[steps.len() - 1].take(&mut world);
        }
        assert_eq!(measure(|| world.clone_from(&start)).count_total, 0);
        for step in &steps {
            let (before, mut answer) = (levels(&world), Answer::Gone);
            let allocations = measure(|| answer = step.take(&mut world)).count_total;
            assert!(allocations == 0 || levels(&world) > before, "{step:?}: {allocations}");
            done += u32::from(allocations == 0 && matches!(answer, Answer::Done(_)));
        }
    });
    assert_often(done, 1500, "a step was done with no allocation");
}

#[test]
fn a_preview_takes_as_much_memory_among_many_as_among_few() {
    let [few, many] = [10, 10_000].map(|crowd| {
        let mut world = World::new(1);
        let (mage, fighter) = (world.make::<Mage>(), world.make::<Fighter>());
        for _ in 0..crowd {
            world.make::<Fighter>();
        }
        measure(|| drop(world.preview(mage, Ability::Fireball, fighter).unwrap())).bytes_total
    });
    assert!(many <= 2 * few, "{few} bytes among few, and {many} among many");
}

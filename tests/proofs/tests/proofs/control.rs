//! Idle instances, Deaths together and `afterwards`, as a game meets them.

use allocation_counter::measure;
use ledger_proofs::field::archetypes::{Imp, Knight};
use ledger_proofs::field::*;
use ledger_runtime::Origin;

use crate::properties::at_each_step;
use crate::support::assert_often;

/// What the lines of `field.ledger` say of an instance, given the rest that its holder has.
fn should_be_idle(world: &World, holder: Entity, it: Instance<'_>) -> bool {
    let is_at_work = |other: &Instance<'_>| {
        !matches!(other.effect(), Effect::Ward | Effect::Charm) || other.origin() == Origin::Lent
    };
    let suppresses = |other: Instance<'_>| match other.effect() {
        Effect::Hushed => it.tags().has(Tag::Magic),
        Effect::Broken => it.tags().has(Tag::Magic) || it.tags().has(Tag::Passive),
        Effect::Ward => it.tags().has(Tag::Curse) && it.effect() != Effect::Broken,
        _ => false,
    };
    let rank = |it: Instance<'_>| (it.value("Level").unwrap().number(), !it.id().to_bits()[1]);
    let outdoes = |other: Instance<'_>| {
        [it, other].map(Instance::effect) == [Effect::Torch; 2] && rank(other) > rank(it)
    };
    world.instances(holder).filter(is_at_work).any(|other| suppresses(other) || outdoes(other))
}

#[test]
fn an_instance_is_idle_just_while_it_is_suppressed_or_outdone() {
    let mut idle = 0;
    at_each_step::<Catalog>(20, |world, _, _| {
        for holder in world.entities() {
            // No game can read the strength of a charm.
            for it in world.instances(holder).filter(|it| it.effect() != Effect::Charm) {
                assert_eq!(it.is_idle(), should_be_idle(world, holder, it), "{it:?} of {holder:?}");
                assert_eq!(it.is_idle(), it.idled_by().is_some_and(|cause| cause.id() != it.id()));
                idle += u32::from(it.is_idle());
            }
        }
    });
    assert_often(idle, 500, "an instance was idle");
}

/// In a line, each within the blast of the last, and so hurt that one blast kills.
fn line_of_imps(world: &mut World, count: i32) -> Vec<Id<Imp>> {
    let imps: Vec<_> = (0..count).map(|_| world.make::<Imp>()).collect();
    world.place_all(imps.iter().zip(0..).map(|(&imp, place)| (imp, [3 * place, 0]))).unwrap();
    imps.iter().for_each(|&imp| world.set_pool(imp, Pool::Health, 10).unwrap());
    imps
}

#[test]
fn a_chain_reaction_has_no_depth_and_allocates_nothing() {
    let mut world = World::new(1);
    let imps = line_of_imps(&mut world, 10_000);
    let mut blow_up = || {
        world.kill(imps[0]).unwrap();
        let dead = imps.iter().filter(|&&imp| !world.is_alive(imp)).count();
        assert_eq!((dead, world.faults()), (10_000, &[][..]));
        imps.iter().for_each(|&imp| world.revive(imp, 10).unwrap());
    };
    blow_up();
    assert_eq!(measure(blow_up).count_total, 0);
}

#[test]
fn deaths_together_follow_every_blow_in_the_journal_as_parts_of_the_act() {
    let mut world = World::new(1);
    let (imps, knight) = (line_of_imps(&mut world, 2), world.make::<Knight>());
    world.place(knight, [-3, 0]).unwrap();
    world.set_pool(knight, Pool::Health, 50).unwrap();
    world.set_journal(true);
    world.act(knight, abilities::Quake, ()).unwrap();
    let of_the_act = world.journal().iter().filter(|it| it.parent == Some(world.journal()[0].id));
    let [one, other, knight] = [imps[0].entity(), imps[1].entity(), knight.entity()];
    assert_eq!(
        of_the_act.map(|it| (it.what, it.target)).collect::<Vec<_>>(),
        [
            (What::Damage, one),
            (What::Damage, other),
            (What::Damage, knight),
            (What::Death, one),
            (What::Death, other)
        ]
    );
}

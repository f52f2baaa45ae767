//! Happenings nest 64 deep in a catalog of 2,000 definitions, on a thread's usual 2 MiB of stack.
//!
//! A debug build has the largest frames. The build script writes the catalog.

use std::thread;

use ledger_runtime::FaultKind;
use rules::archetypes::Subject;
use rules::*;

mod rules {
    ledger_runtime::include_catalog!("deep");
}

fn assert_reaches_the_limit(name: &str, run: impl Fn(&mut World, Id<Subject>) + Sync) {
    let nest = || {
        let mut world = World::new(1);
        world.set_journal(true);
        let subject = world.make_with(Setup::new().team(1));
        run(&mut world, subject);
        let kinds: Vec<_> = world.faults().iter().map(|fault| fault.kind()).collect();
        assert!(kinds.contains(&FaultKind::TooDeep), "{name} gave {kinds:?}");
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().name(name.into()).stack_size(2 << 20);
        thread.spawn_scoped(scope, nest).unwrap();
    });
}

#[test]
fn the_catalog_has_2000_definitions() {
    assert_eq!(Effect::ALL.len() + Ability::ALL.len(), 2_000);
}

#[test]
fn rules_and_blocks_nest_to_the_limit() {
    use Effect::*;

    for effect in [Hurt199, Drained0, Started100, Ended7, Dying150, Pinged199] {
        assert_reaches_the_limit(effect.name(), |world, subject| {
            world.apply(subject, effect).unwrap();
            world.raise(subject, Event::Ping, 0).unwrap();
            world.deal(subject, if effect == Dying150 { Num::MAX } else { Num::ONE }).unwrap();
            world.remove(subject, effect).unwrap();
        });
    }
}

#[test]
fn auras_nest_to_the_limit() {
    assert_reaches_the_limit("auras", |world, subject| {
        world.make_with::<Subject>(Setup::new().team(1));
        world.apply(subject, Effect::Banner42).unwrap();
    });
}

#[test]
fn triggers_and_hits_nest_to_the_limit_in_a_preview_too() {
    for ability in [Ability::Trigger0, Ability::Strike0] {
        assert_reaches_the_limit(ability.name(), |world, subject| {
            world.preview(subject, ability, subject).unwrap();
            world.act_untyped(subject, ability, subject).unwrap();
        });
    }
}

#[test]
fn acts_nest_to_the_limit() {
    assert_reaches_the_limit("acts", |world, subject| {
        world.set_base(subject, Stat::Power, 1).unwrap();
        world.act_untyped(subject, Ability::Trigger0, ()).unwrap();
    });
}

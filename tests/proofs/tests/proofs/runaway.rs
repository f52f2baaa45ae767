//! Content that would never end is cut short with a fault, and leaves a valid world.

use ledger_runtime::FaultKind::{self, *};

use crate::catalogs::runaway::archetypes::{Leaky, Rabbit, Subject};
use crate::catalogs::runaway::*;
use crate::support::assert_valid;

struct Aftermath {
    world: World,
    subject: Entity,
    /// Each kind once, in the order in which they first came.
    faults: Vec<FaultKind>,
}

impl Aftermath {
    fn of(run: impl FnOnce(&mut World, Entity)) -> Self {
        let mut world = World::new(1);
        let subject = world.make::<Subject>().entity();
        run(&mut world, subject);
        assert_valid(&world);
        let mut faults: Vec<_> = world.faults().iter().map(|fault| fault.kind()).collect();
        faults.dedup();
        Self { world, subject, faults }
    }

    fn of_act(ability: Ability) -> Self {
        Self::of(|world, subject| world.act_untyped(subject, ability, ()).unwrap())
    }

    fn count(&self) -> i64 {
        self.world.pool(self.subject, Pool::Count).unwrap().to_i64()
    }
}

#[test]
fn a_loop_stops_at_a_million_statements_and_turns_and_the_next_act_runs() {
    let mut after = Aftermath::of_act(Ability::Spin);
    assert_eq!((after.count(), &after.faults[..]), (499_999, &[TooLong][..]));
    after.world.act_untyped(after.subject, Ability::Dice, ()).unwrap();
    assert_eq!(after.count(), 499_999 + 1_000);
    assert_eq!(Aftermath::of_act(Ability::Nest).faults, [TooLong]);
}

#[test]
fn a_preview_of_an_endless_act_ends_and_records_no_fault() {
    let after =
        Aftermath::of(|world, subject| drop(world.preview(subject, Ability::Nest, ()).unwrap()));
    assert_eq!(after.faults, []);
}

#[test]
fn triggers_and_makings_stop_at_depth_64() {
    let after = Aftermath::of_act(Ability::Recur);
    assert_eq!((after.count(), &after.faults[..]), (64, &[TooDeep][..]));
    let after = Aftermath::of_act(Ability::Breed);
    assert_eq!((after.world.entities().len(), &after.faults[..]), (1 + 64, &[TooDeep][..]));
}

#[test]
fn what_doubles_at_each_level_ends_and_keeps_only_so_many_faults() {
    assert_eq!(Aftermath::of_act(Ability::Fork).world.faults().len(), 256);
    let after = Aftermath::of(|world, subject| {
        world.apply(subject, effects::Storm).unwrap();
        world.raise(subject, Event::Ping, 0).unwrap();
    });
    assert_eq!(after.faults, [TooDeep]);
}

#[test]
fn two_reflections_stop_by_themselves_unless_they_chain() {
    for (effect, blows, faults) in [(Effect::Mirror, 3, &[][..]), (Effect::Echo, 64, &[TooDeep])] {
        let after = Aftermath::of(|world, subject| {
            let other = world.make::<Subject>();
            world.apply(subject, effect).unwrap();
            world.apply(other, effect).unwrap();
            world.set_journal(true);
            world.by(other).deal(subject, 1).unwrap();
        });
        let damage = after.world.journal().iter().filter(|entry| entry.what == What::Damage);
        assert_eq!((damage.count(), &after.faults[..]), (blows, faults), "{effect}");
    }
}

#[test]
fn one_that_dies_again_whenever_it_is_revived_comes_to_rest() {
    let after = Aftermath::of(|world, subject| {
        world.apply(subject, effects::Undying).unwrap();
        world.deal(subject, Num::MAX).unwrap();
    });
    assert_eq!(after.world.pool(after.subject, Pool::Health), Some(Num::ZERO));
}

#[test]
fn timers_of_no_time_run_once_a_tick() {
    let after = Aftermath::of(|world, subject| {
        world.apply(subject, effects::Flicker).unwrap();
        world.apply(subject, effects::Phoenix).unwrap();
        world.advance(Ticks::new(1_000));
    });
    assert_eq!((after.count(), &after.faults[..]), (1_000, &[][..]));
    assert!(after.world.has_effect(after.subject, Effect::Phoenix));
}

#[test]
fn a_flood_of_instances_or_of_refills_ends() {
    let after = Aftermath::of_act(Ability::Flood);
    assert_eq!(after.world.instances(after.subject).count(), 25_000);
    assert_eq!(after.faults, [TooManyInstances]);
    let after = Aftermath::of(|world, _| {
        let leaky = world.make::<Leaky>();
        world.act(leaky, abilities::Rush, ()).unwrap();
    });
    assert_eq!(after.faults, [TooLong]);
}

#[test]
fn an_effect_that_doubles_each_second_stops_at_the_limit_on_instances() {
    let after = Aftermath::of(|world, subject| {
        world.apply(subject, effects::Spreading).unwrap();
        world.advance(Ticks::from_seconds(30));
    });
    assert_eq!(after.world.instances(after.subject).count(), 25_000);
    assert_eq!(
        (after.world.faults()[0].declaration(), &after.faults[..]),
        ("Spreading", &[TooManyInstances][..])
    );
}

#[test]
fn a_full_holder_can_still_renew_and_replace_and_the_game_can_still_apply() {
    let after = Aftermath::of(|world, subject| {
        world.set_instance_limit(3);
        world.act_untyped(subject, Ability::Trickle, ()).unwrap();
        assert!(world.faults().is_empty());
        world.act_untyped(subject, Ability::Trickle, ()).unwrap();
        assert_eq!((world.faults().len(), world.instances(subject).count()), (1, 3));
        assert!(world.apply(subject, effects::Drop).unwrap().is_some());
        *world = World::load(&world.save()).unwrap().0;
        assert_eq!((world.instance_limit(), world.instances(subject).count()), (3, 4));
        world.remove(subject, Effect::Drop).unwrap();
        world.act_untyped(subject, Ability::Trickle, ()).unwrap();
    });
    assert_eq!((after.world.instances(after.subject).count(), &after.faults[..]), (3, &[][..]));
}

#[test]
fn a_high_limit_on_instances_is_exact_on_the_way_up_and_down() {
    Aftermath::of(|world, subject| {
        world.set_instance_limit(70_000);
        for removed in [0, 1, 4_465, 4_466, 10_000] {
            world.remove_stacks(subject, Effect::Drop, removed).unwrap();
            world.act_untyped(subject, Ability::Flood, ()).unwrap();
            assert_eq!(world.instances(subject).count(), 70_000);
        }
    });
}

#[test]
fn entities_that_double_each_second_stop_at_the_limit_which_is_saved() {
    let after = Aftermath::of(|world, subject| {
        world.set_entity_limit(100);
        world.make::<Rabbit>();
        world.advance(Ticks::from_seconds(60));
        assert_eq!(world.entities().len(), 100);
        let extra = world.make::<Rabbit>();
        *world = World::load(&world.save()).unwrap().0;
        assert_eq!((world.entity_limit(), world.entities().len()), (100, 101));
        world.leave(extra).unwrap();
        world.leave(subject).unwrap();
        world.advance(Ticks::from_seconds(1));
    });
    assert_eq!((after.world.entities().len(), &after.faults[..]), (100, &[TooManyEntities][..]));
}

#[test]
fn a_full_journal_keeps_its_first_entries_and_counts_the_rest() {
    let journal = |limit| {
        let mut after = Aftermath::of(|world, subject| {
            world.set_journal_limit(limit);
            world.set_journal(true);
            world.apply(subject, effects::Echo).unwrap();
            world.deal(subject, 1).unwrap();
        });
        let (left_out, first) =
            (after.world.clone().journal_overflow(), after.world.journal().to_vec());
        after.world.drain_journal();
        after.world.heal(after.subject, 1).unwrap();
        assert_eq!(after.world.journal_overflow(), 0);
        (first, left_out, after.world.journal().to_vec())
    };
    let ((all, none, next), (first, left_out, next_too)) = (journal(None), journal(Some(5)));
    assert_eq!((&first[..], left_out as usize, none), (&all[..5], all.len() - 5, 0));
    assert_eq!(next, next_too);
}

#[test]
fn arithmetic_saturates_or_faults_with_its_line() {
    assert_eq!(Aftermath::of_act(Ability::Powers).count(), Num::MAX.to_i64());
    let after = Aftermath::of_act(Ability::Divide);
    assert_eq!((after.count(), &after.faults[..]), (0, &[DivisionByZero, NegativeRoot][..]));
    let mut lines = include_str!("../../content/runaway.ledger").lines();
    let line = 1 + lines.position(|line| line.contains("1 / Count")).unwrap();
    let text = after.world.faults()[0].to_string();
    assert!(
        text.ends_with(&format!("runaway.ledger:{line}: division by zero, in Divide")),
        "{text}"
    );
}

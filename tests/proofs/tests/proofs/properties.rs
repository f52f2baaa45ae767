//! What holds at every step of random runs, in each catalog.

use ledger_proofs::{Answer, Facts, Random, Run, Step};
use ledger_runtime::{Application, Catalog, Entry, Group, Named, Ticks, View, What, World};

use crate::support::{assert_often, assert_valid, for_each_seed, instances};

macro_rules! in_each_catalog {
    ($($property:ident,)*) => {$(
        mod $property {
            #[test]
            fn realm() {
                super::$property::<ledger_proofs::realm::Catalog>();
            }

            #[test]
            fn guild() {
                super::$property::<ledger_proofs::guild::Catalog>();
            }

            #[test]
            fn field() {
                super::$property::<ledger_proofs::field::Catalog>();
            }

            #[test]
            fn prices() {
                super::$property::<ledger_proofs::prices::Catalog>();
            }

            #[test]
            fn brawl() {
                super::$property::<ledger_proofs::brawl::Catalog>();
            }
        }
    )*};
}

in_each_catalog! {
    pools_are_within_bounds_and_stats_are_current,
    what_is_refused_changes_nothing,
    a_preview_changes_nothing_and_equals_the_act_without_dice,
    one_long_advance_equals_many_short_ones,
    applying_and_removing_an_effect_restores_every_stat,
    a_load_or_a_clone_changes_nothing_that_follows,
    the_checksum_follows_the_state_and_not_the_history,
    calls_that_are_taken_back_leave_no_trace,
    a_group_fills_a_list_in_the_order_of_making,
}

const STEPS: u32 = 200;

/// Calls `test` with each world of each run, before the step that comes next.
pub fn at_each_step<C: Catalog>(
    seeds: u64,
    mut test: impl FnMut(&mut World<C>, &Step<C>, &mut Run),
) {
    for_each_seed(seeds, |seed| {
        let (mut world, mut run) = (World::new(seed), Run::new(seed));
        world.set_journal(seed % 2 == 0);
        for _ in 0..STEPS {
            let step = run.step(&world);
            test(&mut world, &step, &mut run);
            step.take(&mut world);
            world.drain_journal();
            world.drain_faults();
        }
    });
}

/// One world makes each call plainly. The other first tries it with some more, and takes those back.
fn calls_that_are_taken_back_leave_no_trace<C: Catalog>() {
    let mut changed = 0;
    for_each_seed(3, |seed| {
        let [mut plain, mut wary] = [World::<C>::new(seed), World::new(seed)];
        let (mut run, mut detour) = (Run::new(seed), Run::new(!seed));
        plain.set_journal(true);
        wary.set_journal(true);
        for turn in 0..STEPS {
            let (step, before) = (run.step(&plain), plain.checksum());
            let tried = wary.tentatively(|world| {
                step.take(world);
                (0..3).for_each(|_| _ = detour.step(world).take(world));
                Err::<(), _>(world.checksum())
            });
            changed += u32::from(tried != Err(before));
            step.take(&mut plain);
            if turn % 2 == 0 {
                step.take(&mut wary);
            } else {
                wary.tentatively(|world| Ok::<_, ()>(step.take(world))).unwrap();
            }
            assert_same(&plain, &wary, &step);
            assert!(plain.drain_journal().eq(wary.drain_journal()), "at {step:?}");
            assert!(plain.drain_faults().eq(wary.drain_faults()), "at {step:?}");
        }
    });
    assert_often(changed, STEPS, "what was taken back had changed the world");
}

fn a_group_fills_a_list_in_the_order_of_making<C: Catalog>() {
    let (mut members, mut met) = (Vec::new(), 0);
    at_each_step::<C>(2, |world, _, _| {
        for who in world.entities() {
            let is_teammate =
                |other: &_| world.team(who) != Some(0) && world.team(who) == world.team(*other);
            let is_apart = |other| {
                world.is_thing(other) || world.pile_of(other).is_some_and(|it| it.name() == "Bench")
            };
            let others = world.living().into_iter().filter(|&it| it != who && !is_apart(it));
            let (allies, enemies): (Vec<_>, Vec<_>) = others.partition(is_teammate);
            met += u32::from(!allies.is_empty() && !enemies.is_empty());
            for (group, expected) in [(Group::Allies, allies), (Group::Enemies, enemies)] {
                world.group_into(who, group, &mut members);
                assert_eq!(members, expected);
            }
        }
    });
    assert_often(met, 50, "an entity had both allies and enemies");
}

#[track_caller]
fn assert_same<C: Catalog>(one: &World<C>, other: &World<C>, step: &Step<C>) {
    assert_eq!(Facts::of(one).difference(&Facts::of(other)), None, "at {step:?}");
    assert_eq!(Facts::of_departed(one).difference(&Facts::of_departed(other)), None, "at {step:?}");
    if one.checksum() != other.checksum() {
        let (one, other) = (one.to_json(), other.to_json());
        let lines = one.lines().zip(other.lines()).find(|(one, other)| one != other);
        panic!("the checksums differ at {step:?}, first in {lines:?}");
    }
}

#[track_caller]
fn assert_same_journal<C: Catalog>(one: &View<'_, C>, other: &View<'_, C>, step: &Step<C>) {
    let (one, other) = (one.journal(), other.journal());
    let lines = |journal: &[Entry<C>]| journal.iter().map(|it| format!("\n{it:?}")).collect();
    if let Some(difference) = Facts::of_journal(one).difference(&Facts::of_journal(other)) {
        let [one, other]: [String; 2] = [lines(one), lines(other)];
        panic!("the journals differ at {step:?}, in {difference:?}:{one}\n\nagainst{other}");
    }
}

fn with_journal<C: Catalog>(world: &World<C>) -> World<C> {
    let mut copy = world.clone();
    copy.set_journal(true);
    copy
}

fn pools_are_within_bounds_and_stats_are_current<C: Catalog>() {
    let mut affected = 0;
    at_each_step::<C>(20, |world, _, _| {
        assert_valid(world);
        affected += u32::from(instances(world) > 0);
    });
    assert_often(affected, 1000, "a world with effects was checked");
}

fn what_is_refused_changes_nothing<C: Catalog>() {
    let mut refusals = 0;
    at_each_step::<C>(15, |world, step, _| {
        let mut tried = world.clone();
        let answer = step.take(&mut tried);
        let refusal = if let Answer::Refused(refusal) = answer { Some(refusal) } else { None };
        match *step {
            Step::Act(actor, call, ref targets) => {
                assert_eq!(world.check(actor, call, targets).err(), refusal, "{step:?}");
            }
            Step::Trade { buyer, trader, offer } => {
                assert_eq!(world.check_trade(buyer, trader, offer).err(), refusal, "{step:?}");
            }
            _ => {}
        }
        if refusal.is_some() || answer == Answer::Gone {
            refusals += 1;
            assert_same(world, &tried, step);
            assert!(tried.journal().is_empty() && tried.faults().is_empty(), "{step:?}");
        }
    });
    assert_often(refusals, 100, "a step was refused");
}

fn a_preview_changes_nothing_and_equals_the_act_without_dice<C: Catalog>() {
    let dice = |world: &World<C>| {
        let json = world.to_json();
        ["\"rolled\"", "\"shuffled\""]
            .map(|field| json.lines().find(|line| line.contains(field)).unwrap().to_owned())
    };
    let (mut compared, mut journals) = (0, 0);
    at_each_step::<C>(15, |world, step, _| {
        let before = world.checksum();
        let preview = match *step {
            Step::Act(actor, call, ref targets) => world.preview(actor, call, targets),
            Step::Trade { buyer, trader, offer } => world.preview_trade(buyer, trader, offer),
            _ => return,
        };
        assert_eq!(world.checksum(), before, "{step:?}");
        let mut done = with_journal(world);
        let answer = step.take(&mut done);
        let Ok(preview) = preview else {
            return assert_eq!(preview.err().map(Answer::Refused), Some(answer), "{step:?}");
        };
        assert!(matches!(answer, Answer::Done(_)), "{step:?} gave {answer:?}");
        let mut kinds = done.journal().iter().map(|entry| entry.what);
        let goes_on = kinds.any(|what| matches!(what, What::CastStarted(_) | What::Drew(..)));
        if !goes_on && dice(world) == dice(&done) {
            compared += 1;
            assert_eq!(Facts::of(&preview).difference(&Facts::of(&done)), None, "{step:?}");
            if !preview.journal().is_empty() {
                journals += 1;
                assert_same_journal(&preview, &done, step);
            }
        }
    });
    assert_often(compared, 100, "a preview was compared with its act");
    assert_often(journals, 40, "their journals were compared");
}

fn one_long_advance_equals_many_short_ones<C: Catalog>() {
    let mut eventful = 0;
    at_each_step::<C>(10, |world, step, run| {
        if !matches!(step, Step::Advance(_)) {
            return;
        }
        let time = run.time::<C>().whole() * (1 + run.random.below(12));
        let (mut long, mut short) = (with_journal(world), with_journal(world));
        long.advance(Ticks::new(time));
        let (mut left, longest) = (time, 2 + run.random.below(time / 4 + 1));
        while left > 0 {
            let part = run.random.below(longest).min(left);
            short.advance(Ticks::new(part));
            left -= part;
        }
        let step = Step::Advance(Ticks::new(time));
        assert_same(&long, &short, &step);
        assert_same_journal(&long, &short, &step);
        eventful += u32::from(!long.journal().is_empty());
    });
    assert_often(eventful, 50, "something happened in the time");
}

/// Rules may answer the two happenings, and a fallen max cuts a pool for good. Both can move a
/// stat, so such cases are left out.
fn applying_and_removing_an_effect_restores_every_stat<C: Catalog>() {
    let about = |world: &World<C>, topics: &[&str]| {
        let mut facts = Facts::of(world).list().to_vec();
        facts.retain(|fact| topics.contains(&fact.topic));
        facts
    };
    let (stats, mut restored) = (["stat", "base", "tagged stat", "max"], 0);
    at_each_step::<C>(4, |world, _, run| {
        let (living, effect) = (world.living(), run.random.pick(C::Effect::ALL).unwrap());
        let Some((source, holder)) = run.random.pick(&living).zip(run.random.pick(&living)) else {
            return;
        };
        let mut copy = with_journal(world);
        let application = Application::new(effect).stacks(1 + run.random.below(3));
        let Some(id) = copy.by(source).apply(holder, application).unwrap() else { return };
        let has_moved = about(&copy, &stats) != about(world, &stats);
        copy.remove_instance(id).unwrap();
        let is_plain = copy.journal().iter().all(|entry| {
            [What::Apply(effect), What::Remove(effect)].contains(&entry.what)
                || matches!(entry.what, What::AuraGained(_) | What::AuraLost(_))
        });
        let rest = ["pool", "instance", "radius"];
        if is_plain && about(&copy, &rest) == about(world, &rest) {
            assert_eq!(about(&copy, &stats), about(world, &stats), "{effect} on {holder:?}");
            restored += u32::from(has_moved);
        }
    });
    let least = if C::Stat::ALL.is_empty() { 0 } else { 30 };
    assert_often(restored, least, "an effect moved a stat and was removed");
}

/// The twin is replaced again and again, and must keep step with a world that never is.
fn a_load_or_a_clone_changes_nothing_that_follows<C: Catalog>() {
    let (mut spare, mut replaced) = (World::<C>::new(0), [0; 3]);
    for_each_seed(15, |seed| {
        let (mut world, mut twin) = (World::<C>::new(seed), World::new(seed));
        let (mut run, mut random) = (Run::new(seed), Random::new(!seed));
        let rarity = 3 + random.below(30);
        for _ in 0..STEPS {
            let way = random.below(rarity);
            if let Some(times) = replaced.get_mut(way as usize) {
                *times += u32::from(instances(&twin) > 0);
            }
            match way {
                0 => {
                    let bytes = twin.save();
                    let (loaded, report) = World::load(&bytes).unwrap();
                    assert!(report.is_whole(), "{report:?}");
                    assert!(loaded.save() == bytes, "the loaded world saves as other bytes");
                    twin = loaded;
                }
                1 => twin = twin.clone(),
                2 => {
                    // What is overwritten has a past of its own, in this run or an earlier one.
                    let mut detour = Run::new(random.bits());
                    for _ in 0..5 {
                        detour.step(&spare).take(&mut spare);
                    }
                    spare.clone_from(&twin);
                    std::mem::swap(&mut spare, &mut twin);
                }
                _ => {}
            }
            let step = run.step(&world);
            let answers = [&mut world, &mut twin].map(|world| {
                world.set_journal(false);
                world.set_journal(seed % 2 == 0);
                (step.take(world), world.drain_faults().collect::<Vec<_>>())
            });
            assert_eq!(answers[0], answers[1], "{step:?}");
            assert_same_journal(&world, &twin, &step);
            assert_same(&world, &twin, &step);
        }
    });
    for (times, way) in replaced.into_iter().zip(["loaded", "cloned", "cloned over another"]) {
        assert_often(times, 50, &format!("a world with effects was {way}"));
    }
}

#[test]
fn a_reseeded_world_rolls_by_its_seed_alone_and_saves_that() {
    use ledger_proofs::realm::{World, abilities::Gamble, archetypes::Mage};

    let winnings = |first_seed: u64, seed| {
        let mut world = World::new(first_seed);
        let mage = world.make::<Mage>();
        let gamble = |world: &mut World| {
            let before = world.get(mage).unwrap().money();
            world.act(mage, Gamble, ()).unwrap();
            world.get(mage).unwrap().money() - before
        };
        (0..first_seed).for_each(|_| _ = gamble(&mut world));
        world.reseed(seed);
        let mut loaded = World::load(&world.save()).unwrap().0;
        let rolls = [(); 5].map(|()| gamble(&mut world));
        assert_eq!([(); 5].map(|()| gamble(&mut loaded)), rolls);
        rolls
    };
    assert_eq!(winnings(1, 7), winnings(4, 7));
    assert_ne!(winnings(1, 7), winnings(1, 8));
}

/// The twin keeps a journal, skips what is refused, and takes time in two parts.
fn the_checksum_follows_the_state_and_not_the_history<C: Catalog>() {
    let (mut skipped, mut changed) = (0, 0);
    for_each_seed(10, |seed| {
        let (mut world, mut run) = (World::<C>::new(seed), Run::new(seed));
        let mut twin = with_journal(&world);
        let mut last = (Facts::of(&world), world.checksum());
        for _ in 0..STEPS {
            let step = run.step(&world);
            match (step.take(&mut world), &step) {
                (Answer::Refused(_) | Answer::Gone, _) => skipped += 1,
                (_, Step::Advance(time)) => {
                    let first = Ticks::new(time.whole() / 3);
                    twin.advance(first);
                    twin.advance(*time - first);
                }
                (answer, _) => assert_eq!(step.take(&mut twin), answer, "{step:?}"),
            }
            assert_same(&world, &twin, &step);
            let now = (Facts::of(&world), world.checksum());
            assert!(now.0 == last.0 || now.1 != last.1, "the checksum misses {step:?}");
            changed += u32::from(now.0 != last.0);
            last = now;
        }
    });
    assert_often(skipped, 100, "the twin skipped a step");
    assert_often(changed, 500, "a step changed the state");
}

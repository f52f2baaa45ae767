//! Stale ids, ids from another world and floats that are no numbers get an error or a stated result.

use ledger_proofs::realm::archetypes::{Apothecary, Fighter, Mage};
use ledger_proofs::realm::*;
use ledger_proofs::{Answer, Facts, Run, Statement, Step};
use ledger_runtime::{Group, InstanceId};

use crate::support::{assert_often, assert_valid, for_each_seed};

/// Each way to change a world, aimed at `who`.
fn steps_on(who: Entity, other: Entity, amount: Num) -> Vec<Step<Catalog>> {
    let (time, ability, pool) = (Ticks::from_num(amount), Ability::Fireball, Pool::Mana);
    let ward = effects::Ward::default().with_level(amount).with_charge(time);
    let fireball = abilities::Fireball::default().with_level(amount).with_charge(time);
    let statements = [
        Statement::Deal(amount),
        Statement::Heal(amount),
        Statement::Gain(Pool::Money, amount),
        Statement::Lose(Pool::Karma, amount),
        Statement::Raise(Event::Shout, amount),
        Statement::Apply(ward.into()),
        Statement::Apply(Application::new(Effect::Frenzy).stacks(amount)),
        Statement::Apply(Application::new(Effect::Burning).lasting(time)),
        Statement::Remove(Effect::Ward),
        Statement::RemoveStacks(Effect::Frenzy, amount),
        Statement::RemoveHaving(Tag::Buff, Some(amount)),
        Statement::RemoveInstance(InstanceId::from_bits([who.to_bits(), u64::MAX])),
        Statement::Interrupt,
    ];
    let statement = |statement| Step::Statement { by: other, tag: None, to: who, statement };
    let mut steps = Vec::from(statements.map(statement));
    steps.extend([
        Step::Statement { by: who, tag: None, to: other, statement: Statement::Deal(amount) },
        Step::Act(who, fireball.into(), vec![other]),
        Step::Act(other, Ability::Slash.into(), vec![who]),
        Step::Land(who, abilities::Arrow::default().with_distance(amount).into(), vec![other]),
        Step::Revive(who, amount),
        Step::SetBase(who, Stat::Vigor, amount),
        Step::SetPool(who, pool, amount),
        Step::SetTeam(who, amount),
        Step::ResetCooldown(who, ability),
        Step::RestartCooldown(who, ability),
        Step::HastenCooldown(who, ability, time),
        Step::HastenRefill(who, pool, time),
        Step::SetDrawCount(who, Draw::Wilds, amount),
        Step::Draw(who, Draw::Wilds),
        Step::Trade { buyer: who, trader: other, offer: Offer::BuyHerbs },
        Step::Trade { buyer: other, trader: who, offer: Offer::BuyHerbs },
        Step::Restock(who),
        Step::SetXp(who, amount),
        Step::Leave(who),
    ]);
    steps
}

fn assert_names_no_one(world: &mut World, who: Entity, other: Entity) {
    let before = world.checksum();
    for step in steps_on(who, other, Num::ONE) {
        let refusals = [Refusal::Dead, Refusal::BadTarget].map(Answer::Refused);
        let answer = step.take(world);
        assert!(answer == Answer::Gone || refusals.contains(&answer), "{step:?} gave {answer:?}");
    }
    world.land(other, Ability::Arrow, who).unwrap();
    assert_eq!(world.checksum(), before);
    assert!(!world.contains(who) && !world.is_alive(who) && world.typed::<Mage>(who).is_none());
    assert_eq!(world.preview(who, Ability::Ponder, ()).err(), Some(Refusal::Dead));
    assert_eq!(world.readiness(who, Ability::Ponder), Err(Refusal::Dead));
    assert!(world.odds(who, Draw::Wilds).is_empty());
}

fn assert_reads_as_nothing(world: &World, who: Entity) {
    let numbers = [
        world.stat(who, Stat::Vigor),
        world.base(who, Stat::Vigor),
        world.pool(who, Pool::Herb),
        world.pool_max(who, Pool::Health),
        world.draw_count(who, Draw::Wilds),
    ];
    assert_eq!(numbers, [None; 5]);
    assert_eq!((world.archetype(who), world.team(who), world.cast(who)), (None, None, None));
    assert_eq!((world.breakdown(who, Stat::Vigor), world.refill(who, Pool::Mana)), (None, None));
    assert!(world.trader(who).is_none() && world.instances(who).next().is_none());
    assert!(world.abilities(who).is_empty() && world.group(who, Group::All).is_empty());
    assert!(world.prices(who, Ability::Fireball).is_empty());
    assert!(world.tooltips(who, Ability::Fireball).is_empty());
    assert_eq!(routines::strength(world, who), None);
}

#[test]
fn a_stale_id_never_names_the_entity_that_took_its_place() {
    let mut world = World::new(1);
    let (mage, fighter) = (world.make::<Mage>(), world.make::<Fighter>());
    world.leave(mage).unwrap();
    for _ in 0..2 {
        assert_names_no_one(&mut world, mage.into(), fighter.into());
        assert_reads_as_nothing(&world, mage.into());
        assert_eq!(world.get(mage).unwrap_err().to_string(), "entity 0v0 is not in this world");
        world.make::<Mage>();
    }
}

#[test]
fn one_that_has_left_reads_as_it_last_stood_while_an_effect_names_it() {
    let mut world = World::new(1);
    let (mage, fighter) = (world.make::<Mage>(), world.make::<Fighter>());
    world.by(mage).apply(fighter, effects::Poison).unwrap();
    world.leave(mage).unwrap();
    assert_eq!(world.stat(mage, Stat::MaxHealth), Some(Num::new(100)));
    assert_eq!(world.set_pool(mage, Pool::Mana, 1).unwrap_err().entity, mage);
    world.advance(Ticks::from_seconds(5));
    assert_reads_as_nothing(&world, mage.into());
}

#[test]
fn the_timers_of_many_that_left_together_come_to_nothing() {
    let mut world = World::new(1);
    let mages = [(); 6].map(|()| world.make::<Mage>());
    mages.iter().for_each(|&mage| world.set_pool(mage, Pool::Mana, 0).unwrap());
    mages[1..].iter().for_each(|&mage| world.leave(mage).unwrap());
    world.advance(Ticks::from_seconds(4));
    assert_eq!(world.get(mages[0]).unwrap().mana(), Num::new(7));
}

#[test]
fn an_id_that_was_never_given_names_no_one() {
    let mut world = World::new(1);
    let (totem, fighter) = (world.make::<archetypes::Totem>(), world.make::<Fighter>());
    world.leave(totem).unwrap();
    // The first is the id that the vacant place will have next.
    for bits in [1 << 32, 2, u32::MAX.into(), 1 << 63, u64::MAX] {
        assert_names_no_one(&mut world, Entity::from_bits(bits), fighter.into());
        assert_reads_as_nothing(&world, Entity::from_bits(bits));
    }
}

#[test]
fn a_typed_id_from_another_world_never_reads_another_archetype() {
    let (mut here, mut there) = (World::new(1), World::new(1));
    here.make::<Fighter>();
    let mage = there.make::<Mage>();
    assert!(here.get(mage).is_err());
    assert_eq!(here.act(mage, abilities::Ponder, ()), Err(Refusal::NotGranted));
}

#[test]
fn steps_that_were_meant_for_another_world_leave_this_one_valid() {
    let (mut done, mut gone) = (0, 0);
    for_each_seed(10, |seed| {
        let (mut here, mut there) = (World::new(seed), World::new(seed));
        let (mut own, mut foreign) = (Run::new(seed), Run::new(!seed));
        for _ in 0..100 {
            own.step(&here).take(&mut here);
            let step = foreign.step(&there);
            step.take(&mut there);
            let answer = step.take(&mut here);
            done += u32::from(matches!(answer, Answer::Done(_)));
            gone += u32::from(answer == Answer::Gone);
            assert_valid(&here);
        }
    });
    assert_often(done, 200, "a foreign step was done");
    assert_often(gone, 20, "a foreign step named no entity");
}

#[test]
fn the_greatest_and_least_numbers_leave_a_world_that_is_valid_and_can_be_saved() {
    let extremes = [Num::MAX, Num::MIN, Num::from_millionths(1), Num::ZERO];
    let mut done = 0;
    for_each_seed(30, |seed| {
        let (mut world, mut run) = (World::new(seed), Run::new(seed));
        let who = if seed % 3 == 0 {
            world.make::<Apothecary>().entity()
        } else {
            world.make::<Mage>().into()
        };
        let other = world.make::<Fighter>().entity();
        for _ in 0..40 {
            let mut steps = steps_on(who, other, run.random.pick(&extremes).unwrap());
            steps.pop();
            let step = steps.swap_remove(run.random.place(steps.len()));
            done += u32::from(matches!(step.take(&mut world), Answer::Done(_)));
            world.revive(who, Num::MAX).unwrap();
            world.advance(Ticks::new(run.random.below(10)));
            assert_valid(&world);
            let (loaded, _) =
                World::load(&world.save()).unwrap_or_else(|it| panic!("{step:?}: {it}"));
            assert_eq!(Facts::of(&world).difference(&Facts::of(&loaded)), None, "{step:?}");
        }
    });
    assert_often(done, 400, "a step was done among extreme numbers");
}

#[test]
fn time_stops_at_its_end_and_never_runs_backwards() {
    let mut world = World::new(1);
    let (mage, fighter) = (world.make::<Mage>(), world.make::<Fighter>());
    world.advance(Ticks::from_seconds(-5));
    assert_eq!(world.now(), Ticks::ZERO);
    world.advance(Ticks::new(u64::MAX));
    let end = world.now();
    world.act(mage, abilities::Fireball::default(), fighter).unwrap();
    world.apply(mage, effects::Poison).unwrap();
    world.advance(Ticks::new(u64::MAX));
    assert_eq!(world.now(), end);
    assert_eq!(World::load(&world.save()).unwrap().0.checksum(), world.checksum());
}

#[test]
fn a_float_that_is_no_number_is_refused_or_counts_as_no_time() {
    let mut clock = Clock::new();
    clock.tick(0.03);
    let before = clock;
    for float in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!((Num::from_f32(float), Num::from_f64(float.into())), (None, None));
        assert_eq!((clock.tick(float), clock), (Ticks::ZERO, before));
    }
    assert_eq!((clock.tick(-1.0), clock), (Ticks::ZERO, before));
    assert_eq!(clock.tick(f32::MAX), Ticks::new(u64::MAX));
    assert_eq!(
        (Num::from_f32(f32::MAX), Num::from_f64(f64::MIN)),
        (Some(Num::MAX), Some(Num::MIN))
    );
}

#[test]
fn a_wrong_name_or_type_at_run_time_is_refused() {
    let fireball = AbilityCall::new(Ability::Fireball);
    assert!(fireball.with("Level", Num::ONE).is_some());
    assert!(
        fireball.with("Levle", Num::ONE).is_none() && fireball.with("Level", Ticks::ONE).is_none()
    );
    let error = "Firebolt".parse::<Ability>().unwrap_err();
    assert_eq!(error.to_string(), "the catalog has nothing of this kind named \"Firebolt\"");
}

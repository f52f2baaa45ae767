//! A save outlives changes to the content.

use ledger_proofs::Run;
use ledger_runtime::{Catalog, Entity, InstanceId, LoadError, Named, Num, Setup, Value, World};

use super::world_after;
use crate::catalogs::{first_edition as old, second_edition as new};
use crate::support::{assert_often, assert_valid, for_each_seed, instances};

/// A world of the first edition, two and a half seconds in, and the ids that its game stored.
struct Game {
    world: old::World,
    hero: Entity,
    priest: Entity,
    merchant: Entity,
    stale: Entity,
    venom: InstanceId,
}

fn game() -> Game {
    use old::{abilities::*, archetypes::*, effects::*};

    let mut world = old::World::new(3);
    let rat = world.make::<Rat>();
    let hero = world.make_with::<Hero>(Setup::new().team(1));
    world.leave(rat).unwrap();
    let (priest, merchant) = (world.make::<Hero>(), world.make::<Merchant>());
    world.set_base(priest, old::Stat::Might, 30).unwrap();
    world.set_base(priest, old::Stat::Luck, 1).unwrap();
    world.deal(hero, 25).unwrap();
    world.lose(priest, old::Pool::Mana, 30).unwrap();
    let venom = old::Application::from(Venom::default().with_dose(2)).stacks(5);
    let venom = world.by(priest).apply(hero, venom).unwrap().unwrap();
    world.apply(hero, Hex).unwrap();
    world.apply(hero, Drum).unwrap();
    for _ in 0..2 {
        world.trade(hero, merchant, old::Offer::BuyArrows).unwrap();
    }
    world.draw::<old::draws::Finds>(hero).unwrap();
    world.advance(old::Ticks::from_seconds(2));
    world.act(hero, Leap, ()).unwrap();
    world.act(hero, Bolt::default().with_level(4), priest).unwrap();
    world.act(priest, Pray, ()).unwrap();
    world.restart_cooldown(priest, old::Ability::Bolt).unwrap();
    world.advance(old::Ticks::from_millis(500));
    let [hero, priest, merchant, stale] = [hero.into(), priest.into(), merchant.into(), rat.into()];
    Game { world, hero, priest, merchant, stale, venom }
}

/// The second edition has no rats, so its saves must hold none, not even as an effect's source.
pub fn drive_out_rats<C: Catalog>(world: &mut World<C>) {
    let is_rat = |world: &World<C>, who| world.archetype(who).is_some_and(|it| it.name() == "Rat");
    for who in world.entities() {
        let from_rats = world.instances(who).filter(|it| is_rat(world, it.source()));
        for id in from_rats.map(|instance| instance.id()).collect::<Vec<_>>() {
            world.remove_instance(id).unwrap();
        }
        if world.cast(who).is_some_and(|cast| cast.targets.iter().any(|&it| is_rat(world, it))) {
            world.interrupt(who).unwrap();
        }
        if is_rat(world, who) {
            world.leave(who).unwrap();
        }
    }
}

fn updated() -> (new::World, Game) {
    let game = game();
    (new::World::load(&game.world.save()).unwrap().0, game)
}

fn millis(millis: u32) -> new::Ticks {
    new::Ticks::from_millis(millis)
}

#[test]
fn what_the_content_has_lost_is_dropped_and_reported() {
    let (_, report) = new::World::load(&game().world.save()).unwrap();
    let lines: Vec<_> = report.dropped().map(ToString::to_string).collect();
    let expected = [
        "the base of Luck",
        "the pool Feather",
        "the pool Stamina",
        "the effect Clumsy",
        "the effect Hex",
        "the cooldown of Leap",
        "the cooldown of Moves",
        "a cast of Pray",
        "the offer BuyFeather",
    ];
    assert_eq!(lines, expected);
    assert!(!report.is_whole());
}

#[test]
fn a_lost_archetype_that_is_in_use_is_refused_by_name() {
    let mut world = game().world;
    world.make::<old::archetypes::Rat>();
    let error = new::World::load(&world.save()).unwrap_err();
    assert_eq!(error, LoadError::LostArchetype("Rat".into()));
    assert!(error.to_string().contains("archetype Rat"));
}

#[test]
fn stored_ids_stay_valid_and_stale_ones_stay_stale() {
    let (mut world, game) = updated();
    assert_eq!(world.entities(), [game.hero, game.priest, game.merchant]);
    assert!(world.typed::<new::archetypes::Champion>(game.hero).is_some());
    assert_eq!(world.instance(game.venom).unwrap().source(), game.priest);
    assert_eq!(world.remove_instance(game.venom), Ok(true));
    world.leave(game.priest).unwrap();
    for _ in 0..3 {
        world.make::<new::archetypes::Merchant>();
    }
    assert!(!world.contains(game.stale) && !world.contains(game.priest));
}

#[test]
fn pools_are_kept_cut_or_filled_and_never_grow() {
    let (world, game) = updated();
    let hero = world.get(world.typed::<new::archetypes::Champion>(game.hero).unwrap()).unwrap();
    let pools = [hero.life(), hero.mana(), hero.shaft(), hero.focus(), hero.rope()];
    assert_eq!(pools, [75, 35, 17, 7, 2].map(Num::new));
    assert_eq!(world.pool_max(game.hero, new::Pool::Life), Some(Num::new(120)));
}

#[test]
fn set_bases_stay_and_the_rest_follows_the_new_content() {
    let (world, game) = updated();
    let stats = |who| [new::Stat::Strength, new::Stat::Wits].map(|it| world.stat(who, it).unwrap());
    // Each is a base, 5 for Brave, and 1 for the drum, which now reaches all.
    assert_eq!(stats(game.hero), [18, 36].map(Num::new));
    assert_eq!(stats(game.priest), [36, 72].map(Num::new));
    assert!(world.has_effect(game.priest, new::Effect::Alert));
}

#[test]
fn times_are_kept_in_seconds() {
    let (world, game) = updated();
    assert_eq!(world.now(), millis(2_500));
    assert_eq!(world.remaining(game.hero, new::Effect::Toxin), millis(7_500));
    assert_eq!(world.cast(game.hero).unwrap().time.left, millis(1_500));
    assert_eq!(world.cooldown(game.priest, new::Ability::Spark).unwrap().left, millis(5_500));
    assert_eq!(world.refill(game.priest, new::Pool::Mana).unwrap().left, millis(1_500));
}

#[test]
fn an_instance_keeps_its_values_and_gains_the_new_ones() {
    let (world, game) = updated();
    let toxin = world.instance(game.venom).unwrap();
    let values = [
        ("Dose", Value::Number(Num::new(2))),
        ("Share", Value::Number(Num::new(4))),
        ("Trick", Value::Ability(None)),
        ("Delay", Value::Duration(millis(3_000))),
    ];
    assert_eq!((toxin.stacks(), toxin.values().collect()), (3, values.to_vec()));
}

#[test]
fn casts_and_beats_go_on_under_the_new_rules() {
    let (mut world, game) = updated();
    world.advance(millis(1_500));
    let pool = |who, pool| world.pool(who, pool).unwrap();
    assert_eq!(pool(game.priest, new::Pool::Life), Num::new(100 - (10 * 4 + 3)));
    assert_eq!(pool(game.hero, new::Pool::Life), Num::new(75 - 2 * 3));
    assert_eq!(pool(game.hero, new::Pool::Rope), Num::new(2 + 3));
}

#[test]
fn traders_and_draws_remember_what_was_renamed() {
    let (mut world, game) = updated();
    let offers = world.trader(game.merchant).unwrap().offers;
    let offers: Vec<_> = offers.iter().map(|it| (it.offer, it.uses, it.is_sold_out)).collect();
    assert_eq!(offers, [(new::Offer::BuyRope, 0, false), (new::Offer::BuyShafts, 2, true)]);
    assert_eq!(world.drew().unwrap().name(), "Hoard");
    assert_eq!(world.draw_count(game.hero, new::Draw::Loot), Some(Num::new(2)));
    assert_eq!(world.draw(game.hero), Ok(Some(new::draws::Loot::Dust)));
}

#[test]
fn any_world_of_the_first_edition_goes_on_in_the_second() {
    let (mut lossy, mut kept) = (0, 0);
    for_each_seed(40, |seed| {
        let mut first = world_after::<old::Catalog>(seed, 120);
        drive_out_rats(&mut first);
        let (mut world, report) = new::World::load(&first.save()).unwrap();
        lossy += u32::from(!report.is_whole());
        kept += instances(&world);
        assert_eq!((world.entities(), world.living()), (first.entities(), first.living()));
        let (mut again, report) = new::World::load(&world.save()).unwrap();
        assert!(report.is_whole(), "{report:?}");
        let mut run = Run::new(seed);
        for _ in 0..40 {
            assert_valid(&world);
            assert_eq!(world.checksum(), again.checksum());
            let step = run.step(&world);
            assert_eq!(step.take(&mut world), step.take(&mut again), "{step:?}");
        }
    });
    assert_often(lossy, 10, "a load dropped something");
    assert_often(kept, 40, "an instance reached the second edition");
}

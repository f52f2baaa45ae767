//! Each part of a game's interface, built from the public API alone.

use std::collections::HashMap;
use std::thread;
use std::time::Duration;

use ledger_proofs::Random;
use ledger_proofs::realm::archetypes::{Fighter, Mage, Paladin};
use ledger_proofs::realm::*;
use ledger_runtime::{Group, Origin};

/// A mage, who starts with 80 mana and pays 2 less for spells, against a fighter.
fn duel() -> (World, Id<Mage>, Id<Fighter>) {
    let mut world = World::new(1);
    let mage = world.make_with(Setup::new().team(1));
    let fighter = world.make_with(Setup::new().team(2));
    world.set_journal(true);
    (world, mage, fighter)
}

fn seconds(seconds: &str) -> Ticks {
    Ticks::from_seconds(seconds.parse::<Num>().unwrap())
}

fn hotbar(world: &View<'_>, who: Entity) -> Vec<String> {
    let button = |ability: Ability| {
        let prices = world.prices(who, ability).into_iter();
        let prices: String = prices.map(|it| format!(" [{} {}]", it.amount, it.pool)).collect();
        let sweep = world.cooldown(who, ability).map(|it| format!(" ({} of {})", it.left, it.full));
        let state =
            world.readiness(who, ability).map_or_else(|why| why.to_string(), |()| "ready".into());
        format!("{ability}{prices}: {state}{}", sweep.unwrap_or_default())
    };
    world.abilities(who).into_iter().map(button).collect()
}

#[test]
fn a_hotbar_says_why_a_button_is_grey() {
    let (mut world, mage, _) = duel();
    world.act(mage, abilities::Blizzard, ()).unwrap();
    world.advance(seconds("1"));
    world.set_pool(mage, Pool::Mana, 20).unwrap();
    world.apply(mage, effects::Dazed).unwrap();
    world.apply(mage, effects::Relic::default()).unwrap();
    let expected = [
        "Fireball [8 Mana]: Stunned",
        "Siphon [7 Mana]: Stunned",
        "Blizzard [23 Mana]: on cooldown for 3.8s (3.8s of 4.8s)",
        "Blink: ready",
        "Summon [28 Mana] [1 Herb]: cannot afford 28 Mana with 20",
        "Sacrifice [15 Health]: ready",
        "Ponder: ready",
        "Gamble: ready",
        "Smite [2 Mana]: ready",
    ];
    assert_eq!(hotbar(&world, mage.into()), expected);
}

#[test]
fn a_tooltip_gives_a_range_and_a_stat_gives_its_parts() {
    let (mut world, mage, _) = duel();
    let fireball = abilities::Fireball::default().with_level(2).with_charge(seconds("3"));
    world.apply(mage, effects::Quickened).unwrap();
    world.apply(mage, effects::Frenzy).unwrap();
    let lines = world.tooltips(mage, fireball).into_iter();
    let lines: Vec<_> = lines.map(|it| format!("{}: {} to {}", it.name, it.low, it.high)).collect();
    assert_eq!(lines, ["Blast: 11 to 22", "Time: 2s to 2s"]);

    let haste = world.breakdown(mage, Stat::Haste).unwrap();
    let parts = haste.modifiers.iter().map(|it| (it.effect, it.value.to_f32(), it.is_outdone));
    let expected = [(Effect::Quickened, 1.5, false), (Effect::Frenzy, 1.3, true)];
    assert_eq!(parts.collect::<Vec<_>>(), expected);
    assert_eq!((haste.base.to_f32(), haste.value.to_f32()), (1.0, 1.5));
}

#[test]
fn a_buff_bar_lists_instances_and_a_click_removes_one() {
    let (mut world, mage, fighter) = duel();
    let paladin = world.make_with::<Paladin>(Setup::new().team(1));
    world.by(fighter).apply(mage, Application::new(Effect::Poison).stacks(2)).unwrap();
    for level in [1, 3] {
        world.apply(mage, effects::Ward::default().with_level(level)).unwrap();
    }
    world.apply(mage, effects::Frenzy).unwrap();
    world.advance(seconds("0.5"));

    let names =
        HashMap::from([(mage.entity(), "me"), (fighter.into(), "foe"), (paladin.into(), "friend")]);
    let bar = |world: &World| -> Vec<String> {
        let shown = world.instances(mage).filter(|it| it.origin() != Origin::Archetype);
        let icons = shown.map(|it| {
            let mut words =
                vec![format!("{} x{} from {}", it.effect(), it.stacks(), names[&it.source()])];
            words.extend(it.time().map(|time| format!("{} of {}", time.left, time.full)));
            words.extend(it.counts_left().map(|left| format!("{left} more")));
            words.extend(it.values().map(|(name, value)| format!("{name} {value}")));
            words.join(", ")
        });
        icons.collect()
    };
    let mut expected = vec![
        "Inspired x1 from friend, Zeal 2",
        "Poison x2 from foe, 4.5s of 5s, Dose 1.4",
        "Ward x1 from me, 3.5s of 4s, Level 1, Charge 4s",
        "Ward x1 from me, 3.5s of 4s, Level 3, Charge 4s",
        "Frenzy x1 from me, 3 more",
    ];
    assert_eq!(bar(&world), expected);

    let [aura, ward] =
        [Effect::Inspired, Effect::Ward].map(|it| world.oldest(mage, it).unwrap().id());
    assert_eq!(
        [aura, ward, ward].map(|id| world.remove_instance(id).unwrap()),
        [false, true, false]
    );
    expected.remove(2);
    assert_eq!(bar(&world), expected);
}

#[test]
fn a_cast_bar_fills_and_goes() {
    let (mut world, mage, fighter) = duel();
    let bar = |world: &World| {
        let cast = world.cast(mage)?;
        let filled = "#".repeat((cast.time.progress() * 8.0).round() as usize);
        Some(format!("{} [{filled:8}] {:.1}", cast.ability, cast.time.left))
    };
    world.act(mage, abilities::Fireball::default().with_charge(seconds("2")), fighter).unwrap();
    assert_eq!(bar(&world).unwrap(), "Fireball [        ] 2.0s");
    world.advance(seconds("1.5"));
    assert_eq!(bar(&world).unwrap(), "Fireball [######  ] 0.5s");
    assert_eq!(world.readiness(mage, Ability::Ponder), Err(Refusal::Busy));
    world.advance(seconds("0.5"));
    assert_eq!(bar(&world), None);

    world.act(mage, abilities::Siphon::default(), fighter).unwrap();
    let channel = world.cast(mage).unwrap();
    assert_eq!((channel.period, channel.targets), (Some(seconds("0.75")), vec![fighter.into()]));
    world.by(fighter).interrupt(mage).unwrap();
    assert_eq!(bar(&world), None);
}

#[test]
fn a_charge_counter_shows_how_near_the_next_is() {
    let (mut world, mage, fighter) = duel();
    let counter = |world: &World| {
        let next = world.refill(fighter, Pool::Charges).map(|wait| wait.progress());
        (world.get(fighter).unwrap().charges().to_i64(), next)
    };
    assert_eq!(counter(&world), (3, None));
    for _ in 0..2 {
        world.act(fighter, abilities::Bash, mage).unwrap();
    }
    world.advance(seconds("1.25"));
    assert_eq!(counter(&world), (1, Some(0.25)));
    world.advance(seconds("6.25"));
    assert_eq!(counter(&world), (2, Some(0.5)));
    world.advance(seconds("2.5"));
    assert_eq!(counter(&world), (3, None));
}

#[test]
fn a_parameter_left_unset_falls_back_to_the_grant_and_then_the_default() {
    let (world, _, fighter) = duel();
    let blow = |arrow| world.tooltips(fighter, arrow)[0].low.to_string();
    let arrow = abilities::Arrow::default();
    // The grant gives a distance of 2.8, and the default a level of 1.
    let arrows = [arrow, arrow.with_level(2), arrow.with_distance(0)];
    assert_eq!(arrows.map(blow), ["3.199998", "5.866663", "6"]);
}

#[test]
fn floating_numbers_tell_absorbed_wasted_and_prevented_amounts() {
    let (mut world, mage, fighter) = duel();
    world.by(fighter).deal(mage, 10).unwrap();
    world.by(fighter).tagged(Tag::Venom).deal(fighter, 3).unwrap();
    world.heal(mage, 10).unwrap();
    let numbers = world.drain_journal().filter_map(|entry| {
        let text = match entry.what {
            What::Drain(Pool::Barrier) if entry.prevented => "pierced".into(),
            What::Drain(Pool::Barrier) => format!("({})", entry.amount),
            What::Drain(_) => format!("-{}", entry.amount),
            What::Heal => format!("+{} ({} over)", entry.amount, entry.excess),
            _ => return None,
        };
        Some((entry.target == mage, text))
    });
    let expected = [(true, "(4)"), (true, "-6"), (false, "(3)"), (true, "+6 (4 over)")];
    assert_eq!(numbers.collect::<Vec<_>>(), expected.map(|(is_mine, it)| (is_mine, it.to_owned())));

    world.apply(fighter, effects::Poison).unwrap();
    world.advance(seconds("1"));
    let pierced = world.journal().iter().find(|entry| entry.what == What::Drain(Pool::Barrier));
    assert!(pierced.is_some_and(|entry| entry.prevented && entry.tags.has(Tag::Debuff)));
}

#[test]
fn a_combat_log_nests_what_each_happening_set_off() {
    let (mut world, mage, fighter) = duel();
    world.set_base(mage, Stat::Power, 4).unwrap();
    world.act(mage, abilities::Fireball::default(), fighter).unwrap();
    world.advance(seconds("1"));

    let mut depths = HashMap::new();
    let line = |entry: &Entry| {
        let depth = entry.parent.map_or(0, |parent| depths[&parent] + 1);
        depths.insert(entry.id, depth);
        let [actor, target] = [entry.actor, entry.target].map(|it| world.archetype(it).unwrap());
        let what: Vec<_> = [entry.what.name()].into_iter().chain(entry.what.about()).collect();
        let (indent, what) = ("  ".repeat(depth), what.join(" "));
        let amounts = format!("{} -> {}", entry.original, entry.amount);
        format!("{:.1} {indent}{actor} > {target}: {what} {amounts}", entry.tick)
    };
    let log: Vec<_> = world.journal().iter().skip(1).map(line).collect();
    let expected = [
        "0.0s Mage > Fighter: CastStarted Fireball 20 -> 20",
        "1.0s Mage > Fighter: Activate Fireball 0 -> 0",
        "1.0s   Mage > Mage: Cost Mana 10 -> 8",
        "1.0s   Mage > Mage: Cooldown Fireball 80 -> 64",
        "1.0s   Mage > Fighter: Hit Fireball 0 -> 0",
        "1.0s     Mage > Fighter: Damage 10 -> 10",
        "1.0s       Mage > Fighter: Drain Barrier 10 -> 10",
        "1.0s       Fighter > Fighter: Gain Rage 2 -> 2",
        "1.0s     Mage > Fighter: Apply Burning 60 -> 60",
    ];
    assert_eq!(log, expected);
}

/// Tries each legal act on a clone, and takes the one that leaves its enemies worst off.
fn best_act(world: &World, trial: &mut World, me: Entity) -> Option<(Ability, Entity)> {
    let enemies = world.group(me, Group::Enemies);
    let acts = world.abilities(me).into_iter();
    let acts = acts.flat_map(|ability| world.living().into_iter().map(move |at| (ability, at)));
    acts.filter(|&(ability, at)| world.check(me, ability, at).is_ok()).min_by_key(
        |&(ability, at)| {
            trial.clone_from(world);
            trial.act_untyped(me, ability, at).unwrap();
            trial.advance(seconds("1"));
            let left = |&foe: &Entity| {
                [Pool::Health, Pool::Barrier].map(|it| trial.pool(foe, it).unwrap())
            };
            (trial.group(me, Group::Enemies).len(), enemies.iter().flat_map(left).sum::<Num>())
        },
    )
}

#[test]
fn an_ai_tries_each_legal_act_on_a_clone() {
    let (mut world, mage, fighter) = duel();
    let wounded = world.make_with::<Fighter>(Setup::new().team(2));
    let (mut trial, before) = (World::default(), world.checksum());
    // A blizzard's 4.8 on each beats a fireball's 9.3 and first burn of 2 only from three foes on.
    assert_eq!(
        best_act(&world, &mut trial, mage.into()),
        Some((Ability::Fireball, fighter.into()))
    );
    assert_eq!(world.checksum(), before);
    world.make_with::<Fighter>(Setup::new().team(2));
    assert_eq!(best_act(&world, &mut trial, mage.into()), Some((Ability::Blizzard, mage.into())));

    world.set_pool(wounded, Pool::Barrier, 0).unwrap();
    world.set_pool(wounded, Pool::Health, 7).unwrap();
    assert_eq!(
        best_act(&world, &mut trial, mage.into()),
        Some((Ability::Fireball, wounded.into()))
    );
    let preview = world.preview(mage, Ability::Fireball, wounded).unwrap();
    assert!(!preview.is_alive(wounded) && world.is_alive(wounded));
}

#[test]
fn threads_share_a_world_and_hand_back_their_clones() {
    let (mut world, mage, _) = duel();
    let play = |mut world: World| {
        world.act(mage, abilities::Gamble, ()).unwrap();
        world
    };
    let clones = thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| play(world.clone()))).map(|thread| thread.join().unwrap())
    });
    world = play(world);
    assert_eq!(clones.map(|clone| clone.checksum()), [world.checksum(); 2]);
}

#[test]
fn a_frame_clock_does_not_drift() {
    let (mut world, mut clock, mut random) = (World::new(0), Clock::new(), Random::new(1));
    let mut exact = 0.0;
    for _ in 0..200_000 {
        let frame = (1_000 + random.below(40_000)) as f32 / 1e6;
        exact += f64::from(frame);
        world.advance(clock.tick(frame));
    }
    let shown = world.now().whole() as f64 + f64::from(clock.fraction());
    assert!((shown - exact * 20.0).abs() < 1e-4, "{shown} ticks for {exact} seconds");

    let mut clock = Clock::new();
    let hour = (0..3_600_000 / 16).map(|_| clock.tick_duration(Duration::from_millis(16)).whole());
    assert_eq!(hour.sum::<u64>(), 3_600 * 20);
}

#[test]
fn durations_and_numbers_line_up_in_columns() {
    let row =
        format!("{:>6}|{:<8}|{:^7.1}|{:>5}", seconds("1.5"), Ticks::new(0), seconds("2"), Num::ONE);
    assert_eq!(row, "  1.5s|0s      | 2.0s  |    1");
    assert_eq!(format!("{:>9}", ledger_proofs::brawl::Ticks::new(7)), "  7 ticks");
}

#[test]
fn times_and_prices_are_known_before_an_act_and_are_those_that_it_then_has() {
    let (mut world, mage, fighter) = duel();
    let fireball = abilities::Fireball::default().with_level(2).with_charge(seconds("1.5"));
    let before = world.checksum();
    let times = world.times(mage, fireball, fighter).unwrap();
    assert_eq!((times.cast, times.cooldown), (Some(seconds("1.5")), Some(seconds("3.2"))));
    assert_eq!((times.channel, times.period, world.checksum()), (None, None, before));
    world.act(mage, fireball, fighter).unwrap();
    assert_eq!(world.cast(mage).map(|it| it.time.full), times.cast);
    assert_eq!(world.cooldown(mage, Ability::Fireball).map(|it| it.full), times.shared_cooldown);
    world.advance(seconds("1.5"));
    assert_eq!(world.cooldown(mage, Ability::Fireball).map(|it| it.full), times.cooldown);

    let siphon = world.times(mage, Ability::Siphon, ()).unwrap();
    assert_eq!((siphon.channel, siphon.period), (Some(seconds("3")), Some(seconds("0.75"))));
    assert_eq!((siphon.cast, siphon.cooldown), (None, None));

    world.set_base(fighter, Stat::Armor, 40).unwrap();
    let armor = world.stat(fighter, Stat::Armor).unwrap();
    let price = world.prices_at(mage, Ability::Mend, fighter)[0];
    assert_eq!(price.original, Num::new(12) + armor / Num::new(4));
    assert_eq!(world.prices(mage, Ability::Mend)[0].original, Num::new(12));
    assert_eq!(world.times(Entity::from_bits(99), Ability::Mend, ()), None);
}

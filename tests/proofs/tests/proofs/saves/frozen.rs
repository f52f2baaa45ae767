//! Saves that an earlier release wrote load, and go on as they did then.
//!
//! The files in `frozen/` are never written again. If one fails, the fault is in the runtime.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use ledger_proofs::realm;
use ledger_runtime::{AbilityCall, Catalog, Entity, Named, Ticks, World};

use super::tree::Node;
use crate::catalogs::{expedition, first_edition, second_edition};

const REALMS: [&str; 3] = ["realm_a", "realm_b", "realm_c"];

/// The lines of the records that a corrected result has changed, as they now read.
const CORRECTED: &str = include_str!("../../../corrected.txt");

fn read(format: u32, name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("frozen/format_{format}/{name}")))
        .unwrap()
}

#[test]
fn the_frozen_saves_go_on_as_recorded() {
    // The realm's saves of format 2 are of the same worlds, and so share their records.
    for name in REALMS {
        assert_goes_on::<realm::Catalog>((1, name), (1, name));
        assert_goes_on::<realm::Catalog>((2, name), (1, name));
    }
    assert_goes_on::<first_edition::Catalog>((1, "first_edition"), (1, "first_edition"));
    assert_goes_on::<second_edition::Catalog>((1, "first_edition"), (1, "second_edition"));
    assert_goes_on::<expedition::Catalog>((2, "expedition"), (2, "expedition"));
}

/// The realm has no choice and no pool with a history, so its saves only gain fields.
#[test]
fn saved_again_they_hold_all_that_they_did_and_the_usual_limits() {
    for name in REALMS {
        let save = read(1, &format!("{name}.save"));
        let (world, _) = realm::World::load(&save).unwrap();
        assert_eq!((world.instance_limit(), world.entity_limit()), (25_000, 250_000));
        let mut again = Node::decode(&world.save());
        again.walk("", &mut |_, node| {
            if let Node::Record(fields) = node {
                fields.retain(|(key, _)| !key.starts_with('+'));
            }
        });
        assert!(again == Node::decode(&save), "{name}");
    }
}

#[test]
fn between_them_they_use_every_field_and_every_type_of_value() {
    assert_use_everything(1, &REALMS, 4);
    assert_use_everything(2, &[&REALMS[..], &["expedition"]].concat(), 6);
}

fn assert_use_everything(format: u32, saves: &[&str], kind_count: usize) {
    let (mut is_used, mut kinds) = (BTreeMap::<_, bool>::new(), vec![false; kind_count]);
    for name in saves {
        Node::decode(&read(format, &format!("{name}.save"))).walk("", &mut |field, node| {
            *is_used.entry(field).or_default() |=
                ![Node::Whole(0), Node::List(vec![])].contains(node);
            if let Node::Record(fields) = node
                && let [_, ("kind", Node::Whole(kind)), (_, value)] = &fields[..]
            {
                kinds[*kind as usize] |= ![Node::Whole(0), Node::List(vec![])].contains(value);
            }
        });
    }
    is_used.retain(|_, is_used| !*is_used);
    assert_eq!((is_used, kinds), (BTreeMap::new(), vec![true; kind_count]));
}

/// Each is a format and a name.
fn assert_goes_on<C: Catalog>(save: (u32, &str), (format, record): (u32, &str)) {
    let story = story::<C>(&read(save.0, &format!("{}.save", save.1)));
    let recorded = String::from_utf8(read(format, &format!("{record}.txt"))).unwrap();
    let changed =
        (1..).zip(story.iter().zip(recorded.lines())).filter(|(_, (now, then))| now != then);
    let changed: Vec<_> =
        changed.map(|(line, (now, _))| format!("{record}.txt:{line}:{now}")).collect();
    let corrected = CORRECTED.lines().filter(|line| line.starts_with(&format!("{record}.txt:")));
    assert!(corrected.eq(&changed), "these lines are not as recorded:\n{}", changed.join("\n"));
    assert_eq!(story.len(), recorded.lines().count(), "{record}.txt");
}

/// The world as it loads, once what was under way has run, and after everyone has tried everything.
fn story<C: Catalog>(save: &[u8]) -> Vec<String> {
    let (mut world, report) = World::<C>::load(save).unwrap();
    let mut lines: Vec<_> = report.dropped().map(|it| format!("dropped {}", it.name)).collect();
    describe(&world, &mut lines);
    world.advance(Ticks::from_seconds(3));
    describe(&world, &mut lines);
    let everyone = world.entities();
    for (&who, &next) in everyone.iter().zip(everyone.iter().cycle().skip(1)) {
        lines.push(format!(
            "{} tries: {}",
            id(who),
            try_everything(&mut world, who, next).join(" ")
        ));
    }
    describe(&world, &mut lines);
    lines
}

fn try_everything<C: Catalog>(
    world: &mut World<C>,
    who: Entity,
    next: Entity,
) -> Vec<&'static str> {
    let mut results = Vec::new();
    for ability in world.abilities(who).into_iter().map(AbilityCall::new) {
        let target = if world.check(who, ability, next).is_ok() { next } else { who };
        let result = world.act_untyped(who, ability, target);
        results.push(result.map_or_else(|why| why.name(), |()| ability.ability().name()));
        world.advance(Ticks::new(3));
    }
    for &draw in C::Draw::ALL {
        results.push(world.draw_untyped(who, draw).unwrap().map_or("nothing", |it| it.name()));
    }
    if let Some(trader) = world.trader(who) {
        for offer in trader.offers.iter().map(|it| it.offer) {
            let result = world.trade(next, who, offer);
            results.push(result.map_or_else(|why| why.name(), |_| offer.name()));
        }
        results.push(world.restock(who).map_or_else(|why| why.name(), |()| "restocked"));
    }
    results
}

fn describe<C: Catalog>(world: &World<C>, lines: &mut Vec<String>) {
    lines.push(format!("at tick {}", world.now().whole()));
    for who in world.entities() {
        let (archetype, team) = (world.archetype(who).unwrap(), world.team(who).unwrap());
        let state = if world.is_alive(who) { "alive" } else { "dead" };
        lines.push(format!("  {} {archetype}, team {team}, {state}", id(who)));
        let stats =
            C::Stat::ALL.iter().filter_map(|&it| Some(format!("{it} {}", world.stat(who, it)?)));
        let pools =
            C::Pool::ALL.iter().filter_map(|&it| Some(format!("{it} {}", world.pool(who, it)?)));
        let effects = world.instances(who).map(|it| {
            let left = it.time().map_or(0, |time| time.left.whole());
            let values: String =
                it.values().map(|(name, value)| format!(" {name}={value}")).collect();
            format!("{} x{} from {} for {left}{values}", it.effect(), it.stacks(), id(it.source()))
        });
        let waits = world.abilities(who).into_iter();
        let waits = waits
            .filter_map(|it| Some(format!("{it} in {}", world.cooldown(who, it)?.left.whole())));
        let cast =
            world.cast(who).map(|it| format!("casts {} for {}", it.ability, it.time.left.whole()));
        let offers = world.trader(who).into_iter().flat_map(|trader| trader.offers);
        let offers = offers.map(|it| format!("{} at {} used {}", it.offer, it.price, it.uses));
        let ties = [
            world.pile_of(who).and(world.owner(who)).map(|owner| format!("owned by {}", id(owner))),
            world
                .pile_of(who)
                .zip(world.place_in_pile(who))
                .map(|(pile, at)| format!("{pile} {at}")),
            world.position(who).map(|at| format!("at {} {}", at.x, at.y)),
        ];
        let parts: [Vec<_>; 5] = [
            ties.into_iter().flatten().collect(),
            stats.collect(),
            pools.collect(),
            effects.collect(),
            waits.chain(cast).chain(offers).collect(),
        ];
        lines.extend(
            parts.iter().filter(|it| !it.is_empty()).map(|it| format!("    {}", it.join(", "))),
        );
    }
}

fn id(who: Entity) -> String {
    format!("#{:x}", who.to_bits())
}

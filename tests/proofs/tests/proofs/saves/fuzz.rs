//! Changes saves at random, repairs their digests, and runs whatever then loads.

use ledger_proofs::{Facts, Random, Run, field, guild, realm};
use ledger_runtime::{Catalog, Ticks, World};

use super::tree::{FORMAT, Node, body, seal};
use super::world_after;
use crate::catalogs::{first_edition, second_edition};
use crate::support::{assert_often, assert_valid, for_each_seed};

const CHANGED_SAVES: u32 = 100;

#[test]
fn what_loads_under_the_same_catalog_runs() {
    fuzz::<realm::Catalog, realm::Catalog>(15);
    fuzz::<guild::Catalog, guild::Catalog>(10);
    fuzz::<field::Catalog, field::Catalog>(6);
}

#[test]
fn what_loads_under_a_later_catalog_runs() {
    fuzz::<first_edition::Catalog, second_edition::Catalog>(10);
}

fn fuzz<Old: Catalog, New: Catalog>(seeds: u64) {
    let (mut loaded, mut refused) = (0, 0);
    for_each_seed(seeds, |seed| {
        let mut random = Random::new(seed);
        let mut world = world_after::<Old>(seed, 20 + random.below(200) as u32);
        crate::saves::editions::drive_out_rats(&mut world);
        let save = world.save();
        let mut tree = Node::decode(&save);
        let mut parts = Vec::new();
        tree.walk("", &mut |field, node| parts.push((field, node.clone())));
        for _ in 0..CHANGED_SAVES {
            let changed = if random.one_in(5) {
                change_bytes(&save, &mut random)
            } else {
                let mut tree = tree.clone();
                (0..=random.below(4)).for_each(|_| change_tree(&mut tree, &parts, &mut random));
                tree.encode()
            };
            match World::<New>::load(&changed) {
                Ok((world, _)) => {
                    loaded += 1;
                    exercise(world, random.bits());
                }
                Err(_) => refused += 1,
            }
        }
    });
    assert_often(loaded, 200, "a changed save loaded and ran");
    assert_often(refused, 200, "a changed save was refused");
}

/// What loads must be a world like any other: valid, and the same again after a save and a load.
fn exercise<C: Catalog>(mut world: World<C>, seed: u64) {
    let reload = |world: &World<C>| {
        assert_valid(world);
        let (again, report) = World::<C>::load(&world.save()).expect("it cannot be saved again");
        assert!(report.is_whole(), "{report:?}");
        assert_eq!(Facts::of(world).difference(&Facts::of(&again)), None);
    };
    reload(&world);
    let mut run = Run::new(seed);
    for _ in 0..12 {
        run.step(&world).take(&mut world);
    }
    world.advance(Ticks::from_seconds(5));
    reload(&world);
    while let Some(&who) = world.entities().first() {
        world.leave(who).unwrap();
    }
    reload(&world);
}

fn change_bytes(save: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = body(save).to_vec();
    for _ in 0..=random.below(3) {
        let place = random.place(bytes.len());
        match random.below(4) {
            0 => bytes.insert(place, random.bits() as u8),
            1 => drop(bytes.remove(place)),
            2 => bytes[place] ^= 1 << random.below(8),
            _ => bytes[place] = random.below(4) as u8,
        }
    }
    seal(FORMAT, &bytes)
}

/// Chooses a field first and then a place of it, so that rare fields are changed as often as any.
fn change_tree(tree: &mut Node, parts: &[(&'static str, Node)], random: &mut Random) {
    let mut fields: Vec<_> = parts.iter().map(|(field, _)| *field).collect();
    if random.one_in(2) {
        fields.sort_unstable();
        fields.dedup();
    }
    let chosen = fields[random.place(fields.len())];
    let alike: Vec<_> = parts.iter().filter(|it| it.0 == chosen).map(|it| &it.1).collect();
    let mut before = random.place(alike.len());
    tree.walk("", &mut |field, node| {
        if field == chosen {
            if before == 0 {
                change_node(node, alike[random.place(alike.len())], parts, random);
            }
            before = before.wrapping_sub(1);
        }
    });
}

fn change_node(node: &mut Node, alike: &Node, parts: &[(&str, Node)], random: &mut Random) {
    match node {
        _ if random.one_in(4) => *node = alike.clone(),
        Node::Whole(whole) => {
            let edges = [u32::MAX.into(), 9_223_372_036_854, i64::MAX as u64, u64::MAX];
            *whole = match random.below(5) {
                0 => random.below(4),
                1 => *whole ^ 1,
                2 => random.bits() >> random.below(64),
                _ => edges[random.place(edges.len())] - random.below(3),
            };
        }
        Node::Name(_) => {
            let names = parts.iter().filter(|(_, part)| matches!(part, Node::Name(_)));
            *node = random.pick(&names.collect::<Vec<_>>()).unwrap().1.clone();
        }
        Node::List(items) if !items.is_empty() => {
            let (one, other) = (random.place(items.len()), random.place(items.len()));
            match random.below(3) {
                0 => drop(items.remove(one)),
                1 => items.insert(other, items[one].clone()),
                _ => items.swap(one, other),
            }
        }
        _ => *node = alike.clone(),
    }
}

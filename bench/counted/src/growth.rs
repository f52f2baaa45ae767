//! Work that is easily made quadratic. The rules are `content/growth.ledger`.

use std::hint::black_box;

use ledger_runtime::{Group, Num, Setup};
use rules::{Archetype, Effect, Stat, World};

use crate::{chain, measured, space};

mod rules {
    ledger_runtime::include_catalog!("growth");
}

const TEAM: usize = 5;

pub fn run(name: &str, size: usize) {
    match name {
        "death" => death(size),
        "make" => make(size),
        "load" => load(size),
        "separate" => separate(size),
        "group" => group(size),
        "chain-build" => chain::build(size),
        "chain-read" => chain::read(size),
        "chain-leave" => chain::leave(size),
        "reaction" => space::reaction(size),
        "blast" => space::blast(size),
        "auras" => space::auras(size),
        "near-spread" => space::near(size, space::spread),
        "near-heaped" => space::near(size, space::heaped),
        "place-spread" => space::place(size, space::spread),
        "place-heaped" => space::place(size, space::heaped),
        _ => panic!("there is no work named {name}"),
    }
}

/// Two teams, each of whose members gives the same aura.
fn givers(archetype: Archetype, size: usize) -> World {
    let mut world = World::new(0);
    for index in 0..size {
        world.make_untyped(archetype, Setup::new().team(1 + index as u32 % 2));
    }
    world
}

/// The oldest giver dies, so each of its enemies gets another source.
fn death(size: usize) {
    let mut world = givers(Archetype::Horror, size);
    let all = world.entities();
    measured(&mut || _ = world.deal(all[0], 1));
    assert_eq!(world.oldest(all[1], Effect::Afraid).map(|it| it.source()), Some(all[2]));
}

fn make(size: usize) {
    let mut world = World::default();
    measured(&mut || world = givers(Archetype::Herald, size));
    assert_all_are_inspired(&world, size);
}

fn load(size: usize) {
    let (save, mut world) = (givers(Archetype::Herald, size).save(), World::default());
    measured(&mut || world = World::load(&save).unwrap().0);
    assert_all_are_inspired(&world, size);
}

fn assert_all_are_inspired(world: &World, size: usize) {
    let powers = world.entities().into_iter().map(|it| world.stat(it, Stat::Power));
    assert!(powers.eq(vec![Some(Num::new(1)); size]));
}

fn separate(size: usize) {
    let mut world = World::new(0);
    let holder = world.make_untyped(Archetype::Bystander, Setup::new());
    measured(&mut || (0..size).for_each(|_| _ = world.apply(holder, Effect::Charm)));
    assert_eq!(world.stat(holder, Stat::Power), Some(size.into()));
}

fn group(size: usize) {
    let mut world = World::new(0);
    let make = |index| {
        world.make_untyped(Archetype::Bystander, Setup::new().team(1 + (index / TEAM) as u32))
    };
    let all: Vec<_> = (0..size).map(make).collect();
    let mut team = world.group(all[0], Group::Team);
    measured(&mut || team = black_box(&world).group(all[size - 1], Group::Team));
    assert_eq!(team, all[size - TEAM..]);
}

#[test]
fn each_brings_about_what_it_should() {
    ["death", "make", "load", "separate", "group"].into_iter().for_each(|name| run(name, 20));
}

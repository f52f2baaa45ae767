//! Work on entities that have positions. The rules are `content/space.ledger`.

use ledger_runtime::{Entity, Group, Num, Setup};
use rules::{Ability, Archetype, Stat, World};

use crate::measured;

mod rules {
    ledger_runtime::include_catalog!("space");
}

/// Where the member with some index stands, of so many.
pub type Layout = fn(usize, usize) -> [i32; 2];

const BAND: usize = 5;
const FAR: [i32; 2] = [-500, -500];

/// A square, in which each is 1 from its neighbours.
pub fn spread(index: usize, size: usize) -> [i32; 2] {
    [index % size.isqrt(), index / size.isqrt()].map(|it| it as i32)
}

pub fn heaped(_index: usize, _size: usize) -> [i32; 2] {
    [0, 0]
}

/// One dies in a corner, and each death kills the neighbours.
pub fn reaction(size: usize) {
    let mut world = World::new(0);
    let bombs = crowd(&mut world, Archetype::Bomb, size, spread);
    measured(&mut || _ = world.deal(bombs[0], 1));
    assert!(world.living().is_empty());
}

pub fn blast(size: usize) {
    let mut world = World::new(0);
    crowd(&mut world, Archetype::Bystander, size, spread);
    let wizard = world.make_untyped(Archetype::Wizard, Setup::new());
    world.place(wizard, [0, 0]).unwrap();
    measured(&mut || _ = world.act_untyped(wizard, Ability::Cataclysm, ()));
    assert_eq!(world.living(), [wizard]);
}

/// All get their first positions, and then each takes another's.
pub fn auras(size: usize) {
    let mut world = World::new(0);
    let heralds = make(&mut world, Archetype::Herald, size);
    measured(&mut || {
        for shift in [0, size / 3] {
            let places = (0..size).map(|index| spread((index + shift) % size, size));
            world.place_all(heralds.iter().copied().zip(places)).unwrap();
        }
    });
    assert!(heralds.iter().all(|&it| world.stat(it, Stat::Power) == Some(Num::ONE)));
}

pub fn near(size: usize, layout: Layout) {
    let (world, band, _) = band_and_crowd(size, layout);
    let mut found = Vec::with_capacity(BAND);
    measured(&mut || world.near_into(band[0], Group::Team, 10, &mut found));
    assert_eq!(found, band);
}

/// One leaves the crowd for the band, and comes into its aura.
pub fn place(size: usize, layout: Layout) {
    let (mut world, _, crowd) = band_and_crowd(size, layout);
    // The first grows the buffers.
    world.place(crowd[0], FAR).unwrap();
    measured(&mut || world.place(crowd[size / 2], FAR).unwrap());
    assert_eq!(world.stat(crowd[size / 2], Stat::Power), Some(Num::ONE));
}

/// A few with an aura, and many who are far from them.
fn band_and_crowd(size: usize, layout: Layout) -> (World, Vec<Entity>, Vec<Entity>) {
    let mut world = World::new(0);
    let others = crowd(&mut world, Archetype::Bystander, size, layout);
    let band =
        crowd(&mut world, Archetype::Herald, BAND, |index, _| [FAR[0] + index as i32, FAR[1]]);
    (world, band, others)
}

fn crowd(world: &mut World, archetype: Archetype, size: usize, layout: Layout) -> Vec<Entity> {
    let members = make(world, archetype, size);
    world.place_all((0..size).map(|index| (members[index], layout(index, size)))).unwrap();
    members
}

fn make(world: &mut World, archetype: Archetype, size: usize) -> Vec<Entity> {
    (0..size).map(|_| world.make_untyped(archetype, Setup::new().team(1))).collect()
}

#[test]
fn each_brings_about_what_it_should() {
    [reaction, blast, auras].into_iter().for_each(|work| work(100));
    for layout in [spread, heaped] {
        near(100, layout);
        place(100, layout);
    }
}

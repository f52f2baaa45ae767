//! A long chain of owners. The rules are `content/chain.ledger`.

use ledger_runtime::{Entity, Num};
use rules::archetypes::{Crate, Porter};
use rules::{Pile, Stat, World};

use crate::measured;

mod rules {
    ledger_runtime::include_catalog!("chain");
}

pub fn build(size: usize) {
    let (mut world, mut ends) = (World::new(0), None);
    measured(&mut || ends = Some(chain(&mut world, size)));
    assert_eq!(world.stat(ends.unwrap().1, Stat::Depth), Some(size.into()));
}

/// A stat of the first changes, and that of the last is read.
pub fn read(size: usize) {
    let (mut world, mut depth) = (World::new(0), None);
    let (first, last) = chain(&mut world, size);
    measured(&mut || {
        world.set_base(first, Stat::Depth, Num::ONE).unwrap();
        depth = world.stat(last, Stat::Depth);
    });
    assert_eq!(depth, Some((size + 1).into()));
}

/// The first leaves, and takes all the others with it.
pub fn leave(size: usize) {
    let mut world = World::new(0);
    let (first, _) = chain(&mut world, size);
    measured(&mut || world.leave(first).unwrap());
    assert!(world.entities().is_empty());
}

/// A porter, and the innermost of its `size` crates.
fn chain(world: &mut World, size: usize) -> (Entity, Entity) {
    let first = world.make::<Porter>().entity();
    let nest = |owner, _| world.make_into::<Crate>(Pile::Inside, owner).unwrap().entity();
    (first, (0..size).fold(first, nest))
}

#[test]
fn each_brings_about_what_it_should() {
    [build, read, leave].into_iter().for_each(|work| work(20));
}

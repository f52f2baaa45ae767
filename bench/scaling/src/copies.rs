//! Copying a world, as a rollback or a search does.

use std::hint::black_box;

use ledger_runtime::{Catalog, World};
use subject::cast::rules::archetypes::Mage;
use subject::cast::rules::{self, Effect};
use workloads::{Checksum, Workload};

/// The copies in a batch.
pub const REPEATS: usize = 20;

/// A world of `count` entities with five effects each, of which two are timed.
pub fn mages(count: usize) -> rules::World {
    let mut world = rules::World::new(0);
    for _ in 0..count {
        let mage = world.make::<Mage>();
        world.apply(mage, Effect::Clarity).unwrap();
        world.apply(mage, Effect::Preparation).unwrap();
    }
    world
}

/// Copies `from` over another world again and again. The checksum is 1 if the two then save alike.
pub fn workload<C: Catalog>(from: World<C>) -> Box<dyn Workload> {
    Box::new(Copies { from, to: World::new(1), copy: Clone::clone_from })
}

/// The same, but that each copy is a new world, and the one before it is dropped.
pub fn afresh<C: Catalog>(from: World<C>) -> Box<dyn Workload> {
    let copy = |to: &mut _, from: &_| *to = Clone::clone(from);
    Box::new(Copies { from, to: World::new(1), copy })
}

struct Copies<W, F> {
    from: W,
    to: W,
    copy: F,
}

impl<C: Catalog, F> Workload for Copies<World<C>, F>
where
    F: Fn(&mut World<C>, &World<C>),
{
    fn run(&mut self) {
        for _ in 0..REPEATS {
            (self.copy)(black_box(&mut self.to), black_box(&self.from));
        }
    }

    fn checksum(&mut self) -> Checksum {
        Checksum(i64::from(self.to.save() == self.from.save()))
    }
}

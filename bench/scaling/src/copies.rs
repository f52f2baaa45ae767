//! Copying a world, as a rollback or a search does.

use std::hint::black_box;

use subject::cast::rules::archetypes::Mage;
use subject::cast::rules::{Effect, World};
use workloads::{Checksum, Workload};

/// The copies in a batch.
pub const REPEATS: usize = 20;

/// A world of `count` entities with five effects each, of which two are timed.
pub fn mages(count: usize) -> World {
    let mut world = World::new(0);
    for _ in 0..count {
        let mage = world.make::<Mage>();
        world.apply(mage, Effect::Clarity).unwrap();
        world.apply(mage, Effect::Preparation).unwrap();
    }
    world
}

/// Copies `from` over another world again and again. The checksum is 1 if the two then save alike.
pub fn workload(from: World) -> Box<dyn Workload> {
    Box::new(Copies { from, to: World::new(1) })
}

struct Copies {
    from: World,
    to: World,
}

impl Workload for Copies {
    fn run(&mut self) {
        for _ in 0..REPEATS {
            black_box(&mut self.to).clone_from(black_box(&self.from));
        }
    }

    fn checksum(&mut self) -> Checksum {
        Checksum(i64::from(self.to.save() == self.from.save()))
    }
}

//! The `tick` workload.

use ledger_runtime::Id;
use rules::archetypes::Tree;
use rules::{Effect, Pool, Stat, Ticks, World};
use workloads::tick::{ENTITIES, STAGGER, TICKS};
use workloads::{Checksum, Workload};

mod rules {
    ledger_runtime::include_catalog!("tick");
}

const EFFECTS: [Effect; 3] = [Effect::Rain, Effect::Sun, Effect::Season];

/// The workload, with every effect under way.
pub fn workload() -> Box<dyn Workload> {
    let mut world = World::new(0);
    let trees: Vec<_> = (0..ENTITIES).map(|_| world.make::<Tree>()).collect();
    for first in 0..STAGGER {
        for &tree in trees[first..].iter().step_by(STAGGER) {
            for effect in EFFECTS {
                world.apply(tree, effect).unwrap();
            }
        }
        world.advance(Ticks::new(1));
    }
    Box::new(Forest { world, trees })
}

struct Forest {
    world: World,
    trees: Vec<Id<Tree>>,
}

impl Workload for Forest {
    fn run(&mut self) {
        for _ in 0..TICKS {
            self.world.advance(Ticks::new(1));
        }
    }

    fn checksum(&mut self) -> Checksum {
        let (world, mut checksum) = (&self.world, Checksum::default());
        for &tree in &self.trees {
            checksum.add(world.pool(tree, Pool::Sap).unwrap().to_i64());
            checksum.add(world.stat(tree, Stat::Growth).unwrap().to_i64());
            checksum.add(
                EFFECTS.iter().map(|&effect| world.remaining(tree, effect).whole() as i64).sum(),
            );
        }
        checksum
    }
}

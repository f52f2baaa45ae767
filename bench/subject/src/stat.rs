//! The `stat` workload.

use ledger_runtime::{Id, Num};
use rules::archetypes::Hero;
use rules::effects::Strength;
use rules::{Effect, Stat, World};
use workloads::stat::{ENTITIES, ROUNDS};
use workloads::{Checksum, Workload};

mod rules {
    ledger_runtime::include_catalog!("stat");
}

/// The workload.
pub fn workload() -> Box<dyn Workload> {
    let mut world = World::new(0);
    let heroes = (0..ENTITIES).map(|_| world.make::<Hero>()).collect();
    Box::new(Party { world, heroes, checksum: Checksum::default() })
}

struct Party {
    world: World,
    heroes: Vec<Id<Hero>>,
    checksum: Checksum,
}

impl Workload for Party {
    fn run(&mut self) {
        let (mut with, mut without) = (Num::ZERO, Num::ZERO);
        for _ in 0..ROUNDS {
            for &hero in &self.heroes {
                self.world.apply(hero, Strength).unwrap();
                with += self.world.stat(hero, Stat::Power).unwrap();
                self.world.remove(hero, Effect::Strength).unwrap();
                without += self.world.stat(hero, Stat::Power).unwrap();
            }
        }
        self.checksum.add(with.to_i64());
        self.checksum.add(without.to_i64());
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}

//! The `horde` workload.

use ledger_runtime::{Entity, Setup};
use rules::{Ability, Archetype, Pool, Stat, Ticks, World};
use workloads::horde::{FRAMES, Field};
use workloads::{Checksum, Workload};

mod rules {
    ledger_runtime::include_catalog!("horde");
}

/// The workload, with so many monsters.
pub fn workload(monsters: usize) -> Box<dyn Workload> {
    let (mut world, field) = (World::new(0), Field::new(monsters));
    let make = |index| {
        let (archetype, team) =
            if index < monsters { (Archetype::Monster, 1) } else { (Archetype::Warden, 2) };
        world.make_untyped(archetype, Setup::new().team(team))
    };
    let everyone = (0..field.positions.len()).map(make).collect();
    Box::new(Horde { world, field, everyone })
}

struct Horde {
    world: World,
    field: Field,
    everyone: Vec<Entity>,
}

impl Workload for Horde {
    fn run(&mut self) {
        let Self { world, field, everyone } = self;
        for _ in 0..FRAMES {
            field.step();
            world.place_all(everyone.iter().copied().zip(field.positions.iter().copied())).unwrap();
            for caster in field.casters() {
                for ability in [Ability::Lightning, Ability::Nova] {
                    world.act_untyped(everyone[caster], ability, ()).unwrap();
                }
            }
            world.advance(Ticks::new(1));
        }
    }

    fn checksum(&mut self) -> Checksum {
        let mut checksum = Checksum::default();
        for &monster in &self.everyone[..self.field.monsters] {
            checksum.add(self.world.pool(monster, Pool::Health).unwrap().to_i64());
            checksum.add(self.world.stat(monster, Stat::Armor).unwrap().to_i64());
        }
        checksum
    }
}

//! The `battle` workload. Its acts are chosen as it runs, so it takes the untyped calls.

use ledger_runtime::{Entity, Num, Setup};
use rules::{Ability, Archetype, Pool, Ticks, World};
use workloads::Workload;
use workloads::battle::{Battles, Field, Table};

mod rules {
    ledger_runtime::include_catalog!("battle");
}

/// The workload.
pub fn workload() -> Box<dyn Workload> {
    let table = Table::new();
    Box::new(Battles::new(Fight {
        world: World::new(0),
        fighters: Vec::new(),
        archetypes: (0..table.archetypes.len())
            .map(|row| table.archetype_name(row).parse().unwrap())
            .collect(),
        abilities: (0..table.abilities.len())
            .map(|row| table.ability_name(row).parse().unwrap())
            .collect(),
    }))
}

struct Fight {
    world: World,
    fighters: Vec<Entity>,
    archetypes: Vec<Archetype>,
    abilities: Vec<Ability>,
}

impl Field for Fight {
    fn reset(&mut self, seed: u64) {
        self.world = World::new(seed);
        self.fighters.clear();
    }

    fn make(&mut self, archetype: usize, team: u32) {
        self.fighters
            .push(self.world.make_untyped(self.archetypes[archetype], Setup::new().team(team)));
    }

    fn is_alive(&self, fighter: usize) -> bool {
        self.world.is_alive(self.fighters[fighter])
    }

    fn act(&mut self, fighter: usize, ability: usize, target: usize) -> bool {
        self.world
            .act_untyped(self.fighters[fighter], self.abilities[ability], self.fighters[target])
            .is_ok()
    }

    fn advance(&mut self, ticks: u32) {
        self.world.advance(Ticks::new(ticks.into()));
    }

    fn pools(&self, fighter: usize) -> [i64; 3] {
        [Pool::Health, Pool::Shield, Pool::Mana]
            .map(|pool| self.world.pool(self.fighters[fighter], pool).map_or(0, Num::to_i64))
    }
}

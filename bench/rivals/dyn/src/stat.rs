use workloads::stat::{ENTITIES, ROUNDS};
use workloads::{Checksum, Workload};

use crate::engine::*;

const POWER: usize = 0;
const STRENGTH: usize = 0;

/// The `stat` workload.
pub struct Stat {
    engine: Engine,
    heroes: Vec<EntityId>,
    checksum: Checksum,
}

impl Default for Stat {
    fn default() -> Self {
        let mut engine = Engine::new(Content {
            stats: vec![(f64::MIN, f64::MAX)],
            effects: vec![Effect {
                modifiers: vec![Modifier::new(POWER, Operator::Add, |_| 25.0)],
                ..Effect::default()
            }],
            archetypes: vec![Archetype { bases: vec![100.0], ..Archetype::default() }],
            ..Content::default()
        });
        let heroes = (0..ENTITIES).map(|_| engine.make(0, 0)).collect();
        Self { engine, heroes, checksum: Checksum::default() }
    }
}

impl Workload for Stat {
    fn run(&mut self) {
        let (mut with, mut without) = (0.0, 0.0);
        for _ in 0..ROUNDS {
            for &hero in &self.heroes {
                self.engine.apply(hero, hero, STRENGTH);
                with += self.engine.stat(hero, POWER);
                self.engine.remove(hero, hero, STRENGTH);
                without += self.engine.stat(hero, POWER);
            }
        }
        self.checksum.add(with as i64);
        self.checksum.add(without as i64);
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}

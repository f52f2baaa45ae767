use workloads::tick::{ENTITIES, STAGGER, TICKS};
use workloads::{Checksum, Workload};

use crate::SECOND;
use crate::engine::*;

const GROWTH: usize = 0;
const SAP: usize = 0;

/// The `tick` workload.
pub struct Tick(Engine);

impl Default for Tick {
    fn default() -> Self {
        let mut engine = Engine::new(content());
        let trees: Vec<_> = (0..ENTITIES).map(|_| engine.make(0, 0)).collect();
        for first in 0..STAGGER {
            for &tree in trees[first..].iter().step_by(STAGGER) {
                for effect in 0..3 {
                    engine.apply(tree, tree, effect);
                }
            }
            engine.advance(1);
        }
        Self(engine)
    }
}

impl Workload for Tick {
    fn run(&mut self) {
        for _ in 0..TICKS {
            self.0.advance(1);
        }
    }

    fn checksum(&mut self) -> Checksum {
        let (engine, mut checksum) = (&mut self.0, Checksum::default());
        for tree in 0..ENTITIES {
            checksum.add(engine.pool(tree, SAP) as i64);
            checksum.add(engine.stat(tree, GROWTH) as i64);
            let held = engine.entities[tree].instances.iter();
            checksum.add(
                held.map(|&instance| i64::from(engine.instances[instance].ends - engine.now)).sum(),
            );
        }
        checksum
    }
}

fn content() -> Content {
    let recurring = |effect, seconds| Effect {
        lasts: Some(seconds * SECOND),
        on_expire: Some(Box::new(move |engine, instance| {
            let Instance { source, holder, .. } = engine.instances[instance];
            engine.apply(source, holder, effect);
        })),
        ..Effect::default()
    };
    let grow: Block = Box::new(|engine, instance| {
        let Instance { source, holder, .. } = engine.instances[instance];
        let growth = engine.stat(holder, GROWTH);
        engine.gain(source, holder, SAP, growth, 0);
    });
    Content {
        stats: vec![(f64::MIN, f64::MAX)],
        pools: vec![Pool { max: None, whole: false }],
        effects: vec![
            Effect { every: Some((SECOND, grow)), ..recurring(0, 8) },
            Effect {
                modifiers: vec![Modifier::new(GROWTH, Operator::Add, |_| 3.0)],
                ..recurring(1, 10)
            },
            recurring(2, 50),
        ],
        archetypes: vec![Archetype {
            bases: vec![2.0],
            pools: vec![Some(0.0)],
            ..Archetype::default()
        }],
        ..Content::default()
    }
}

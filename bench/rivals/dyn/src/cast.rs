use workloads::battle::Aim;
use workloads::cast::{CASTERS, CUT_EVERY, FREE_EVERY, ROUNDS};
use workloads::{Checksum, Workload, cast};

use crate::SECOND;
use crate::engine::*;

const MAX_HEALTH: usize = 0;
const MAX_MANA: usize = 1;
const DISCOUNT: usize = 2;
const HEALTH: usize = 0;
const MANA: usize = 1;
const SPELL: Tags = 1;
const CLARITY: usize = 3;
const PREPARATION: usize = 4;
const BOLT: usize = 0;

/// The `cast` workload.
pub struct Cast {
    engine: Engine,
    casters: Vec<EntityId>,
    dummy: EntityId,
    checksum: Checksum,
}

impl Default for Cast {
    fn default() -> Self {
        let mut engine = Engine::new(content());
        let casters = (0..CASTERS).map(|_| engine.make(0, 0)).collect();
        let dummy = engine.make(1, 0);
        Self { engine, casters, dummy, checksum: Checksum::default() }
    }
}

impl Workload for Cast {
    fn run(&mut self) {
        let engine = &mut self.engine;
        let mut done = 0;
        for round in 1..=ROUNDS {
            for &caster in &self.casters {
                if round % FREE_EVERY == 0 {
                    engine.apply(caster, caster, CLARITY);
                }
                if round % CUT_EVERY == 0 {
                    engine.apply(caster, caster, PREPARATION);
                }
                done += i64::from(engine.act(caster, BOLT, self.dummy));
            }
            engine.advance(1);
        }
        let mut mana = 0.0;
        for &caster in &self.casters {
            mana += engine.pool(caster, MANA);
            engine.set_pool(caster, MANA, cast::MANA as f64);
        }
        self.checksum.add(done);
        self.checksum.add(mana as i64);
        self.checksum.add(engine.pool(self.dummy, HEALTH) as i64);
        engine.set_pool(self.dummy, HEALTH, cast::HEALTH as f64);
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}

fn content() -> Content {
    let next_cast = |seconds, rule| Effect {
        lasts: Some(seconds * SECOND),
        charges: 1,
        rules: vec![rule, Rule::counting(Kind::Activate).by(Who::Holder).having(SPELL)],
        ..Effect::default()
    };
    let discount = |share| Effect {
        modifiers: vec![Modifier::new(DISCOUNT, Operator::Add, move |_| share)],
        ..Effect::default()
    };
    let thrifty =
        on_spell_cost(1, |engine, _, cost| cost.amount *= 1.0 - engine.stat(cost.actor, DISCOUNT));
    let (mana, health) = (cast::MANA as f64, cast::HEALTH as f64);
    Content {
        stats: vec![(f64::MIN, f64::MAX), (f64::MIN, f64::MAX), (f64::MIN, 0.75)],
        pools: vec![
            Pool { max: Some(MAX_HEALTH), whole: false },
            Pool { max: Some(MAX_MANA), whole: false },
        ],
        damage: vec![HEALTH],
        effects: vec![
            Effect { rules: vec![thrifty], ..Effect::default() },
            discount(0.125),
            discount(0.25),
            next_cast(15, on_spell_cost(3, |_, _, cost| cost.amount = 0.0)),
            next_cast(10, on_spell_cost(2, |_, _, cost| cost.amount -= 20.0)),
        ],
        abilities: vec![Ability {
            tags: SPELL,
            aim: Aim::Enemy,
            cost: Some((MANA, 40.0)),
            cooldown: None,
            body: Box::new(|engine, actor, target| engine.deal(actor, target, 30.0, SPELL)),
        }],
        archetypes: vec![
            Archetype {
                bases: vec![100.0, mana, 0.0],
                pools: vec![Some(100.0), Some(mana)],
                has: vec![0, 1, 2],
                grants: vec![BOLT],
            },
            Archetype {
                bases: vec![health, 0.0, 0.0],
                pools: vec![Some(health), None],
                ..Archetype::default()
            },
        ],
    }
}

fn on_spell_cost(
    stage: u8,
    body: impl Fn(&mut Engine, InstanceId, &mut Happening) + 'static,
) -> Rule {
    Rule::new(Phase::Before, Kind::Cost, body).named(MANA).by(Who::Holder).having(SPELL).at(stage)
}

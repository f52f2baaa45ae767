use workloads::Workload;
use workloads::battle::{
    AbilityKind, AbilityRow, Aim, Battles, EffectKind, EffectRow, Field, Table,
};

use crate::SECOND;
use crate::engine::Who::{Ally, Holder};
use crate::engine::*;

const MAX_HEALTH: usize = 0;
const POWER: usize = 1;
const ARMOR: usize = 2;
const MAX_SHIELD: usize = 3;
const MAX_MANA: usize = 4;
const HEALTH: usize = 0;
const SHIELD: usize = 1;
const MANA: usize = 2;
const AMPLIFY: u8 = 1;
const MITIGATE: u8 = 2;
const ABSORB: u8 = 3;
const ATTACK: Tags = 1;
const CRITICAL: Tags = 2;
const BUFF: Tags = 4;
const DEBUFF: Tags = 8;
const FIRST_ELEMENT: Tags = 16;

/// The `battle` workload.
pub fn battle() -> impl Workload {
    let table = Table::new();
    let unbounded = (f64::MIN, f64::MAX);
    let archetypes = table.archetypes.iter().map(|row| Archetype {
        bases: [&row.bases[..], &[200.0, 100.0]].concat(),
        pools: vec![Some(row.bases[MAX_HEALTH]), Some(0.0), Some(100.0)],
        has: row.effects.clone(),
        grants: row.abilities.into(),
    });
    Battles::new(Engine::new(Content {
        stats: vec![unbounded, unbounded, (0.0, f64::MAX), unbounded, unbounded],
        pools: [MAX_HEALTH, MAX_SHIELD, MAX_MANA]
            .map(|max| Pool { max: Some(max), whole: true })
            .into(),
        damage: vec![SHIELD, HEALTH],
        effects: table.effects.iter().map(effect).collect(),
        abilities: table.abilities.iter().map(ability).collect(),
        archetypes: archetypes.collect(),
    }))
}

impl Field for Engine {
    fn reset(&mut self, seed: u64) {
        self.reset(seed);
    }

    fn make(&mut self, archetype: usize, team: u32) {
        self.make(archetype, team);
    }

    fn is_alive(&self, fighter: usize) -> bool {
        self.entities[fighter].alive
    }

    fn act(&mut self, fighter: usize, ability: usize, target: usize) -> bool {
        self.act(fighter, ability, target)
    }

    fn advance(&mut self, ticks: u32) {
        self.advance(ticks);
    }

    fn pools(&self, fighter: usize) -> [i64; 3] {
        [HEALTH, SHIELD, MANA].map(|pool| self.pool(fighter, pool) as i64)
    }
}

fn effect(row: &EffectRow) -> Effect {
    use {Kind::*, Phase::*};
    let EffectRow { flat, share, link, .. } = *row;
    let element = FIRST_ELEMENT << row.element;
    let buff = Effect { tags: BUFF, lasts: Some(row.seconds * SECOND), ..Effect::default() };
    let debuff = Effect { tags: DEBUFF | element, lasts: buff.lasts, ..Effect::default() };
    let plain = Effect::default();
    let with_rule = |effect: Effect, rule| Effect { rules: vec![rule], ..effect };
    let with_modifier = |effect: Effect, modifier| Effect { modifiers: vec![modifier], ..effect };
    let keep_from_power = |flat: f64, share: f64| -> Option<Block> {
        Some(Box::new(move |engine, instance| {
            let power = engine.stat(engine.instances[instance].source, POWER);
            engine.instances[instance].kept = flat + (power * share).floor();
        }))
    };
    match row.kind {
        EffectKind::Blight => Effect {
            stacks: 3,
            per_source: true,
            keep: keep_from_power(0.0, share),
            every: every(1, move |engine, instance| {
                let Instance { source, holder, kept, stacks, .. } = engine.instances[instance];
                engine.deal(source, holder, kept * f64::from(stacks), DEBUFF | element);
            }),
            ..debuff
        },
        EffectKind::Sunder => with_modifier(
            Effect { stacks: 5, ..debuff },
            Modifier::new(ARMOR, Operator::Add, move |instance| -flat * f64::from(instance.stacks)),
        ),
        EffectKind::Expose => with_rule(
            debuff,
            Rule::new(Before, Damage, |_, _, damage| damage.amount *= 1.25)
                .to(Holder)
                .having(element)
                .at(AMPLIFY),
        ),
        EffectKind::Stun => with_rule(
            debuff,
            Rule::new(Before, Activate, |_, _, act| act.prevented = true).by(Holder),
        ),
        EffectKind::Renew => Effect {
            every: every(1, move |engine, instance| {
                let Instance { source, holder, .. } = engine.instances[instance];
                engine.heal(source, holder, flat, BUFF);
            }),
            ..buff
        },
        EffectKind::Might => {
            with_modifier(buff, Modifier::new(POWER, Operator::Increase, move |_| share))
        }
        EffectKind::Ward => Effect {
            charges: 3,
            rules: vec![
                Rule::new(Before, Damage, |_, _, damage| damage.amount *= 0.5)
                    .to(Holder)
                    .having(element)
                    .at(MITIGATE),
                Rule::counting(Damage).to(Holder).having(element),
            ],
            ..buff
        },
        EffectKind::Bubble => {
            let soak = Rule::new(Before, Damage, |engine, instance, damage| {
                let left = &mut engine.instances[instance].kept;
                let soaked = damage.amount.ceil().min(*left);
                damage.amount -= soaked;
                *left -= soaked;
                if *left <= 0.0 {
                    engine.remove_instance(damage.target, instance);
                }
            });
            with_rule(
                Effect { keep: keep_from_power(flat, 1.0), ..buff },
                soak.to(Holder).at(ABSORB),
            )
        }
        EffectKind::Rally => {
            with_modifier(plain, Modifier::new(POWER, Operator::Add, move |_| flat))
        }
        EffectKind::Dread => {
            with_modifier(plain, Modifier::new(ARMOR, Operator::Add, move |_| -flat))
        }
        EffectKind::Armored => {
            let rule = Rule::new(Before, Damage, |engine, _, damage| {
                damage.amount -= engine.stat(damage.target, ARMOR)
            });
            with_rule(plain, rule.to(Holder).having(ATTACK).at(MITIGATE))
        }
        EffectKind::Meditation => Effect {
            every: every(2, move |engine, instance| {
                let Instance { source, holder, .. } = engine.instances[instance];
                engine.gain(source, holder, MANA, flat, 0);
            }),
            ..plain
        },
        EffectKind::Keen => {
            let rule = Rule::new(Before, Damage, move |engine, _, damage| {
                if engine.chance(share) {
                    damage.amount *= 1.5;
                    damage.tags |= CRITICAL;
                }
            });
            with_rule(plain, rule.by(Holder).having(ATTACK).at(AMPLIFY))
        }
        EffectKind::Venom => {
            let rule = Rule::new(After, Damage, move |engine, _, damage| {
                if engine.chance(share) {
                    engine.apply(damage.actor, damage.target, link);
                }
            });
            with_rule(plain, rule.by(Holder).having(ATTACK))
        }
        EffectKind::Thorns => {
            let rule = Rule::new(After, Damage, move |engine, _, damage| {
                engine.deal(damage.target, damage.actor, flat, element)
            });
            with_rule(
                Effect { tags: element, ..plain },
                rule.to(Holder).having(ATTACK).without(CRITICAL),
            )
        }
        EffectKind::Leech => {
            let rule = Rule::new(After, Damage, move |engine, _, damage| {
                engine.heal(damage.actor, damage.actor, damage.amount * share, 0);
            });
            with_rule(plain, rule.by(Holder).having(ATTACK))
        }
        EffectKind::Banner => Effect { aura: Some((link, Group::Team)), ..plain },
        EffectKind::Menace => Effect { aura: Some((link, Group::Enemies)), ..plain },
        EffectKind::Vengeance => {
            let rule = Rule::new(After, Death, move |engine, instance, _| {
                let holder = engine.instances[instance].holder;
                engine.apply(holder, holder, link);
            });
            with_rule(plain, rule.to(Ally))
        }
        EffectKind::Defiance => {
            let rule = Rule::new(Before, Death, move |engine, instance, death| {
                if engine.instances[instance].kept == 0.0 {
                    engine.instances[instance].kept = 1.0;
                    engine.heal(death.target, death.target, flat, 0);
                    death.prevented = true;
                }
            });
            with_rule(plain, rule.to(Holder))
        }
        EffectKind::Thrift => with_rule(
            plain,
            Rule::new(Before, Cost, move |_, _, cost| cost.amount *= 1.0 - share)
                .named(MANA)
                .by(Holder)
                .having(element),
        ),
    }
}

fn every(seconds: u32, block: impl Fn(&mut Engine, InstanceId) + 'static) -> Option<(u32, Block)> {
    Some((seconds * SECOND, Box::new(block)))
}

fn ability(row: &AbilityRow) -> Ability {
    let AbilityRow { flat, link, .. } = *row;
    let aim = row.kind.aim();
    let tags = (FIRST_ELEMENT << row.element) | if aim == Aim::Enemy { ATTACK } else { 0 };
    let body: AbilityBody = match row.kind {
        AbilityKind::Strike => Box::new(move |engine, actor, target| {
            let amount = flat + engine.stat(actor, POWER);
            engine.deal(actor, target, amount, tags);
        }),
        AbilityKind::Afflict => Box::new(move |engine, actor, target| {
            engine.deal(actor, target, flat, tags);
            engine.apply(actor, target, link);
        }),
        AbilityKind::Execute => Box::new(move |engine, actor, target| {
            let wounded = engine.pool(target, HEALTH) * 2.0 < engine.stat(target, MAX_HEALTH);
            let amount = flat + engine.stat(actor, POWER);
            engine.deal(actor, target, if wounded { 2.0 * amount } else { amount }, tags);
        }),
        AbilityKind::Nova => Box::new(move |engine, actor, _| {
            for foe in 0..engine.entities.len() {
                if engine.entities[foe].alive
                    && !engine.same_team(actor, foe)
                    && engine.chance(0.25)
                {
                    engine.deal(actor, foe, flat, tags);
                }
            }
        }),
        AbilityKind::Bless => {
            Box::new(move |engine, actor, target| engine.apply(actor, target, link))
        }
        AbilityKind::Mend => Box::new(move |engine, actor, target| {
            let amount = flat + engine.stat(actor, POWER);
            engine.heal(actor, target, amount, tags);
        }),
        AbilityKind::Barrier => Box::new(move |engine, actor, target| {
            let amount = flat + engine.stat(actor, POWER);
            engine.gain(actor, target, SHIELD, amount, tags);
        }),
    };
    let cooldown = (row.cooldown > 0).then_some(row.cooldown * SECOND);
    Ability { tags, aim, cost: Some((MANA, row.cost)), cooldown, body }
}

use workloads::battle::Aim;
use workloads::deck::{COPIES, PLAYS, TURNS};
use workloads::{Checksum, Workload, deck};

use crate::engine::*;

const PRICE: usize = 0;
const POWER: usize = 1;
const MAX_HEALTH: usize = 2;
const MAX_ENERGY: usize = 3;
const HEALTH: usize = 0;
const ENERGY: usize = 1;
const BLOCK: usize = 2;
const FURY: usize = 3;
const ATTACK: Tags = 1;
const SKILL: Tags = 2;
const DECK: usize = 0;
const HAND: usize = 1;
const DISCARD: usize = 2;
const START_TURN: usize = 0;
const END_TURN: usize = 1;

/// The `deck` workload.
pub struct Deck {
    engine: Engine,
    hero: EntityId,
    dummy: EntityId,
    cards: Vec<EntityId>,
    checksum: Checksum,
}

impl Default for Deck {
    fn default() -> Self {
        let mut engine = Engine::with_things(content(), things());
        let (hero, dummy) = (engine.make(0, 0), engine.make(1, 0));
        let mut cards = Vec::new();
        for (card, copies) in COPIES.into_iter().enumerate() {
            cards.extend((0..copies).map(|_| engine.make_into(card, DECK, hero)));
        }
        engine.shuffle(hero, DECK);
        Self { engine, hero, dummy, cards, checksum: Checksum::default() }
    }
}

impl Workload for Deck {
    fn run(&mut self) {
        let (engine, hero) = (&mut self.engine, self.hero);
        let mut done = 0;
        for _ in 0..TURNS {
            assert!(engine.act(hero, START_TURN, hero));
            for _ in 0..PLAYS {
                let card = engine.pile(hero, HAND)[0];
                let target = if engine.tags_of(card) & ATTACK != 0 { self.dummy } else { hero };
                done += usize::from(engine.use_thing(hero, card, target));
            }
            assert!(engine.act(hero, END_TURN, hero));
        }
        assert_eq!(done, TURNS * PLAYS, "a card was refused");
        for pool in [ENERGY, BLOCK, FURY] {
            self.checksum.add(engine.pool(hero, pool) as i64);
            engine.set_pool(hero, pool, 0.0);
        }
        self.checksum.add(engine.pool(self.dummy, HEALTH) as i64);
        engine.set_pool(self.dummy, HEALTH, deck::HEALTH as f64);
    }

    fn checksum(&mut self) -> Checksum {
        let mut checksum = self.checksum;
        for pile in [DECK, HAND, DISCARD].map(|pile| self.engine.pile(self.hero, pile)) {
            checksum.add(pile.len() as i64);
            for card in pile {
                checksum.add(self.cards.iter().position(|it| it == card).unwrap() as i64);
            }
        }
        checksum
    }
}

fn content() -> Content {
    let effect = |rule| Effect { rules: vec![rule], ..Effect::default() };
    let eager = on_draw(|engine, instance, _| {
        let holder = engine.instances[instance].holder;
        engine.gain(holder, holder, FURY, 1.0, 0);
    });
    let practised = Rule::new(Phase::Before, Kind::Cost, |_, _, cost| cost.amount -= 1.0);
    let ready = on_draw(|engine, instance, _| {
        let holder = engine.instances[instance].holder;
        if let Some(owner) = engine.owner(holder) {
            engine.gain(holder, owner, BLOCK, 2.0, 0);
        }
    });
    let attack = |harm: f64| {
        ability(ATTACK, Aim::Enemy, move |engine, actor, target| {
            let amount = harm + engine.stat(actor, POWER);
            engine.deal(actor, target, amount, ATTACK);
        })
    };
    let card = |price, has| Archetype {
        bases: vec![price, 0.0, 0.0, 0.0],
        pools: vec![None; 4],
        has,
        grants: Vec::new(),
    };
    let health = deck::HEALTH as f64;
    Content {
        stats: vec![(f64::MIN, f64::MAX); 4],
        pools: [Some(MAX_HEALTH), Some(MAX_ENERGY), None, None]
            .map(|max| Pool { max, whole: false })
            .into(),
        damage: vec![HEALTH],
        effects: vec![
            effect(eager.to(Who::Owned).having(ATTACK)),
            effect(practised.named(ENERGY).by(Who::Holder).having(SKILL)),
            effect(ready.to(Who::Holder)),
        ],
        abilities: vec![
            ability(0, Aim::Own, |engine, actor, _| start_turn(engine, actor)),
            ability(0, Aim::Own, |engine, actor, _| move_all(engine, actor, HAND, DISCARD)),
            attack(6.0),
            attack(14.0),
            ability(SKILL, Aim::Own, |engine, actor, _| {
                engine.gain(actor, actor, BLOCK, 5.0, SKILL)
            }),
        ],
        archetypes: vec![
            Archetype {
                bases: vec![0.0, 2.0, health, 6.0],
                pools: vec![Some(health), Some(6.0), Some(0.0), Some(0.0)],
                has: vec![0, 1],
                grants: vec![START_TURN, END_TURN],
            },
            Archetype {
                bases: vec![0.0, 0.0, health, 0.0],
                pools: vec![Some(health), None, None, None],
                ..Archetype::default()
            },
            card(1.0, vec![]),
            card(2.0, vec![]),
            card(2.0, vec![]),
            card(2.0, vec![2]),
        ],
    }
}

fn things() -> Things {
    let card = |archetype, tags, ability| {
        let cost = Some((ENERGY, PRICE));
        let uses = Some(Use { ability, from: 1 << HAND, into: Some(DISCARD), cost });
        Thing { archetype, tags, uses }
    };
    Things {
        piles: [None, Some(10), None].map(|up_to| Pile { up_to, holding: 0 }).into(),
        things: vec![card(2, ATTACK, 2), card(3, ATTACK, 3), card(4, SKILL, 4), card(5, SKILL, 4)],
    }
}

fn start_turn(engine: &mut Engine, hero: EntityId) {
    engine.gain(hero, hero, ENERGY, 6.0, 0);
    for _ in 0..5 {
        if engine.pile(hero, DECK).is_empty() {
            move_all(engine, hero, DISCARD, DECK);
            engine.shuffle(hero, DECK);
        }
        if let Some(&card) = engine.pile(hero, DECK).front() {
            engine.move_into(hero, card, HAND, hero);
        }
    }
}

fn move_all(engine: &mut Engine, hero: EntityId, from: usize, into: usize) {
    engine.for_each_in(hero, from, |engine, card| _ = engine.move_into(hero, card, into, hero));
}

fn on_draw(body: impl Fn(&mut Engine, InstanceId, &mut Happening) + 'static) -> Rule {
    Rule::new(Phase::After, Kind::Move, body).named(route(DECK, HAND))
}

fn ability(
    tags: Tags,
    aim: Aim,
    body: impl Fn(&mut Engine, EntityId, EntityId) + 'static,
) -> Ability {
    Ability { tags, aim, cost: None, cooldown: None, body: Box::new(body) }
}

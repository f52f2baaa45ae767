//! The `deck` workload.

use ledger_runtime::{Entity, Id, Making, Num};
use rules::abilities::{EndTurn, StartTurn};
use rules::archetypes::{Dummy, Hero};
use rules::{Archetype, Pile, Pool, World};
use workloads::deck::{COPIES, HEALTH, PLAYS, TURNS};
use workloads::{Checksum, Workload};

/// The compiled catalog.
pub mod rules {
    ledger_runtime::include_catalog!("deck");
}

const CARDS: [Archetype; 4] =
    [Archetype::Strike, Archetype::Smash, Archetype::Guard, Archetype::Brace];

/// The workload.
pub fn workload() -> Box<dyn Workload> {
    Box::new(Deck::new())
}

/// Its world, some turns into the game.
pub fn world() -> World {
    let mut deck = Deck::new();
    deck.run();
    deck.world
}

struct Deck {
    world: World,
    hero: Id<Hero>,
    dummy: Id<Dummy>,
    cards: Vec<Entity>,
    checksum: Checksum,
}

impl Deck {
    fn new() -> Self {
        let mut world = World::new(0);
        let (hero, dummy) = (world.make::<Hero>(), world.make::<Dummy>());
        let mut cards = Vec::new();
        for (card, copies) in CARDS.into_iter().zip(COPIES) {
            let making = || Making::of(card).into(Pile::Deck, hero);
            cards.extend((0..copies).map(|_| world.make_from(making()).unwrap()));
        }
        world.shuffle(hero, Pile::Deck).unwrap();
        Self { world, hero, dummy, cards, checksum: Checksum::default() }
    }
}

impl Workload for Deck {
    fn run(&mut self) {
        let (world, hero) = (&mut self.world, self.hero);
        let mut done = 0;
        for _ in 0..TURNS {
            world.act(hero, StartTurn, ()).unwrap();
            for _ in 0..PLAYS {
                let card = world.pile(hero, Pile::Hand).next().unwrap();
                let is_attack =
                    matches!(world.archetype(card), Some(Archetype::Strike | Archetype::Smash));
                let target = if is_attack { self.dummy.entity() } else { hero.entity() };
                done += usize::from(world.use_untyped(hero, card, target).is_ok());
            }
            world.act(hero, EndTurn, ()).unwrap();
        }
        assert_eq!(done, TURNS * PLAYS, "a card was refused");
        for pool in [Pool::Energy, Pool::Block, Pool::Fury] {
            self.checksum.add(world.pool(hero, pool).unwrap().to_i64());
            world.set_pool(hero, pool, Num::ZERO).unwrap();
        }
        self.checksum.add(world.pool(self.dummy, Pool::Health).unwrap().to_i64());
        world.set_pool(self.dummy, Pool::Health, Num::new(HEALTH)).unwrap();
    }

    fn checksum(&mut self) -> Checksum {
        let mut checksum = self.checksum;
        for pile in [Pile::Deck, Pile::Hand, Pile::Discard] {
            checksum.add(self.world.pile_count(self.hero, pile) as i64);
            for card in self.world.pile(self.hero, pile) {
                checksum.add(self.cards.iter().position(|&it| it == card).unwrap() as i64);
            }
        }
        checksum
    }
}

//! A question and its answer, in a world of any size. The rules are `content/question.ledger`.

use ledger_runtime::{Answer, Asked, Id, Options};
use rules::abilities::Favour;
use rules::archetypes::{Card, Player};
use rules::{Pile, World};
use workloads::{Checksum, Workload};

mod rules {
    ledger_runtime::include_catalog!("question");
}

/// The questions in a batch.
pub const REPEATS: usize = 200;
const HAND: usize = 4;

/// In a world of `size` entities, all players and their hands, the last player is asked for a card.
pub fn workload(size: usize) -> Box<dyn Workload> {
    let mut world = World::new(0);
    let deal = |_| {
        let player = world.make::<Player>();
        (0..HAND).for_each(|_| _ = world.make_into::<Card>(Pile::Hand, player).unwrap());
        player
    };
    let players: Vec<_> = (0..size / (1 + HAND)).map(deal).collect();
    Box::new(Table { world, player: players[players.len() - 1], checksum: Checksum::default() })
}

struct Table {
    world: World,
    player: Id<Player>,
    checksum: Checksum,
}

impl Workload for Table {
    /// Each call stops at its question, and is then made again with the answer.
    fn run(&mut self) {
        let (world, player) = (&mut self.world, self.player);
        let call = |world: &mut World| world.act(player, Favour, ()).unwrap();
        for _ in 0..REPEATS {
            let Ok(Asked::Question(question, _)) = world.asking(&[], call) else {
                panic!("nothing was asked")
            };
            let Options::Entities(cards) = question.options else { panic!("no card was offered") };
            let card = cards[HAND - 1];
            let answers = [Answer::Entities(vec![card])];
            assert!(matches!(world.asking(&answers, call), Ok(Asked::Done(()))));
            assert_eq!(world.place_in_pile(card), Some(1));
            self.checksum.add(cards.len() as i64);
        }
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}

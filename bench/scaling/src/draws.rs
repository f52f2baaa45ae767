//! Draws from a short list of constant weights and from a long one.

use std::hint::black_box;

use ledger_runtime::Id;
use rules::archetypes::Looter;
use rules::{Draw, World};
use workloads::{Checksum, Workload};

mod rules {
    ledger_runtime::include_catalog!("draws");
}

/// The draws in a batch.
pub const REPEATS: usize = 5_000;

/// Draws from 10 weights.
pub fn short() -> Box<dyn Workload> {
    looting(Draw::Short)
}

/// Draws from 1,000 weights.
pub fn long() -> Box<dyn Workload> {
    looting(Draw::Long)
}

fn looting(draw: Draw) -> Box<dyn Workload> {
    let mut world = World::new(0);
    let looter = world.make::<Looter>();
    Box::new(Looting { world, looter, draw, prizes: 0 })
}

struct Looting {
    world: World,
    looter: Id<Looter>,
    draw: Draw,
    prizes: i64,
}

impl Workload for Looting {
    fn run(&mut self) {
        for _ in 0..REPEATS {
            self.prizes += i64::from(
                black_box(self.world.draw_untyped(self.looter, self.draw).unwrap()).is_some(),
            );
        }
    }

    fn checksum(&mut self) -> Checksum {
        Checksum(self.prizes)
    }
}

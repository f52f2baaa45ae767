//! Saves: what is refused, what outlives a change of content, and what must load for ever.

mod damage;
mod editions;
mod embedding;
mod frozen;
mod fuzz;
mod tree;

use ledger_proofs::Run;
use ledger_runtime::{Catalog, World};

/// The world after so many steps of a seed's run.
fn world_after<C: Catalog>(seed: u64, steps: u32) -> World<C> {
    let (mut world, mut run) = (World::new(seed), Run::new(seed));
    for _ in 0..steps {
        run.step(&world).take(&mut world);
    }
    world
}

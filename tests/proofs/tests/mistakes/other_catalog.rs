use ledger_proofs::{brawl, realm};

fn main() {
    let mut world = realm::World::new(1);
    world.advance(brawl::Ticks::ONE);
}

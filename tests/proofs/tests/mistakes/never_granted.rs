use ledger_proofs::realm::{World, abilities::Blizzard, archetypes::Ghoul};

fn main() {
    let mut world = World::new(1);
    let ghoul = world.make::<Ghoul>();
    world.act(ghoul, Blizzard, ()).unwrap();
}

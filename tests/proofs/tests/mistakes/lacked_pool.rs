use ledger_proofs::realm::{World, archetypes::Ghoul};

fn main() {
    let mut world = World::new(1);
    let ghoul = world.make::<Ghoul>();
    world.get(ghoul).unwrap().mana();
}

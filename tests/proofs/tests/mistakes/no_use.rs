use ledger_proofs::guild::archetypes::{Hero, Sword};
use ledger_proofs::guild::{Pile, World};

fn main() {
    let mut world = World::new(1);
    let hero = world.make::<Hero>();
    let sword = world.make_into::<Sword>(Pile::Grip, hero).unwrap();
    world.use_thing(hero, sword, ()).unwrap();
}

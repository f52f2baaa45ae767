//! What a call that is taken back costs. `properties` has that it leaves no trace.

use ledger_proofs::brawl::archetypes::Brawler;
use ledger_proofs::brawl::{Effect, Ticks, World};

/// The bytes that it takes to make, apply and advance among so many, and to take that back.
fn bytes_among(crowd: usize) -> u64 {
    let mut world = World::new(1);
    for _ in 0..crowd {
        let bystander = world.make::<Brawler>();
        world.apply(bystander, Effect::Weakened).unwrap();
    }
    let (victim, before) = (world.make::<Brawler>(), world.checksum());
    let mut calls = || {
        let result = world.tentatively(|world| {
            world.make::<Brawler>();
            world.apply(victim, Effect::Bleeding).unwrap();
            world.advance(Ticks::from_seconds(10));
            Err::<(), _>(world.get(victim).unwrap().health())
        });
        assert_eq!(result, Err(82.into()));
    };
    calls();
    let bytes = allocation_counter::measure(calls).bytes_total;
    assert_eq!(world.checksum(), before);
    bytes
}

#[test]
fn it_copies_no_more_in_a_large_world_than_in_a_small_one() {
    let [small, large] = [10, 20_000].map(bytes_among);
    assert!(small > 0 && large <= small * 3 / 2, "{small} and {large} bytes");
}

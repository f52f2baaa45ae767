//! A catalog that is built to read its numbers from a table has one table in each world.

use ledger_runtime::rules::glue::{Note, Probe, Rules};
use ledger_runtime::{Catalog, Num};

pub struct Tunable;

impl Probe for Tunable {
    const READS_TABLE: bool = true;

    fn note<C: Catalog>(_: impl FnOnce() -> Note<C>) {}

    fn detail<C: Catalog>(_: impl FnOnce() -> Note<C>) {}
}

mod tuned {
    type Probe = super::Tunable;
    include!(concat!(env!("OUT_DIR"), "/ledger/names/tuned.rs"));
}

use tuned::{Ticks, World, abilities::Lunge, archetypes::Fencer};

fn with(old: i64, new: i64) -> World {
    let values = tuned::Catalog::NUMBERS.values.as_chunks().0.iter();
    let place = values.map(|it| i64::from_le_bytes(*it)).position(|it| it == old * 1_000_000);
    let mut world = World::new(0);
    world.set_number(place.unwrap() as u32, Num::new(new));
    world
}

fn health_after_a_lunge(mut world: World) -> i64 {
    let (fencer, foe) = (world.make::<Fencer>(), world.make::<Fencer>());
    world.act(fencer, Lunge, foe).unwrap();
    world.advance(Ticks::from_seconds(10));
    world.get(foe).unwrap().health().to_i64()
}

#[test]
fn each_world_runs_on_its_own_numbers() {
    let worlds = [
        (with(100, 200), 200 - 20 - 15),
        (with(7, 1), 100 - 14 - 15),
        (with(13, 30), 100 - 37 - 15),
        (with(180, 300), 100 - 20 - 25),
        (with(60, 30), 100 - 20 - 30),
        (with(5, 0).clone(), 100 - 20),
        (World::new(0), 100 - 20 - 15),
    ];
    for (world, health) in worlds {
        assert_eq!(health_after_a_lunge(world), health);
    }
}

#[test]
fn structs_with_no_fields_can_be_copied_and_shown() {
    let twice = [Lunge; 2];
    assert_eq!(format!("{twice:?}"), "[Lunge, Lunge]");
}

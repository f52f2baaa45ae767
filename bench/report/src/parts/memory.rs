//! Bytes and allocations, as the allocator counts them, and the time that a copy of a world takes.

use std::hint::black_box;

use allocation_counter::measure;
use anyhow::Result;
use scaling::{copies, items};
use workloads::{Checksum, Workload};

use super::scale::compare;
use crate::figure::{Figure, Section, Unit, must, must_and_aim};
use crate::race::{Effort, Lane, race};

/// Enough that the fixed parts of a world do not count. The room that its tables keep to grow does.
const POPULATION: usize = 16_000;

pub fn memory(effort: Effort) -> Result<Section> {
    let world = copies::mages(1_000);
    let bytes = held_by(|| world.clone()) as usize + size_of_val(&world);
    let copy = Box::new(ByteCopy { from: vec![1; bytes], to: vec![0; bytes] });
    let title = "`clone_from` of 1,000 entities / a copy of as many bytes";
    let cloning = compare(
        title,
        copies::REPEATS,
        must_and_aim(4.0, 2.0),
        effort,
        copies::workload(world),
        copy,
    )?;

    let deck = subject::deck::world();
    let deck_bytes = held_by(|| deck.clone()) + size_of_val(&deck) as f64;
    let runners =
        vec![("clone", copies::afresh(deck.clone())), ("clone_from", copies::workload(deck))];
    let lanes = race("copies of a deck", effort, runners)?;
    let deck_copy = |lane: &Lane| {
        let title = format!("`{}` of the world of `deck`", lane.name);
        Figure::new(title, lane.seconds() / copies::REPEATS as f64, Unit::Seconds, None)
    };

    let size = bytes_each(copies::mages);
    let (many, one, none) = (
        bytes_each(items::many::traders),
        bytes_each(items::one::traders),
        bytes_each(items::none::traders),
    );
    let (piles, one_pile) =
        (bytes_each(items::many_piles::traders), bytes_each(items::one_pile::traders));
    let sizes = |title, many: f64, fewer, target| {
        Figure::new(title, many / fewer, Unit::Times, target).of(Unit::Bytes, many, fewer)
    };
    Ok(Section::of(vec![
        cloning,
        deck_copy(&lanes[0]),
        deck_copy(&lanes[1]),
        Figure::new("A copy of the world of `deck`", deck_bytes, Unit::Bytes, None),
        Figure::new("An entity with 5 effects", size, Unit::Bytes, must_and_aim(320.0, 200.0)),
        sizes("An entity: 5,000 items declared / 1", many, one, must(1.0)),
        sizes("An entity: 5,000 items declared / none", many, none, None),
        sizes("An entity: 100 empty piles / 1", piles, one_pile, must(1.0)),
        sizes("An entity: 100 empty piles / none declared", piles, none, None),
        allocations("`clone_from`", copies::workload(copies::mages(1_000))),
        allocations("`cast`", subject::cast::workload()),
        allocations("`cast` with the journal on", subject::cast::with_journal()),
        allocations("`tick`", subject::tick::workload()),
        allocations("`stat`", subject::stat::workload()),
        allocations("`deck`", subject::deck::workload()),
    ]))
}

pub fn allocations(name: &str, mut workload: Box<dyn Workload>) -> Figure {
    let mut run = |batches| (0..batches).for_each(|_| workload.run());
    run(500);
    let count = measure(|| run(200)).count_total;
    Figure::new(
        format!("Allocations in 200 batches of {name}"),
        count as f64,
        Unit::Count,
        must(0.0),
    )
}

/// What one more entity adds to a world, in whole bytes.
fn bytes_each<T>(populate: fn(usize) -> T) -> f64 {
    ((held_by(|| populate(POPULATION)) - held_by(|| populate(0))) / POPULATION as f64).round()
}

fn held_by<T>(make: impl FnOnce() -> T) -> f64 {
    let mut kept = None;
    let bytes = measure(|| kept = Some(black_box(make()))).bytes_current;
    drop(kept);
    bytes as f64
}

struct ByteCopy {
    from: Vec<u8>,
    to: Vec<u8>,
}

impl Workload for ByteCopy {
    fn run(&mut self) {
        for _ in 0..copies::REPEATS {
            black_box(&mut self.to).copy_from_slice(black_box(&self.from));
        }
    }

    /// Whether the copy equals the original, as for the world that this is timed against.
    fn checksum(&mut self) -> Checksum {
        Checksum(i64::from(self.to == self.from))
    }
}

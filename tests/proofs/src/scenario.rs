//! One long seeded run of each catalog, whose result is recorded in `scenario.txt`.

use alloc::format;
use alloc::string::String;

use ledger_runtime::{Catalog, Entry, World};

use crate::random::mix;
use crate::{Answer, Facts, Run, Step, brawl, field, prices, realm};

/// The steps between two lines of the record.
const CHAPTER: u32 = 2_500;

/// The text that `scenario.txt` must hold, on every machine and in every profile.
pub fn record() -> String {
    play::<realm::Catalog>("realm", 12, |_, _, _| {})
        + &play::<prices::Catalog>("prices", 2, |_, _, _| {})
        + &play::<brawl::Catalog>("brawl", 2, |_, _, _| {})
        + &play::<field::Catalog>("field", 2, |_, _, _| {})
}

/// Gives a line for each chapter: the world's checksum, and a hash of all that was read so far.
///
/// The journal is on in every other chapter, and each goes on from a save of the one before.
pub fn play<C: Catalog>(
    name: &str,
    chapters: u32,
    mut watch: impl FnMut(&Step<C>, Answer<C>, &[Entry<C>]),
) -> String {
    let (mut world, mut run) = (World::<C>::new(2024), Run::new(7));
    let (mut read, mut record) = (0, String::new());
    for chapter in 1..=chapters {
        run = run.with_crowd([9, 4, 14][chapter as usize % 3]);
        world.set_journal(chapter % 2 == 1);
        for count in 1..=CHAPTER {
            let step = run.step(&world);
            let answer = step.take(&mut world);
            watch(&step, answer, world.journal());
            read = Facts::of_answer(answer).hash_onto(read);
            read = Facts::of_journal(world.journal()).hash_onto(read);
            world.drain_journal();
            read = world.drain_faults().fold(read, |read, fault| mix(read ^ fault.kind() as u64));
            if count % 50 == 0 {
                read = Facts::of(&world).hash_onto(read);
            }
        }
        let (steps, checksum) = (chapter * CHAPTER, world.checksum());
        record += &format!("{name} step {steps}: checksum {checksum:016x}, read {read:016x}\n");
        match World::load(&world.save()) {
            Ok((loaded, _)) => world = loaded,
            Err(error) => return format!("{record}{error}\n"),
        }
    }
    record
}

//! Does one piece of work inside `measured`, which is all that callgrind is told to count.
//!
//! Usage: `counted NAME SIZE`. A workload's size is its number of batches.

mod chain;
mod growth;
mod space;

use std::hint::black_box;

use workloads::Workload;

mod features {
    subject::cast_workload!("features");
}

/// Enough for buffers to grow, and for the timers of `tick` to be staggered.
const WARM_UP: usize = 30;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, size] = &arguments[..] else { panic!("usage: counted NAME SIZE") };
    let size = size.parse().expect("the size is a count");
    match workload(name) {
        Some(mut workload) => {
            (0..WARM_UP).for_each(|_| workload.run());
            measured(&mut || (0..size).for_each(|_| workload.run()));
        }
        None => growth::run(name, size),
    }
}

fn workload(name: &str) -> Option<Box<dyn Workload>> {
    Some(match name {
        "battle" => subject::battle::workload(),
        "cast" => subject::cast::workload(),
        "cast-features" => features::workload(),
        "cast-journal" => subject::cast::with_journal(),
        "deck" => subject::deck::workload(),
        "horde" => subject::horde::workload(workloads::horde::MONSTERS),
        "tick" => subject::tick::workload(),
        _ => return None,
    })
}

#[inline(never)]
fn measured(work: &mut dyn FnMut()) {
    black_box(work)();
    // A tail call would leave this function before the work began.
    black_box(());
}

#[test]
fn every_cast_does_the_same_work() {
    let [plain, features, journal] = ["cast", "cast-features", "cast-journal"].map(|name| {
        let mut cast = workload(name).unwrap();
        cast.run();
        cast.checksum()
    });
    assert_eq!([features, journal], [plain; 2]);
}

//! Compiles the large catalogs.

use workloads::generated::{crowded, draws, items, piles, save};

fn main() {
    // A debug build is only linted and verified, never timed, so it gets a hundredth of the content.
    let divisor =
        if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") { 1 } else { 100 };
    ledger_codegen::Build::new()
        .catalog("../content/crowd.ledger")
        .catalog("../content/question.ledger")
        .catalog(save("crowded", &crowded(2_000 / divisor)))
        .catalog(save("draws", &draws()))
        .catalog(save("many_items", &items(5_000 / divisor)))
        .catalog(save("one_item", &items(1)))
        .catalog(save("no_items", &items(0)))
        .catalog(save("many_piles", &piles(100)))
        .catalog(save("one_pile", &piles(1)))
        .run();
}

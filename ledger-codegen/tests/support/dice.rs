//! Seeded choices for the fuzzers and the generator.

use std::ops::Range;

#[derive(Default)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mixed = (self.0 ^ (self.0 >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed >> 33) as usize % limit
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())].clone())
    }
}

/// The seeds to try: `usual` of them unless the variable says otherwise, from `LEDGER_FUZZ_SEED`.
pub fn seeds(variable: &str, usual: u64) -> Range<u64> {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = setting("LEDGER_FUZZ_SEED", 0);
    first..first + setting(variable, usual)
}

/// Fails a random test that met its case in under one run of every `odds`. The floor is rounded
/// down, so that one seed can be run alone.
#[track_caller]
pub fn assert_often(times: usize, runs: usize, odds: usize, case: &str) {
    println!("{times} of {runs}: {case}");
    assert!(times >= runs / odds, "only {times} of {runs}: {case}");
}

use std::hint::black_box;

use workloads::stat::{ENTITIES, ROUNDS};
use workloads::{Checksum, Workload};

use crate::ONE;

/// The `stat` workload: a field goes up and down.
pub struct Stat {
    powers: Vec<i64>,
    checksum: Checksum,
}

impl Default for Stat {
    fn default() -> Self {
        Self { powers: vec![100 * ONE; ENTITIES], checksum: Checksum::default() }
    }
}

impl Workload for Stat {
    fn run(&mut self) {
        let (mut with, mut without) = (0, 0);
        for _ in 0..ROUNDS {
            for power in &mut self.powers {
                *power += 25 * ONE;
                with += *black_box(&mut *power);
                *power -= 25 * ONE;
                without += *black_box(&mut *power);
            }
        }
        self.checksum.add(with / ONE);
        self.checksum.add(without / ONE);
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}

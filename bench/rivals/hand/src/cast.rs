use std::hint::black_box;

use workloads::cast::{CASTERS, CUT_EVERY, FREE_EVERY, HEALTH, MANA, ROUNDS};
use workloads::{Checksum, Workload};

use crate::{ONE, SECOND};

/// The `cast` workload. Nothing happens when its effects run out, so a deadline stands for a timer.
pub struct Cast {
    casters: Vec<Caster>,
    dummy_health: i64,
    now: u32,
    checksum: Checksum,
}

#[derive(Clone)]
struct Caster {
    health: i64,
    mana: i64,
    discount: i64,
    free_until: u32,
    cut_until: u32,
}

impl Default for Cast {
    fn default() -> Self {
        let caster = Caster {
            health: 100 * ONE,
            mana: MANA * ONE,
            discount: ONE / 8 + ONE / 4,
            free_until: 0,
            cut_until: 0,
        };
        Self {
            casters: vec![caster; CASTERS],
            dummy_health: HEALTH * ONE,
            now: 0,
            checksum: Checksum::default(),
        }
    }
}

impl Caster {
    fn cast(&mut self, target_health: &mut i64, now: u32) -> bool {
        if self.health == 0 || *target_health == 0 {
            return false;
        }
        let mut price = 40 * (ONE - self.discount);
        if now < self.cut_until {
            price = (price - 20 * ONE).max(0);
        }
        if now < self.free_until {
            price = 0;
        }
        if price > self.mana {
            return false;
        }
        self.mana -= price;
        *target_health = (*target_health - 30 * ONE).max(0);
        (self.free_until, self.cut_until) = (0, 0);
        true
    }
}

impl Workload for Cast {
    fn run(&mut self) {
        let mut done = 0;
        for round in 1..=ROUNDS {
            for caster in &mut self.casters {
                if round % FREE_EVERY == 0 {
                    caster.free_until = self.now + 15 * SECOND;
                }
                if round % CUT_EVERY == 0 {
                    caster.cut_until = self.now + 10 * SECOND;
                }
                // A game gives an effect and casts at different times, so the two must not fuse.
                done += i64::from(black_box(caster).cast(&mut self.dummy_health, self.now));
            }
            self.now += 1;
        }
        let mut mana = 0;
        for caster in &mut self.casters {
            mana += std::mem::replace(&mut caster.mana, MANA * ONE);
        }
        self.checksum.add(done);
        self.checksum.add(mana / ONE);
        self.checksum.add(std::mem::replace(&mut self.dummy_health, HEALTH * ONE) / ONE);
    }

    fn checksum(&mut self) -> Checksum {
        self.checksum
    }
}

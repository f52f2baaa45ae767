//! The world's three generators.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::values::Num;

/// Draws and shuffles have streams of their own, so that a new proc changes neither loot nor decks.
const STREAMS: [u64; 3] = [15, 16, 17];
const MOST_DICE: i64 = 1000;

/// How dice fall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Luck {
    Rolled,
    /// In a preview.
    Middle,
    /// In a tooltip.
    Low,
    High,
}

#[derive(Clone)]
pub(crate) struct Dice {
    pub(crate) luck: Luck,
    pub(crate) seed: u64,
    /// How many numbers each generator has given, which is all that a save needs.
    pub(crate) used: [u64; 3],
    generators: [Pcg32; 3],
}

impl Dice {
    pub(crate) fn new(seed: u64, used: [u64; 3]) -> Self {
        let generators = [0, 1, 2].map(|stream| {
            let mut generator = Pcg32::new(seed, STREAMS[stream]);
            generator.advance(used[stream]);
            generator
        });
        Self { luck: Luck::Rolled, seed, used, generators }
    }

    /// The place of one of `count` things.
    pub(crate) fn pick(&mut self, count: usize) -> usize {
        if self.luck == Luck::Rolled {
            self.roll(0, count as i64 - 1) as usize
        } else if self.luck == Luck::High {
            count - 1
        } else {
            0
        }
    }

    #[inline]
    pub(crate) fn chance(&mut self, odds: Num) -> bool {
        if self.luck == Luck::Rolled {
            return is_below(self.next(0), odds);
        }
        odds >= if self.luck == Luck::High { Num::from_millionths(1) } else { Num::ONE }
    }

    /// The sum of so many dice.
    pub(crate) fn sum(&mut self, count: i64, sides: i64, each: impl Fn(&i64)) -> i64 {
        let (count, sides) = (count.clamp(0, MOST_DICE), sides.max(1));
        match self.luck {
            Luck::Middle => count * (1 + sides) / 2,
            _ => (0..count).map(|_| self.roll(1, sides)).inspect(each).sum(),
        }
    }

    /// A place from 1 to `count`. In a preview it is the last.
    #[inline]
    pub(crate) fn place_among(&mut self, count: u32) -> u32 {
        if self.luck != Luck::Rolled {
            return count;
        }
        1 + ((u64::from(self.next(2)) * u64::from(count)) >> 32) as u32
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for count in (2..=items.len()).rev() {
            items.swap(count - 1, self.place_among(count as u32) as usize - 1);
        }
    }

    pub(crate) fn for_draw(&mut self) -> u32 {
        self.next(1)
    }

    #[inline]
    fn next(&mut self, stream: usize) -> u32 {
        self.used[stream] = self.used[stream].wrapping_add(1);
        self.generators[stream].next_u32()
    }

    #[inline]
    pub(crate) fn roll(&mut self, low: i64, high: i64) -> i64 {
        let high = high.max(low);
        match self.luck {
            Luck::Rolled => {
                low + ((i128::from(self.next(0)) * i128::from(high - low + 1)) >> 32) as i64
            }
            Luck::Middle => (low + high).div_euclid(2),
            Luck::Low => low,
            Luck::High => high,
        }
    }
}

/// Whether `drawn / 2^32` is below `odds`.
#[inline]
pub(crate) fn is_below(drawn: u32, odds: Num) -> bool {
    i64::from(drawn) * 1_000_000 < odds.clamp(Num::ZERO, Num::ONE).millionths() << 32
}

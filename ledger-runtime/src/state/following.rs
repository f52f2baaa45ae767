//! What a pool does when its bounds move, and what it remembers for that.
//!
//! Its places in its entity's `memories` are the max that its value fits; then its debt, or the
//! value and max that its ratio works from; and last, what its refill carries.

use super::State;
use crate::catalog::{Catalog, Length};
use crate::probe::{Note, detail};
use crate::values::{Entity, Num};

/// What a pool's value does when its max moves. Saves hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follows {
    Stays = 0,
    Grows = 1,
    KeepsRatio = 2,
    UpAndDown = 3,
}

impl Follows {
    /// How many memories it takes.
    pub const fn places(self) -> usize {
        match self {
            Self::Stays => 0,
            Self::Grows => 1,
            Self::UpAndDown => 2,
            Self::KeepsRatio => 3,
        }
    }
}

/// What a pool remembers that does not follow from its value and its max.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct History {
    pub(crate) owed: Num,
    /// A value and a max.
    pub(crate) ratio: Option<(Num, Num)>,
    pub(crate) carried: Num,
}

impl<C: Catalog> State<'_, C> {
    /// Stores a value, cut to the bounds, which it does not follow.
    pub(crate) fn reset_pool(&mut self, who: Entity, pool: C::Pool, value: Num) {
        let (value, max) = (self.fitted(who, pool, value), self.max_of(who, pool));
        self.write_pool(who, pool, value);
        if let [fits, ..] = self.memory(who, pool) {
            *fits = max;
            self.work_from(who, pool, value);
        }
    }

    /// Brings a value into line with bounds that may have moved.
    pub(crate) fn fit_pool(&mut self, who: Entity, pool: C::Pool) {
        let Some(value) = self.held_pool(who, pool) else { return };
        let (info, min, max) = (C::pool(pool), self.min_of(who, pool), self.max_of(who, pool));
        let memory = self.memory(who, pool);
        let old = memory.first_mut().map_or(max, |fits| core::mem::replace(fits, max));
        // Where a falling max leaves a pool that it would take from `was` to its min or below.
        let stop = |was: Num| was.min(min + Num::ONE).clamp(min, max);
        let moved = match memory {
            _ if max == old => value,
            [_] => value + (max - old).max(Num::ZERO),
            [_, owed] if max > old => {
                let paid = (*owed).min(max - old);
                *owed -= paid;
                value + (max - old - paid)
            }
            [_, owed] => match value - (old - max) {
                fallen if fallen > min || value < min => fallen,
                fallen => {
                    *owed += stop(value) - fallen;
                    stop(value)
                }
            },
            &mut [_, was, of] if old != Num::ZERO => match share(was, max, of, info.whole) {
                share if share <= min && value >= min && max < of.max(old) => stop(was),
                share => share,
            },
            _ => value,
        };
        let fitted = info.rounded(moved).clamp(min, max);
        let has_no_ratio = info.follows == Follows::KeepsRatio && old == Num::ZERO;
        if Self::has_history(pool) && (has_no_ratio || value.max(moved) < min) {
            self.work_from(who, pool, fitted);
        }
        detail::<C>(|| Note::Fitted { who, pool, from: value, to: fitted, min, max });
        self.write_pool(who, pool, fitted);
    }

    #[inline(always)]
    pub(super) fn has_history(pool: C::Pool) -> bool {
        C::MemoryCount::LEN > 1 && C::pool(pool).follows.places() > 1
    }

    /// Forgets a debt or a ratio, for a value that has changed for a reason other than its max.
    #[inline]
    pub(super) fn work_from(&mut self, who: Entity, pool: C::Pool, value: Num) {
        match self.memory(who, pool) {
            [_, owed] => *owed = Num::ZERO,
            [fits, was, of] => (*was, *of) = (value, *fits),
            _ => {}
        }
    }

    /// A refill's amount with what was carried, less the fraction that is now carried.
    #[inline]
    pub(crate) fn with_carried(&mut self, who: Entity, pool: C::Pool, amount: Num) -> Num {
        let Some(place) = Self::place_of_carried(pool) else { return amount };
        let carried = &mut self.entities[who].memories.as_mut()[place];
        let total = amount.max(Num::ZERO) + *carried;
        *carried = total - total.floor();
        total.floor()
    }

    #[inline]
    pub(super) fn carry(&mut self, who: Entity, pool: C::Pool, fraction: Num) {
        if let Some(place) = Self::place_of_carried(pool) {
            self.entities[who].memories.as_mut()[place] = fraction;
        }
    }

    pub(crate) fn history(&self, who: Entity, pool: C::Pool) -> History {
        let memories = self.entities[who].memories.as_ref();
        let carried = Self::place_of_carried(pool).map_or(Num::ZERO, |place| memories[place]);
        let plain = History { carried, ..History::default() };
        match memories[Self::places(pool)] {
            [_, owed] => History { owed, ..plain },
            [fits, was, of] if (was, of) != (self.pool(who, pool), fits) => {
                History { ratio: Some((was, of)), ..plain }
            }
            _ => plain,
        }
    }

    /// For a pool that has just been reset.
    pub(crate) fn recall(&mut self, who: Entity, pool: C::Pool, history: History) {
        match (self.memory(who, pool), history.ratio) {
            ([_, owed], _) => *owed = history.owed,
            ([_, was, of], Some(ratio)) => (*was, *of) = ratio,
            _ => {}
        }
        if self.timers.wait(self.refill_timer(who, pool)).is_some() {
            self.carry(who, pool, history.carried);
        }
    }

    /// Its length tells the way of following.
    #[inline]
    fn memory(&mut self, who: Entity, pool: C::Pool) -> &mut [Num] {
        &mut self.entities[who].memories.as_mut()[Self::places(pool)]
    }

    #[inline]
    fn places(pool: C::Pool) -> core::ops::Range<usize> {
        let first = usize::from(C::pool(pool).memory);
        if C::MemoryCount::LEN == 0 { 0..0 } else { first..first + C::pool(pool).follows.places() }
    }

    #[inline]
    fn place_of_carried(pool: C::Pool) -> Option<usize> {
        (C::MemoryCount::LEN > 0 && C::pool(pool).carrying).then(|| Self::places(pool).end)
    }
}

/// `value × new ÷ old` with one rounding, which for whole numbers is down.
fn share(value: Num, new: Num, old: Num, is_whole: bool) -> Num {
    if !is_whole {
        return value.checked_mul_div(new, old).unwrap_or(value);
    }
    let [value, new, old] = [value, new, old].map(|number| i128::from(number.to_i64()));
    let share = (value * new * old.signum()).div_euclid(old.abs().max(1));
    Num::saturating(share.saturating_mul(1_000_000))
}

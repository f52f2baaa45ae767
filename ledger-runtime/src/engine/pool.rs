//! Pools: their values, their bounds and their refills.

use super::{Cause, Context, Who};
use crate::catalog::{Catalog, Follows, Length, Named, Start};
use crate::store::{Cell, LACKED, NEVER, Timer};
use crate::time::whole_ticks;
use crate::{Num, What};

impl<C: Catalog> Context<'_, C> {
    /// A pool's value, or 0 if the entity lacks it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pool(&self, who: Who, pool: C::Pool) -> Num {
        self.held_pool(who, pool).unwrap_or_default()
    }

    /// A pool's max, or 0 if the entity lacks it.
    #[inline]
    pub fn pool_max(&self, who: Who, pool: C::Pool) -> Num {
        self.held_pool(who, pool).map_or(Num::ZERO, |_| self.bounds(who, pool).1)
    }

    #[inline]
    pub fn set_pool(&mut self, who: Who, pool: C::Pool, value: Num) {
        if !self.has_left(who) && self.held_pool(who, pool).is_some() {
            let value = self.fitted(who, pool, value);
            self.mention(What::SetPool(pool), who, who, value);
            self.change_pool(who, pool, value);
        }
    }

    pub fn hasten_refill(&mut self, who: Who, pool: C::Pool, by: Num) {
        let mut by = whole_ticks(by);
        while let Some(timer) = self.running_refill(who, pool).filter(|_| by > 0) {
            let left = timer.due.saturating_sub(self.globals.now);
            if by < left {
                return self.set_refill(who, pool, Timer { due: timer.due - by, ..timer });
            }
            by -= left;
            self.refill(who, pool);
            // A pool with no max would take as many refills as `by` is long.
            if self.spend().is_err() {
                return;
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn held_pool(&self, who: Who, pool: C::Pool) -> Option<Num> {
        match self.row(who).pools.as_ref().get(pool.index()) {
            Some(&value) => (value != LACKED).then_some(value),
            None if C::USES.items => Some(self.items_held(who, pool)),
            None => None,
        }
    }

    /// The value of a pool that the entity is known to have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn own_pool(&self, who: Who, pool: C::Pool) -> Num {
        match self.row(who).pools.as_ref().get(pool.index()) {
            Some(&value) => value,
            None => self.pool(who, pool),
        }
    }

    /// The min and the max. With no max, it is the greatest number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn bounds(&self, who: Who, pool: C::Pool) -> (Num, Num) {
        let min = self.pool_min(who, pool);
        let max = C::pool_max(self, who, pool).unwrap_or(Num::MAX);
        (min, Self::rounded(pool, max).max(min))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pool_min(&self, who: Who, pool: C::Pool) -> Num {
        let min = C::pool_min(self, who, pool).max(Num::from_millionths(LACKED.millionths() + 1));
        if C::pool(pool).whole { min.ceil() } else { min }
    }

    /// A value or an amount, rounded down if the pool is `whole`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn rounded(pool: C::Pool, value: Num) -> Num {
        if C::pool(pool).whole { value.floor() } else { value }
    }

    /// The same, for an amount, which is never negative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn rounded_amount(pool: C::Pool, amount: Num) -> Num {
        if C::pool(pool).whole { amount.floor_of_amount() } else { amount }
    }

    /// Stores a value that lies within the bounds, and brings everything into line with it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn change_pool(&mut self, who: Who, pool: C::Pool, value: Num) {
        self.store_pool(who, pool, value);
        if C::USES.live_values && !C::pool(pool).readers.is_empty() {
            self.mark_readers(who, C::pool(pool).readers);
            self.settle();
        }
        self.mind_refill(who, pool);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn store_pool(&mut self, who: Who, pool: C::Pool, value: Num) {
        if let Some(field) = self.row_mut(who).pools.as_mut().get_mut(pool.index()) {
            *field = value;
        } else if C::USES.items {
            let held = (value != Num::ZERO).then_some([value.millionths(), 0]);
            self.set_cell(who, Cell::Item, pool.index(), held);
        }
    }

    /// Until it is filled, a new entity's pool reads 0.
    pub(crate) fn give_empty_pool(&mut self, who: Who, pool: C::Pool) {
        self.store_pool(who, pool, Num::ZERO);
    }

    pub(crate) fn fill_pool(&mut self, who: Who, pool: C::Pool, start: &Start<C>) {
        let value = match start {
            Start::Full => Num::MAX,
            Start::At(value) => value.get(self, &who),
        };
        self.reset_pool(who, pool, value);
    }

    /// Stores a value, cut to the bounds, which it neither grows nor keeps its ratio with.
    pub(crate) fn reset_pool(&mut self, who: Who, pool: C::Pool, value: Num) {
        self.store_pool(who, pool, self.fitted(who, pool, value));
        self.swap_max(who, pool, self.bounds(who, pool).1);
        self.mark_readers(who, C::pool(pool).readers);
        self.settle();
    }

    /// Brings a value into line with bounds that may have moved.
    pub(super) fn fit_pool(&mut self, who: Who, pool: C::Pool) {
        let Some(value) = self.held_pool(who, pool) else { return };
        let max = self.bounds(who, pool).1;
        let old = self.swap_max(who, pool, max);
        let info = C::pool(pool);
        let value = match info.follows {
            Follows::Grows if max > old => value + (max - old),
            Follows::KeepsRatio if info.whole && old != Num::ZERO => floored_share(value, max, old),
            Follows::KeepsRatio => value.checked_mul_div(max, old).unwrap_or(value),
            Follows::Stays | Follows::Grows => value,
        };
        self.store_pool(who, pool, self.fitted(who, pool, value));
        if info.refill.is_some() {
            self.work.refitted.push((who, pool));
        }
    }

    /// Starts a refill's timer if the pool is below its max, and stops it if not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mind_refill(&mut self, who: Who, pool: C::Pool) {
        if C::RefillCount::LEN > 0 && C::pool(pool).refill.is_some() {
            self.start_or_stop_refill(who, pool);
        }
    }

    pub(crate) fn running_refill(&self, who: Who, pool: C::Pool) -> Option<Timer> {
        self.row(who).refills.as_ref().get(pool.index()).copied().filter(|timer| timer.due != NEVER)
    }

    pub(crate) fn set_refill(&mut self, who: Who, pool: C::Pool, timer: Timer) {
        self.row_mut(who).refills.as_mut()[pool.index()] = timer;
        self.wake_by(who, timer.due);
    }

    /// One refill, which has fallen due. The Gain's change sets the next timer.
    pub(super) fn refill(&mut self, who: Who, pool: C::Pool) {
        let Some(refill) = &C::pool(pool).refill else { return };
        self.set_refill(who, pool, Timer::STOPPED);
        let amount = refill.amount.get(self, &who);
        self.gain(Cause::untagged(who), pool, who, amount);
        self.mind_refill(who, pool);
    }

    fn start_or_stop_refill(&mut self, who: Who, pool: C::Pool) {
        let Some(refill) = &C::pool(pool).refill else { return };
        let is_short =
            self.held_pool(who, pool).is_some_and(|value| value < self.bounds(who, pool).1);
        if !is_short || self.is_dead(who) {
            self.set_refill(who, pool, Timer::STOPPED);
        } else if self.running_refill(who, pool).is_none() {
            let period = whole_ticks(refill.period.get(self, &who)).max(1);
            self.set_refill(who, pool, Timer { due: self.globals.now + period, period });
        }
    }

    #[inline]
    fn fitted(&self, who: Who, pool: C::Pool, value: Num) -> Num {
        let (min, max) = self.bounds(who, pool);
        Self::rounded(pool, value).clamp(min, max)
    }

    /// Notes the max that the value now fits, and returns the one before.
    fn swap_max(&mut self, who: Who, pool: C::Pool, max: Num) -> Num {
        let field = self.row_mut(who).maxima.as_mut().get_mut(pool.index());
        field.map_or(max, |field| core::mem::replace(field, max))
    }

    fn items_held(&self, who: Who, pool: C::Pool) -> Num {
        self.cell(who, Cell::Item, pool.index())
            .map_or(Num::ZERO, |[held, _]| Num::from_millionths(held))
    }
}

/// `value × new ÷ old` of whole numbers, rounded down.
fn floored_share(value: Num, new: Num, old: Num) -> Num {
    let (value, new, old) =
        (i128::from(value.to_i64()), i128::from(new.to_i64()), i128::from(old.to_i64()));
    let share = (value * new * old.signum()).div_euclid(old.abs().max(1));
    Num::saturating(share.saturating_mul(1_000_000))
}

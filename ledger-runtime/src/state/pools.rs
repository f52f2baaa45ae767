//! Pools: their values, their bounds and the timers of their refills.

use super::{Cell, Follows, Live, Reader, State};
use crate::catalog::{Catalog, Length, Named};
use crate::probe::{Note, detail};
use crate::store::{EntityRow, Job, LACKED, NEVER, NONE, Phase};
use crate::values::{Entity, Num, whole_ticks};

pub struct PoolInfo<C: Catalog> {
    pub min: Option<Live<C, Entity>>,
    pub max: Option<Live<C, Entity>>,
    pub whole: bool,
    pub follows: Follows,
    pub refill: Option<Refill<C>>,
    /// The fraction of each refill is added to the next.
    pub carrying: bool,
    /// An item's stack size.
    pub stack: Option<i64>,
    // The rest is planned.
    /// The places of what it remembers (see `following.rs`), and of its refill's timer.
    pub memory: u16,
    pub timer: u16,
    /// Its bounds are read through owners. The max is kept, so that no chain of them is walked.
    pub keeps_max: bool,
    pub readers: &'static [Reader<C>],
    pub depth: u32,
}

pub struct Refill<C: Catalog> {
    pub amount: Live<C, Entity>,
    pub period: Live<C, Entity>,
}

pub enum Start<C: Catalog> {
    Full,
    At(Live<C, Entity>),
}

impl<C: Catalog> PoolInfo<C> {
    pub const PLAIN: Self = Self {
        min: None,
        max: None,
        whole: false,
        follows: Follows::Stays,
        refill: None,
        carrying: false,
        stack: None,
        memory: 0,
        timer: 0,
        keeps_max: false,
        readers: &[],
        depth: 0,
    };

    /// A value, rounded down if the pool is `whole`.
    #[inline]
    pub(crate) fn rounded(&self, value: Num) -> Num {
        if self.whole { value.floor() } else { value }
    }

    /// The same, for an amount, which is never negative.
    #[inline]
    pub(crate) fn rounded_amount(&self, amount: Num) -> Num {
        if self.whole { amount.floor_of_amount() } else { amount }
    }

    /// How far a value lies above the pool's min.
    #[inline]
    pub(crate) fn spare(&self, value: Num, min: Num) -> Num {
        if self.min.is_none() { value } else { value.above(min) }
    }
}

impl<C: Catalog> State<'_, C> {
    /// A pool's value, or 0 if the entity lacks it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pool(&self, who: Entity, pool: C::Pool) -> Num {
        self.held_pool(who, pool).unwrap_or_default()
    }

    /// A pool's max, or 0 if the entity lacks it.
    #[inline]
    pub fn pool_max(&self, who: Entity, pool: C::Pool) -> Num {
        let held = self.held_pool(who, pool).filter(|_| !Self::HAS_OWNERS || who != Entity::NOBODY);
        held.map_or(Num::ZERO, |_| {
            let kept = Self::HAS_OWNERS && C::pool(pool).keeps_max;
            let kept = kept.then(|| self.cell(who, Cell::WorkedMax, pool.index() as u64)).flatten();
            kept.map_or_else(|| self.max_of(who, pool), |[max, _]| Num::from_millionths(max))
        })
    }

    /// Returns whether it may have changed.
    #[inline]
    pub(crate) fn refresh_max(&mut self, who: Entity, pool: C::Pool) -> bool {
        !Self::HAS_OWNERS
            || !C::pool(pool).keeps_max
            || self.keep(who, Cell::WorkedMax, pool.index(), self.max_of(who, pool))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn held_pool(&self, who: Entity, pool: C::Pool) -> Option<Num> {
        Some(self.own_pool(who, pool)).filter(|&value| value != LACKED)
    }

    /// The value of a pool that the entity is known to have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn own_pool(&self, who: Entity, pool: C::Pool) -> Num {
        self.pool_in(&self.entities[who], pool)
    }

    /// `LACKED` if it lacks the pool.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pool_in(&self, row: &EntityRow<C>, pool: C::Pool) -> Num {
        match row.pools.as_ref().get(pool.index()) {
            Some(&value) => value,
            None if C::USES.items => self.items_held(row, pool),
            None => LACKED,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn min_of(&self, who: Entity, pool: C::Pool) -> Num {
        let PoolInfo { min: Some(min), whole, .. } = C::pool(pool) else { return Num::ZERO };
        let min = min.read(self, who).max(Num::from_millionths(LACKED.millionths() + 1));
        if *whole { min.ceil() } else { min }
    }

    /// With no max, it is the greatest number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn max_of(&self, who: Entity, pool: C::Pool) -> Num {
        let max = C::pool(pool).max.as_ref().map_or(Num::MAX, |max| max.read(self, who));
        C::pool(pool).rounded(max).max(self.min_of(who, pool))
    }

    #[inline]
    pub(crate) fn fitted(&self, who: Entity, pool: C::Pool, value: Num) -> Num {
        C::pool(pool).rounded(value).clamp(self.min_of(who, pool), self.max_of(who, pool))
    }

    /// A change of the value for any reason but its max.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn store_pool(&mut self, who: Entity, pool: C::Pool, value: Num) {
        if Self::has_history(pool) && value != self.own_pool(who, pool) {
            self.work_from(who, pool, value);
        }
        detail::<C>(|| Note::Stored { who, pool, value });
        self.write_pool(who, pool, value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write_pool(&mut self, who: Entity, pool: C::Pool, value: Num) {
        if let Some(field) = self.entities[who].pools.as_mut().get_mut(pool.index()) {
            *field = value;
        } else if C::USES.items {
            let held = (value != Num::ZERO).then_some([value.millionths(), 0]);
            self.set_cell(who, Cell::Item, pool.index() as u64, held);
        }
    }

    /// Stores what `change` makes of a pool's value, and returns the value before and after.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn edit_pool(
        &mut self,
        who: Entity,
        pool: C::Pool,
        change: impl FnOnce(Num) -> Num,
    ) -> [Num; 2] {
        if Self::has_history(pool) || (C::USES.items && pool.index() >= C::PoolCount::LEN) {
            let old = self.own_pool(who, pool);
            let new = change(old);
            self.store_pool(who, pool, new);
            return [old, new];
        }
        let field = &mut self.entities[who].pools.as_mut()[pool.index()];
        let (old, value) = (*field, change(*field));
        *field = value;
        detail::<C>(|| Note::Stored { who, pool, value });
        [old, value]
    }

    /// Takes an amount from the `damage` pools, and returns what they gave. It does nothing if that
    /// would be fatal, or if anything would have to follow those pools.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn wound(&mut self, who: Entity, amount: Num) -> Option<Num> {
        let stored = &mut self.entities[who].pools;
        let (mut values, mut left, mut taken) = (*stored, amount.max(Num::ZERO), Num::ZERO);
        let mut is_whole = false;
        for &pool in C::DAMAGE {
            let (info, value) = (C::pool(pool), values.as_mut().get_mut(pool.index())?);
            let is_followed =
                !info.readers.is_empty() || info.refill.is_some() || Self::has_history(pool);
            if is_followed || info.min.is_some() || C::USES.together {
                return None;
            } else if *value != LACKED {
                left = if is_whole { left } else { info.rounded_amount(left) };
                is_whole = info.whole;
                let part = left.min(*value);
                (*value, left) = (value.minus_within_bounds(part), left.minus_within_bounds(part));
                taken = taken.plus_within_bounds(part);
            }
        }
        (values.as_ref()[C::DAMAGE.last()?.index()] > Num::ZERO).then(|| *stored = values)?;
        Some(taken)
    }

    /// `NONE` for a pool that does not refill.
    #[inline]
    pub(crate) fn refill_timer(&self, who: Entity, pool: C::Pool) -> u32 {
        let PoolInfo { refill: Some(_), timer, .. } = C::pool(pool) else { return NONE };
        self.entities[who].refills.as_ref()[usize::from(*timer)]
    }

    pub fn refill_left(&self, who: Entity, pool: C::Pool) -> Num {
        self.timers.wait(self.refill_timer(who, pool)).map_or(0, |(left, _)| left).into()
    }

    pub(crate) fn start_refill(&mut self, who: Entity, pool: C::Pool, left: u64, period: u64) {
        let timer = &mut self.entities[who].refills.as_mut()[usize::from(C::pool(pool).timer)];
        let job =
            Job { phase: Phase::Refill, holder: who.slot(), owner: pool.index() as u32, beat: 0 };
        self.timers.start(timer, job, left, period);
    }

    /// Starts a refill's timer if the pool is below its max, and stops it if not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mind_refill(&mut self, who: Entity, pool: C::Pool) {
        if let Some(refill) = C::pool(pool).refill.as_ref().filter(|_| C::RefillCount::LEN > 0) {
            self.start_or_stop_refill(who, pool, refill);
        }
    }

    fn start_or_stop_refill(&mut self, who: Entity, pool: C::Pool, refill: &Refill<C>) {
        let timer = self.refill_timer(who, pool);
        let is_short = self.held_pool(who, pool).is_some_and(|it| it < self.max_of(who, pool));
        if !is_short || self.is_dead(who) {
            self.timers.stop(timer);
            self.carry(who, pool, Num::ZERO);
        } else if self.timers.due(timer) == NEVER {
            let period = whole_ticks(refill.period.read(self, who)).max(1);
            self.start_refill(who, pool, period, period);
        }
    }

    /// Stops every refill of one that no longer lives.
    pub(crate) fn stop_refills(&mut self, who: Entity) {
        for &pool in if C::RefillCount::LEN > 0 { &C::Pool::ALL[..C::PoolCount::LEN] } else { &[] }
        {
            self.timers.stop(self.refill_timer(who, pool));
            self.carry(who, pool, Num::ZERO);
        }
    }

    fn items_held(&self, row: &EntityRow<C>, pool: C::Pool) -> Num {
        Num::from_millionths(
            self.cell_in(row, Cell::Item, pool.index() as u64).unwrap_or_default()[0],
        )
    }
}

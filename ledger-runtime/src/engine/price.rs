//! Costs: working out the prices of an act or a trade, and paying them.

use super::{Audience, Cause, Context, Happening};
use crate::catalog::{ArrayOf, Catalog, Kind, Length, Moment, Tags};
use crate::probe::Note;
use crate::{Num, Refusal, What};

/// It is `None` where no rule may hear the cost.
pub(crate) type Bill<C> = ArrayOf<<C as Catalog>::CostCount, Option<Charge<C>>>;

/// What the `before` rules made of a Cost.
#[derive(Clone, Copy)]
pub(crate) struct Charge<C: Catalog> {
    pool: C::Pool,
    original: Num,
    amount: Num,
    tags: Tags<C>,
    prevented: bool,
    refusal: Option<C::Reason>,
    id: u64,
}

impl<C: Catalog> Charge<C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn paid(&self) -> Num {
        if self.prevented { Num::ZERO } else { self.amount }
    }
}

/// Where a check began, to take back what it recorded if it does not pay.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    entry: u64,
    faults: usize,
}

impl<C: Catalog> Context<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn empty_bill() -> Bill<C> {
        C::CostCount::filled(None)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn begin_check(&mut self) -> Mark {
        self.note(|| Note::Checking);
        Mark { entry: self.journal.last_id, faults: self.faults.len() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_check(&mut self, audience: Audience, mark: Mark, passed: bool, pays: bool) {
        self.note(|| Note::Checked { pays });
        if audience.journal && !pays {
            self.journal.take_back(mark.entry);
        }
        if !passed {
            self.faults.truncate(mark.faults);
        }
    }

    /// Puts each cost through its rules, and only then asks whether all can be afforded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn draw_up_bill(
        &mut self,
        (audience, cause): (Audience, Cause<C>),
        count: usize,
        mut cost: impl FnMut(&mut Self, usize) -> (C::Pool, Num),
        bill: &mut Bill<C>,
    ) -> Result<(), Refusal<C>> {
        let mut short = None;
        for (place, line) in bill.as_mut().iter_mut().enumerate().take(count) {
            let (pool, amount) = cost(self, place);
            let Some(have) = self.held_pool(cause.by, pool) else {
                short = short.or((amount > Num::ZERO).then_some((pool, amount, Num::ZERO)));
                continue;
            };
            let cost = *line.insert(self.put_through_rules(audience, cause, pool, amount));
            if let Some(reason) = cost.refusal {
                return Err(Refusal::Reason(reason));
            }
            let spare = have.above(self.pool_min(cause.by, pool));
            let is_life = C::DAMAGE.last() == Some(&pool);
            if !cost.prevented && (cost.amount > spare || (is_life && cost.amount == spare)) {
                short = short.or(Some((pool, cost.amount, have)));
            }
        }
        short.map_or(Ok(()), |(pool, price, have)| Err(Refusal::CannotAfford { pool, price, have }))
    }

    /// One cost after its rules, whether or not it could be paid.
    pub(crate) fn price(&mut self, cause: Cause<C>, pool: C::Pool, amount: Num) -> Num {
        if self.held_pool(cause.by, pool).is_none() {
            return Self::rounded_amount(pool, amount.max(Num::ZERO));
        }
        let cost = self.put_through_rules(self.everyone(), cause, pool, amount);
        if cost.refusal.is_some() { Self::rounded_amount(pool, cost.amount) } else { cost.paid() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put_through_rules(
        &mut self,
        audience: Audience,
        cause: Cause<C>,
        pool: C::Pool,
        amount: Num,
    ) -> Charge<C> {
        let mut cost = self.happening(What::Cost(pool), cause, cause.by, amount);
        let (original, outer) = (cost.amount, self.open(audience, &mut cost));
        self.hear(Moment::Before(Kind::Cost), &mut cost);
        self.close(outer);
        let Happening { amount, tags, prevented, refusal, id, .. } = cost;
        let amount = if prevented { amount } else { Self::rounded_amount(pool, amount) };
        Charge { pool, original, amount, tags, prevented, refusal, id }
    }

    /// All costs are paid together. Then each one's `after` rules run, in order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pay(&mut self, audience: Audience, cause: Cause<C>, bill: &Bill<C>) {
        let (payer, began) = (cause.by, self.globals.next_age);
        let settled = |cx: &Self, cost: &Charge<C>| Happening {
            tags: cost.tags,
            amount: cost.paid(),
            excess: cost.amount.minus_within_bounds(cost.paid()),
            prevented: cost.prevented,
            id: cost.id,
            began,
            ..cx.happening(What::Cost(cost.pool), cause, payer, cost.original)
        };
        for cost in bill.as_ref().iter().flatten() {
            let left = self.own_pool(payer, cost.pool).minus_within_bounds(cost.paid());
            self.store_pool(payer, cost.pool, left);
            if audience.journal {
                self.record_outcome(&settled(self, cost), cost.amount);
            }
        }
        let mut is_read = false;
        for cost in bill.as_ref().iter().flatten() {
            is_read |= !C::pool(cost.pool).readers.is_empty();
            self.mark_readers(payer, C::pool(cost.pool).readers);
        }
        if is_read {
            self.settle();
        }
        for cost in bill.as_ref().iter().flatten() {
            self.mind_refill(payer, cost.pool);
        }
        self.go_deeper();
        for cost in bill.as_ref().iter().flatten() {
            let outer = self.reopen(audience, cost.id);
            self.after(Kind::Cost, &mut settled(self, cost));
            self.close(outer);
        }
        self.ascend();
    }
}

//! Costs: working out the prices of an act or a trade, and paying them.

use super::{Cause, Context, Happening, Who};
use crate::catalog::{ArrayOf, Catalog, Kind, Length, Moment};
use crate::probe::Note;
use crate::{Num, Refusal, What};

/// A Cost that has been through its `before` rules. It is `None` where no rule may hear it.
pub(crate) type Bill<C> = ArrayOf<<C as Catalog>::CostCount, Option<Happening<C>>>;

/// Where a check began, to take back what it recorded if it does not pay.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    entry: u64,
    faults: usize,
}

impl<C: Catalog> Context<'_, C> {
    #[inline(always)]
    pub(crate) fn empty_bill() -> Bill<C> {
        C::CostCount::filled(None)
    }

    #[inline(always)]
    pub(super) fn begin_check(&mut self) -> Mark {
        self.note(|| Note::Checking);
        Mark { entry: self.journal.last_id, faults: self.faults.len() }
    }

    #[inline(always)]
    pub(super) fn end_check(&mut self, mark: Mark, passed: bool, pays: bool) {
        self.note(|| Note::Checked { pays });
        if !pays {
            self.journal.take_back(mark.entry);
        }
        if !passed {
            self.faults.truncate(mark.faults);
        }
    }

    /// Puts each cost through its rules, and only then asks whether all can be afforded.
    #[inline(always)]
    pub(super) fn draw_up_bill(
        &mut self,
        cause: Cause<C>,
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
            let cost = line.insert(self.happening(What::Cost(pool), cause, cause.by, amount));
            self.put_through_rules(pool, cost);
            if let Some(reason) = cost.refusal {
                return Err(Refusal::Reason(reason));
            }
            let spare = have - self.pool_min(cause.by, pool);
            let is_life = C::DAMAGE.last() == Some(&pool);
            if !cost.prevented && (cost.amount > spare || (is_life && cost.amount == spare)) {
                short = short.or(Some((pool, cost.amount, have)));
            }
        }
        short.map_or(Ok(()), |(pool, price, have)| Err(Refusal::CannotAfford { pool, price, have }))
    }

    /// One cost after its rules, whether or not it could be paid.
    pub(crate) fn price(&mut self, cause: Cause<C>, pool: C::Pool, amount: Num) -> Num {
        let mut cost = self.happening(What::Cost(pool), cause, cause.by, amount);
        if self.held_pool(cause.by, pool).is_some() {
            self.put_through_rules(pool, &mut cost);
        }
        if cost.prevented && cost.refusal.is_none() {
            Num::ZERO
        } else {
            Self::rounded(pool, cost.amount)
        }
    }

    #[inline(always)]
    fn put_through_rules(&mut self, pool: C::Pool, cost: &mut Happening<C>) {
        let outer = self.open(cost);
        self.hear(Moment::Before(Kind::Cost), cost);
        self.close(outer);
        if !cost.prevented {
            cost.amount = Self::rounded(pool, cost.amount);
        }
    }

    /// All costs are paid together. Then each one's `after` rules run, in order.
    #[inline(always)]
    pub(super) fn pay(&mut self, payer: Who, bill: &mut Bill<C>) {
        for cost in bill.as_mut().iter_mut().flatten() {
            let paid = if cost.prevented { Num::ZERO } else { cost.amount };
            if let What::Cost(pool) = cost.what {
                self.store_pool(payer, pool, self.pool(payer, pool) - paid);
            }
            self.conclude(cost, cost.amount, paid);
        }
        let pools = |bill: &Bill<C>, place: usize| match bill.as_ref()[place] {
            Some(Happening { what: What::Cost(pool), .. }) => Some(pool),
            _ => None,
        };
        for pool in (0..C::CostCount::LEN).filter_map(|place| pools(bill, place)) {
            self.mark_readers(payer, C::pool(pool).readers);
        }
        self.settle();
        for pool in (0..C::CostCount::LEN).filter_map(|place| pools(bill, place)) {
            self.mind_refill(payer, pool);
        }
        self.go_deeper();
        for cost in bill.as_mut().iter_mut().flatten() {
            let outer = self.reopen(cost.id);
            self.after(Kind::Cost, cost);
            self.close(outer);
        }
        self.ascend();
    }
}

//! Costs: working out the prices of an act or a trade, and paying them.

use super::frames::Cause;
use super::happening::{Happening, after, close, enter};
use super::hearing::{Audience, Step, hear, is_heard_at};
use super::kinds::{Cost, Happens};
use super::refusal::Refusal;
use super::{Engine, live};
use crate::catalog::{ArrayOf, Catalog, Length};
use crate::journal::{Entry, What};
use crate::probe::{Note, note};
use crate::store::LACKED;
use crate::values::{Num, Tags};

/// The costs of one act or trade, after their `before` rules.
pub(crate) struct Bill<C: Catalog> {
    cause: Cause<C>,
    /// `None` where the payer lacks the pool, which no rule hears.
    charges: ArrayOf<C::CostCount, Option<Charge<C>>>,
}

#[derive(Clone, Copy)]
struct Charge<C: Catalog> {
    pool: C::Pool,
    original: Num,
    amount: Num,
    tags: Tags<C>,
    prevented: bool,
}

impl<C: Catalog> Charge<C> {
    #[inline]
    fn paid(&self) -> Num {
        if self.prevented { Num::ZERO } else { self.amount }
    }
}

impl<C: Catalog> Bill<C> {
    #[inline]
    pub(crate) fn new(cause: Cause<C>) -> Self {
        Self { cause, charges: C::CostCount::filled(None) }
    }

    /// Puts each cost through its rules, and only then asks whether all can be afforded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn draw_up(
        &mut self,
        world: &mut Engine<'_, C>,
        count: usize,
        mut cost: impl FnMut(&mut Engine<'_, C>, usize) -> (C::Pool, Num),
    ) -> Result<(), Refusal<C>> {
        let (payer, mut short) = (self.cause.by, None);
        for place in 0..C::CostCount::LEN {
            if place == count {
                break;
            }
            let (pool, amount) = cost(world, place);
            let row = &world.entities[payer];
            let (have, audience) =
                (world.pool_in(row, pool), Audience::new(Some(row), None).of_the_living(0));
            let (price, have) = if have == LACKED {
                if amount <= Num::ZERO {
                    continue;
                }
                (amount, Num::ZERO)
            } else {
                let Happening { original, amount, tags, prevented, refusal, .. } =
                    put_through_rules(world, self.cause, pool, amount, &audience);
                let prevented = prevented && <Cost as Happens<C>>::HEARING.can_prevent;
                if let Some(reason) = refusal.filter(|_| prevented) {
                    return Err(Refusal::Reason(reason));
                }
                self.charges.as_mut()[place] =
                    Some(Charge { pool, original, amount, tags, prevented });
                let spare = C::pool(pool).spare(have, world.min_of(payer, pool));
                if prevented
                    || amount < spare
                    || (amount == spare && C::DAMAGE.last() != Some(&pool))
                {
                    continue;
                }
                (amount, have)
            };
            let first = *short.get_or_insert(Refusal::CannotAfford { pool, price, have });
            if place + 1 == C::CostCount::LEN {
                return Err(first);
            }
        }
        short.map_or(Ok(()), Err)
    }

    #[inline]
    pub(crate) fn paid(&self) -> ArrayOf<C::CostCount, Num> {
        let mut all = C::CostCount::filled(Num::ZERO);
        for (paid, charge) in all.as_mut().iter_mut().zip(self.charges.as_ref()) {
            *paid = charge.as_ref().map_or(Num::ZERO, Charge::paid);
        }
        all
    }

    /// All costs are paid together. Then each one's `after` rules run, in order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pay(&self, world: &mut Engine<'_, C>, is_listed: bool) {
        let (payer, began) = (self.cause.by, world.instances.next_age);
        let settled = |world: &Engine<'_, C>, charge: &Charge<C>| Happening {
            tags: charge.tags,
            amount: charge.paid(),
            excess: charge.amount.minus_within_bounds(charge.paid()),
            prevented: charge.prevented,
            original: charge.original,
            began,
            ..Happening::new(world, Cost, charge.pool, self.cause, payer, Num::ZERO)
        };
        let (mut ids, mut is_read) = (C::CostCount::filled(None), false);
        let mut pools = C::CostCount::filled(None);
        for (place, id) in ids.as_mut().iter_mut().enumerate() {
            let Some(charge) = &self.charges.as_ref()[place] else { continue };
            pools.as_mut()[place] = Some(charge.pool);
            if is_listed {
                let entry =
                    Entry { adjusted: charge.amount, ..settled(world, charge).entry(world) };
                *id = Some(world.journal.write(entry));
            }
            world.state.edit_pool(payer, charge.pool, |had| had.minus_within_bounds(charge.paid()));
        }
        for place in 0..C::CostCount::LEN {
            let readers = pools.as_ref()[place].map_or(&[][..], |pool| C::pool(pool).readers);
            is_read |= live::mark_readers(world, payer, readers);
        }
        if is_read {
            live::settle(world);
        }
        for place in 0..C::CostCount::LEN {
            if let Some(pool) = pools.as_ref()[place] {
                world.state.mind_refill(payer, pool);
            }
        }
        for (charge, id) in self.charges.as_ref().iter().zip(ids.as_ref()) {
            let Some(charge) = charge else { continue };
            note::<C>(|| Note::Resumed(What::Cost(charge.pool)));
            note::<C>(|| Note::Settled { amount: charge.paid(), prevented: charge.prevented });
            if <Cost as Happens<C>>::HEARING.is_heard_after
                && is_heard_at::<C, Cost>(world, self.cause.with_tags(charge.tags), payer)
            {
                let (outer, mut cost) = (enter(world, *id), settled(world, charge));
                world.limits.go_deeper();
                let audience = Audience::of(world, &cost);
                after(world, &mut cost, &audience);
                world.limits.ascend();
                close(world, outer);
            } else {
                note::<C>(|| Note::Ended);
            }
        }
    }
}

/// One cost after its rules, whether or not it could be paid.
pub(crate) fn price<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    pool: C::Pool,
    amount: Num,
) -> Num {
    if world.held_pool(cause.by, pool).is_none() {
        return C::pool(pool).rounded_amount(amount.max(Num::ZERO));
    }
    let audience = Audience::new(Some(&world.entities[cause.by]), None);
    match put_through_rules(world, cause, pool, amount, &audience) {
        Happening { prevented: true, refusal: None, .. } => Num::ZERO,
        cost => C::pool(pool).rounded_amount(cost.amount),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn put_through_rules<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    pool: C::Pool,
    amount: Num,
    audience: &Audience<C>,
) -> Happening<C, Cost> {
    let mut cost = Happening::new(world, Cost, pool, cause, cause.by, amount);
    note(|| Note::Began(cost.entry(world)));
    if <Cost as Happens<C>>::HEARING.by.len() > 1 || audience.is_any::<Cost>(world) {
        // They get a copy, so that it need not be in memory where one list tells that none listens.
        let mut heard = cost;
        hear(Step::Before, world, &mut heard, audience);
        cost = heard;
    }
    note::<C>(|| Note::Ended);
    if !cost.prevented {
        cost.amount = C::pool(pool).rounded_amount(cost.amount);
    }
    cost
}

//! Refills, and moving their timers.

use super::Engine;
use super::change::gain;
use super::frames::Cause;
use crate::catalog::Catalog;
use crate::values::{Entity, LAST_TICK, Num, whole_ticks};

pub fn delay_refill<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool, by: Num) {
    if let Some((left, period)) = world.timers.wait(world.refill_timer(who, pool)) {
        let left = (left + whole_ticks(by)).min(LAST_TICK);
        if whole_ticks(by) > 0 {
            world.state.start_refill(who, pool, left, period.max(left));
        }
    }
}

pub fn restart_refill<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool) {
    if world.timers.wait(world.refill_timer(who, pool)).is_some() {
        world.state.timers.stop(world.state.refill_timer(who, pool));
        world.state.mind_refill(who, pool);
    }
}

pub fn hasten_refill<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool, by: Num) {
    let mut by = whole_ticks(by);
    while by > 0
        && let Some((left, period)) = world.timers.wait(world.refill_timer(who, pool))
    {
        if by < left {
            return world.state.start_refill(who, pool, left - by, period);
        }
        by -= left;
        refill(world, who, pool);
        // A pool with no max would take as many refills as `by` is long.
        if world.limits.spend::<C>().is_err() {
            return;
        }
    }
}

/// One refill, which has fallen due. The Gain's change sets the next timer.
pub(super) fn refill<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool) {
    let Some(refill) = &C::pool(pool).refill else { return };
    world.state.timers.stop(world.state.refill_timer(who, pool));
    let amount = refill.amount.read(world, who);
    let amount = world.state.with_carried(who, pool, amount);
    gain(world, Cause::untagged(who), pool, who, amount);
    world.state.mind_refill(who, pool);
}

//! The statements that move a pool, and events.
//!
//! Those that are happenings return the final amount, or 0 if it was prevented or did not happen.

use super::frames::Cause;
use super::happening::{Change, Happening, happen, mention};
use super::kinds::{Damage, Drain, Gain, Heal, Lose, Raised};
use super::{Engine, life, live};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::state::Start;
use crate::values::{Entity, Num, whole_ticks};

#[inline]
pub fn deal<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    target: Entity,
    amount: Num,
) -> Num {
    let Some(&life) = C::DAMAGE.last() else { return Num::ZERO };
    begin(world, Some(life), Happening::new(world, Damage, (), cause, target, amount))
}

pub fn heal<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    target: Entity,
    amount: Num,
) -> Num {
    let Some(&life) = C::DAMAGE.last() else { return Num::ZERO };
    begin(world, Some(life), Happening::new(world, Heal, (), cause, target, amount))
}

#[inline]
pub fn gain<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    pool: C::Pool,
    target: Entity,
    amount: Num,
) -> Num {
    begin(world, Some(pool), Happening::new(world, Gain, pool, cause, target, amount))
}

pub fn lose<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    pool: C::Pool,
    target: Entity,
    amount: Num,
) -> Num {
    begin(world, Some(pool), Happening::new(world, Lose, pool, cause, target, amount))
}

pub fn raise<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    event: C::Event,
    target: Entity,
    amount: Num,
) -> Num {
    begin(world, None, Happening::new(world, Raised, event, cause, target, amount))
}

/// Step 1, and then the rest, one level down.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn begin<C: Catalog, K: Change<C>>(
    world: &mut Engine<'_, C>,
    pool: Option<C::Pool>,
    it: Happening<C, K>,
) -> Num {
    if world.is_dead(it.target)
        || pool.is_some_and(|pool| world.held_pool(it.target, pool).is_none())
        || !world.limits.descend::<C>()
    {
        return Num::ZERO;
    }
    let amount = happen(world, it).amount;
    world.limits.ascend();
    amount
}

impl<C: Catalog> Change<C> for Damage {
    const IS_LEAF: bool = false;

    /// A Drain of each `damage` pool in turn, while any is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        let (mut left, mut taken) = (it.amount, Num::ZERO);
        // Written out for the usual few, so that each is compiled for its own pool.
        match *C::DAMAGE {
            [life] => drain(world, it, life, &mut left, &mut taken),
            [first, life] => {
                drain(world, it, first, &mut left, &mut taken);
                drain(world, it, life, &mut left, &mut taken);
            }
            ref pools => {
                pools.iter().for_each(|&pool| drain(world, it, pool, &mut left, &mut taken))
            }
        }
        it.amount = taken + left;
        taken
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(world: &mut Engine<'_, C>, it: &Happening<C, Self>) {
        die_if_spent(world, it.cause(), it.target);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn drain<C: Catalog>(
    world: &mut Engine<'_, C>,
    damage: &Happening<C, Damage>,
    pool: C::Pool,
    left: &mut Num,
    taken: &mut Num,
) {
    if world.held_pool(damage.target, pool).is_none() || world.is_dead(damage.target) {
        return;
    }
    *left = C::pool(pool).rounded_amount(*left);
    if *left > Num::ZERO {
        let drain =
            happen(world, Happening::new(world, Drain, pool, damage.cause(), damage.target, *left));
        if !drain.prevented {
            (*left, *taken) = (drain.excess, *taken + drain.amount);
        }
    }
}

impl<C: Catalog> Change<C> for Drain {
    const IS_LEAF: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        // Only a rule can have left a fraction.
        if it.amount != it.original {
            it.amount = C::pool(it.subject).rounded_amount(it.amount);
        }
        take(world, it.target, it.subject, it.amount)
    }
}

impl<C: Catalog> Change<C> for Lose {
    const IS_LEAF: bool = false;

    #[inline]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        it.amount = C::pool(it.subject).rounded_amount(it.amount);
        take(world, it.target, it.subject, it.amount)
    }

    #[inline]
    fn follow(world: &mut Engine<'_, C>, it: &Happening<C, Self>) {
        if C::DAMAGE.last() == Some(&it.subject) {
            die_if_spent(world, it.cause(), it.target);
        }
    }
}

impl<C: Catalog> Change<C> for Heal {
    const IS_LEAF: bool = true;

    #[inline]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        C::DAMAGE.last().map_or(Num::ZERO, |&life| give(world, it.target, life, &mut it.amount))
    }
}

impl<C: Catalog> Change<C> for Gain {
    const IS_LEAF: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        give(world, it.target, it.subject, &mut it.amount)
    }
}

impl<C: Catalog> Change<C> for Raised {
    const IS_LEAF: bool = true;

    fn change(_: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        it.amount
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn give<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    pool: C::Pool,
    amount: &mut Num,
) -> Num {
    *amount = C::pool(pool).rounded_amount(*amount);
    let value = world.own_pool(who, pool);
    let given = (*amount).min(world.max_of(who, pool).above(value));
    change_pool(world, who, pool, value.plus_within_bounds(given));
    given
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn take<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool, amount: Num) -> Num {
    let value = world.own_pool(who, pool);
    let taken = amount.min(value.above(world.min_of(who, pool)));
    change_pool(world, who, pool, value.minus_within_bounds(taken));
    taken
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn die_if_spent<C: Catalog>(world: &mut Engine<'_, C>, blow: Cause<C>, who: Entity) {
    if C::DAMAGE.last().is_some_and(|&life| world.own_pool(who, life) <= world.min_of(who, life)) {
        life::die(world, blow.by, blow.tags, blow.ability, who);
    }
}

/// Stores a value that lies within the bounds, and brings everything into line with it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn change_pool<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool, value: Num) {
    world.state.store_pool(who, pool, value);
    if live::mark_readers(world, who, C::pool(pool).readers) {
        live::settle(world);
    }
    world.state.mind_refill(who, pool);
}

#[inline]
pub fn set_pool<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool, value: Num) {
    if !world.has_left(who) && world.held_pool(who, pool).is_some() {
        let value = world.fitted(who, pool, value);
        mention(world, What::SetPool(pool), who, who, value);
        change_pool(world, who, pool, value);
    }
}

pub(crate) fn fill_pool<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    pool: C::Pool,
    start: &Start<C>,
) {
    let value = if let Start::At(value) = start { value.read(world, who) } else { Num::MAX };
    reset_pool(world, who, pool, value);
}

pub(crate) fn reset_pool<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    pool: C::Pool,
    value: Num,
) {
    world.state.reset_pool(who, pool, value);
    live::mark_readers(world, who, C::pool(pool).readers);
    live::settle(world);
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

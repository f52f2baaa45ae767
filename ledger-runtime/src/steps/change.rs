//! The statements that move a pool, and events.
//!
//! Those that are happenings return the final amount, or 0 if it was prevented or did not happen.

use super::frames::Cause;
use super::happening::{Change, Happening, happen, mention};
use super::hearing::is_heard;
use super::kinds::{Damage, Drain, Gain, Happens, Heal, Lose, Raised};
use super::{Engine, life, live, together};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::probe::{Note, note};
use crate::state::Start;
use crate::store::{LACKED, Status};
use crate::values::{Entity, Num};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn deal<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    target: Entity,
    amount: Num,
) -> Num {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_place<C: Catalog>(
        world: &mut Engine<'_, C>,
        cause: Cause<C>,
        target: Entity,
        amount: Num,
    ) -> Num {
        let Some(&life) = C::DAMAGE.last() else { return Num::ZERO };
        let damage = Damage { is_survived: false };
        begin(world, Some(life), Happening::new(world, damage, (), cause, target, amount))
    }

    #[inline(never)]
    fn shared<C: Catalog>(
        world: &mut Engine<'_, C>,
        cause: Cause<C>,
        target: Entity,
        amount: Num,
    ) -> Num {
        in_place(world, cause, target, amount)
    }

    if C::USES.many_deals {
        shared(world, cause, target, amount)
    } else {
        in_place(world, cause, target, amount)
    }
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
    let row = &world.entities[it.target];
    if row.status.has(Status::DEAD) || pool.is_some_and(|pool| world.pool_in(row, pool) == LACKED) {
        return Num::ZERO;
    }
    let is_heard = is_heard::<C, K>(world, it.actor, row);
    if K::IS_LEAF && !is_heard && world.limits.can_descend() {
        return happen(world, it, false).amount;
    }
    if !world.limits.descend::<C>() {
        return Num::ZERO;
    }
    let amount = happen(world, it, is_heard || K::IS_LEAF).amount;
    world.limits.ascend();
    amount
}

impl<C: Catalog> Change<C> for Damage {
    const IS_LEAF: bool = false;
    const IS_SHARED: bool = C::USES.many_deals;

    /// A Drain of each `damage` pool in turn, while any is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        let mut left = Left { amount: it.amount, is_whole: false, taken: Num::ZERO };
        // Written out for the usual few, so that each is compiled for its own pool.
        match *C::DAMAGE {
            [life] => drain(world, it, life, &mut left),
            [first, life] => {
                drain(world, it, first, &mut left);
                drain(world, it, life, &mut left);
            }
            ref pools => pools.iter().for_each(|&pool| drain(world, it, pool, &mut left)),
        }
        it.amount = left.taken + left.amount;
        left.taken
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(world: &mut Engine<'_, C>, it: &Happening<C, Self>, is_heard: bool) {
        if is_heard || !it.details.is_survived {
            die_if_spent(world, it.cause(), it.target);
        }
    }
}

/// What the pools so far have left of a Damage, and what they took.
struct Left {
    amount: Num,
    is_whole: bool,
    taken: Num,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn drain<C: Catalog>(
    world: &mut Engine<'_, C>,
    damage: &mut Happening<C, Damage>,
    pool: C::Pool,
    left: &mut Left,
) {
    let (info, is_life, mut is_drain_heard) =
        (C::pool(pool), C::DAMAGE.last() == Some(&pool), false);
    // A Damage begins only on the living that have a life pool, and only a Drain's rules can kill.
    if !is_life || <Drain as Happens<C>>::HEARING.is_any() {
        let row = &world.entities[damage.target];
        if world.pool_in(row, pool) == LACKED
            || (<Drain as Happens<C>>::HEARING.is_any() && row.status.has(Status::DEAD))
        {
            return;
        }
        is_drain_heard = is_heard::<C, Drain>(world, damage.actor, row);
    }
    if info.whole && !left.is_whole {
        (left.amount, left.is_whole) = (left.amount.floor_of_amount(), true);
    }
    if left.amount > Num::ZERO {
        let details = Drain { may_be_empty: true };
        let drain =
            Happening::new(world, details, pool, damage.cause(), damage.target, left.amount);
        let drain = happen(world, drain, is_drain_heard);
        if !drain.prevented {
            (left.amount, left.taken) = (drain.excess, left.taken + drain.amount);
            left.is_whole &= info.whole;
        }
        damage.details.is_survived = is_life && !is_drain_heard && !drain.details.may_be_empty;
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
        let taken;
        (taken, it.details.may_be_empty) = take(world, it.target, it.subject, it.amount);
        taken
    }
}

impl<C: Catalog> Change<C> for Lose {
    const IS_LEAF: bool = false;

    #[inline]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>) -> Num {
        it.amount = C::pool(it.subject).rounded_amount(it.amount);
        take(world, it.target, it.subject, it.amount).0
    }

    #[inline]
    fn follow(world: &mut Engine<'_, C>, it: &Happening<C, Self>, _: bool) {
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
    let (amount, max) = (*amount, world.max_of(who, pool));
    let [old, new] =
        world.state.edit_pool(who, pool, |old| old.plus_within_bounds(amount.min(max.above(old))));
    if new.minus_within_bounds(old) < amount && C::pool(pool).max.is_none() {
        note::<C>(|| Note::Overfilled);
    }
    pool_changed(world, who, pool);
    new.minus_within_bounds(old)
}

/// Returns what was taken, and whether that may leave the pool at its min.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    pool: C::Pool,
    amount: Num,
) -> (Num, bool) {
    let min = world.min_of(who, pool);
    let [old, new] = world.state.edit_pool(who, pool, |old| {
        old.minus_within_bounds(amount.min(C::pool(pool).spare(old, min)))
    });
    let is_read = pool_changed(world, who, pool);
    (old.minus_within_bounds(new), is_read || new <= min)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn die_if_spent<C: Catalog>(world: &mut Engine<'_, C>, blow: Cause<C>, who: Entity) {
    if C::DAMAGE.last().is_some_and(|&life| world.own_pool(who, life) <= world.min_of(who, life)) {
        life::die(world, blow.by, blow.tags, blow.ability, blow.used, who);
    }
}

/// Brings everything into line with a pool's new value. Returns whether anything read it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pool_changed<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool) -> bool {
    let is_read = live::mark_readers(world, who, C::pool(pool).readers);
    if is_read {
        live::settle(world);
    }
    world.state.mind_refill(who, pool);
    together::mind_life(world, who, pool);
    is_read
}

#[inline]
pub fn set_pool<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool, value: Num) {
    if !world.has_left(who) && world.held_pool(who, pool).is_some() {
        let value = world.fitted(who, pool, value);
        mention(world, What::SetPool(pool), who, who, value);
        world.state.store_pool(who, pool, value);
        pool_changed(world, who, pool);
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

//! The statements that move a pool, and events.
//!
//! Those that are happenings return the final amount, or 0 if it was prevented or did not happen.

use super::frames::Cause;
use super::happening::{Change, Happening, Noticed, happen, mention, take_steps};
use super::hearing::{Audience, is_heard};
use super::kinds::{Damage, Drain, Gain, Happens, Heal, Kind, Lose, Raised};
use super::{Engine, life, live, together};
use crate::catalog::Catalog;
use crate::journal::What;
use crate::probe::{Note, Probe, note};
use crate::state::{Start, State};
use crate::store::{EntityRow, LACKED, Status};
use crate::values::{Entity, Num, Tags, Used};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn deal<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    target: Entity,
    amount: Num,
) -> Num {
    #[inline(never)]
    fn shared<C: Catalog>(
        world: &mut Engine<'_, C>,
        (by, target): (Entity, Entity),
        tags: Tags<C>,
        (ability, used): (Option<C::Ability>, Used<C>),
        amount: Num,
    ) -> Num {
        if !is_shallow::<C, Damage>(world, (), Cause { by, tags, ability, used }, target) {
            return begin_deeper(world, (by, target), tags, (ability, used), amount, (Damage, ()));
        }
        let is_noticed = world.journal.is_on || C::Probe::COUNTS;
        let taken = if is_noticed { None } else { world.state.wound(target, amount) };
        taken.unwrap_or_else(|| step_by_step(world, (by, target), tags, (ability, used), amount))
    }

    #[inline(never)]
    fn step_by_step<C: Catalog>(
        world: &mut Engine<'_, C>,
        (by, target): (Entity, Entity),
        tags: Tags<C>,
        (ability, used): (Option<C::Ability>, Used<C>),
        amount: Num,
    ) -> Num {
        begin(world, (Damage, ()), Cause { by, tags, ability, used }, target, amount)
    }

    if C::DAMAGE.is_empty() {
        Num::ZERO
    } else if C::USES.many_deals {
        shared(world, (cause.by, target), cause.tags, (cause.ability, cause.used), amount)
    } else {
        begin(world, (Damage, ()), cause, target, amount)
    }
}

pub fn heal<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    target: Entity,
    amount: Num,
) -> Num {
    if C::DAMAGE.is_empty() { Num::ZERO } else { begin(world, (Heal, ()), cause, target, amount) }
}

#[inline]
pub fn gain<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    pool: C::Pool,
    target: Entity,
    amount: Num,
) -> Num {
    begin(world, (Gain, pool), cause, target, amount)
}

pub fn lose<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    pool: C::Pool,
    target: Entity,
    amount: Num,
) -> Num {
    begin(world, (Lose, pool), cause, target, amount)
}

pub fn raise<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    event: C::Event,
    target: Entity,
    amount: Num,
) -> Num {
    begin(world, (Raised, event), cause, target, amount)
}

/// Step 1, and then the rest: in place where nothing runs one level down, and otherwise apart.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn begin<C: Catalog, K: Change<C>>(
    world: &mut Engine<'_, C>,
    (details, subject): (K, K::Subject),
    cause: Cause<C>,
    target: Entity,
    amount: Num,
) -> Num {
    if is_shallow::<C, K>(world, subject, cause, target) {
        let it = &mut Happening::new(world, details, subject, cause, target, amount);
        // A Damage has several entries, and asks only once whether they are wanted.
        match world.journal.is_on {
            false if K::KIND == Kind::Damage => take_steps(world, it, None, false),
            is_on => take_steps(world, it, None, is_on),
        }
        return it.amount;
    }
    let Cause { by, tags, ability, used } = cause;
    begin_deeper(world, (by, target), tags, (ability, used), amount, (details, subject))
}

/// Whether a happening begins, and runs no rule and no block but for a Death.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_shallow<C: Catalog, K: Change<C>>(
    world: &Engine<'_, C>,
    subject: K::Subject,
    cause: Cause<C>,
    target: Entity,
) -> bool {
    let Some(row) = world.entities.rows.in_place(target.slot()) else { return false };
    let is_damage = K::KIND == Kind::Damage;
    (K::IS_LEAF || is_damage)
        && !is_heard::<C, K>(world, cause, row)
        && !(is_damage && is_heard::<C, Drain>(world, cause, row))
        && can_begin(world, row, K::pool(subject))
        && world.limits.can_descend()
}

/// It takes the parts of a cause, which then go in registers.
#[inline(never)]
fn begin_deeper<C: Catalog, K: Change<C>>(
    world: &mut Engine<'_, C>,
    (by, target): (Entity, Entity),
    tags: Tags<C>,
    (ability, used): (Option<C::Ability>, Used<C>),
    amount: Num,
    (details, subject): (K, K::Subject),
) -> Num {
    let (row, cause) = (&world.entities[target], Cause { by, tags, ability, used });
    if !can_begin(world, row, K::pool(subject)) {
        return Num::ZERO;
    }
    let it = &mut Happening::new(world, details, subject, cause, target, amount);
    let audience = Audience::around(world, it, row).of_the_living(1);
    if !world.limits.descend::<C>() {
        return Num::ZERO;
    }
    take_steps(world, it, Some(&audience), world.journal.is_on);
    world.limits.ascend();
    it.amount
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn can_begin<C: Catalog>(
    state: &State<'_, C>,
    target: &EntityRow<C>,
    pool: Option<C::Pool>,
) -> bool {
    !target.status.has(Status::DEAD)
        && pool.is_none_or(|pool| state.pool_in(target, pool) != LACKED)
}

impl<C: Catalog> Change<C> for Damage {
    const IS_LEAF: bool = false;

    #[inline(always)]
    fn pool((): ()) -> Option<C::Pool> {
        C::DAMAGE.last().copied()
    }

    /// A Drain of each `damage` pool in turn, while any is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, noticed: Noticed) -> Num {
        match noticed.by_journal {
            true => drain_each(world, it, Noticed { by_journal: true, ..noticed }),
            false => drain_each(world, it, Noticed { by_journal: false, ..noticed }),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(world: &mut Engine<'_, C>, it: &Happening<C, Self>, noticed: Noticed) {
        die_if_spent(world, it.cause(), it.target, !noticed.by_rules);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn drain_each<C: Catalog>(
    world: &mut Engine<'_, C>,
    it: &mut Happening<C, Damage>,
    noticed: Noticed,
) -> Num {
    let mut left = Left { amount: it.amount, is_whole: false, taken: Num::ZERO };
    // Written out for the usual few, so that each is compiled for its own pool.
    match *C::DAMAGE {
        [life] => drain(world, it, life, &mut left, noticed),
        [first, life] => {
            drain(world, it, first, &mut left, noticed);
            drain(world, it, life, &mut left, noticed);
        }
        ref pools => pools.iter().for_each(|&pool| drain(world, it, pool, &mut left, noticed)),
    }
    it.amount = sum::<C>(left.taken, left.amount, noticed);
    left.taken
}

/// The parts of a Damage come to no more than the whole, unless a rule changes a Drain.
#[inline(always)]
fn sum<C: Catalog>(one: Num, other: Num, noticed: Noticed) -> Num {
    let may_saturate = noticed.by_rules && <Drain as Happens<C>>::HEARING.is_any();
    if may_saturate { one + other } else { one.plus_within_bounds(other) }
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
    noticed: Noticed,
) {
    let (info, is_life, mut by_rules) = (C::pool(pool), C::DAMAGE.last() == Some(&pool), false);
    // A Damage begins only on the living that have a life pool, and only a Drain's rules can kill.
    let may_be_heard = noticed.by_rules && <Drain as Happens<C>>::HEARING.is_any();
    if !is_life || may_be_heard {
        let row = &world.entities[damage.target];
        if world.pool_in(row, pool) == LACKED || (may_be_heard && row.status.has(Status::DEAD)) {
            return;
        }
        by_rules = may_be_heard && is_heard::<C, Drain>(world, damage.cause(), row);
    }
    if info.whole && !left.is_whole {
        (left.amount, left.is_whole) = (left.amount.floor_of_amount(), true);
    }
    if left.amount > Num::ZERO {
        let drain = Happening::new(world, Drain, pool, damage.cause(), damage.target, left.amount);
        let drain = happen(world, drain, Noticed { by_rules, ..noticed });
        if !drain.prevented {
            (left.amount, left.taken) = (drain.excess, sum::<C>(left.taken, drain.amount, noticed));
            left.is_whole &= info.whole;
        }
    }
}

impl<C: Catalog> Change<C> for Drain {
    const IS_LEAF: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
        // Only a rule can have left a fraction.
        if it.amount != it.original {
            it.amount = C::pool(it.subject).rounded_amount(it.amount);
        }
        take(world, it.target, it.subject, it.amount)
    }
}

impl<C: Catalog> Change<C> for Lose {
    const IS_LEAF: bool = false;

    #[inline(always)]
    fn pool(pool: C::Pool) -> Option<C::Pool> {
        Some(pool)
    }

    #[inline]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
        it.amount = C::pool(it.subject).rounded_amount(it.amount);
        take(world, it.target, it.subject, it.amount)
    }

    #[inline]
    fn follow(world: &mut Engine<'_, C>, it: &Happening<C, Self>, _: Noticed) {
        if C::DAMAGE.last() == Some(&it.subject) {
            die_if_spent(world, it.cause(), it.target, false);
        }
    }
}

impl<C: Catalog> Change<C> for Heal {
    const IS_LEAF: bool = true;

    #[inline(always)]
    fn pool((): ()) -> Option<C::Pool> {
        C::DAMAGE.last().copied()
    }

    #[inline]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
        C::DAMAGE.last().map_or(Num::ZERO, |&life| give(world, it.target, life, &mut it.amount))
    }
}

impl<C: Catalog> Change<C> for Gain {
    const IS_LEAF: bool = true;

    #[inline(always)]
    fn pool(pool: C::Pool) -> Option<C::Pool> {
        Some(pool)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change(world: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
        give(world, it.target, it.subject, &mut it.amount)
    }
}

impl<C: Catalog> Change<C> for Raised {
    const IS_LEAF: bool = true;

    fn change(_: &mut Engine<'_, C>, it: &mut Happening<C, Self>, _: Noticed) -> Num {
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

/// Returns what was taken.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool, amount: Num) -> Num {
    let min = world.min_of(who, pool);
    let [old, new] = world.state.edit_pool(who, pool, |old| {
        old.minus_within_bounds(amount.min(C::pool(pool).spare(old, min)))
    });
    pool_changed(world, who, pool);
    old.minus_within_bounds(new)
}

/// A blow that `is_shallow` has yet to go one level down.
#[cfg_attr(not(debug_assertions), inline(always))]
fn die_if_spent<C: Catalog>(
    world: &mut Engine<'_, C>,
    blow: Cause<C>,
    who: Entity,
    is_shallow: bool,
) {
    if let Some(&life) = C::DAMAGE.last()
        && world.own_pool(who, life) <= world.min_of(who, life)
    {
        if is_shallow {
            world.limits.go_deeper();
        }
        life::die(world, blow.by, blow.tags, blow.ability, blow.used, who);
        if is_shallow {
            world.limits.ascend();
        }
    }
}

/// Brings everything into line with a pool's new value.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pool_changed<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, pool: C::Pool) {
    if live::mark_readers(world, who, C::pool(pool).readers) {
        live::settle(world);
    }
    world.state.mind_refill(who, pool);
    together::mind_life(world, who, pool);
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

#[inline]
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

//! Removing effects, and their running out.
//!
//! `remove` passes over what auras give and what is lent, and does nothing to one that has left.

use super::frames::Cause;
use super::happening::{Happening, announce, mention, record_whole};
use super::hearing::is_heard_at;
use super::info::EffectInfo;
use super::kinds::Remove;
use super::{Engine, apply, aura, instance, lending, live};
use crate::catalog::{Catalog, Named};
use crate::journal::What;
use crate::store::{Held, Marks};
use crate::values::{Entity, Num, Tags};

#[derive(Clone, Copy)]
pub(crate) enum Ending<C: Catalog> {
    RanOut,
    Removed(Cause<C>),
    Death,
}

pub fn remove_self<C: Catalog>(world: &mut Engine<'_, C>, cause: Cause<C>, me: Held<C>) {
    if let Some(me) = lending::own_instance(world, me) {
        end_one_apart(world, me, Ending::Removed(cause));
    }
}

#[inline(never)]
pub fn remove<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    effect: C::Effect,
    holder: Entity,
) {
    remove_known(world, cause, effect, holder);
}

/// Where `effect` is a constant, this becomes that effect's own code.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn remove_known<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    effect: C::Effect,
    holder: Entity,
) {
    let (mut found, mut count) = (None, 0_u32);
    for (me, _) in world.held_of(holder, effect).filter(|(_, row)| !row.marks.has(Marks::GIVEN)) {
        (found, count) = (Some(Held::new(holder, me.row, effect, Marks::APPLIED)), count + 1);
    }
    if count > 1 {
        let first = push_removable(world, holder, effect, None);
        end_deeper(world, first, Ending::Removed(cause));
    } else if let Some(me) = found {
        end_one(world, me, Ending::Removed(cause));
    }
}

pub(super) fn push_removable<C: Catalog>(
    world: &mut Engine<'_, C>,
    holder: Entity,
    effect: C::Effect,
    source: Option<Entity>,
) -> usize {
    let first = world.scratch.held.len();
    let removable = world.state.held_of(holder, effect).filter(|(_, row)| {
        !row.marks.has(Marks::GIVEN) && source.is_none_or(|source| source.slot() == row.source)
    });
    world.scratch.held.extend(removable.map(|(me, _)| me));
    first
}

pub fn remove_having<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    holder: Entity,
    up_to: Option<Num>,
    matches: impl Fn(Tags<C>) -> bool,
) {
    let first = push_having(world, holder, false, up_to, matches);
    end_deeper(world, first, Ending::Removed(cause));
}

pub fn remove_all_having<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    holder: Entity,
    up_to: Option<Num>,
    matches: impl Fn(Tags<C>) -> bool,
) {
    let first = push_having(world, holder, true, up_to, matches);
    end_deeper(world, first, Ending::Removed(cause));
}

/// With `all`, it takes `permanent` and `has` effects too.
pub(super) fn push_having<C: Catalog>(
    world: &mut Engine<'_, C>,
    holder: Entity,
    all: bool,
    up_to: Option<Num>,
    matches: impl Fn(Tags<C>) -> bool,
) -> usize {
    let first = instance::push_held(world, (holder, C::HOMES), |row, info| {
        let is_lasting = row.marks.has(Marks::INBORN) || info.permanent;
        !row.marks.has(Marks::GIVEN) && (all || !is_lasting) && matches(info.tags)
    });
    keep_oldest(world, first, up_to);
    first
}

/// Leaves no more than so many of the instances on the stack.
pub(super) fn keep_oldest<C: Catalog>(world: &mut Engine<'_, C>, first: usize, up_to: Option<Num>) {
    let most = up_to.and_then(|most| usize::try_from(most.to_i64().max(0)).ok());
    world.scratch.held.truncate(first.saturating_add(most.unwrap_or(usize::MAX)));
}

pub fn remove_own_stacks<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    me: Held<C>,
    count: Num,
) {
    if let Some(me) = lending::own_instance(world, me) {
        world.scratch.held.push(me);
        take_stacks(world, cause, world.scratch.held.len() - 1, count);
    }
}

pub fn remove_stacks<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    effect: C::Effect,
    holder: Entity,
    count: Num,
) {
    let first = push_removable(world, holder, effect, None);
    take_stacks(world, cause, first, count);
}

/// Takes stacks from the instances on the stack, oldest first. Those that lose all end.
fn take_stacks<C: Catalog>(world: &mut Engine<'_, C>, cause: Cause<C>, first: usize, count: Num) {
    let (mut left, mut end) = (count.to_i64(), first);
    while let Some(&me) =
        world.scratch.held.get(end).filter(|me| left > 0 && !world.has_left(me.holder))
    {
        let stacks = i64::from(world.instances[me].stack_count());
        if left < stacks {
            lose_stacks(world, cause.by, me, left as u32);
            break;
        }
        (left, end) = (left - stacks, end + 1);
    }
    world.scratch.held.truncate(end);
    end_deeper(world, first, Ending::Removed(cause));
    live::settle(world);
}

fn lose_stacks<C: Catalog>(world: &mut Engine<'_, C>, by: Entity, me: Held<C>, count: u32) {
    let info = C::info(me);
    instance::edit(world, me, info, |world| world.state.instances[me].stacks.as_mut()[0] -= count);
    mention(world, What::StacksLost(me.effect), by, me.holder, count.into());
    live::holding_changed(world, me.holder, info);
    lending::follow(world, me);
}

/// If an instance that has run out `fades` and has a stack to spare, it loses that instead.
#[inline]
pub(super) fn fade<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) -> bool {
    let fades = C::USES.fading && world.instances[me].stack_count() > 1 && C::info(me).fades;
    if fades {
        let duration = world.time_limit(me).map_or(0, |(_, full)| full);
        apply::restart_limits(world, me, &instance::latest_application(world, me), duration);
        lose_stacks(world, me.holder, me, 1);
    }
    fades
}

/// A counted limit of an instance has been reached. It runs out once all have counted, or at once
/// where nothing could tell the difference.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn spend<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, info: &EffectInfo<C>) {
    let is_unnoticed = !C::USES.conditional_limits
        && info.ends_quietly
        && !((C::USES.fading || C::USES.auras) && world.journal.is_on)
        && world.scratch.spent.is_empty()
        && world.limits.can_descend()
        && !is_heard_at::<C, Remove>(world, Cause::new(me.holder, info.tags), me.holder);
    if info.fades && fade(world, me) {
        live::settle(world);
    } else if is_unnoticed {
        end_quietly(world, me, info);
    } else {
        world.state.instances[me].marks.set(Marks::SPENT, true);
        world.scratch.spent.push(me);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn end_quietly<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, info: &EffectInfo<C>) {
    instance::take_off(world, me, info);
    let removal = Happening::new(
        world,
        Remove,
        me.effect,
        Cause::new(me.holder, info.tags),
        me.holder,
        Num::ZERO,
    );
    record_whole(world, &removal);
}

/// Runs out the instances listed from `first` on, which are in rule order.
#[inline(never)]
pub(super) fn run_out_spent<C: Catalog>(world: &mut Engine<'_, C>, first: usize) {
    let mut next = first;
    while let Some(holder) = world.scratch.spent.get(next).map(|me| me.holder) {
        let start = world.scratch.held.len();
        while let Some(&me) = world.scratch.spent.get(next).filter(|me| me.holder == holder) {
            // An earlier holder's blocks may have ended it, or applied it again.
            if world.is_held(me) && world.instances[me].marks.has(Marks::SPENT) {
                world.scratch.held.push(me);
            }
            next += 1;
        }
        end_deeper(world, start, Ending::RanOut);
    }
    world.scratch.spent.truncate(first);
}

/// Ends one holder's instances on the stack, one level down. Returns whether any ended.
pub(super) fn end_deeper<C: Catalog>(
    world: &mut Engine<'_, C>,
    first: usize,
    ending: Ending<C>,
) -> bool {
    let ends = match world.scratch.held[first..] {
        [] => false,
        [me] => {
            world.scratch.held.truncate(first);
            return end_one_apart(world, me, ending);
        }
        [me, ..] => !world.has_left(me.holder) && world.limits.descend::<C>(),
    };
    if ends {
        end_at_once(world, first, ending);
        world.limits.ascend();
    }
    world.scratch.held.truncate(first);
    ends
}

#[inline(never)]
pub(super) fn end_one_apart<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    ending: Ending<C>,
) -> bool {
    end_one(world, me, ending)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_one<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    ending: Ending<C>,
) -> bool {
    if world.has_left(me.holder) || !world.limits.descend::<C>() {
        return false;
    }
    let info = C::info(me);
    if info.spreads() {
        world.scratch.held.push(me);
        end_at_once(world, world.scratch.held.len() - 1, ending);
    } else {
        instance::take_off(world, me, info);
        live::holding_changed(world, me.holder, info);
        live::settle(world);
        run_last_blocks(world, me, info, ending, world.instances.next_age);
    }
    world.limits.ascend();
    true
}

/// The instances on the stack from `first` on all go at once. Then each runs its blocks and its
/// Remove, oldest first.
#[inline(never)]
pub(super) fn end_at_once<C: Catalog>(world: &mut Engine<'_, C>, first: usize, ending: Ending<C>) {
    let (all, first_moved) = (first..world.scratch.held.len(), world.scratch.moved.len());
    for place in all.clone() {
        let me = world.scratch.held[place];
        instance::take_off(world, me, C::info(me));
    }
    world.stale.hold_pools();
    let mut marked = 0;
    for place in all.clone() {
        let me = world.scratch.held[place];
        for modifier in C::info(me).modifiers {
            // They have one holder, so each stat needs one mark.
            let bit = 1_u64.checked_shl(modifier.stat.index() as u32).unwrap_or(0);
            if marked & bit == 0 {
                live::mark_stat(world, me.holder, modifier.stat);
            }
            marked |= bit;
        }
        live::mark_readers(world, me.holder, C::info(me).readers);
        if !C::info(me).auras.is_empty() {
            aura::withdraw(world, me);
        }
        lending::take_back(world, me);
    }
    live::let_pools_fit(world);
    let began = world.instances.next_age;
    aura::run_moved_blocks_in_order(world, first_moved);
    for place in all {
        let me = world.scratch.held[place];
        run_last_blocks(world, me, C::info(me), ending, began);
    }
    world.scratch.held.truncate(first);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn run_last_blocks<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    info: &EffectInfo<C>,
    ending: Ending<C>,
    began: u64,
) {
    let cause = match ending {
        Ending::Removed(cause) => Cause { tags: info.tags, ..cause },
        Ending::RanOut => Cause::new(me.holder, info.tags),
        Ending::Death => {
            mention(world, What::Ended(me.effect), me.holder, me.holder, Num::ZERO);
            return instance::run_hooks(world, me, info.on_end, false);
        }
    };
    let removal = Happening {
        began,
        ..Happening::new(world, Remove, me.effect, cause, me.holder, Num::ZERO)
    };
    announce(
        world,
        removal,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |world| {
            if matches!(ending, Ending::RanOut) {
                instance::run_hooks(world, me, info.on_expire, false);
            }
            instance::run_hooks(world, me, info.on_end, false);
        },
    );
}

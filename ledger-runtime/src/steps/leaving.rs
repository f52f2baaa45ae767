//! Leaving the world, and being forgotten.
//!
//! One that has left keeps its row while an instance or a cast names it, and at least until the
//! call ends, so that blocks under way can still read it.

use super::frames::Cause;
use super::happening::{Happening, after, close, mention, open};
use super::hearing::Audience;
use super::kinds::Leave;
use super::owning::{self, Spot};
use super::{Engine, aura, instance, lending, life, live};
use crate::catalog::{Catalog, Length};
use crate::journal::What;
use crate::state::State;
use crate::store::{Partner, Status};
use crate::values::{Entity, Num};

/// Why something no longer names one that has left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Release {
    Ending,
    /// It has left in this call, and its instances still have their sources.
    Departure,
    Other,
}

pub fn leave<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if world.has_left(who) || world.ties(who).is_leaving || !world.limits.descend::<C>() {
        return;
    }
    world.state.ties_mut(who).is_leaving = true;
    let cause = Cause::new(who, C::archetype(world.archetype(who)).tags);
    let mut it = Happening::new(world, Leave, (), cause, who, Num::ZERO);
    let (outer, audience) = (open(world, |world| it.entry(world)), Audience::of(world, &it));
    it.settle(Num::ZERO);
    after(world, &mut it, &audience);
    // Its rules may have made its owner leave, and it with that.
    if !world.has_left(who) {
        let (first, first_moved) = (world.scratch.entities.len(), world.scratch.moved.len());
        depart(world, who);
        for gone in world.scratch.entities.drain(first..) {
            world.scratch.released.push((gone, Release::Departure));
        }
        aura::run_moved_blocks_in_order(world, first_moved);
    }
    close(world, outer);
    world.limits.ascend();
}

/// The game's own call. No rule of a catalog without owners hears it, and its ids are given out
/// again in the order that its saves rely on.
pub(crate) fn leave_at_once<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if State::<C>::HAS_OWNERS {
        return leave(world, who);
    }
    mention(world, What::Left, who, who, Num::ZERO);
    depart(world, who);
    world.scratch.entities.clear();
    aura::run_moved_blocks_in_order(world, 0);
    world.finish();
    release(world, who.slot(), Release::Other);
}

/// Takes an entity out, with the things in its piles at any remove, and leaves them all on the
/// stack, each with one reference more. The blocks that follow are left in `moved`.
pub(crate) fn depart<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    world.stale.hold_pools();
    let (first, mut next) = (world.scratch.entities.len(), world.scratch.entities.len());
    world.scratch.entities.push(who);
    while let Some(&gone) = world.scratch.entities.get(next) {
        if next > first && !world.ties(gone).is_leaving {
            mention(world, What::Left, gone, gone, Num::ZERO);
        }
        take_out_of_play(world, gone);
        owning::detach(world, gone);
        world.state.list_as_departed(gone, true);
        hand_on(world, gone);
        next += 1;
    }
    live::let_pools_fit(world);
}

fn take_out_of_play<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    world.state.entities[who].references += 1;
    world.state.entities.present -= 1;
    if State::<C>::HAS_SPACE {
        world.state.store_unlisted(who, world.state.at(who));
    }
    life::stop_living(world, who, Status::GONE);
    instance::for_each_held(
        world,
        (who, C::HOMES),
        |_, _| true,
        |world, me| {
            instance::list(world, me, C::info(me), false);
            instance::set_time_limit(world, me, 0, 0);
            if C::HasWearing::LEN > 0 && !me.is_lent() {
                lending::take_back(world, me);
            }
        },
    );
    if !State::<C>::HAS_OWNERS {
        let_go_of_sources(world, who);
    }
    live::status_changed(world, who);
}

/// The things in its piles go on the stack, to leave too. Whatever else it owned has no owner.
fn hand_on<C: Catalog>(world: &mut Engine<'_, C>, owner: Entity) {
    let (first, mut kept) = (world.scratch.entities.len(), world.scratch.entities.len());
    world.state.visit_owned(owner, |owned| world.scratch.entities.push(owned));
    for place in first..world.scratch.entities.len() {
        let owned = world.scratch.entities[place];
        if world.ties(owned).is_thing && world.ties(owned).pile.is_some() {
            world.scratch.entities[kept] = owned;
            kept += 1;
        } else {
            owning::relocate(world, &[Spot::loose(owned, Entity::NOBODY)], false);
        }
    }
    world.scratch.entities.truncate(kept);
}

/// What it holds must not keep others' rows, or two that have left would keep each other.
pub(crate) fn let_go_of_sources<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    instance::for_each_held(
        world,
        (who, C::HOMES),
        |_, _| true,
        |world, me| {
            let row = &mut world.state.instances[me];
            row.partner.as_mut().fill(Partner::NONE);
            let source = core::mem::replace(&mut row.source, who.slot());
            if source != who.slot() {
                release(world, source, Release::Other);
            }
        },
    );
}

/// Something no longer names an entity. One that has left can still be read until the call ends.
#[inline]
pub(super) fn release<C: Catalog>(world: &mut Engine<'_, C>, slot: u32, why: Release) {
    let row = &mut world.state.entities.rows[slot];
    if row.status.has(Status::LEFT) {
        world.scratch.released.push((row.id, why));
    } else {
        row.references -= 1;
    }
}

/// The order decides which slots later entities get, which saves hold.
#[cold]
#[inline(never)]
pub(super) fn forget_released<C: Catalog>(world: &mut Engine<'_, C>) {
    for place in 0..world.scratch.released.len() {
        if let (who, Release::Departure) = world.scratch.released[place] {
            let_go_of_sources(world, who);
            world.state.forget_worked(who);
        }
    }
    for turn in [Release::Ending, Release::Other, Release::Departure] {
        for place in (0..world.scratch.released.len()).rev() {
            let (who, why) = world.scratch.released[place];
            if why == turn {
                world.state.entities[who].references -= 1;
                forget_if_unnamed(world, who);
            }
        }
    }
    world.scratch.released.clear();
}

/// Frees the row of one that has left, if nothing names it.
pub(crate) fn forget_if_unnamed<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if world.entities[who].references > 0 {
        return;
    }
    instance::for_each_held(
        world,
        (who, C::HOMES),
        |_, _| true,
        |world, me| instance::take_off(world, me, C::info(me)),
    );
    let (state, first) = (&mut world.state, world.scratch.entities.len());
    state.list_as_departed(who, false);
    state.visit_departed(who, |gone| world.scratch.entities.push(gone));
    state.instances.reuse_freed();
    state.maps.clear(state.entities[who].cells);
    state.entities[who].cooldowns.as_ref().iter().for_each(|&first| state.cooldowns.end_all(first));
    state.entities.vacate(who.slot(), who.generation().saturating_add(1));
    while world.scratch.entities.len() > first
        && let Some(ownerless) = world.scratch.entities.pop()
    {
        live::mark_readers(world, ownerless, C::owner_readers());
        live::settle(world);
    }
}

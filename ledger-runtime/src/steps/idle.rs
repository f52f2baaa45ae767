//! Instances that go idle, and that go back to work.
//!
//! An instance's mark, its modifiers and its place among the givers of auras change at once. Those
//! whom its auras reach are reviewed just before pools are fitted, when no other review is under way.

use super::info::EffectInfo;
use super::{Engine, aura, instance, live};
use crate::catalog::{Catalog, Named};
use crate::store::{Held, Marks};
use crate::values::{Entity, Order};

/// After an instance has started, has ended, or has been applied again.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn follow<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, info: &EffectInfo<C>) {
    if C::USES.idling && !world.has_left(me.holder) {
        if info.suppresses.is_some() {
            review_all(world, me.holder);
        } else if info.strongest {
            review_rivals(world, me);
        } else if world.is_held(me) {
            review(world, me, false);
        }
    }
}

/// One that was outdone stays so, unless it is now the strongest. Its going changes nothing.
fn review_rivals<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>) {
    let is_outdone = |marks: Marks| marks.has(Marks::IDLE) && !marks.has(Marks::IDLE_BY_AURAS);
    if !world.is_held(me)
        && is_outdone(world.instances[me].marks)
        && world.suppressors(me).next().is_none()
    {
        return;
    }
    let strongest = world.strongest(me.holder, me.effect).map(|it| world.instances[it].age());
    let first = instance::push_held(world, (me.holder, C::HOMES), |row, _| {
        row.effect == me.effect && (!is_outdone(row.marks) || Some(row.age()) == strongest)
    });
    review_pushed(world, me.holder, first);
}

pub(crate) fn review_all<C: Catalog>(world: &mut Engine<'_, C>, holder: Entity) {
    let first = instance::push_held(world, (holder, C::HOMES), |_, _| true);
    review_pushed(world, holder, first);
}

fn review_pushed<C: Catalog>(world: &mut Engine<'_, C>, holder: Entity, first: usize) {
    let (state, held) = (&world.state, &mut world.scratch.held[first..]);
    held.order_by(|&me| (me.effect.index(), state.instances[me].age()));
    let mut strongest = None;
    for place in first..world.scratch.held.len() {
        let me = world.scratch.held[place];
        if place == first || world.scratch.held[place - 1].effect != me.effect {
            strongest = world.strongest(holder, me.effect);
        }
        review(world, me, C::info(me).strongest && strongest.is_some_and(|it| it.row != me.row));
    }
    world.scratch.held.truncate(first);
}

fn review<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, is_outdone: bool) {
    let (info, old) = (C::info(me), world.instances[me].marks);
    let mut new = old;
    new.set(Marks::IDLE, is_outdone || world.suppressors(me).next().is_some());
    let is_by_auras = !is_outdone && world.suppressors(me).all(|it| world.is_of_aura(it));
    new.set(Marks::IDLE_BY_AURAS, new.has(Marks::IDLE) && is_by_auras);
    if new == old {
        return;
    }
    instance::edit(world, me, info, |world| world.state.instances[me].marks = new);
    live::holding_changed(world, me.holder, info);
    if C::USES.auras && old.has(Marks::GIVING) {
        aura::list_as_giver(world, me, true);
        world.scratch.switched.push(me);
    }
}

/// Reviews those whom the auras that were switched on or off reach. That may switch others.
#[inline]
pub(crate) fn follow_switched<C: Catalog>(world: &mut Engine<'_, C>) {
    let mut next = 0;
    while C::USES.idling && C::USES.auras && next < world.scratch.switched.len() {
        let (state, end) = (&world.state, world.scratch.switched.len());
        world.scratch.switched[next..].order_by(|&me| state.instances[me].age());
        (next..end).for_each(|place| aura::follow_switch(world, world.scratch.switched[place]));
        next = end;
    }
    if next > 0 {
        world.scratch.switched.clear();
    }
}

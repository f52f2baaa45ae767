//! Worn effects, which an entity lends to its wearer.
//!
//! The holder's own instance does nothing: its table has no modifier, rule or block. The wearer has a
//! second instance with the full table, and each of the two names the other as its partner.

use super::frames::Applying;
use super::{Engine, aura, idle, instance, live};
use crate::catalog::{Catalog, Length};
use crate::state::State;
use crate::store::{Held, Marks, NONE};
use crate::values::{Entity, Order};

/// Brings into line what some entities lend, with the things that they wear. The blocks are left
/// in `moved`.
pub(crate) fn align<C: Catalog>(world: &mut Engine<'_, C>, roots: impl Iterator<Item = Entity>) {
    let (bottom, first) = (world.scratch.entities.len(), world.scratch.held.len());
    world.scratch.entities.extend(roots);
    while world.scratch.entities.len() > bottom
        && let Some(who) = world.scratch.entities.pop()
    {
        let wearer = wearer_of(world, who);
        if core::mem::replace(&mut world.state.ties_mut(who).wearer, wearer) != wearer {
            instance::push_held(world, (who, C::HOMES), |row, info| {
                info.worn && !row.marks.has(Marks::LENT)
            });
            if world.ties(who).is_thing {
                world.state.visit_owned(who, |owned| world.scratch.entities.push(owned));
            }
        }
    }
    let (state, all) = (&world.state, first..world.scratch.held.len());
    world.scratch.held[first..].order_by(|&me| state.instances[me].age());
    all.clone().for_each(|place| take_back(world, world.scratch.held[place]));
    all.for_each(|place| lend(world, world.scratch.held[place]));
    world.scratch.held.truncate(first);
}

/// The slot of the nearest owner that is no thing, if every step up is a worn pile.
pub(crate) fn wearer_of<C: Catalog>(state: &State<'_, C>, who: Entity) -> u32 {
    let ties = state.ties(who);
    if ties.is_unready || !ties.pile.is_some_and(|pile| C::pile(pile).worn) {
        NONE
    } else if state.ties(ties.owner).is_thing {
        state.ties(ties.owner).wearer
    } else {
        ties.owner.slot()
    }
}

/// Lends a holder's own instance to its holder's wearer, if there is one and it has not been lent.
pub(crate) fn lend<C: Catalog>(world: &mut Engine<'_, C>, own: Held<C>) {
    let wearer = world.ties(own.holder).wearer;
    if wearer == NONE || world.partner(own).is_some() {
        return;
    }
    let (holder, info) = (world.entities.id(wearer), C::lent(own.effect));
    let new = Applying {
        holder,
        source: own.holder,
        effect: own.effect,
        arguments: C::ParameterCount::filled(None),
    };
    let lent = instance::add(world, info, &new, Marks::LENT, 1, |_, _, _| {});
    world.state.pair(own, lent);
    instance::set_time_limit(world, lent, 0, 0);
    copy_values(world, own, lent);
    instance::link(world, lent, info);
    world.state.add_to_sums(lent, info.modifiers, 1);
    instance::list(world, lent, info, true);
    live::holding_changed(world, holder, info);
    idle::follow(world, lent, info);
    world.scratch.moved.push((lent, true));
    if !info.auras.is_empty() && world.is_alive(holder) {
        aura::spread(world, lent);
    }
}

/// Ends what a holder's own instance has lent. A wearer that has left keeps it, as it keeps the rest.
pub(crate) fn take_back<C: Catalog>(world: &mut Engine<'_, C>, own: Held<C>) {
    let Some(lent) = world.partner(own) else { return };
    world.state.instances[own].partner.as_mut()[0].row = NONE;
    if !world.has_left(lent.holder) {
        end_lent(world, lent);
    }
}

pub(crate) fn end_lent<C: Catalog>(world: &mut Engine<'_, C>, lent: Held<C>) {
    instance::take_off(world, lent, C::info(lent));
    live::holding_changed(world, lent.holder, C::info(lent));
    aura::withdraw(world, lent);
    world.scratch.moved.push((lent, false));
}

/// What a holder's own instance has lent takes its stacks and values.
#[inline]
pub(crate) fn follow<C: Catalog>(world: &mut Engine<'_, C>, own: Held<C>) {
    if let Some(lent) = world.partner(own).filter(|_| !own.is_lent()) {
        instance::edit(world, lent, C::info(lent), |world| copy_values(world, own, lent));
        live::holding_changed(world, lent.holder, C::info(lent));
    }
}

/// The instance that a statement about `self` acts on, unless that is past acting on.
#[inline]
pub(super) fn own_instance<C: Catalog>(state: &State<'_, C>, me: Held<C>) -> Option<Held<C>> {
    let is_beyond = |me: &Held<C>| state.instances[*me].marks.has(Marks::ENDED | Marks::AURA);
    let own = if me.is_lent() {
        state.partner(me).filter(|_| !state.has_left(me.holder))
    } else {
        Some(me)
    };
    own.filter(|own| !is_beyond(&me) && !is_beyond(own))
}

fn copy_values<C: Catalog>(world: &mut Engine<'_, C>, own: Held<C>, lent: Held<C>) {
    let (instances, info) = (&mut world.state.instances, C::effect(own.effect));
    instances[lent].stacks = instances[own].stacks;
    if info.parameters.len() + info.keeps.len() > 0 {
        instances.extras_mut(lent).values = instances.extras(own).values;
    }
}

//! Changing an entity's owner and pile, and all that follows. None of this is a happening.

use super::happening::mention;
use super::{Engine, aura, group, hearing, instance, lending, live, placing};
use crate::catalog::{Catalog, Length};
use crate::fault::FaultKind;
use crate::journal::What;
use crate::state::State;
use crate::store::{NONE, Ties};
use crate::values::Entity;

pub(crate) const BOTTOM: u32 = u32::MAX;

/// Where an entity is to be.
#[derive(Clone, Copy)]
pub(crate) struct Spot<C: Catalog> {
    pub(crate) who: Entity,
    pub(crate) owner: Entity,
    pub(crate) pile: Option<C::Pile>,
    pub(crate) place: u32,
}

impl<C: Catalog> Spot<C> {
    pub(crate) fn loose(who: Entity, owner: Entity) -> Self {
        Self { who, owner, pile: None, place: BOTTOM }
    }
}

pub fn set_owner<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, owner: Entity) {
    if world.has_left(who)
        || (owner != Entity::NOBODY && world.has_left(owner))
        || !may_own(world, owner, who)
    {
        return;
    }
    mention(world, What::SetOwner, owner, who, 0.into());
    let first_moved = world.scratch.moved.len();
    relocate(world, &[Spot::loose(who, owner)], false);
    aura::run_moved_blocks_deeper(world, first_moved);
}

pub fn shuffle<C: Catalog>(world: &mut Engine<'_, C>, pile: C::Pile, of: Entity) {
    if world.has_left(of) {
        return;
    }
    mention(world, What::Shuffled(pile), of, of, 0.into());
    let (state, stack) = (&mut world.state, &mut world.scratch.entities);
    let first = stack.len();
    stack.extend(state.members_of(of, pile));
    state.dice.shuffle(&mut stack[first..]);
    state.reorder(&stack[first..]);
    let top = stack.get(first).map_or(NONE, |top| top.slot());
    stack.truncate(first);
    places_changed(world, top);
    live::settle(world);
}

/// Whether one entity can own another. If that would then own itself, it is a fault.
#[inline]
pub(super) fn may_own<C: Catalog>(world: &mut Engine<'_, C>, owner: Entity, who: Entity) -> bool {
    let is_loop = world.state.would_own_itself(who, owner, &mut world.scratch.entities);
    if is_loop {
        world.limits.stop_statement::<C>(FaultKind::OwnsItself);
    }
    !is_loop
}

/// Takes entities to new spots all at once, and leaves the blocks that follow in `moved`. Spots in
/// one pile come top first. With `takes_team`, even one that is no thing joins a new owner's team.
pub(super) fn relocate<C: Catalog>(world: &mut Engine<'_, C>, spots: &[Spot<C>], takes_team: bool) {
    world.stale.hold_pools();
    for spot in spots {
        detach(world, spot.who);
    }
    for spot in spots {
        let Spot { who, owner, .. } = *spot;
        if world.owner(who) == owner {
            attach(world, *spot);
        } else {
            placing::change_hands(world, (who, owner), |world| {
                change_owner(world, who, owner);
                attach(world, *spot);
            });
            // Only now are its auras' radii those of its new owner.
            if owner != Entity::NOBODY && (takes_team || world.ties(who).is_thing) {
                group::change_team(world, who, world.entities[owner].team);
            }
        }
        follow_pile(world, who);
    }
    for spot in spots {
        live::mark_readers(world, spot.who, C::owner_readers());
    }
    if C::HasWearing::LEN > 0 {
        lending::align(world, spots.iter().map(|spot| spot.who));
    }
    live::let_pools_fit(world);
}

/// Whether being in a pile changes nothing else about a member.
#[inline]
pub(super) fn is_plain<C: Catalog>(pile: C::Pile) -> bool {
    !C::pile(pile).worn && !C::pile(pile).away
}

/// A move between two plain piles of one owner changes nothing but those.
#[inline]
pub(super) fn move_within<C: Catalog>(world: &mut Engine<'_, C>, spot: Spot<C>) -> bool {
    let ties = world.ties(spot.who);
    let is_within = ties.owner == spot.owner
        && ties.pile.is_some_and(is_plain::<C>)
        && spot.pile.is_some_and(is_plain::<C>);
    if is_within {
        detach(world, spot.who);
        attach(world, spot);
        // It was not among its owner's when the old pile's count changed.
        live::mark_readers(world, spot.who, C::owner_readers());
        live::settle(world);
    }
    is_within
}

/// Most such moves are to the bottom of another pile, whose ends are in `row`.
#[derive(Clone, Copy)]
pub(super) struct Passage<C: Catalog> {
    pub(super) from: C::Pile,
    pub(super) into: C::Pile,
    pub(super) row: u32,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn pass_on<C: Catalog>(
    world: &mut Engine<'_, C>,
    Spot { who, owner, .. }: Spot<C>,
    Passage { from, into, row }: Passage<C>,
) {
    let below = world.ties(who).below;
    world.state.pass_on(who.slot(), into, row);
    pile_changed(world, owner, from, below);
    pile_changed(world, owner, into, who.slot());
    live::settle(world);
}

/// Takes an entity out of its pile, or out of its owner's loose ones. It keeps its owner.
#[inline]
pub(super) fn detach<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if State::<C>::HAS_OWNERS {
        let ties = world.state.ties_mut(who);
        ties.moves = ties.moves.wrapping_add(1);
        if let Ties { pile: Some(pile), owner, below, .. } = *ties {
            world.state.take_out(who);
            live::mark_readers(world, who, C::place_readers());
            return pile_changed(world, owner, pile, below);
        }
    }
    world.state.list_as_loose(who, world.state.owner(who), false);
}

/// The reverse, for one that has the spot's owner.
#[inline]
pub(crate) fn attach<C: Catalog>(
    world: &mut Engine<'_, C>,
    Spot { who, owner, pile, place }: Spot<C>,
) {
    match pile {
        Some(pile) => {
            world.state.put_in(who, owner, pile, place);
            pile_changed(world, owner, pile, who.slot());
        }
        None => world.state.list_as_loose(who, owner, true),
    }
}

#[inline]
fn pile_changed<C: Catalog>(world: &mut Engine<'_, C>, owner: Entity, pile: C::Pile, from: u32) {
    // All the members of one that has left are about to go.
    if !world.has_left(owner) {
        live::mark_readers(world, owner, C::pile(pile).readers);
        places_changed(world, from);
    }
}

/// Of the member in this slot, and of those below it.
#[inline]
fn places_changed<C: Catalog>(world: &mut Engine<'_, C>, from: u32) {
    if !C::place_readers().is_empty() {
        let first = world.scratch.entities.len();
        world.scratch.entities.extend(world.state.members_from(from));
        for place in first..world.scratch.entities.len() {
            live::mark_readers(world, world.scratch.entities[place], C::place_readers());
        }
        world.scratch.entities.truncate(first);
    }
}

/// Rules that hear an owner are listed under that owner.
fn change_owner<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, owner: Entity) {
    let list = |world: &mut Engine<'_, C>, is_listed| {
        if C::USES.overhearing {
            let listen =
                |world: &mut Engine<'_, C>, me| hearing::list_as_listener(world, me, is_listed);
            instance::for_each_held(
                world,
                (who, C::HOMES),
                |_, info| !info.overhears.is_empty(),
                listen,
            );
        }
    };
    list(world, false);
    world.state.store_owner(who, owner);
    list(world, true);
}

/// One that goes away leaves its groups and loses what auras gave it, and one that is back regains those.
fn follow_pile<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    let ties = world.ties(who);
    let is_apart = ties.is_thing || ties.pile.is_some_and(|pile| C::pile(pile).away);
    if is_apart != ties.is_apart {
        world.state.ties_mut(who).is_apart = is_apart;
        world.state.list_as_member(who, true);
        if C::USES.auras && world.is_alive(who) {
            aura::review_all(world, who);
        }
    }
}

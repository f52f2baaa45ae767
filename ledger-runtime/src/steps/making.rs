//! Making an entity.

use super::aura::{self, Shift};
use super::frames::Cause;
use super::happening::{Happening, announce};
use super::kinds::Make;
use super::owning::{self, BOTTOM, Spot};
use super::{Engine, apply, change, lending, life, live, trade};
use crate::catalog::{Catalog, Length, Named};
use crate::fault::FaultKind;
use crate::state::{Cell, State, held_at};
use crate::store::Marks;
use crate::values::{Entity, Num, Point};

/// All that `make` can say: what is made, in which pile, where, and with what bases.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Making<'a, C: Catalog> {
    made: Made<'a, C>,
    pub(crate) into: Option<(C::Pile, Entity)>,
    bases: &'a [(C::Stat, Num)],
    team: Option<u32>,
    look: i64,
    at: Option<Point>,
}

#[derive(Clone, Copy, Debug)]
enum Made<'a, C: Catalog> {
    Of(C::Archetype),
    CopyOf(Entity),
    OneOf { candidates: &'a [C::Archetype], is_new: bool },
}

impl<'a, C: Catalog> Making<'a, C> {
    /// An entity of an archetype, or a thing.
    pub fn of(archetype: C::Archetype) -> Self {
        Self::new(Made::Of(archetype))
    }

    /// One with another's archetype and the bases that were set on that, and nothing else of its.
    pub fn copy_of(original: impl Into<Entity>) -> Self {
        Self::new(Made::CopyOf(original.into()))
    }

    /// One of some archetypes, by a roll of the world's dice.
    pub fn one_of(candidates: &'a [C::Archetype]) -> Self {
        Self::new(Made::OneOf { candidates, is_new: false })
    }

    /// Leaves out of [`one_of`](Self::one_of) the archetypes that the pile has already.
    pub fn new_only(mut self) -> Self {
        if let Made::OneOf { is_new, .. } = &mut self.made {
            *is_new = true;
        }
        self
    }

    /// At the bottom of an entity's pile, with no Move, and on that entity's team.
    pub fn into(self, pile: C::Pile, owner: impl Into<Entity>) -> Self {
        Self { into: Some((pile, owner.into())), ..self }
    }

    /// With these bases set before its pools are filled.
    pub fn with(self, bases: &'a [(C::Stat, Num)]) -> Self {
        Self { bases, ..self }
    }

    /// On a team. A thing in a pile has its owner's all the same.
    pub fn team(self, team: u32) -> Self {
        Self { team: Some(team), ..self }
    }

    /// With the number that decides which offers a trader has.
    pub fn look(self, look: i64) -> Self {
        Self { look, ..self }
    }

    /// Placed at a point before auras reach it. A thing in a pile is where its owner is.
    pub fn at(self, point: impl Into<Option<Point>>) -> Self {
        Self { at: point.into(), ..self }
    }

    fn new(made: Made<'a, C>) -> Self {
        Self { made, into: None, bases: &[], team: None, look: 0, at: None }
    }
}

pub fn make<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    maker: Entity,
    archetype: C::Archetype,
) -> Option<Entity> {
    make_as(world, cause, maker, Making::of(archetype))
}

/// It gives `None` if it is nested too deep or the world is full, and `nobody` if nothing is made.
pub fn make_as<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    maker: Entity,
    making: Making<'_, C>,
) -> Option<Entity> {
    if world.is_world_full() {
        world.limits.stop_statement::<C>(FaultKind::TooManyEntities);
        return None;
    }
    world.limits.descend::<C>().then(|| {
        let made = make_for(world, Some(cause.by(maker)), making);
        world.limits.ascend();
        made
    })
}

/// With no cause, it is the game's own call, and the entity is its own maker.
pub(crate) fn make_for<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Option<Cause<C>>,
    making: Making<'_, C>,
) -> Entity {
    let Some(archetype) = choose(world, &making) else { return Entity::NOBODY };
    let (info, maker) = (C::archetype(archetype), cause.map(|cause| cause.by));
    let (pile, owner) = making.into.unzip();
    if let Some((pile, owner)) = making.into
        && (world.has_left(owner)
            || !State::<C>::holds(pile, archetype)
            || world.is_pile_full(owner, pile, 0))
    {
        return Entity::NOBODY;
    }
    let given = making.team.filter(|_| !(info.is_thing && owner.is_some()));
    let team = given.or(owner.or(maker).map(|it| world.entities[it].team)).unwrap_or(0);
    let owner = owner.or(maker).filter(|&owner| !world.has_left(owner)).unwrap_or(Entity::NOBODY);

    let (who, first_moved) =
        (world.state.entities.occupy(archetype, team), world.scratch.moved.len());
    world.stale.hold_pools();
    // Until it is filled, a new entity's pool reads 0.
    info.pools.iter().for_each(|&(pool, _)| world.state.store_pool(who, pool, Num::ZERO));
    trade::start_trading(&mut world.state, who, making.look);
    set_bases(&mut world.state, who, &making);
    if State::<C>::HAS_OWNERS {
        let ties = world.state.ties_mut(who);
        (ties.is_thing, ties.is_unready) = (info.is_thing, true);
        ties.is_apart = info.is_thing || pile.is_some_and(|pile| C::pile(pile).away);
    }
    if owner != Entity::NOBODY {
        world.state.store_owner(who, owner);
        owning::attach(world, Spot { who, owner, pile, place: BOTTOM });
    }
    if State::<C>::HAS_SPACE && !world.is_carried(who) {
        let at = making.at.map(held_at::<C>).or_else(|| world.at(maker?));
        world.state.store_position(who, at);
    }
    world.state.list_as_member(who, true);
    live::start_stats(world, who);
    live::settle(world);
    for &effect in info.has {
        let me = apply::give(world, effect, who, who, Marks::INBORN);
        live::settle(world);
        aura::note_moved(world, me, true);
    }
    aura::align(world, who, Shift::Started);
    info.pools.iter().for_each(|(pool, start)| change::fill_pool(world, who, *pool, start));
    live::let_pools_fit(world);
    life::start_refills(world, who);
    aura::run_moved_blocks(world, first_moved);
    if State::<C>::HAS_OWNERS {
        start_lending(world, who);
    }
    let cause = Cause { tags: info.tags, ..cause.unwrap_or(Cause::untagged(who)) };
    if !(State::<C>::HAS_OWNERS && world.has_left(who)) {
        announce(world, Happening::new(world, Make, archetype, cause, who, Num::ZERO), |_| {});
    }
    who
}

fn choose<C: Catalog>(world: &mut Engine<'_, C>, making: &Making<'_, C>) -> Option<C::Archetype> {
    let (candidates, is_new) = match making.made {
        Made::Of(archetype) => return Some(archetype),
        Made::CopyOf(original) => return world.entities.remembered(original)?.archetype,
        Made::OneOf { candidates, is_new } => (candidates, is_new),
    };
    let Some((pile, owner)) = making.into.filter(|_| is_new) else {
        let last = candidates.len().checked_sub(1)?;
        return Some(candidates[world.state.dice.roll(0, last as i64) as usize]);
    };
    let (state, had) = (&mut world.state, &mut world.scratch.archetypes);
    had.clear();
    had.extend(state.members_of(owner, pile).map(|member| state.archetype(member)));
    had.sort_unstable();
    let mut left = candidates.iter().copied().filter(|it| had.binary_search(it).is_err());
    let last = left.clone().count().checked_sub(1)?;
    left.nth(state.dice.roll(0, last as i64) as usize)
}

fn set_bases<C: Catalog>(state: &mut State<'_, C>, who: Entity, making: &Making<'_, C>) {
    if let Made::CopyOf(original) = making.made {
        let mut next = 0;
        while let Some((stat, [base, _])) = state.first_cell(original, Cell::Base, next) {
            state.store_base(who, C::Stat::ALL[stat as usize], Num::from_millionths(base));
            next = stat + 1;
        }
    }
    making.bases.iter().for_each(|&(stat, base)| state.store_base(who, stat, base));
}

fn start_lending<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    world.state.ties_mut(who).is_unready = false;
    if C::HasWearing::LEN > 0 && lending::wearer_of(world, who) != world.ties(who).wearer {
        let first_moved = world.scratch.moved.len();
        world.stale.hold_pools();
        lending::align(world, [who].into_iter());
        live::let_pools_fit(world);
        aura::run_moved_blocks_in_order(world, first_moved);
    }
}

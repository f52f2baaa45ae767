//! Keeping stats and the bounds of pools current.
//!
//! A change marks what reads it as stale, and `settle` works those out again, shallowest first. So
//! nothing is worked out from an input that is itself about to change, and no pool is cut by a max
//! that never really stood.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::happening::mention;
use super::info::EffectInfo;
use super::{Engine, idle, together};
use crate::catalog::{Catalog, Length, Named};
use crate::journal::What;
use crate::probe::read;
use crate::state::{Cell, Derived, Reader, State, Term};
use crate::store::Status;
use crate::values::{Entity, Num, Tags};

pub(crate) struct Stale<C: Catalog> {
    values: BinaryHeap<Reverse<(u32, Derived<C>, Entity)>>,
    /// While above 0, pools are not fitted to their bounds, but listed in `unfitted`.
    pools_held: u32,
    unfitted: Vec<(Entity, C::Pool)>,
    refitted: Vec<(Entity, C::Pool)>,
    terms: Vec<Term<C>>,
    /// Entities are being worked out from their owners down, so those yet to come need no marks.
    pub(crate) is_loading: bool,
}

impl<C: Catalog> Stale<C> {
    pub(crate) fn new() -> Self {
        let (unfitted, refitted, terms) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            values: BinaryHeap::new(),
            pools_held: 0,
            unfitted,
            refitted,
            terms,
            is_loading: false,
        }
    }

    /// Keeps pools as they are while their bounds pass through states that must not count.
    #[inline]
    pub(crate) fn hold_pools(&mut self) {
        self.pools_held += 1;
    }

    fn mark(&mut self, who: Entity, derived: Derived<C>) {
        let depth = match derived {
            Derived::Stat(stat) => C::stat(stat).depth,
            Derived::Base(stat) if C::stat(stat).base_readers.is_empty() => return,
            Derived::Base(stat) => C::stat(stat).base_depth,
            Derived::Pool(pool) => C::pool(pool).depth,
        };
        self.values.push(Reverse((depth, derived, who)));
    }
}

/// A stat with those of its `having` modifiers that match some tags.
#[cfg_attr(debug_assertions, track_caller)]
pub fn stat_tagged<C: Catalog>(
    who: Entity,
    stat: C::Stat,
    tags: Tags<C>,
    world: &mut Engine<'_, C>,
) -> Num {
    let is_nobody = State::<C>::HAS_OWNERS && who == Entity::NOBODY;
    let value = if is_nobody {
        Num::ZERO
    } else {
        world.state.add_up(who, stat, tags, &mut world.stale.terms)
    };
    read::<C>(Some(who), || ([stat.name(), "tagged"], value.into()));
    value
}

pub fn set_base<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, stat: C::Stat, base: Num) {
    if !world.has_left(who) {
        mention(world, What::SetBase(stat), who, who, base);
        world.state.store_base(who, stat, base);
        world.stale.mark(who, Derived::Base(stat));
        mark_stat(world, who, stat);
        settle(world);
    }
}

/// Marks what an instance's modifiers change.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn modifiers_changed<C: Catalog>(
    world: &mut Engine<'_, C>,
    holder: Entity,
    info: &EffectInfo<C>,
) {
    for modifier in info.modifiers {
        mark_stat(world, holder, modifier.stat);
    }
}

/// Marks that too, and what reads whether the effect is held or its stacks.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn holding_changed<C: Catalog>(
    world: &mut Engine<'_, C>,
    holder: Entity,
    info: &EffectInfo<C>,
) {
    modifiers_changed(world, holder, info);
    mark_readers(world, holder, info.readers);
}

#[inline]
pub(crate) fn status_changed<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    mark_readers(world, who, C::status_readers());
}

/// Returns false if it is sure that nothing is stale for it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn mark_readers<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
    readers: &[Reader<C>],
) -> bool {
    // Those that only a live modifier makes come first.
    let is_read = C::USES.live_values
        && readers.last().is_some_and(|last| {
            !matches!(last, Reader::Modified(_)) || world.has_live_modifiers(who)
        });
    if is_read {
        mark_each(world, who, readers);
    }
    is_read
}

fn mark_each<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, readers: &[Reader<C>]) {
    for reader in readers {
        match *reader {
            Reader::Modified(_) if !world.has_live_modifiers(who) => {}
            Reader::Modified(stat) | Reader::Own(Derived::Stat(stat)) => {
                mark_stat(world, who, stat)
            }
            Reader::Own(derived) => world.stale.mark(who, derived),
            Reader::Owned(readers) => mark_owned(world, who, readers),
            Reader::Sourced(effect, stat) => {
                world.state.visit_cells(who, Cell::Dependent, |_, [holder, row]| {
                    if world.state.instances.rows[row as u32].effect == effect {
                        world.stale.mark(Entity::from_bits(holder as u64), Derived::Stat(stat));
                    }
                })
            }
        }
    }
}

fn mark_owned<C: Catalog>(world: &mut Engine<'_, C>, owner: Entity, readers: &[Reader<C>]) {
    let first = world.scratch.entities.len();
    world.state.visit_owned(owner, |owned| world.scratch.entities.push(owned));
    world.state.visit_departed(owner, |gone| world.scratch.entities.push(gone));
    for place in first..world.scratch.entities.len() {
        let owned = world.scratch.entities[place];
        if !(world.stale.is_loading && world.ties(owned).is_unready) {
            mark_each(world, owned, readers);
        }
    }
    world.scratch.entities.truncate(first);
}

/// For a new entity. Its pools are filled afterwards, so they need no marks for its first stats.
pub(super) fn start_stats<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if State::<C>::HAS_OWNERS {
        return mark_all_stats(world, who);
    }
    let stats = |reads_others| {
        C::Stat::ALL.iter().filter(move |&&it| (C::stat(it).depth > 0) == reads_others)
    };
    stats(false).for_each(|&stat| _ = refresh_stat(world, who, stat));
    stats(true).for_each(|&stat| mark_stat(world, who, stat));
}

pub(crate) fn mark_all_stats<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    for &pool in if State::<C>::HAS_OWNERS { C::Pool::ALL } else { &[] } {
        if C::pool(pool).keeps_max && world.state.refresh_max(who, pool) {
            mark_readers(world, who, C::pool(pool).readers);
        }
    }
    for &stat in C::Stat::ALL {
        if State::<C>::HAS_OWNERS && C::stat(stat).keeps_base {
            world.stale.mark(who, Derived::Base(stat));
        }
        mark_stat(world, who, stat);
    }
}

/// A stat that nothing reads is worked out at once. If one of its inputs is stale, that one marks
/// it again.
#[inline]
pub(super) fn mark_stat<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, stat: C::Stat) {
    if C::USES.live_values && !C::stat(stat).readers.is_empty() {
        world.stale.mark(who, Derived::Stat(stat));
    } else {
        refresh_stat(world, who, stat);
    }
}

/// Returns whether it changed. One that has left reads as it last stood.
#[inline]
fn refresh_stat<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, stat: C::Stat) -> bool {
    if world.entities[who].status.has(Status::LEFT) {
        return false;
    }
    let value = world.state.add_up(who, stat, Tags::none(), &mut world.stale.terms);
    core::mem::replace(&mut world.state.entities[who].stats.as_mut()[stat.index()], value) != value
}

/// Works out everything that is stale.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn settle<C: Catalog>(world: &mut Engine<'_, C>) {
    if C::USES.live_values && !world.stale.values.is_empty() {
        settle_stale(world);
    }
}

/// Ends `hold_pools`, and settles.
#[inline]
pub(crate) fn let_pools_fit<C: Catalog>(world: &mut Engine<'_, C>) {
    if world.stale.pools_held == 1 {
        idle::follow_switched(world);
    }
    world.stale.pools_held -= 1;
    while C::USES.live_values
        && world.stale.pools_held == 0
        && let Some((who, pool)) = world.stale.unfitted.pop()
    {
        world.stale.mark(who, Derived::Pool(pool));
    }
    settle(world);
}

#[inline(never)]
fn settle_stale<C: Catalog>(world: &mut Engine<'_, C>) {
    let mut latest = None;
    while let Some(Reverse(next @ (_, derived, who))) = world.stale.values.pop() {
        if latest.replace(next) == Some(next) || world.has_left(who) {
            continue;
        }
        let readers = match derived {
            Derived::Stat(stat) if refresh_stat(world, who, stat) => C::stat(stat).readers,
            Derived::Base(stat) if world.state.refresh_base(who, stat) => {
                C::stat(stat).base_readers
            }
            Derived::Stat(_) | Derived::Base(_) => continue,
            Derived::Pool(pool) => {
                let (has_new_max, old) =
                    (world.state.refresh_max(who, pool), world.pool(who, pool));
                if world.stale.pools_held > 0 {
                    world.stale.unfitted.push((who, pool));
                } else {
                    world.state.fit_pool(who, pool);
                    together::mind_life(world, who, pool);
                    world.stale.refitted.extend(C::pool(pool).refill.as_ref().map(|_| (who, pool)));
                }
                if !has_new_max && world.pool(who, pool) == old {
                    continue;
                }
                C::pool(pool).readers
            }
        };
        mark_readers(world, who, readers);
    }
    // A refill's period may read stats, which only now are all current.
    while C::RefillCount::LEN > 0
        && let Some((who, pool)) = world.stale.refitted.pop()
    {
        world.state.mind_refill(who, pool);
    }
}

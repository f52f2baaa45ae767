//! Putting back owners, piles and what is lent, and letting go of things that the content has lost.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::names::Names;
use super::{Loader, id};
use crate::catalog::{Catalog, Length};
use crate::save::snapshot::{Entity, Snapshot, Vacancy, Value};
use crate::save::{DroppedKind, LoadReport};
use crate::state::State;
use crate::steps::owning::BOTTOM;
use crate::steps::{instance, lending, live};
use crate::store::{Held, Marks};
use crate::values::{Entity as Who, Order};

/// The snapshot as it would be if each lost thing had left and been forgotten.
pub(super) fn without_lost_things<'s, 'a, C: Catalog>(
    saved: &'s Snapshot<'a>,
    report: &mut LoadReport,
) -> Cow<'s, Snapshot<'a>> {
    let known = Names::<C::Archetype>::new();
    let things: BTreeSet<_> =
        saved.archetypes.iter().filter(|it| it.is_thing).map(|it| it.name).collect();
    let is_lost =
        |it: &&Entity<'_>| things.contains(it.archetype) && known.find(it.archetype).is_none();
    let mut leaving: Vec<_> = saved.entities.iter().filter(is_lost).collect();
    if leaving.is_empty() {
        return Cow::Borrowed(saved);
    }
    leaving
        .iter()
        .filter(|it| !it.left)
        .for_each(|it| report.add(DroppedKind::Thing, it.archetype));
    let mut carried = BTreeMap::<_, Vec<_>>::new();
    for entity in saved.entities.iter().filter(|it| it.pile.is_some()) {
        if known.find(entity.archetype).is_some_and(|it| C::archetype(it).is_thing) {
            carried.entry(entity.owner).or_default().push(entity);
        }
    }
    let mut gone = BTreeSet::new();
    while let Some(entity) = leaving.pop() {
        gone.insert(entity.slot);
        leaving.extend(carried.remove(&Some(entity.slot)).unwrap_or_default());
    }
    let mut rest = saved.clone();
    let vacated = rest.entities.extract_if(.., |entity| gone.contains(&entity.slot));
    rest.vacant.extend(vacated.map(|it| Vacancy { slot: it.slot, generation: it.generation + 1 }));
    rest.entities.iter_mut().for_each(|entity| forget(entity, &gone));
    Cow::Owned(rest)
}

fn forget(entity: &mut Entity<'_>, gone: &BTreeSet<u32>) {
    let is_gone = |slot: &mut u32| gone.contains(slot);
    if entity.owner.take_if(is_gone).is_some() {
        entity.pile = None;
    }
    entity.instances.retain(|it| it.lent_by.is_none() || !gone.contains(&it.source));
    for instance in entity.instances.iter_mut().filter(|it| gone.contains(&it.source)) {
        instance.source = entity.slot;
    }
    entity.cast.take_if(|cast| cast.thing.iter().chain(&cast.targets).any(|it| gone.contains(it)));
    let parameters = entity.cast.iter_mut().flat_map(|cast| &mut cast.parameters);
    for kept in entity.instances.iter_mut().flat_map(|it| &mut it.values).chain(parameters) {
        if let Value::Entity(slot) = &mut kept.value {
            slot.take_if(is_gone);
        }
    }
}

impl<C: Catalog> Loader<'_, C> {
    /// Returns those that have not left, each after its owner.
    pub(super) fn put_back_owners(&mut self) -> Vec<Who> {
        let (state, piles) = (&mut self.world.state, Names::<C::Pile>::new());
        let mut in_order: Vec<_> = self.saved.entities.iter().collect();
        in_order.order_by(|it| (it.pile.as_ref().map(|pile| pile.place), it.birth));
        for saved in &in_order {
            let (who, owner) =
                (id(saved), saved.owner.map_or(Who::NOBODY, |it| state.entities.id(it)));
            let pile = saved.pile.as_ref().and_then(|pile| {
                piles.find(pile.name).or_else(|| {
                    self.report.add(DroppedKind::Pile, pile.name);
                    None
                })
            });
            state.store_owner(who, owner);
            match pile {
                Some(pile) => state.put_in(who, owner, pile, BOTTOM),
                None if saved.left => state.list_as_departed(who, true),
                None => state.list_as_loose(who, owner, true),
            }
            if State::<C>::HAS_OWNERS {
                let is_thing = C::archetype(state.archetype(who)).is_thing;
                let ties = state.ties_mut(who);
                (ties.is_thing, ties.is_unready) = (is_thing, !saved.left);
                ties.is_apart = is_thing || pile.is_some_and(|pile| C::pile(pile).away);
            }
        }
        let roots = in_order.iter().filter(|it| !it.left && it.owner.is_none());
        let (mut downwards, mut next): (Vec<_>, _) = (roots.map(|it| id(it)).collect(), 0);
        while let Some(&who) = downwards.get(next) {
            if state.ties(who).is_thing && state.owner(who) != Who::NOBODY {
                state.entities[who].team = state.entities[state.owner(who)].team;
            }
            state.visit_owned(who, |owned| downwards.push(owned));
            next += 1;
        }
        downwards
    }

    /// Each entity's owner is worked out before it, so that a chain of them is gone through once.
    pub(super) fn work_out_stats(&mut self, downwards: &[Who]) {
        let world = &mut self.world;
        world.stale.is_loading = true;
        for &who in downwards {
            if State::<C>::HAS_OWNERS {
                world.state.ties_mut(who).is_unready = false;
                world.state.ties_mut(who).wearer = lending::wearer_of(world, who);
            }
            live::mark_all_stats(world, who);
            live::mark_readers(world, who, C::owner_readers());
            live::settle(world);
        }
        world.stale.is_loading = false;
    }

    /// Pairs each lent instance with the one that lends it, or ends it if that no longer does.
    pub(super) fn pair_lent(&mut self) {
        for (lent, age) in core::mem::take(&mut self.lent) {
            let world = &mut self.world;
            let (source, wearer) = (world.source(lent), lent.holder.slot());
            let own = world
                .held_of(source, lent.effect)
                .find(|(it, row)| row.age() == age && !it.is_lent());
            match own.map(|(own, _)| own) {
                Some(own)
                    if world.ties(source).wearer == wearer && world.partner(own).is_none() =>
                {
                    world.state.pair(own, lent)
                }
                _ => lending::end_lent(world, lent),
            }
        }
        live::settle(&mut self.world);
    }

    pub(super) fn lend_the_rest(&mut self, present: &[Who]) {
        let world = &mut self.world;
        for &who in if C::HasWearing::LEN > 0 { present } else { &[] } {
            instance::push_held(world, (who, C::HOMES), |row, info| {
                info.worn && !row.marks.has(Marks::LENT)
            });
        }
        let mut own: Vec<Held<C>> = core::mem::take(&mut world.scratch.held);
        own.order_by(|&me| world.instances[me].age());
        for me in own {
            lending::lend(world, me);
            lending::follow(world, me);
        }
        live::settle(world);
    }
}

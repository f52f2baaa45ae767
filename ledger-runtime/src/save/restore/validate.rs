//! Refusing a snapshot that no world could have given, before anything is built from it.

use alloc::collections::BTreeSet;
use alloc::vec;

use crate::save::LoadError;
use crate::save::snapshot::{Entity, Snapshot, Value, Wait};
use crate::values::{LAST_TICK, Num};

/// Far more makings and applications than a game can reach, and far from overflow.
const MOST_SERIALS: u64 = 1 << 60;

pub(super) fn snapshot(saved: &Snapshot<'_>) -> Result<(), LoadError> {
    need(saved.rate > 0, "its rate is zero")?;
    need(saved.now <= LAST_TICK, "its time is out of range")?;
    need(saved.next_birth.max(saved.next_age) < MOST_SERIALS, "a counter is out of range")?;

    let mut occupied = vec![None; saved.entities.len() + saved.vacant.len()];
    let vacant = saved.vacant.iter().map(|vacancy| (vacancy.slot, false));
    for (slot, is_occupied) in saved.entities.iter().map(|entity| (entity.slot, true)).chain(vacant)
    {
        let row = occupied
            .get_mut(slot as usize)
            .ok_or(LoadError::Impossible("an id is out of range"))?;
        need(row.replace(is_occupied).is_none(), "two entities share an id")?;
    }
    let exists = |slot: &u32| occupied.get(*slot as usize) == Some(&Some(true));

    let (mut births, mut ages) = (BTreeSet::new(), BTreeSet::new());
    for entity in &saved.entities {
        need(
            entity.birth < saved.next_birth && births.insert(entity.birth),
            "the order of making is broken",
        )?;
        let in_order = entity.instances.is_sorted_by_key(|instance| instance.age);
        let are_distinct =
            entity.instances.iter().all(|it| it.age < saved.next_age && ages.insert(it.age));
        need(in_order && are_distinct, "the order of effects is broken")?;
        let targets = entity.cast.iter().flat_map(|cast| &cast.targets);
        let sources = entity.instances.iter().map(|instance| &instance.source);
        let values = entity
            .instances
            .iter()
            .flat_map(|it| &it.values)
            .chain(entity.cast.iter().flat_map(|it| &it.parameters));
        let kept = values.filter_map(|it| {
            if let Value::Entity(slot) = &it.value { slot.as_ref() } else { None }
        });
        let thing = entity.cast.iter().flat_map(|cast| &cast.thing);
        need(
            sources.chain(targets).chain(kept).chain(thing).all(exists),
            "an effect or a cast names no entity",
        )?;
        need(entity.owner.iter().all(exists), "an owner is no entity")?;
        state(entity)?;
        need(
            entity.trader.as_ref().and_then(|trader| trader.last_restock) <= Some(saved.now),
            "a restock lies in the future",
        )?;
    }
    owners(saved, occupied.len())
}

/// Each chain of owners ends, and passes through no one that has left.
fn owners(saved: &Snapshot<'_>, slots: usize) -> Result<(), LoadError> {
    let mut by_slot = vec![None; slots];
    saved.entities.iter().for_each(|entity| by_slot[entity.slot as usize] = Some(entity));
    let mut walk_of = vec![None; slots];
    for (walk, start) in saved.entities.iter().filter(|entity| !entity.left).enumerate() {
        let mut next = Some(start);
        while let Some(entity) = next.filter(|it| walk_of[it.slot as usize].is_none()) {
            need(!entity.left, "an owner has left")?;
            walk_of[entity.slot as usize] = Some(walk);
            next = entity.owner.and_then(|owner| by_slot[owner as usize]);
        }
        need(
            next.is_none_or(|it| walk_of[it.slot as usize] != Some(walk)),
            "an entity owns itself",
        )?;
    }
    Ok(())
}

fn state(entity: &Entity<'_>) -> Result<(), LoadError> {
    need(entity.generation < u32::MAX, "an id is out of range")?;
    need(matches!(entity.position.len(), 0 | 2 | 3), "a position is of no space")?;
    need(entity.dead || !entity.left, "an entity that has left is alive")?;
    need(entity.pile.is_none() || (entity.owner.is_some() && !entity.left), "a pile has no owner")?;
    if let Some(cast) = &entity.cast {
        let beats_in_time =
            cast.next_beat.is_none_or(|beat| cast.period > 0 && beat <= cast.wait.left);
        need(!entity.dead && beats_in_time, "a cast cannot be under way")?;
    }
    for instance in &entity.instances {
        need(instance.stacks > 0, "an effect has no stacks")?;
        let is_own = instance.of_aura || instance.of_archetype || instance.time.is_some();
        need(instance.lent_by.is_none() || !is_own, "a lent effect is its holder's own")?;
        need(
            !(instance.of_aura && (instance.of_archetype || instance.time.is_some())),
            "an aura's effect has a limit",
        )?;
        need(
            !entity.left || (instance.source == entity.slot && instance.time.is_none()),
            "an entity that has left is still running",
        )?;
    }
    for history in entity.pools.iter().filter_map(|pool| pool.history.as_ref()) {
        let is_fraction = (Num::ZERO..Num::ONE).contains(&history.carried);
        need(history.owed >= Num::ZERO && is_fraction, "a pool owes or carries what none can")?;
    }
    let refills = entity.pools.iter().filter_map(|pool| pool.refill.as_ref());
    let cooldowns =
        entity.cooldowns.iter().chain(&entity.shared_cooldowns).map(|cooldown| &cooldown.wait);
    let times = entity.instances.iter().filter_map(|instance| instance.time.as_ref());
    let mut waits =
        refills.chain(cooldowns).chain(times).chain(entity.cast.iter().map(|cast| &cast.wait));
    need(waits.all(|&Wait { left, .. }| left > 0), "a wait is already over")
}

fn need(holds: bool, otherwise: &'static str) -> Result<(), LoadError> {
    holds.then_some(()).ok_or(LoadError::Impossible(otherwise))
}

//! An entity's life: its making, its death, its revival and its leaving.

use super::aura::{self, Shift};
use super::ending::{self, Ending};
use super::frames::Cause;
use super::happening::{Happening, after, amend, announce, close, mention, open};
use super::hearing::{Audience, Step, hear};
use super::kinds::{Death, Make};
use super::{Engine, apply, cast, change, instance, live, trade};
use crate::catalog::{Catalog, Length, Named};
use crate::fault::FaultKind;
use crate::journal::What;
use crate::store::{Marks, Status};
use crate::values::{Entity, Num, Tags};

/// The statement `make`. It gives `None` if it is nested too deep, or the world is full.
pub fn make<C: Catalog>(
    world: &mut Engine<'_, C>,
    cause: Cause<C>,
    maker: Entity,
    archetype: C::Archetype,
) -> Option<Entity> {
    if world.is_world_full() {
        world.limits.stop_statement::<C>(FaultKind::TooManyEntities);
        return None;
    }
    world.limits.descend::<C>().then(|| {
        let made = make_on(world, archetype, world.entities[maker].team, 0, Some(cause.by(maker)));
        world.limits.ascend();
        made
    })
}

pub(crate) fn make_on<C: Catalog>(
    world: &mut Engine<'_, C>,
    archetype: C::Archetype,
    team: u32,
    look: i64,
    cause: Option<Cause<C>>,
) -> Entity {
    let (info, first_moved) = (C::archetype(archetype), world.scratch.moved.len());
    let who = world.state.entities.occupy(archetype, team);
    world.stale.hold_pools();
    // Until it is filled, a new entity's pool reads 0.
    info.pools.iter().for_each(|&(pool, _)| world.state.store_pool(who, pool, Num::ZERO));
    trade::start_trading(&mut world.state, who, look);
    world.state.list_as_member(who, true);
    live::mark_all_stats(world, who);
    live::settle(world);
    for &effect in info.has {
        let me = apply::give(world, effect, who, who, Marks::INBORN);
        live::settle(world);
        world.scratch.moved.push((me, true));
    }
    aura::align(world, who, Shift::Started);
    info.pools.iter().for_each(|(pool, start)| change::fill_pool(world, who, *pool, start));
    live::let_pools_fit(world);
    start_refills(world, who);
    aura::run_moved_blocks(world, first_moved);
    let cause = Cause { tags: info.tags, ..cause.unwrap_or(Cause::untagged(who)) };
    let made = Happening::new(world, Make, archetype, cause, who, Num::ZERO);
    announce(world, made, |_| {});
    who
}

/// It takes the parts of a cause, which then need not be in memory for a blow that does not kill.
#[cold]
#[inline(never)]
pub(super) fn die<C: Catalog>(
    world: &mut Engine<'_, C>,
    by: Entity,
    tags: Tags<C>,
    ability: Option<C::Ability>,
    who: Entity,
) {
    if world.entities[who].status.has(Status::DEAD | Status::DYING) {
        return;
    }
    world.state.entities[who].status.set(Status::DYING, true);
    let mut death = Happening::new(world, Death, (), Cause { by, tags, ability }, who, Num::ZERO);
    let outer = open(world, |world| death.entry(world));
    let audience = Audience::of(world, &death);
    hear(Step::Before, world, &mut death, &audience);
    death.settle(Num::ZERO);
    amend(world, &death, Num::ZERO);
    let died_at = world.instances.next_age;
    if !death.prevented {
        let first_moved = world.scratch.moved.len();
        world.stale.hold_pools();
        stop_living(world, who, Status::DEAD);
        live::status_changed(world, who);
        live::let_pools_fit(world);
        aura::run_moved_blocks_in_order(world, first_moved);
    }
    after(world, &mut death, &audience);
    if !death.prevented {
        end_effects_of_the_dead(world, who, died_at);
    }
    close(world, outer);
    world.state.entities[who].status.set(Status::DYING, false);
}

fn stop_living<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, status: Status) {
    world.state.entities[who].status.set(status, true);
    world.scratch.upsets = world.scratch.upsets.wrapping_add(1);
    world.state.list_as_member(who, false);
    cast::drop_cast(world, who);
    world.state.stop_refills(who);
    if C::BeatCount::LEN > 0 {
        instance::for_each_held(
            world,
            who,
            |_, info| !info.beats.is_empty(),
            |world, me| {
                instance::stop_beats(world, me, C::effect(me.effect));
            },
        );
    }
    aura::withdraw_all(world, who);
}

/// What it held when it died ends even if a rule has revived it, but for what auras give.
fn end_effects_of_the_dead<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, died_at: u64) {
    let is_dead = world.is_dead(who);
    world.state.entities[who].status.set(Status::DEAF, is_dead);
    let first = instance::push_held(world, who, |row, info| match row.marks.has(Marks::AURA) {
        true => is_dead,
        false => row.age() < died_at && !row.marks.has(Marks::INBORN) && !info.permanent,
    });
    ending::end_together(world, first, Ending::Death);
}

pub fn revive<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, life: Num) {
    if world.is_alive(who) || world.has_left(who) {
        return;
    }
    mention(world, What::Revived, who, who, life);
    let first_moved = world.scratch.moved.len();
    world.stale.hold_pools();
    world.state.entities[who].status.set(Status::DEAD | Status::DEAF, false);
    world.state.list_as_member(who, true);
    live::status_changed(world, who);
    aura::align(world, who, Shift::Moved);
    live::let_pools_fit(world);
    if let Some(&pool) = C::DAMAGE.last().filter(|&&pool| world.held_pool(who, pool).is_some())
        && world.fitted(who, pool, life) != world.pool(who, pool)
    {
        change::reset_pool(world, who, pool, life);
    }
    start_timers(world, who);
    aura::run_moved_blocks_deeper(world, first_moved);
}

/// Starts the refills, and the beats that are not running, of one that is revived or loaded.
pub(crate) fn start_timers<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    start_refills(world, who);
    if C::BeatCount::LEN > 0 {
        instance::for_each_held(
            world,
            who,
            |_, info| !info.beats.is_empty(),
            |world, me| {
                instance::start_beats(world, me, C::effect(me.effect), false);
            },
        );
    }
}

fn start_refills<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if C::RefillCount::LEN > 0 {
        C::Pool::ALL[..C::PoolCount::LEN]
            .iter()
            .for_each(|&pool| world.state.mind_refill(who, pool));
    }
}

/// Takes an entity out of the world, with no blocks of its own run.
pub(crate) fn leave<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    let first_moved = world.scratch.moved.len();
    mention(world, What::Left, who, who, Num::ZERO);
    world.state.entities[who].references += 1;
    world.state.entities.present -= 1;
    world.stale.hold_pools();
    stop_living(world, who, Status::GONE);
    instance::for_each_held(
        world,
        who,
        |_, _| true,
        |world, me| {
            instance::list(world, me, C::effect(me.effect), false);
            instance::set_time_limit(world, me, 0, 0);
            // What it holds must not keep others' rows, or two that have left would keep each other.
            let source = core::mem::replace(&mut world.state.instances[me].source, who.slot());
            if source != who.slot() {
                release(world, source, false);
            }
        },
    );
    live::status_changed(world, who);
    live::let_pools_fit(world);
    aura::run_moved_blocks_in_order(world, first_moved);
    world.finish();
    release(world, who.slot(), false);
}

/// Something no longer names an entity. One that has left can still be read until the call ends.
#[inline]
pub(super) fn release<C: Catalog>(world: &mut Engine<'_, C>, slot: u32, is_by_ending: bool) {
    let row = &mut world.state.entities.rows[slot];
    if row.status.has(Status::LEFT) {
        world.scratch.released.push((Entity::new(slot, row.generation), is_by_ending));
    } else {
        row.references -= 1;
    }
}

/// The order decides which slots later entities get, which saves hold.
#[cold]
#[inline(never)]
pub(super) fn forget_released<C: Catalog>(world: &mut Engine<'_, C>) {
    for by_endings in [true, false] {
        for place in (0..world.scratch.released.len()).rev() {
            let (who, is_by_ending) = world.scratch.released[place];
            if is_by_ending == by_endings {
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
        who,
        |_, _| true,
        |world, me| instance::take_off(world, me, C::effect(me.effect)),
    );
    let state = &mut world.state;
    state.instances.reuse_freed();
    state.maps.clear(state.entities[who].cells);
    state.entities[who].cooldowns.as_ref().iter().for_each(|&first| state.cooldowns.end_all(first));
    state.entities.vacate(who.slot(), who.generation().saturating_add(1));
}

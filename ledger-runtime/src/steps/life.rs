//! An entity's life: its death and its revival.

use super::aura::{self, Shift};
use super::ending::{self, Ending};
use super::frames::Cause;
use super::happening::{Happening, Outer, after, amend, close, mention, open};
use super::hearing::{Audience, Step, hear};
use super::kinds::Death;
use super::{Engine, cast, change, instance, live, together};
use crate::catalog::{Catalog, Length, Named};
use crate::journal::What;
use crate::store::{Marks, NONE, Status};
use crate::values::{Entity, Num, Tags, Used};

pub fn kill<C: Catalog>(world: &mut Engine<'_, C>, cause: Cause<C>, who: Entity) {
    if world.is_alive(who) && world.limits.descend::<C>() {
        if let Some(&life) = C::DAMAGE.last() {
            change::set_pool(world, who, life, Num::MIN);
        }
        die(world, cause.by, cause.tags, cause.ability, cause.used, who);
        world.limits.ascend();
    }
}

/// It takes the parts of a cause, which then need not be in memory for a blow that does not kill.
#[cold]
#[inline(never)]
pub(super) fn die<C: Catalog>(
    world: &mut Engine<'_, C>,
    by: Entity,
    tags: Tags<C>,
    ability: Option<C::Ability>,
    used: Used<C>,
    who: Entity,
) {
    if world.entities[who].status.has(Status::DEAD | Status::DYING) {
        return;
    }
    let blow = Cause { by, tags, ability, used };
    if C::USES.together && world.scratch.together > 0 {
        return together::put_off(world, blow, who);
    }
    let mut death = death(world, blow, who);
    let outer = start_dying(world, &mut death);
    let died_at = world.instances.next_age;
    if !death.prevented {
        stop_at_once(world, |world| fall(world, who));
    }
    hear_of_death(world, &mut death);
    if !death.prevented {
        end_effects(world, who, died_at);
    }
    close(world, outer);
    world.state.entities[who].status.set(Status::DYING, false);
}

#[inline]
pub(super) fn death<C: Catalog>(
    world: &Engine<'_, C>,
    blow: Cause<C>,
    who: Entity,
) -> Happening<C, Death> {
    Happening::new(world, Death, (), blow, who, Num::ZERO)
}

/// Opens a Death, and runs its `before` rules.
#[inline]
pub(super) fn start_dying<C: Catalog>(
    world: &mut Engine<'_, C>,
    death: &mut Happening<C, Death>,
) -> Outer {
    world.state.entities[death.target].status.set(Status::DYING, true);
    let outer = open(world, |world| death.entry(world));
    let audience = Audience::of(world, death);
    hear(Step::Before, world, death, &audience);
    death.settle(Num::ZERO);
    amend(world, death, Num::ZERO);
    outer
}

/// `fall` makes entities dead. Only then do the blocks of what their auras gave run.
#[inline]
pub(super) fn stop_at_once<C: Catalog>(
    world: &mut Engine<'_, C>,
    fall: impl FnOnce(&mut Engine<'_, C>),
) {
    let first_moved = world.scratch.moved.len();
    world.stale.hold_pools();
    fall(world);
    live::let_pools_fit(world);
    aura::run_moved_blocks_in_order(world, first_moved);
}

#[inline]
pub(super) fn fall<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    stop_living(world, who, Status::DEAD);
    live::status_changed(world, who);
}

#[inline]
pub(super) fn hear_of_death<C: Catalog>(
    world: &mut Engine<'_, C>,
    death: &mut Happening<C, Death>,
) {
    if !(death.prevented && world.has_left(death.target)) {
        let audience = Audience::of(world, death);
        after(world, death, &audience);
    }
}

pub(super) fn stop_living<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, status: Status) {
    world.state.entities[who].status.set(status, true);
    world.scratch.upsets = world.scratch.upsets.wrapping_add(1);
    world.state.list_as_member(who, true);
    cast::drop_cast(world, who);
    world.state.stop_refills(who);
    for &list in C::BEATING {
        let mut next = world.head(who, list);
        while next != NONE {
            let row = &world.instances.rows[next];
            let me = row.held(who, core::mem::replace(&mut next, row.next(list)));
            instance::stop_beats(world, me, C::info(me));
        }
    }
    aura::withdraw_all(world, who);
}

/// What it held when it died ends even if a rule has revived it, but for what auras give.
pub(super) fn end_effects<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, died_at: u64) {
    if world.has_left(who) {
        return;
    }
    let is_dead = world.is_dead(who);
    world.state.entities[who].status.set(Status::DEAF, is_dead);
    let first =
        instance::push_held(world, (who, C::HOMES), |row, info| match row.marks.has(Marks::AURA) {
            true => is_dead,
            false => {
                row.age() < died_at
                    && !row.marks.has(Marks::INBORN | Marks::LENT)
                    && !info.permanent
            }
        });
    ending::end_at_once(world, first, Ending::Death);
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
        super::radius::follow_holder(world, who);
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
            (who, C::BEATING),
            |_, info| !info.beats.is_empty(),
            |world, me| {
                instance::start_beats(world, me, false);
            },
        );
    }
}

pub(super) fn start_refills<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    if C::RefillCount::LEN > 0 {
        C::Pool::ALL[..C::PoolCount::LEN]
            .iter()
            .for_each(|&pool| world.state.mind_refill(who, pool));
    }
}

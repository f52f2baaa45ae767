//! Time: what falls due on a tick, and in what order.

use alloc::vec::Vec;
use core::mem::take;

use super::ending::{self, Ending};
use super::limits::run_block;
use super::{Engine, cast, change, live};
use crate::catalog::{Catalog, Length, Named};
use crate::store::{Held, Job, Marks, NEVER, Phase};
use crate::values::{Entity, LAST_TICK, whole_ticks};

/// A timer that has rung.
#[derive(Clone, Copy)]
pub(crate) struct Due<C: Catalog> {
    /// Its holder's birth, and then its instance's age and its beat, or its pool.
    order: (u64, u64, u8),
    holder: Entity,
    timer: u32,
    owner: u32,
    effect: Option<C::Effect>,
}

#[inline]
pub(crate) fn advance<C: Catalog>(world: &mut Engine<'_, C>, ticks: u64) {
    let end = world.now().saturating_add(ticks).min(LAST_TICK);
    while world.timers.next_ring <= end {
        run_tick(world);
    }
    world.state.timers.now = end;
}

/// Cooldowns end first, but with nothing to run: each is a deadline that the time has passed.
#[inline(never)]
fn run_tick<C: Catalog>(world: &mut Engine<'_, C>) {
    let (state, agendas) = (&mut world.state, &mut world.scratch.agendas);
    state.timers.ring(|timer, Job { phase, holder, owner, beat }| {
        let (mut age, mut effect) = (owner.into(), None);
        if C::RefillCount::LEN + C::HasCasts::LEN == 0
            || matches!(phase, Phase::Beat | Phase::Expiry)
        {
            let instance = &state.instances.rows[owner];
            if instance.marks.has(Marks::ENDED) {
                return;
            }
            (age, effect) = (instance.age(), Some(instance.effect));
        }
        let row = &state.entities.rows[holder];
        let (order, holder) = ((row.birth, age, beat), Entity::new(holder, row.generation));
        agendas[phase as usize].push(Due { order, holder, timer, owner, effect });
    });
    if C::RefillCount::LEN > 0 {
        in_order(world, Phase::Refill, |world, due, _| {
            if is_still_due(world, due) {
                change::refill(world, due.holder, C::Pool::ALL[due.owner as usize]);
                world.finish();
            }
        });
    }
    if C::HasCasts::LEN > 0 {
        in_order(world, Phase::Cast, |world, due, _| {
            if is_still_due(world, due) {
                cast::resolve(world, due.holder);
                world.finish();
            }
        });
    }
    if C::BeatCount::LEN > 0 {
        in_order(world, Phase::Beat, |world, due, _| beat(world, due));
    }
    in_order(world, Phase::Expiry, run_out);
}

/// Runs one phase: holders as they were made, and oldest instance first. Each is told the next.
///
/// Timers are set in order, so they ring as a few runs that are each in reverse. The first run is
/// left as it is and the rest is sorted, which for one more run is a single pass.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_order<C: Catalog>(
    world: &mut Engine<'_, C>,
    phase: Phase,
    run: impl Fn(&mut Engine<'_, C>, &Due<C>, Option<&Due<C>>),
) {
    if world.scratch.agendas[phase as usize].is_empty() {
        return;
    }
    let mut agenda: Vec<_> = take(&mut world.scratch.agendas[phase as usize]);
    let split = 1 + agenda.windows(2).take_while(|pair| pair[0].order > pair[1].order).count();
    let (first, rest) = agenda.split_at_mut(split);
    rest.sort_unstable_by(|one, other| other.order.cmp(&one.order));
    let (mut first, mut rest) = (&*first, &*rest);
    let mut pop = || match (first.last(), rest.last()) {
        (Some(one), Some(other)) if one.order < other.order => first.split_off_last(),
        (_, Some(_)) => rest.split_off_last(),
        (_, None) => first.split_off_last(),
    };
    let mut next = pop();
    while let Some(due) = next {
        next = pop();
        run(world, due, next);
    }
    agenda.clear();
    // What stands there is empty, and has no memory to free.
    core::mem::forget(core::mem::replace(&mut world.scratch.agendas[phase as usize], agenda));
}

/// An earlier timer of this tick may have stopped it, or put it off.
#[inline]
fn is_still_due<C: Catalog>(world: &Engine<'_, C>, due: &Due<C>) -> bool {
    world.timers.due(due.timer) <= world.now()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn beat<C: Catalog>(world: &mut Engine<'_, C>, due: &Due<C>) {
    let Some(effect) = due.effect.filter(|_| is_still_due(world, due)) else { return };
    let me = Held { holder: due.holder, row: due.owner, effect };
    let beat = &C::effect(effect).beats[usize::from(due.order.2)];
    _ = run_block(world, beat.block, &me);
    // Its ending stops it, and so does its holder's death.
    if world.timers.due(due.timer) != NEVER {
        let period = whole_ticks(beat.period.get(world, &me));
        world.state.timers.restart(due.timer, period.max(1));
    }
    world.finish();
}

/// One holder's instances run out together.
#[cfg_attr(not(debug_assertions), inline(always))]
fn run_out<C: Catalog>(world: &mut Engine<'_, C>, due: &Due<C>, next: Option<&Due<C>>) {
    let me = due.effect.map(|effect| Held { holder: due.holder, row: due.owner, effect });
    let me =
        me.filter(|&me| is_still_due(world, due) && world.is_held(me) && !ending::fade(world, me));
    let is_last = next.is_none_or(|next| next.holder != due.holder);
    match me {
        Some(me) if is_last && world.scratch.held.is_empty() => {
            _ = ending::end_one(world, me, Ending::RanOut)
        }
        _ => {
            world.scratch.held.extend(me);
            if !is_last {
                return;
            }
            ending::end_deeper(world, 0, Ending::RanOut);
        }
    }
    live::settle(world);
    world.finish();
}

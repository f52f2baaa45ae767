//! Time: what falls due on a tick, and in what order.

use core::cmp::Reverse;
use core::mem::take;

use super::beats::{run_beats, run_ring_beats};
use super::ending::{self, Ending};
use super::{Engine, cast, live, refills};
use crate::catalog::{Catalog, Length, Named};
use crate::store::{Held, Job, Marks, NEVER, Phase};
use crate::values::{Entity, LAST_TICK, Order};

/// A timer that has rung.
#[derive(Clone, Copy)]
pub(crate) struct Due<C: Catalog> {
    /// Its holder's birth, and below that its pool, or its instance's age and its beat.
    pub(super) order: u128,
    pub(super) holder: Entity,
    pub(super) timer: u32,
    pub(super) owner: u32,
    pub(super) effect: Option<C::Effect>,
}

/// Cooldowns end first, but with nothing to run: each is a deadline that the time has passed.
#[inline]
pub(crate) fn advance<C: Catalog>(world: &mut Engine<'_, C>, ticks: u64) {
    let end = (world.now() + ticks.min(LAST_TICK)).min(LAST_TICK);
    loop {
        let next_beat = if C::BeatCount::LEN > 0 { world.beats.next_due } else { NEVER };
        if world.limits.has_halted::<C>() {
            return;
        } else if next_beat > end && world.timers.next_ring > end {
            return world.state.timers.now = end;
        } else if world.timers.next_ring <= next_beat {
            run_timers(world);
        } else {
            world.state.timers.now = next_beat;
            run_ring_beats(world);
        }
    }
}

#[inline(never)]
fn run_timers<C: Catalog>(world: &mut Engine<'_, C>) {
    let (state, agendas) = (&mut world.state, &mut world.scratch.agendas);
    state.timers.ring(|timer, Job { phase, holder, owner, beat }| {
        let (mut age, mut effect) = (u64::from(owner), None);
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
        let order = order_of(row.birth, age, beat);
        agendas[phase as usize].push(Due { order, holder: row.id, timer, owner, effect });
    });
    if C::RefillCount::LEN > 0 {
        in_order(world, Phase::Refill, |world, due, _| {
            if world.timers.is_due(due.timer) {
                refills::refill(world, due.holder, C::Pool::ALL[due.owner as usize]);
                world.finish();
            }
        });
    }
    if C::HasCasts::LEN > 0 {
        in_order(world, Phase::Cast, |world, due, _| {
            if world.timers.is_due(due.timer) {
                cast::resolve(world, due.holder);
                world.finish();
            }
        });
    }
    if C::BeatCount::LEN > 0 && !world.scratch.agendas[Phase::Beat as usize].is_empty() {
        with_agenda(world, Phase::Beat, |world, agenda| {
            agenda.order_by(|due| due.order);
            run_beats(world, agenda);
        });
    } else if C::BeatCount::LEN > 0 && world.beats.next_due <= world.now() {
        run_ring_beats(world);
    }
    in_order(world, Phase::Expiry, run_out);
}

/// The place of a timer in its phase: holders as they were made, and oldest instance first.
#[inline]
pub(super) fn order_of(birth: u64, age: u64, beat: u8) -> u128 {
    u128::from(birth) << 64 | u128::from(age << 8 | u64::from(beat))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn with_agenda<C: Catalog>(
    world: &mut Engine<'_, C>,
    phase: Phase,
    run: impl FnOnce(&mut Engine<'_, C>, &mut [Due<C>]),
) {
    let mut agenda = take(&mut world.scratch.agendas[phase as usize]);
    run(world, &mut agenda);
    agenda.clear();
    // What stands there is empty, and has no memory to free.
    core::mem::forget(core::mem::replace(&mut world.scratch.agendas[phase as usize], agenda));
}

/// Runs one phase. Each timer is told whether it is its holder's last.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_order<C: Catalog>(
    world: &mut Engine<'_, C>,
    phase: Phase,
    run: fn(&mut Engine<'_, C>, &Due<C>, bool),
) {
    if let agenda = &mut world.scratch.agendas[phase as usize]
        && agenda.len() <= 1
    {
        if let Some(only) = agenda.pop() {
            run(world, &only, true);
        }
        return;
    }
    with_agenda(
        world,
        phase,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |world, agenda| {
            // Timers are set in order, so they ring as a few runs that are each in reverse.
            let (first, rest) = agenda.split_at_mut(run_length(agenda));
            let (second, third) = rest.split_at_mut(run_length(rest));
            third.order_by(|due| Reverse(due.order));
            let mut runs = [&*first, &*second, &*third];
            let front = |run: &[Due<C>]| run.last().map_or(u128::MAX, |due| due.order);
            let (mut fronts, mut due) = (runs.map(front), None::<&Due<C>>);
            loop {
                let least = usize::from(fronts[1] < fronts[0]);
                let least = if fronts[2] < fronts[least] { 2 } else { least };
                let next = runs[least].split_off_last();
                fronts[least] = front(runs[least]);
                if let Some(due) = due {
                    run(world, due, next.is_none_or(|next| next.holder != due.holder));
                }
                due = next;
                if due.is_none() {
                    return;
                }
            }
        },
    );
}

#[inline]
fn run_length<C: Catalog>(agenda: &[Due<C>]) -> usize {
    agenda.chunk_by(|one, next| one.order > next.order).next().map_or(0, <[_]>::len)
}

/// One holder's instances run out together.
#[cfg_attr(not(debug_assertions), inline(always))]
fn run_out<C: Catalog>(world: &mut Engine<'_, C>, due: &Due<C>, is_last: bool) {
    let me = due.effect.map(|effect| Held::new(due.holder, due.owner, effect, Marks::APPLIED));
    let me = me.filter(|&me| {
        world.timers.is_due(due.timer) && world.is_held(me) && !ending::fade(world, me)
    });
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

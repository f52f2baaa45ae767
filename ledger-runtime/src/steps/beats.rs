//! Starting, stopping and running the beats of `every` blocks.

use core::mem::replace;

use super::Engine;
use super::info::Beat;
use super::limits::run_block;
use super::tick::{Due, order_of};
use crate::catalog::Catalog;
use crate::state::{Given, State};
use crate::store::{BeatRow, Held, Job, NEVER, NONE, Phase};
use crate::values::whole_ticks;

/// Sets a beat for one period from now. Unless it `is_first`, this is its turn in a tick.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn start_beat<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    index: usize,
    beat: &Beat<C>,
    is_first: bool,
) {
    let ticks = whole_ticks(beat.period.get(world, &me)).max(1);
    let (row, turn) = prepare(&mut world.state, me, index, beat, ticks);
    // A first beat cannot join a ring until this tick's beats have passed, or they would follow it.
    let after = if is_first { world.now() } else { 0 };
    if !(matches!(beat.period, Given::Fixed(..))
        && world.state.beats.join_ring(row, turn, ticks, after))
    {
        set_timer(&mut world.state, row);
    }
}

/// Sets a beat for any number of ticks from now.
pub(crate) fn set_beat<C: Catalog>(state: &mut State<'_, C>, me: Held<C>, index: usize, left: u64) {
    let (row, _) = prepare(state, me, index, &C::info(me).beats[index], left);
    set_timer(state, row);
}

/// Gives a beat a new row in place of any that it has. Returns that and its turn.
#[cfg_attr(not(debug_assertions), inline(always))]
fn prepare<C: Catalog>(
    state: &mut State<'_, C>,
    me: Held<C>,
    index: usize,
    beat: &Beat<C>,
    left: u64,
) -> (u32, (u64, u128)) {
    let (birth, due) = (state.entities[me.holder].birth, state.now() + left);
    let (age, extras) = state.instances.age_and_extras(me);
    let (order, place) = (order_of(birth, age, index as u8), &mut extras.beats.as_mut()[index]);
    if *place != NONE {
        state.timers.stop(state.beats.remove(*place));
    }
    *place = state.beats.add(me, beat.block, (due, order));
    (*place, (due, order))
}

#[inline(never)]
fn set_timer<C: Catalog>(state: &mut State<'_, C>, row: u32) {
    let (now, beat) = (state.now(), &mut state.beats.rows[row]);
    let BeatRow { me, order, due, .. } = *beat;
    let job =
        Job { phase: Phase::Beat, holder: me.holder.slot(), owner: me.row, beat: order as u8 };
    state.timers.start(&mut beat.timer, job, due - now, 0);
    state.timers.hand_over(beat.timer, job);
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn stop_beat<C: Catalog>(state: &mut State<'_, C>, me: Held<C>, index: usize) {
    let row = replace(&mut state.instances.extras_mut(me).beats.as_mut()[index], NONE);
    if row != NONE {
        state.timers.stop(state.beats.remove(row));
    }
}

/// Runs this tick's beats, where no timer has rung for one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn run_ring_beats<C: Catalog>(world: &mut Engine<'_, C>) {
    let (place, others_due) = world.beats.soonest;
    if others_due > world.now() {
        let due = run_whole_period(world, place);
        world.state.beats.next_due = due.min(world.beats.soonest.1);
    } else {
        run_beats(world, &[]);
    }
}

/// Runs this tick's beats in order: those that have rung, which are sorted, and those of the rings.
#[inline(never)]
pub(super) fn run_beats<C: Catalog>(world: &mut Engine<'_, C>, mut rung: &[Due<C>]) {
    let now = world.now();
    loop {
        // The period that is first may go on until it is another's turn.
        let (beats, mut place) = (&world.state.beats, None);
        let mut least = rung.first().map_or((NEVER, u128::MAX), |due| (now, due.order));
        let mut second = (NEVER, u128::MAX);
        for (index, period) in beats.periods[..beats.period_count].iter().enumerate() {
            let turn = beats.turn(period.head);
            second = second.min(turn.max(least));
            if turn < least {
                (place, least) = (Some(index), turn);
            }
        }
        if least.0 > now {
            let beats = &mut world.state.beats;
            return (beats.next_due, beats.soonest) = (least.0, (place.unwrap_or(0), second.0));
        } else if let Some(place) = place {
            run_period(world, place, if second.0 > now { u128::MAX } else { second.1 });
        } else if let Some(due) = rung.split_off_first() {
            run_rung(world, due);
        }
    }
}

#[inline(never)]
fn run_whole_period<C: Catalog>(world: &mut Engine<'_, C>, place: usize) -> u64 {
    run_period(world, place, u128::MAX)
}

/// Runs one period's beats of this tick, up to a turn. Returns the tick of its next.
#[cfg_attr(not(debug_assertions), inline(always))]
fn run_period<C: Catalog>(world: &mut Engine<'_, C>, place: usize, until: u128) -> u64 {
    let (now, period) = (world.now(), world.state.beats.period(place));
    let next_due = now + period.ticks;
    period.hint = period.head;
    loop {
        let head = world.state.beats.period(place).head;
        if head == NONE {
            return NEVER;
        }
        let beat = &mut world.state.beats.rows[head];
        if beat.due > now || beat.order > until {
            return beat.due;
        }
        beat.due = next_due;
        let BeatRow { me, block, next, .. } = *beat;
        world.state.beats.period(place).head = next;
        if !world.is_idle(me) {
            _ = run_block(world, block, &me);
        }
        world.finish();
    }
}

#[inline(never)]
fn run_rung<C: Catalog>(
    world: &mut Engine<'_, C>,
    &Due { order, holder, timer, owner, .. }: &Due<C>,
) {
    if !world.timers.is_due(timer) {
        return;
    }
    let (me, index) = (world.instances.rows[owner].held(holder, owner), usize::from(order as u8));
    let beat = &C::info(me).beats[index];
    if !world.is_idle(me) {
        _ = run_block(world, beat.block, &me);
    }
    // Its ending stops it, and so does its holder's death.
    let row = world.beat_row(me, index);
    if row != NONE && world.timers.due(world.beats.rows[row].timer) != NEVER {
        start_beat(world, me, index, beat, false);
    }
    world.finish();
}

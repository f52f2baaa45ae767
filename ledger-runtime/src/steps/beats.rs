//! The beats of `every` blocks.
//!
//! Beats of one constant period go round in a queue, where they stay in order of time and of turn
//! with no sorting. First beats wait in a queue beside it. Any beat that would be out of order in
//! those rings on the wheel instead.
//!
//! The timer of a queued beat is left as it was set, so a beat that is stopped or started again no
//! longer matches its timer, and drops out when its turn comes.

use alloc::vec::Vec;
use core::mem::{forget, replace, take};

use super::Engine;
use super::info::{Beat, Block};
use super::limits::run_block;
use super::tick::{Due, order_of};
use crate::catalog::Catalog;
use crate::state::Given;
use crate::store::{Held, Job, NEVER, Phase, Ring, Setting};
use crate::values::whole_ticks;

/// Beats of further periods stay on the wheel.
const MOST_PERIODS: usize = 8;

pub(crate) struct Beats<C: Catalog> {
    /// For each period, the queue that goes round and then that of first beats.
    queues: Vec<Queue<C>>,
    /// No queue has a beat before this tick.
    pub(super) next_due: u64,
    /// During a call that may be taken back, each beat that has left the front of a queue.
    taken: Option<Vec<(usize, Queued<C>)>>,
}

struct Queue<C: Catalog> {
    /// 0 for one that is not in use.
    period: u64,
    /// The tick of its first beat.
    due: u64,
    beats: Ring<Queued<C>>,
}

#[derive(Clone, Copy)]
struct Queued<C: Catalog> {
    order: u128,
    tick: u64,
    me: Held<C>,
    block: Block<C, Held<C>>,
    setting: Setting,
}

impl<C: Catalog> Queue<C> {
    const fn new(period: u64) -> Self {
        Self { period, due: NEVER, beats: Ring::new() }
    }

    #[inline]
    fn push(&mut self, beat: Queued<C>) {
        self.beats.push_back(beat);
        self.due = self.due.min(beat.tick);
    }

    #[inline]
    fn note_front(&mut self) {
        self.due = self.beats.get(0).map_or(NEVER, |beat| beat.tick);
    }
}

impl<C: Catalog> Beats<C> {
    pub(super) const fn new() -> Self {
        Self { queues: Vec::new(), next_due: NEVER, taken: None }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        // Further queues are only emptied, since their memory may be needed again.
        self.queues.resize_with(self.queues.len().max(other.queues.len()), || Queue::new(0));
        self.queues
            .iter_mut()
            .for_each(|queue| (queue.period, queue.beats.len, queue.due) = (0, 0, NEVER));
        for (queue, other) in self.queues.iter_mut().zip(&other.queues) {
            (queue.period, queue.due) = (other.period, other.due);
            queue.beats.copy_from(&other.beats);
        }
        (self.next_due, self.taken) = (other.next_due, None);
    }

    /// Starts a call that may be taken back, and returns what `end` needs.
    pub(crate) fn begin(&mut self) -> (u64, Vec<usize>) {
        self.taken = Some(Vec::new());
        (self.next_due, self.queues.iter().map(|queue| queue.beats.len).collect())
    }

    pub(crate) fn end(&mut self, (next_due, lengths): (u64, Vec<usize>), is_kept: bool) {
        let Some(taken) = self.taken.take().filter(|_| !is_kept) else { return };
        for (place, beat) in taken.into_iter().rev() {
            self.queues[place].beats.push_front(beat);
        }
        self.queues.truncate(lengths.len());
        for (queue, len) in self.queues.iter_mut().zip(lengths) {
            queue.beats.len = len;
            queue.note_front();
        }
        self.next_due = next_due;
    }
}

/// Sets a beat for so many ticks from now, on the wheel.
pub(crate) fn set_beat<C: Catalog>(world: &mut Engine<'_, C>, me: Held<C>, beat: usize, left: u64) {
    let timer = &mut world.state.instances.extras_mut(me).beats.as_mut()[beat];
    world.state.timers.start(timer, job_of(me, beat), left, 0);
}

/// Sets a beat for one period from now.
#[inline]
pub(super) fn start_beat<C: Catalog>(
    world: &mut Engine<'_, C>,
    me: Held<C>,
    index: usize,
    beat: &Beat<C>,
) {
    let period = whole_ticks(beat.period.get(world, &me)).max(1);
    let Engine { state, beats, .. } = world;
    let (tick, age) = (state.now() + period, state.instances[me].age());
    let order = order_of(state.entities[me.holder].birth, age, index as u8);
    // Stopped beats stay in a queue for a period, and must not pile up there.
    let fits = |queue: &&mut Queue<C>| {
        let last = queue.beats.get(queue.beats.len.wrapping_sub(1));
        queue.period == period
            && last.is_none_or(|last| last.tick < tick || last.order < order)
            && queue.beats.len <= state.timers.count()
    };
    let place = place_of(&beats.queues, beat, period);
    let Some(queue) = place.and_then(|place| beats.queues.get_mut(place + 1)).filter(fits) else {
        return set_beat(world, me, index, period);
    };
    let timer = &mut state.instances.extras_mut(me).beats.as_mut()[index];
    let setting = state.timers.set_for_queue(timer, job_of(me, index), tick, period, age);
    queue.push(Queued { order, tick, me, block: beat.block, setting });
    beats.next_due = beats.next_due.min(tick);
}

#[inline]
fn job_of<C: Catalog>(me: Held<C>, beat: usize) -> Job {
    Job { phase: Phase::Beat, holder: me.holder.slot(), owner: me.row, beat: beat as u8 }
}

/// The place that a period's queues have, or would get.
#[inline]
fn place_of<C: Catalog>(queues: &[Queue<C>], beat: &Beat<C>, period: u64) -> Option<usize> {
    let place =
        queues.iter().position(|it| it.period == period || it.period == 0).unwrap_or(queues.len());
    let is_constant = matches!(beat.period, Given::Fixed(..)) && period <= u32::MAX.into();
    (is_constant && place < 2 * MOST_PERIODS).then_some(place)
}

/// Runs this tick's beats in order: those that have rung, which are sorted, and those of the queues.
#[inline(never)]
pub(super) fn run_beats<C: Catalog>(world: &mut Engine<'_, C>, mut rung: &[Due<C>]) {
    let (now, mut queues) = (world.now(), take(&mut world.beats.queues));
    let next_due = loop {
        // The queue that is first may go on until it is another's turn.
        let (mut first, mut next_due) = (None, NEVER);
        let (mut least, mut until) = (rung.first().map_or(u128::MAX, |due| due.order), u128::MAX);
        for (place, queue) in queues.iter().enumerate() {
            if queue.due > now {
                next_due = next_due.min(queue.due);
            } else if let Some(&Queued { order, .. }) = queue.beats.get(0) {
                until = until.min(order.max(least));
                (first, least) = if order < least { (Some(place), order) } else { (first, least) };
            }
        }
        if let Some(place) = first {
            let pair = &mut queues.as_chunks_mut().0[place / 2];
            run_queue(world, pair, place, until);
            if until == u128::MAX && pair[1].due > now {
                break next_due.min(pair[0].due).min(pair[1].due);
            }
        } else if let Some(due) = rung.split_off_first() {
            run_rung(world, &mut queues, due);
        } else {
            break next_due;
        }
    };
    world.beats.next_due = next_due;
    // What stands there is empty, and has no memory to free.
    forget(replace(&mut world.beats.queues, queues));
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn run_queue<C: Catalog>(
    world: &mut Engine<'_, C>,
    [going, starting]: &mut [Queue<C>; 2],
    place: usize,
    until: u128,
) {
    if place % 2 == 1 {
        let next = world.now() + going.period;
        if let Some(&beat) = starting.beats.get(0)
            && run_queued(world, place, &beat)
        {
            going.push(Queued { tick: next, ..beat });
        }
        starting.beats.drop_front();
        return starting.note_front();
    }
    run_going(world, going, place, until);
}

/// It stands apart, so that its loop has the registers to itself.
#[inline(never)]
fn run_going<C: Catalog>(
    world: &mut Engine<'_, C>,
    going: &mut Queue<C>,
    place: usize,
    until: u128,
) {
    let (now, next) = (world.now(), world.now() + going.period);
    while let Some(beat) = going.beats.get(0).filter(|it| it.tick <= now && it.order <= until) {
        if run_queued(world, place, beat) {
            going.beats.rotate().tick = next;
        } else {
            going.beats.drop_front();
        }
    }
    going.note_front();
}

/// Returns false for a beat that has dropped out.
#[cfg_attr(not(debug_assertions), inline(always))]
fn run_queued<C: Catalog>(world: &mut Engine<'_, C>, place: usize, beat: &Queued<C>) -> bool {
    if let Some(taken) = &mut world.beats.taken {
        note_taken(taken, place, beat);
    }
    let runs = world.timers.is_as_set(&beat.setting);
    if runs {
        if !world.is_idle(beat.me) {
            _ = run_block(world, beat.block, &beat.me);
        }
        world.finish();
    }
    runs
}

#[cold]
#[inline(never)]
fn note_taken<C: Catalog>(taken: &mut Vec<(usize, Queued<C>)>, place: usize, beat: &Queued<C>) {
    taken.push((place, *beat));
}

#[inline(never)]
fn run_rung<C: Catalog>(world: &mut Engine<'_, C>, queues: &mut Vec<Queue<C>>, due: &Due<C>) {
    let (&Due { order, holder, mut timer, owner: row, .. }, now) = (due, world.now());
    if !world.timers.is_due(timer) {
        return;
    }
    let (me, index) = (world.instances.rows[row].held(holder, row), usize::from(order as u8));
    let beat = &C::info(me).beats[index];
    if !world.is_idle(me) {
        _ = run_block(world, beat.block, &me);
    }
    // Its ending stops it, and so does its holder's death.
    if world.timers.due(timer) != NEVER {
        let period = whole_ticks(beat.period.get(world, &me)).max(1);
        if let Some(place) = place_of(queues, beat, period) {
            queues.resize_with(queues.len().max(place + 2), || Queue::new(period));
            (queues[place].period, queues[place + 1].period) = (period, period);
            let (tick, age) = (now + period, world.instances[me].age());
            let setting =
                world.state.timers.set_for_queue(&mut timer, job_of(me, index), tick, period, age);
            queues[place].push(Queued { order, tick, me, block: beat.block, setting });
        } else {
            set_beat(world, me, index, period);
        }
    }
    world.finish();
}

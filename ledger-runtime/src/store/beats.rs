//! The beats of `every` blocks, and the rings in which most of them wait.
//!
//! Those of one constant period lie in a ring, in order of time and of turn. The one at its head
//! beats, and by being passed becomes the last, so nothing is ever sorted. A new beat whose place
//! is hard to find has a timer instead, and joins the ring in its turn.

use super::instances::Held;
use super::table::{NONE, Table, layered};
use super::timers::NEVER;
use crate::catalog::{BeatBlock, Catalog};

/// Beats of further periods have timers.
const PERIODS: usize = 8;
/// How far to look for a new beat's place.
const MOST_STEPS: u32 = 64;
/// The period of a beat that is in no ring.
const OUTSIDE: u8 = u8::MAX;

pub(crate) struct Beats<'w, C: Catalog> {
    pub(crate) rows: Table<'w, BeatRow<C>>,
    /// The chain of rows that are not in use. A beat that follows an ended one takes its row, so a
    /// ring keeps its order in memory.
    free: u32,
    pub(crate) periods: [Period; PERIODS],
    /// So many of those have been used.
    pub(crate) period_count: usize,
    /// No ring has a beat before this tick.
    pub(crate) next_due: u64,
    /// The place of one period, and a tick before which no other has a beat.
    pub(crate) soonest: (usize, u64),
}

#[derive(Clone, Copy)]
pub(crate) struct BeatRow<C: Catalog> {
    /// Its turn within a tick.
    pub(crate) order: u128,
    pub(crate) due: u64,
    pub(crate) me: Held<C>,
    pub(crate) block: BeatBlock<C>,
    pub(crate) timer: u32,
    pub(crate) next: u32,
    previous: u32,
    /// The place of its ring's.
    period: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Period {
    pub(crate) ticks: u64,
    pub(crate) head: u32,
    /// A row that may be near the next new beat's place.
    pub(crate) hint: u32,
}

layered!(Beats<C> { rows; free, periods, period_count, next_due, soonest });

impl<C: Catalog> Beats<'_, C> {
    pub(crate) const fn new() -> Self {
        Self {
            rows: Table::new(),
            free: NONE,
            periods: [Period { ticks: 0, head: NONE, hint: NONE }; PERIODS],
            period_count: 0,
            next_due: NEVER,
            soonest: (0, NEVER),
        }
    }

    /// The row of a new beat, which is in no ring and has no timer running.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add(
        &mut self,
        me: Held<C>,
        block: BeatBlock<C>,
        (due, order): (u64, u128),
    ) -> u32 {
        let index = self.free;
        if index == NONE {
            let (timer, next, previous, period) = (NONE, NONE, NONE, OUTSIDE);
            return self.rows.push(BeatRow {
                order,
                due,
                me,
                block,
                timer,
                next,
                previous,
                period,
            });
        }
        let row = &mut self.rows[index];
        (row.me, row.block, row.order, row.due, self.free) = (me, block, order, due, row.next);
        index
    }

    #[inline]
    pub(crate) fn period(&mut self, place: usize) -> &mut Period {
        &mut self.periods[place % PERIODS]
    }

    /// The tick and the turn of a ring's head.
    #[inline]
    pub(crate) fn turn(&self, head: u32) -> (u64, u128) {
        if head == NONE { (NEVER, u128::MAX) } else { (self.rows[head].due, self.rows[head].order) }
    }

    /// Puts a beat that is in no ring into one for its period, unless that takes long, or the
    /// ring has a beat that is due by the tick `after`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn join_ring(
        &mut self,
        index: u32,
        (due, order): (u64, u128),
        ticks: u64,
        after: u64,
    ) -> bool {
        let used = self.periods.iter().take(self.period_count);
        let place = used.take_while(|it| it.ticks != ticks).count();
        let Some(period) = self.periods.get_mut(place) else { return false };
        let (mut next, mut previous) = (period.head, index);
        if next == NONE {
            (period.ticks, period.head, next) = (ticks, index, index);
            self.period_count = self.period_count.max(place + 1);
            self.next_due = self.next_due.min(due);
            if place != self.soonest.0 {
                self.soonest.1 = self.soonest.1.min(due);
            }
        } else {
            let head = &self.rows[next];
            if head.due <= after {
                return false;
            }
            let last = &self.rows[head.previous];
            if last.due == due && last.order > order {
                let Some(later) = self.first_after(place, head.previous, due, order) else {
                    return false;
                };
                if later == next {
                    self.period(place).head = index;
                }
                next = later;
            }
            previous = core::mem::replace(&mut self.rows[next].previous, index);
            self.rows[previous].next = index;
        }
        let row = &mut self.rows[index];
        (row.next, row.previous, row.period) = (next, previous, place as u8);
        true
    }

    /// Among the beats of a ring's last tick, the first with a later turn, which `last` has.
    #[inline]
    fn first_after(&mut self, place: usize, last: u32, due: u64, order: u128) -> Option<u32> {
        let Period { head, hint, .. } = *self.period(place);
        let is_near = |row: &BeatRow<C>| usize::from(row.period) == place && row.due == due;
        let mut at = if self.rows.get(hint).is_some_and(is_near) { hint } else { last };
        let (mut row, mut steps) = (&self.rows[at], MOST_STEPS);
        if row.order < order {
            while row.order < order {
                (at, row, steps) = (row.next, &self.rows[row.next], steps.checked_sub(1)?);
            }
        } else {
            while let earlier = &self.rows[row.previous]
                && at != head
                && earlier.due == due
                && earlier.order > order
            {
                (at, row, steps) = (row.previous, earlier, steps.checked_sub(1)?);
            }
        }
        self.period(place).hint = at;
        Some(at)
    }

    /// Takes a beat out of any ring and frees its row. Returns its timer, which stays with that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remove(&mut self, index: u32) -> u32 {
        let row = &mut self.rows[index];
        let BeatRow { next, previous, period: place, timer, .. } = *row;
        (row.period, row.next, self.free) = (OUTSIDE, self.free, index);
        if place != OUTSIDE {
            self.rows[next].previous = previous;
            let period = self.period(place.into());
            period.hint = next;
            if period.head == index {
                period.head = if next == index { NONE } else { next };
            }
            if previous != index {
                self.rows[previous].next = next;
            }
        }
        timer
    }
}

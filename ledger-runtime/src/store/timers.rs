//! The time, and when each refill, cast, beat and time limit falls due.
//!
//! A timer stays with the row that owns it, and hangs on a spoke that rings no later than it is
//! due. So putting it off, or stopping it, changes only its tick: it rings, and is hung up again.
//!
//! There is a spoke for each of the next ticks. A timer that is further off hangs by the highest
//! bit in which its tick differs from now, and rings when that bit turns, which brings it nearer.

use alloc::vec;

use super::table::{NONE, Table, layered};
use crate::values::LAST_TICK;

/// The tick of what is never due.
pub(crate) const NEVER: u64 = u64::MAX;

const NEAR: u16 = 1024;
const SPOKES: usize = NEAR as usize + 64;
/// The spoke of a timer that hangs on none.
const LOOSE: u16 = u16::MAX;

/// The parts of a tick, in the order in which they run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Refill,
    Cast,
    Beat,
    Expiry,
}

/// What a timer is for.
#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub(crate) phase: Phase,
    /// An entity's slot.
    pub(crate) holder: u32,
    /// An instance's row, or a pool's index.
    pub(crate) owner: u32,
    /// Which of an effect's `every` blocks.
    pub(crate) beat: u8,
}

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Timer {
    due: u64,
    /// Its whole length.
    full: Span,
    holder: u32,
    owner: u32,
    next: u32,
    previous: u32,
    spoke: u16,
    phase: Phase,
    beat: u8,
}

/// No time is longer than `LAST_TICK`, which fits in six bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Span(u32, u16);

impl Span {
    #[inline]
    fn of(ticks: u64) -> Self {
        debug_assert!(ticks <= LAST_TICK);
        Self(ticks as u32, (ticks >> 32) as u16)
    }

    #[inline]
    fn ticks(self) -> u64 {
        u64::from(self.1) << 32 | u64::from(self.0)
    }
}

pub(crate) struct Timers<'w> {
    rows: Table<'w, Timer>,
    /// The timer that was last hung on each.
    spokes: Table<'w, u32>,
    pub(crate) now: u64,
    /// No spoke rings before this tick.
    pub(crate) next_ring: u64,
    /// A bit for each spoke that may have timers.
    filled: [u64; SPOKES / 64],
}

layered!(Timers { rows, spokes; now, next_ring, filled });

impl Timers<'_> {
    pub(crate) fn new() -> Self {
        let (rows, spokes) = (Table::new(), Table::of(vec![NONE; SPOKES]));
        Self { rows, spokes, now: 0, next_ring: NEVER, filled: [0; SPOKES / 64] }
    }

    /// The tick on which a timer, which may be `NONE`, falls due.
    #[inline]
    pub(crate) fn due(&self, timer: u32) -> u64 {
        if timer == NONE { NEVER } else { self.rows[timer].due }
    }

    /// The ticks left, and in full, of a timer that runs.
    #[inline]
    pub(crate) fn wait(&self, timer: u32) -> Option<(u64, u64)> {
        let due = self.due(timer);
        (due != NEVER).then(|| (due.saturating_sub(self.now), self.rows[timer].full.ticks()))
    }

    /// Whether a timer that has rung is still due. An earlier one may have stopped it, or put it off.
    #[inline]
    pub(crate) fn is_due(&self, timer: u32) -> bool {
        self.rows[timer].due <= self.now
    }

    /// A timer that is `NONE` gets a row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn row_of(&mut self, timer: &mut u32, Job { phase, holder, owner, beat }: Job) -> &mut Timer {
        if *timer == NONE {
            let (next, previous, spoke, due, full) = (NONE, NONE, LOOSE, 0, Span::of(0));
            let new = Timer { due, full, holder, owner, next, previous, spoke, phase, beat };
            *timer = self.rows.push(new);
        }
        &mut self.rows[*timer]
    }

    /// Sets a timer for some ticks from now.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start(&mut self, timer: &mut u32, job: Job, left: u64, full: u64) {
        let (now, due) = (self.now, self.now + left);
        // The rest of a job is the same for as long as the timer has one owner.
        let row = self.row_of(timer, job);
        (row.holder, row.full, row.due) = (job.holder, Span::of(full), due);
        if row.spoke == LOOSE {
            self.hang(*timer, due);
        } else if row.spoke >= NEAR
            || u64::from(row.spoke).wrapping_sub(now) % u64::from(NEAR) > left
        {
            self.hang_in_time(*timer, due);
        }
    }

    #[inline(never)]
    fn hang_in_time(&mut self, timer: u32, due: u64) {
        match self.rows[timer].spoke {
            LOOSE => {}
            spoke if self.ring_of(spoke) <= due => return,
            _ => self.take_down(timer),
        }
        self.hang(timer, due);
    }

    /// Gives a timer to another owner.
    pub(crate) fn hand_over(&mut self, timer: u32, Job { owner, beat, .. }: Job) {
        let row = &mut self.rows[timer];
        (row.owner, row.beat) = (owner, beat);
    }

    pub(crate) fn set_full(&mut self, timer: u32, full: u64) {
        self.rows[timer].full = Span::of(full);
    }

    #[inline]
    pub(crate) fn stop(&mut self, timer: u32) {
        if timer != NONE {
            self.rows[timer].due = NEVER;
        }
    }

    /// Moves to the next ring, and passes on the timers that are due, the last to be set first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ring(&mut self, mut wake: impl FnMut(u32, Job)) {
        let now = self.next_ring;
        self.now = now;
        let mut spoke = (now % u64::from(NEAR)) as u16;
        loop {
            self.filled[usize::from(spoke / 64)] &= !(1 << (spoke % 64));
            let mut next = core::mem::replace(&mut self.spokes[spoke.into()], NONE);
            while next != NONE {
                let (timer, row) = (next, &mut self.rows[next]);
                (next, row.spoke) = (row.next, LOOSE);
                let Timer { due, phase, holder, owner, beat, .. } = *row;
                if due <= now {
                    wake(timer, Job { phase, holder, owner, beat });
                } else if due != NEVER {
                    self.hang_in_time(timer, due);
                }
            }
            if spoke != 0 {
                break;
            }
            spoke = NEAR + now.trailing_zeros() as u16;
        }
        self.next_ring = self.first_ring();
    }

    #[inline]
    fn ring_of(&self, spoke: u16) -> u64 {
        match spoke.checked_sub(NEAR) {
            None => self.now + u64::from(spoke).wrapping_sub(self.now) % u64::from(NEAR),
            Some(bit) => (self.now >> bit | 1) << bit,
        }
    }

    #[inline]
    fn first_ring(&self) -> u64 {
        let far = match self.filled[usize::from(NEAR / 64)] {
            0 => NEVER,
            bits => self.ring_of(NEAR + bits.trailing_zeros() as u16),
        };
        let mut tick = self.now + 1;
        while tick < self.now + u64::from(NEAR) {
            match self.filled[(tick % u64::from(NEAR) / 64) as usize] >> (tick % 64) {
                0 => tick += 64 - tick % 64,
                ahead => return far.min(tick + u64::from(ahead.trailing_zeros())),
            }
        }
        far
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hang(&mut self, timer: u32, due: u64) {
        let spoke = if due - self.now < NEAR.into() {
            (due % u64::from(NEAR)) as u16
        } else {
            NEAR + (due ^ self.now).ilog2() as u16
        };
        let row = &mut self.rows[timer];
        let next = core::mem::replace(&mut self.spokes[spoke.into()], timer);
        (row.next, row.previous, row.spoke) = (next, NONE, spoke);
        if next == NONE {
            self.filled[usize::from(spoke / 64)] |= 1 << (spoke % 64);
            self.next_ring = self.next_ring.min(self.ring_of(spoke));
        } else {
            self.rows[next].previous = timer;
        }
    }

    fn take_down(&mut self, timer: u32) {
        let row = &mut self.rows[timer];
        let Timer { next, previous, spoke, .. } = *row;
        row.spoke = LOOSE;
        match previous {
            NONE => self.spokes[spoke.into()] = next,
            _ => self.rows[previous].next = next,
        }
        if next != NONE {
            self.rows[next].previous = previous;
        }
    }
}

#[cfg(test)]
#[path = "../../tests/unit/timers.rs"]
mod tests;

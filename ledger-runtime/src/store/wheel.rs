//! When each instance, and each entity, next has something due.
//!
//! A row has one alarm, no later than its earliest deadline. The deadlines themselves stay with the
//! effects, refills and casts that own them, and an alarm outlives the instance that set it. So
//! setting a later deadline is a comparison, and cancelling one is free: the row wakes, finds
//! nothing due, and sets its alarm again.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{NEVER, make_room};

/// Alarms less than this many ticks ahead are on the wheel, and the rest in a heap.
const SPOKES: usize = 1024;

/// A spoke is a chain of chunks. Each starts with the end of the chunk before it, or 0.
const CHUNK: usize = 16;

/// An alarm keeps only these bits of its tick, so one that is further off rings early.
const TICK_BITS: u32 = u32::MAX >> 1;
const FURTHEST: u64 = 1 << 30;
const UNSET: u32 = u32::MAX;

/// A row that can be woken: an entity's for its refills and its cast, or an instance's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sleeper(u32);

impl Sleeper {
    #[inline(always)]
    pub(crate) const fn instance(row: u32) -> Self {
        Self(row << 1)
    }

    #[inline(always)]
    pub(crate) const fn entity(row: u32) -> Self {
        Self(row << 1 | 1)
    }

    #[inline(always)]
    pub(crate) const fn is_entity(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub(crate) const fn row(self) -> u32 {
        self.0 >> 1
    }
}

#[derive(Default)]
pub(crate) struct Wheel {
    /// Of instances and of entities, by row. A preview has none, and so sets none.
    alarms: [Vec<u32>; 2],
    /// Where each spoke's newest chunk ends, or 0. An entry counts only if its alarm is still so.
    spokes: Vec<u32>,
    chunks: Vec<u32>,
    /// The end of a free chunk, or 0.
    free: u32,
    /// A bit for each spoke that has any.
    filled: [u64; SPOKES / 64],
    far: BinaryHeap<Reverse<(u64, Sleeper)>>,
}

impl Wheel {
    pub(crate) fn new() -> Self {
        Self { spokes: alloc::vec![0; SPOKES], ..Self::default() }
    }

    /// Makes room for the alarm of a new row.
    pub(crate) fn add(&mut self, sleeper: Sleeper) {
        if !self.spokes.is_empty() {
            let alarms = &mut self.alarms[usize::from(sleeper.is_entity())];
            make_room(alarms, 1);
            alarms.push(UNSET);
        }
    }

    /// Makes sure that a row wakes no later than `due`, which is after `now`.
    #[inline(always)]
    pub(crate) fn wake_by(&mut self, sleeper: Sleeper, due: u64, now: u64) {
        self.wake_in(sleeper, due - now, now);
    }

    #[inline(always)]
    pub(crate) fn wake_in(&mut self, sleeper: Sleeper, ahead: u64, now: u64) {
        if ahead >= SPOKES as u64 {
            self.wake_far(sleeper, ahead, now);
        } else if self.bring_forward(sleeper, ahead, now) {
            self.push_near(sleeper, (now + ahead) as usize % SPOKES);
        }
    }

    /// The first tick after `now`, and no later than `end`, on which an alarm may ring.
    #[inline]
    pub(crate) fn next_alarm(&self, now: u64, end: u64) -> Option<u64> {
        let far = self.far.peek().map_or(NEVER, |Reverse((due, _))| *due);
        let last = far.min(end).min(now + SPOKES as u64);
        let mut tick = now + 1;
        while tick <= last {
            let spoke = tick as usize % SPOKES;
            let ahead = self.filled[spoke / 64] >> (spoke % 64);
            if ahead != 0 {
                let due = far.min(tick + u64::from(ahead.trailing_zeros()));
                return (due <= end).then_some(due);
            }
            tick += 64 - tick % 64;
        }
        (far <= end).then_some(far)
    }

    /// Unsets the alarms of this tick and passes on their rows, the latest to be set first.
    #[inline(always)]
    pub(crate) fn ring(&mut self, now: u64, mut wake: impl FnMut(Sleeper)) {
        let spoke = now as usize % SPOKES;
        self.filled[spoke / 64] &= !(1 << (spoke % 64));
        let mut end = core::mem::take(&mut self.spokes[spoke]) as usize;
        let [of_instances, of_entities] = self.alarms.each_mut().map(Vec::as_mut_slice);
        let mut ring = |sleeper: Sleeper| {
            let alarms = if sleeper.is_entity() { &mut *of_entities } else { &mut *of_instances };
            let alarm = &mut alarms[sleeper.row() as usize];
            if *alarm == now as u32 & TICK_BITS {
                *alarm = UNSET;
                wake(sleeper);
            }
        };
        loop {
            // The heap's turn comes last, through the same call.
            let (start, from_heap) = (end.wrapping_sub(1) & !(CHUNK - 1), end == 0);
            let far;
            let entries = if !from_heap {
                &self.chunks[start + 1..end]
            } else if let Some(&Reverse((due, sleeper))) = self.far.peek()
                && due <= now
            {
                self.far.pop();
                far = [sleeper.0];
                &far
            } else {
                return;
            };
            entries.iter().rev().for_each(|&entry| ring(Sleeper(entry)));
            if !from_heap {
                end = core::mem::replace(&mut self.chunks[start], self.free) as usize;
                self.free = (start + CHUNK) as u32;
            }
        }
    }

    #[inline(always)]
    fn alarm(&mut self, sleeper: Sleeper) -> Option<&mut u32> {
        self.alarms[usize::from(sleeper.is_entity())].get_mut(sleeper.row() as usize)
    }

    /// Sets an alarm, unless it rings as soon already. Returns whether it did.
    #[inline(always)]
    fn bring_forward(&mut self, sleeper: Sleeper, ahead: u64, now: u64) -> bool {
        let Some(alarm) = self.alarm(sleeper) else { return false };
        let is_sooner =
            *alarm == UNSET || (ahead as u32) < alarm.wrapping_sub(now as u32) & TICK_BITS;
        if is_sooner {
            *alarm = (now + ahead) as u32 & TICK_BITS;
        }
        is_sooner
    }

    #[inline(always)]
    fn push_near(&mut self, sleeper: Sleeper, spoke: usize) {
        let end = &mut self.spokes[spoke];
        if (*end as usize).is_multiple_of(CHUNK) {
            return self.push_in_new_chunk(sleeper, spoke);
        }
        self.chunks[*end as usize] = sleeper.0;
        *end += 1;
    }

    #[inline(never)]
    fn push_in_new_chunk(&mut self, sleeper: Sleeper, spoke: usize) {
        if self.free == 0 {
            make_room(&mut self.chunks, CHUNK);
            self.chunks.extend([0; CHUNK]);
            self.free = self.chunks.len() as u32;
        }
        let start = self.free as usize - CHUNK;
        self.free = core::mem::replace(&mut self.chunks[start], self.spokes[spoke]);
        self.filled[spoke / 64] |= 1 << (spoke % 64);
        (self.chunks[start + 1], self.spokes[spoke]) = (sleeper.0, start as u32 + 2);
    }

    #[inline(never)]
    fn wake_far(&mut self, sleeper: Sleeper, ahead: u64, now: u64) {
        if now + ahead == NEVER || !self.bring_forward(sleeper, ahead.min(FURTHEST), now) {
            return;
        }
        self.far.push(Reverse((now + ahead.min(FURTHEST), sleeper)));
        // Entries that were overtaken could otherwise pile up for as long as the longest effect.
        if self.far.len() > 2 * (self.alarms[0].len() + self.alarms[1].len()) + 16 {
            let mut entries = core::mem::take(&mut self.far).into_vec();
            entries.retain(|&Reverse((due, sleeper))| {
                self.alarm(sleeper).is_some_and(|alarm| *alarm == due as u32 & TICK_BITS)
            });
            entries.sort_unstable();
            entries.dedup();
            self.far = entries.into();
        }
    }
}

impl Clone for Wheel {
    fn clone(&self) -> Self {
        let mut wheel = Self::default();
        wheel.clone_from(self);
        wheel
    }

    fn clone_from(&mut self, other: &Self) {
        self.alarms.clone_from(&other.alarms);
        self.spokes.clone_from(&other.spokes);
        self.chunks.clone_from(&other.chunks);
        self.far.clone_from(&other.far);
        (self.free, self.filled) = (other.free, other.filled);
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    #[test]
    fn alarms_ring_when_a_plain_list_says_that_they_should() {
        let (mut wheel, mut model, mut now) = (Wheel::new(), [NEVER; 200], 0);
        (0..200).for_each(|row| wheel.add(Sleeper(row)));
        let mut dice = Pcg32::new(2, 2);
        let mut below = |bound: u32| dice.next_u32() % bound;
        for _ in 0..50_000 {
            let reach = [3, 3, 1030, 9000, u32::MAX][below(5) as usize];
            let ahead = now + 1 + u64::from(below(reach));
            if below(100) > 0 {
                let row = below(200);
                wheel.wake_by(Sleeper(row), ahead, now);
                model[row as usize] = model[row as usize].min(ahead).min(now + FURTHEST);
                continue;
            }
            while let Some(tick) = wheel.next_alarm(now, ahead) {
                now = tick;
                let mut woken = Vec::new();
                wheel.ring(now, |sleeper| woken.push(sleeper.0 as usize));
                woken.sort_unstable();
                assert!(woken.iter().copied().eq((0..200).filter(|&row| model[row] <= now)));
                woken.iter().for_each(|&row| model[row] = NEVER);
            }
            now = ahead;
            assert!(model.iter().all(|&due| due > now));
        }
    }

    #[test]
    fn overtaken_alarms_do_not_pile_up() {
        let mut wheel = Wheel::new();
        wheel.add(Sleeper::instance(0));
        for now in 0..10_000 {
            wheel.wake_by(Sleeper::instance(0), now + 1_000_000, now);
            wheel.wake_by(Sleeper::instance(0), now + 1, now);
            wheel.ring(now + 1, |_| {});
        }
        assert!(wheel.far.len() < 20 && wheel.chunks.len() == CHUNK);
    }
}

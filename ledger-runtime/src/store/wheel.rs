//! When each entity next has something due.
//!
//! An entity has one alarm, no later than its earliest deadline. The deadlines themselves stay with
//! the effects, refills and casts that own them. So setting a later one is a comparison, and
//! cancelling one is free: the entity wakes, finds nothing due, and sets its alarm again.

use alloc::vec::Vec;

use super::{NEVER, NONE};

/// Alarms less than this many ticks ahead are on the wheel, and the rest in a heap.
const SPOKES: usize = 1024;

/// The `previous` of an alarm in the heap, whose `next` is its place there.
const IN_HEAP: u32 = NONE - 1;

#[derive(Default)]
pub(crate) struct Wheel {
    /// By entity. A preview has none, and so sets none.
    alarms: Vec<Alarm>,
    /// The first entity of each spoke's list.
    spokes: Vec<u32>,
    /// A bit for each spoke that has any.
    filled: [u64; SPOKES / 64],
    far: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Alarm {
    /// 0 while the entity is awake, so that nothing moves it until it sleeps again.
    due: u64,
    next: u32,
    previous: u32,
}

impl Wheel {
    pub(crate) fn new() -> Self {
        Self { spokes: alloc::vec![NONE; SPOKES], ..Self::default() }
    }

    /// Makes room for one more entity.
    pub(crate) fn add_entity(&mut self) {
        if !self.spokes.is_empty() {
            self.alarms.push(Alarm { due: NEVER, next: NONE, previous: NONE });
        }
    }

    /// Makes sure that the entity wakes no later than `due`, which is after `now`.
    #[inline]
    pub(crate) fn wake_by(&mut self, entity: u32, due: u64, now: u64) {
        if self.alarms.get(entity as usize).is_some_and(|alarm| due < alarm.due) {
            self.cancel(entity);
            self.sleep(entity, due, now);
        }
    }

    /// Sets the alarm of an entity that has none, or is awake.
    #[inline]
    pub(crate) fn sleep(&mut self, entity: u32, due: u64, now: u64) {
        self.alarms[entity as usize].due = due;
        if due.wrapping_sub(now) < SPOKES as u64 {
            let spoke = due as usize % SPOKES;
            let next = core::mem::replace(&mut self.spokes[spoke], entity);
            self.alarms[entity as usize] = Alarm { due, next, previous: NONE };
            match self.alarms.get_mut(next as usize) {
                Some(next) => next.previous = entity,
                None => self.filled[spoke / 64] |= 1 << (spoke % 64),
            }
        } else if due != NEVER {
            self.alarms[entity as usize].previous = IN_HEAP;
            self.far.push(entity);
            self.sift(self.far.len() - 1);
        }
    }

    pub(crate) fn cancel(&mut self, entity: u32) {
        let Alarm { due, next, previous } = self.alarms[entity as usize];
        self.alarms[entity as usize].due = NEVER;
        if due == NEVER {
            return;
        }
        if previous == IN_HEAP {
            self.far.swap_remove(next as usize);
            if (next as usize) < self.far.len() {
                self.sift(next as usize);
            }
            return;
        }
        if let Some(next) = self.alarms.get_mut(next as usize) {
            next.previous = previous;
        }
        let spoke = due as usize % SPOKES;
        match self.alarms.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.spokes[spoke] = next,
        }
        if self.spokes[spoke] == NONE {
            self.filled[spoke / 64] &= !(1 << (spoke % 64));
        }
    }

    /// The first tick after `now`, and no later than `end`, on which an alarm rings.
    #[inline]
    pub(crate) fn next_alarm(&self, now: u64, end: u64) -> Option<u64> {
        let far = self.far.first().map_or(NEVER, |&entity| self.alarms[entity as usize].due);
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

    /// Lists the entities whose alarms ring on this tick. Each must `sleep` again afterwards.
    pub(crate) fn wake(&mut self, now: u64, woken: &mut Vec<u32>) {
        let spoke = now as usize % SPOKES;
        self.filled[spoke / 64] &= !(1 << (spoke % 64));
        let mut entity = core::mem::replace(&mut self.spokes[spoke], NONE);
        while let Some(alarm) = self.alarms.get_mut(entity as usize) {
            woken.push(entity);
            alarm.due = 0;
            entity = alarm.next;
        }
        // They were most likely set in the order in which they must run.
        woken.reverse();
        while let Some(&entity) = self.far.first()
            && self.alarms[entity as usize].due <= now
        {
            self.cancel(entity);
            self.alarms[entity as usize].due = 0;
            woken.push(entity);
        }
    }

    /// Moves the heap's entry at `place` up or down to where it belongs.
    fn sift(&mut self, mut place: usize) {
        let entity = self.far[place];
        let due = self.due_at(place);
        loop {
            let left = 2 * place + 1;
            let child = left + usize::from(self.due_at(left + 1) < self.due_at(left));
            let other = if place > 0 && self.due_at((place - 1) / 2) > due {
                (place - 1) / 2
            } else if self.due_at(child) < due {
                child
            } else {
                break;
            };
            self.far.swap(place, other);
            self.alarms[self.far[place] as usize].next = place as u32;
            place = other;
        }
        self.alarms[entity as usize].next = place as u32;
    }

    fn due_at(&self, place: usize) -> u64 {
        self.far.get(place).map_or(NEVER, |&entity| self.alarms[entity as usize].due)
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
        self.far.clone_from(&other.far);
        self.filled = other.filled;
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    #[test]
    fn alarms_ring_when_a_plain_list_says_that_they_should() {
        let (mut wheel, mut model, mut now) = (Wheel::new(), [NEVER; 50], 0);
        model.iter().for_each(|_| wheel.add_entity());
        let mut dice = Pcg32::new(2, 2);
        let mut below = |bound: u32| dice.next_u32() % bound;
        for _ in 0..20_000 {
            let entity = below(50);
            let reach = [5, 1030, 9000][below(3) as usize];
            let ahead = now + 1 + u64::from(below(reach));
            match below(5) {
                0 => {
                    wheel.cancel(entity);
                    model[entity as usize] = NEVER;
                }
                1 => {
                    let first = model.iter().copied().min().filter(|&due| due <= ahead);
                    assert_eq!(wheel.next_alarm(now, ahead), first);
                    now = first.unwrap_or(ahead);
                    let mut woken = Vec::new();
                    wheel.wake(now, &mut woken);
                    woken.sort_unstable();
                    assert!(
                        woken.iter().copied().eq((0..50).filter(|&e| model[e as usize] == now))
                    );
                    for entity in woken {
                        wheel.sleep(entity, NEVER, now);
                        model[entity as usize] = NEVER;
                    }
                }
                _ => {
                    wheel.wake_by(entity, ahead, now);
                    model[entity as usize] = model[entity as usize].min(ahead);
                }
            }
        }
    }
}

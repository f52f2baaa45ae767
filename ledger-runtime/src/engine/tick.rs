//! Time: what falls due on a tick, and in what order.

use super::ending::Ending;
use super::{Context, Held, Who};
use crate::Num;
use crate::catalog::{Catalog, Length, Named};
use crate::store::{InstanceRow, NEVER};

/// Time stops at the greatest number, some 4,800 years in at 60 ticks a second.
pub(crate) const LAST_TICK: u64 = Num::MAX.to_i64() as u64;

impl<C: Catalog> Context<'_, C> {
    pub(crate) fn advance(&mut self, ticks: u64) {
        let end = self.globals.now.saturating_add(ticks).min(LAST_TICK);
        while let Some(tick) = self.wheel.next_alarm(self.globals.now, end) {
            self.globals.now = tick;
            self.run_tick();
        }
        self.globals.now = end;
    }

    #[inline(always)]
    pub(crate) fn wake_by(&mut self, who: Who, due: u64) {
        self.wheel.wake_by(who.0, due, self.globals.now);
    }

    /// Cooldowns end first, but with nothing to run: each is a deadline that the time has passed.
    fn run_tick(&mut self) {
        let mut woken = core::mem::take(&mut self.work.woken);
        self.wheel.wake(self.globals.now, &mut woken);
        let birth = |slot: &u32| self.entities[*slot].birth;
        if !woken.is_sorted_by_key(birth) {
            woken.sort_unstable_by_key(birth);
        }
        if C::RefillCount::LEN > 0 {
            woken.iter().for_each(|&slot| self.run_refills(Who(slot)));
        }
        if C::USES.casts {
            woken.iter().for_each(|&slot| self.run_cast(Who(slot)));
        }
        if C::USES.beats {
            for &slot in &woken {
                self.for_each_held(Who(slot), Self::run_beats);
                self.finish();
            }
        }
        for slot in woken.drain(..) {
            let mut due = self.next_deadline(Who(slot));
            if due <= self.globals.now {
                self.run_out(Who(slot));
                due = self.next_deadline(Who(slot));
            }
            self.wheel.sleep(slot, due.max(self.globals.now + 1), self.globals.now);
        }
        self.work.woken = woken;
    }

    #[inline]
    fn run_refills(&mut self, who: Who) {
        for &pool in &C::Pool::ALL[..C::RefillCount::LEN] {
            if self.row(who).refills.as_ref()[pool.index()].due <= self.globals.now {
                self.refill(who, pool);
                self.finish();
            }
        }
    }

    /// No row is freed until all of the holder's beats have run, since the walk stands on them.
    #[inline]
    fn run_beats(&mut self, me: Held) {
        let effect = self.instances[me.instance].effect;
        for beat in 0..C::effect(effect).beats.len() {
            if self.beat_due(me, beat) <= self.globals.now && self.is_held(me) {
                self.run_block(|cx| C::beat(cx, me, effect, beat));
                if self.is_held(me) && self.is_alive(me.holder) {
                    self.start_beat(me, beat);
                }
                self.work.statements = 0;
            }
        }
    }

    fn run_out(&mut self, who: Who) {
        let now = self.globals.now;
        let first = self.push_held(who, |instance| instance.expires <= now);
        let mut end = first;
        for place in first..self.work.stack.len() {
            let instance = self.work.stack[place];
            if !self.fade(Held { instance, holder: who }) {
                self.work.stack[end] = instance;
                end += 1;
            }
        }
        self.work.stack.truncate(end);
        self.end_deeper(who, first, Ending::RanOut);
        self.settle();
        self.finish();
    }

    #[inline]
    fn next_deadline(&self, who: Who) -> u64 {
        let mut due =
            self.row(who).refills.as_ref().iter().fold(NEVER, |due, timer| due.min(timer.due));
        if self.is_busy(who) {
            due = self.cast(who).map_or(due, |cast| due.min(cast.due));
        }
        self.held(who).fold(due, |due, (_, instance)| due.min(self.deadline_of(instance)))
    }

    #[inline]
    fn deadline_of(&self, instance: &InstanceRow<C>) -> u64 {
        let info = C::effect(instance.effect);
        let beats = if C::USES.beats { 0..info.beats.len() } else { 0..0 };
        beats.fold(instance.expires, |due, beat| {
            due.min(self.blocks[(instance.values, info.first_beat() + beat)] as u64)
        })
    }
}

//! Time: what falls due on a tick, and in what order. None passes in a preview, so these read the
//! tables' own rows.

use core::mem::take;

use super::agenda::{Due, put_in_order};
use super::ending::Ending;
use super::{Context, Held, Who};
use crate::Num;
use crate::catalog::{Catalog, EffectInfo, Length, Named};
use crate::store::{Blocks, InstanceRow, Marks, NEVER, NONE, Sleeper};
use crate::time::whole_ticks;

/// Time stops at the greatest number, some 4,800 years in at 60 ticks a second.
pub(crate) const LAST_TICK: u64 = Num::MAX.to_i64() as u64;

impl<C: Catalog> Context<'_, C> {
    /// Whether entities have timers of their own.
    pub(crate) const ENTITIES_WAKE: bool = C::RefillCount::LEN > 0 || C::USES.casts;

    #[inline]
    pub(crate) fn advance(&mut self, ticks: u64) {
        let end = self.globals.now.saturating_add(ticks).min(LAST_TICK);
        while let Some(tick) = self.wheel.next_alarm(self.globals.now, end) {
            self.globals.now = tick;
            self.run_tick();
        }
        self.globals.now = end;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn wake_by(&mut self, who: Who, due: u64) {
        self.wheel.wake_by(Sleeper::entity(who.0), due, self.globals.now);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn wake_instance_by(&mut self, me: Held, due: u64) {
        self.wheel.wake_by(Sleeper::instance(me.instance), due, self.globals.now);
    }

    /// Cooldowns end first, but with nothing to run: each is a deadline that the time has passed.
    fn run_tick(&mut self) {
        self.draw_up_agendas();
        if Self::ENTITIES_WAKE && !self.work.entities_due.is_empty() {
            self.run_refills_and_casts();
        }
        if C::USES.most_beats > 0 && !self.work.beats_due.is_empty() {
            self.run_all_beats();
        }
        let age = age_among(self.instances.own());
        put_in_order(&mut self.work.endings_due, &mut self.work.spare_agenda, age);
        while !self.work.endings_due.is_empty() {
            self.run_out_next_holder();
        }
    }

    #[inline(never)]
    fn draw_up_agendas(&mut self) {
        let Self { wheel, work, globals, .. } = self;
        let (entities, instances) = (self.entities.own(), self.instances.own());
        let due = |me: Held| Due { birth: entities[me.holder.0 as usize].birth, me };
        wheel.ring(globals.now, |sleeper| {
            let row = sleeper.row();
            if Self::ENTITIES_WAKE && sleeper.is_entity() {
                return work.entities_due.push(due(Held { instance: NONE, holder: Who(row) }));
            }
            let InstanceRow { holder, marks, .. } = instances[row as usize];
            if marks.has(Marks::ENDED) {
                return;
            }
            // One that beats joins the endings later, if its time is up.
            if C::USES.most_beats > 0 && marks.has(Marks::BEATS) {
                work.beats_due.push(due(Held { instance: row, holder }));
            } else {
                work.endings_due.push(due(Held { instance: row, holder }));
            }
        });
        if Self::ENTITIES_WAKE {
            put_in_order(&mut work.entities_due, &mut work.spare_agenda, |_| 0);
        }
        put_in_order(&mut work.beats_due, &mut work.spare_agenda, age_among(instances));
    }

    fn run_refills_and_casts(&mut self) {
        let now = self.globals.now;
        for place in (0..self.work.entities_due.len()).rev() {
            let who = self.work.entities_due[place].who();
            for &pool in &C::Pool::ALL[..C::RefillCount::LEN] {
                if self.row(who).refills.as_ref()[pool.index()].due <= now {
                    self.refill(who, pool);
                    self.finish();
                }
            }
        }
        while let Some(who) = self.work.entities_due.pop().map(|due| due.who()) {
            if C::USES.casts {
                self.run_cast(who);
            }
            let refills = self.row(who).refills;
            let cast = self.cast(who).map_or(NEVER, |cast| cast.due);
            let due = refills.as_ref().iter().fold(cast, |due, timer| due.min(timer.due));
            self.wake_by(who, due.max(now + 1));
        }
    }

    #[inline(never)]
    fn run_all_beats(&mut self) {
        let (mut agenda, endings) = (take(&mut self.work.beats_due), self.work.endings_due.len());
        agenda.iter().rev().for_each(|due| self.run_beats(due));
        agenda.clear();
        self.work.beats_due = agenda;
        self.work.endings_due[endings..].reverse();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_beats(&mut self, due: &Due) {
        let Some(&InstanceRow { effect, values, .. }) = self.still_held(*due) else { return };
        let (me, info, now) = (due.me, C::effect(effect), self.globals.now);
        let mut next = NEVER;
        for (beat, period) in info.beats.iter().enumerate().take(C::USES.most_beats) {
            let field = values as usize + info.beat_field(beat);
            let mut its_next = self.blocks.own_mut()[field] as u64;
            if its_next <= now {
                self.work.statements_left = super::MOST_STATEMENTS;
                self.run_block(|cx| C::beat(cx, me, effect, beat));
                if self.instances.own()[me.instance as usize].marks.has(Marks::ENDED) {
                    return self.finish();
                }
                // Its holder's death stops it.
                its_next = self.blocks.own_mut()[field] as u64;
                if its_next != NEVER {
                    its_next = now + whole_ticks(period.get(self, &{ me })).max(1);
                    self.blocks.own_mut()[field] = its_next as i64;
                }
            }
            next = next.min(its_next);
        }
        next = next.min(self.blocks.own_mut()[values as usize + InstanceRow::<C>::EXPIRES] as u64);
        if next > now {
            self.wheel.wake_by(Sleeper::instance(me.instance), next, now);
        } else {
            self.work.endings_due.push(*due);
        }
        self.finish();
    }

    /// One holder's instances run out together.
    fn run_out_next_holder(&mut self) {
        let (first, now) = (self.work.stack.len(), self.globals.now);
        let Some(holder) = self.work.endings_due.last().map(Due::who) else { return };
        while let Some(due) = self.work.endings_due.pop_if(|due| due.who() == holder) {
            let Some(instance) = self.still_held(due) else { continue };
            if instance.expires(&self.blocks) <= now && !self.fade(due.me) {
                self.work.stack.push(due.me.instance);
            } else {
                let instance = &self.instances[due.me.instance];
                let next = instance.expires(&self.blocks).min(next_beat(instance, &self.blocks));
                self.wake_instance_by(due.me, next.max(now + 1));
            }
        }
        self.end_deeper(holder, first, Ending::RanOut);
        self.settle();
        self.finish();
    }

    /// An earlier timer may have ended it, and a new instance may have its row by now. That one
    /// has nothing due yet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn still_held(&self, due: Due) -> Option<&InstanceRow<C>> {
        let instance = &self.instances.own()[due.me.instance as usize];
        let is_timed = instance.values != NONE && !instance.marks.has(Marks::ENDED);
        (is_timed && instance.holder == due.who()).then_some(instance)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn age_among<C: Catalog>(instances: &[InstanceRow<C>]) -> impl Fn(Held) -> u64 + Copy {
    |me| instances[me.instance as usize].age
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn next_beat<C: Catalog>(instance: &InstanceRow<C>, blocks: &Blocks<'_>) -> u64 {
    let info: &EffectInfo<C> = C::effect(instance.effect);
    let beats = 0..info.beat_count();
    beats.fold(NEVER, |due, beat| due.min(blocks[(instance.values, info.beat_field(beat))] as u64))
}

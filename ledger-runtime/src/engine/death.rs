//! Death and revival.

use super::aura::Shift;
use super::ending::Ending;
use super::{Cause, Context, Who};
use crate::catalog::{Catalog, Kind, Length, Moment, Named};
use crate::store::{Marks, NEVER, Status, Timer};
use crate::{Num, What};

impl<C: Catalog> Context<'_, C> {
    pub fn revive(&mut self, who: Who, life: Num) {
        if self.is_alive(who) || self.has_left(who) {
            return;
        }
        self.mention(What::Revived, who, who, life);
        let first_moved = self.work.moved.len();
        self.hold_pools();
        self.row_mut(who).status.set(Status::DEAD, false);
        self.set_deaf(who, false);
        self.list_as_member(who, true);
        self.status_changed(who);
        self.align_auras(who, Shift::Moved);
        self.let_pools_fit();
        if let Some(&pool) = C::DAMAGE.last()
            && self.held_pool(who, pool).is_some()
        {
            self.reset_pool(who, pool, life);
        }
        self.start_timers(who);
        self.run_moved_blocks_deeper(first_moved);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn die(&mut self, blow: Cause<C>, who: Who) {
        if self.row(who).status.has(Status::DEAD.and(Status::DYING)) {
            return;
        }
        self.row_mut(who).status.set(Status::DYING, true);
        let mut death = self.happening(What::Death, blow, who, Num::ZERO);
        let outer = self.open(self.everyone(), &mut death);
        self.hear(Moment::Before(Kind::Death), &mut death);
        self.conclude(self.everyone(), &mut death, Num::ZERO, Num::ZERO);
        let died_at = self.globals.next_age;
        if !death.prevented {
            self.fall(who);
        }
        self.after(Kind::Death, &mut death);
        if !death.prevented {
            self.end_effects_of_the_dead(who, died_at);
        }
        self.close(outer);
        self.row_mut(who).status.set(Status::DYING, false);
    }

    fn fall(&mut self, who: Who) {
        let first_moved = self.work.moved.len();
        self.hold_pools();
        self.row_mut(who).status.set(Status::DEAD, true);
        self.list_as_member(who, false);
        self.drop_cast(who);
        self.stop_timers(who);
        self.withdraw_all_auras(who);
        self.status_changed(who);
        self.let_pools_fit();
        self.run_moved_blocks_in_order(first_moved);
    }

    /// What it held when it died ends even if a rule has revived it, but for what auras give.
    fn end_effects_of_the_dead(&mut self, who: Who, died_at: u64) {
        let is_dead = self.is_dead(who);
        self.set_deaf(who, is_dead);
        let first = self.push_held(who, |instance| {
            if instance.marks.has(Marks::AURA) {
                return is_dead;
            }
            instance.age < died_at
                && !instance.marks.has(Marks::INBORN)
                && !C::effect(instance.effect).permanent
        });
        self.end_together(who, first, Ending::Death);
    }

    pub(crate) fn set_deaf(&mut self, who: Who, is_deaf: bool) {
        self.row_mut(who).status.set(Status::DEAF, is_deaf);
        for &list in { self.row(who).listeners }.as_ref() {
            self.listeners.silence(list, is_deaf);
        }
    }

    /// Starts the refills, and the beats that are not running, of one that is made or revived.
    pub(crate) fn start_timers(&mut self, who: Who) {
        for &pool in &C::Pool::ALL[..C::RefillCount::LEN] {
            self.mind_refill(who, pool);
        }
        if C::USES.most_beats > 0 {
            self.for_each_held(who, |cx, me| cx.start_stopped_beats(me, cx.effect_info(me)));
        }
    }

    pub(super) fn stop_timers(&mut self, who: Who) {
        self.row_mut(who).refills.as_mut().fill(Timer::STOPPED);
        if C::USES.most_beats > 0 {
            self.for_each_held(who, |cx, me| {
                for beat in 0..cx.effect_info(me).beats.len() {
                    cx.set_beat(me, beat, NEVER);
                }
            });
        }
    }
}

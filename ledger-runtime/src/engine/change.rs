//! The happenings that move a pool, and events.

use super::{Cause, Context, Happening, Who};
use crate::catalog::{Catalog, Kind};
use crate::{Num, What};

/// Each of these returns the final amount, or 0 if it was prevented or did not happen.
impl<C: Catalog> Context<'_, C> {
    pub fn deal(&mut self, cause: Cause<C>, target: Who, amount: Num) -> Num {
        let Some(&life) = C::DAMAGE.last() else { return Num::ZERO };
        if !self.can_move(target, life) || !self.descend() {
            return Num::ZERO;
        }
        let mut damage = self.happening(What::Damage, cause, target, amount);
        if self.happen(Kind::Damage, &mut damage, Self::drain_pools) {
            self.die_if_spent(&damage, life);
        }
        self.ascend();
        damage.amount
    }

    pub fn heal(&mut self, cause: Cause<C>, target: Who, amount: Num) -> Num {
        let Some(&life) = C::DAMAGE.last() else { return Num::ZERO };
        self.add_to(Kind::Heal, life, self.happening(What::Heal, cause, target, amount))
    }

    pub fn gain(&mut self, cause: Cause<C>, pool: C::Pool, target: Who, amount: Num) -> Num {
        self.add_to(Kind::Gain, pool, self.happening(What::Gain(pool), cause, target, amount))
    }

    pub fn lose(&mut self, cause: Cause<C>, pool: C::Pool, target: Who, amount: Num) -> Num {
        if !self.can_move(target, pool) || !self.descend() {
            return Num::ZERO;
        }
        let mut loss = self.happening(What::Lose(pool), cause, target, amount);
        let was_made = self.happen(Kind::Lose, &mut loss, |cx, loss| cx.take_from(pool, loss));
        if was_made && C::DAMAGE.last() == Some(&pool) {
            self.die_if_spent(&loss, pool);
        }
        self.ascend();
        loss.amount
    }

    pub fn raise(&mut self, cause: Cause<C>, event: C::Event, target: Who, amount: Num) -> Num {
        if self.is_dead(target) || !self.descend() {
            return Num::ZERO;
        }
        let mut raised = self.happening(What::Event(event), cause, target, amount);
        self.happen(Kind::Event, &mut raised, |_, raised| raised.amount);
        self.ascend();
        raised.amount
    }

    #[inline(always)]
    fn can_move(&self, target: Who, pool: C::Pool) -> bool {
        self.is_alive(target) && self.held_pool(target, pool).is_some()
    }

    #[inline(always)]
    fn add_to(&mut self, kind: Kind, pool: C::Pool, mut gain: Happening<C>) -> Num {
        if !self.can_move(gain.target, pool) || !self.descend() {
            return Num::ZERO;
        }
        self.happen(kind, &mut gain, |cx, gain| {
            gain.amount = Self::rounded(pool, gain.amount);
            let value = cx.pool(gain.target, pool);
            let taken = gain.amount.min(cx.bounds(gain.target, pool).1 - value);
            cx.change_pool(gain.target, pool, value + taken);
            taken
        });
        self.ascend();
        gain.amount
    }

    #[inline(always)]
    fn take_from(&mut self, pool: C::Pool, loss: &mut Happening<C>) -> Num {
        loss.amount = Self::rounded(pool, loss.amount);
        let value = self.pool(loss.target, pool);
        let taken = loss.amount.min(value - self.pool_min(loss.target, pool));
        self.change_pool(loss.target, pool, value - taken);
        taken
    }

    /// The change of a Damage: a Drain of each `damage` pool in turn, while any is left.
    #[inline(always)]
    fn drain_pools(&mut self, damage: &mut Happening<C>) -> Num {
        let (mut left, mut taken) = (damage.amount, Num::ZERO);
        for &pool in C::DAMAGE {
            if self.held_pool(damage.target, pool).is_none() {
                continue;
            }
            if self.is_dead(damage.target) {
                break;
            }
            left = Self::rounded(pool, left);
            if left == Num::ZERO {
                break;
            }
            let mut drain = self.happening(What::Drain(pool), damage.cause(), damage.target, left);
            if self.happen(Kind::Drain, &mut drain, |cx, drain| cx.take_from(pool, drain)) {
                (left, taken) = (drain.excess, taken + drain.amount);
            }
        }
        damage.amount = taken + left;
        taken
    }

    #[inline(always)]
    fn die_if_spent(&mut self, blow: &Happening<C>, life: C::Pool) {
        if self.pool(blow.target, life) <= self.pool_min(blow.target, life) {
            let outer = self.reopen(blow.id);
            self.die(blow.cause(), blow.target);
            self.close(outer);
        }
    }
}

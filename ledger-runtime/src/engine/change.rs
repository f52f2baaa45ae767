//! The happenings that move a pool, and events.

use super::{Audience, Cause, Context, Happening, Who};
use crate::catalog::{Catalog, Kind};
use crate::{Num, What};

/// Each of these returns the final amount, or 0 if it was prevented or did not happen.
impl<C: Catalog> Context<'_, C> {
    pub fn deal(&mut self, cause: Cause<C>, target: Who, amount: Num) -> Num {
        let Some(&life) = C::DAMAGE.last() else { return Num::ZERO };
        self.move_pool(
            Kind::Damage,
            cause.by,
            (target, life),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx, audience| {
                let mut damage = cx.happening(What::Damage, cause, target, amount);
                let was_made = cx.happen(
                    (Kind::Damage, audience),
                    &mut damage,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |cx, damage| cx.drain_pools(audience, damage),
                );
                if was_made {
                    cx.die_if_spent(audience, &damage);
                }
                damage.amount
            },
        )
    }

    pub fn heal(&mut self, cause: Cause<C>, target: Who, amount: Num) -> Num {
        let Some(&life) = C::DAMAGE.last() else { return Num::ZERO };
        self.move_pool(
            Kind::Heal,
            cause.by,
            (target, life),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx, audience| {
                let heal = cx.happening(What::Heal, cause, target, amount);
                cx.add_to((Kind::Heal, audience), life, heal)
            },
        )
    }

    #[inline]
    pub fn gain(&mut self, cause: Cause<C>, pool: C::Pool, target: Who, amount: Num) -> Num {
        self.move_pool(
            Kind::Gain,
            cause.by,
            (target, pool),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx, audience| {
                let gain = cx.happening(What::Gain(pool), cause, target, amount);
                cx.add_to((Kind::Gain, audience), pool, gain)
            },
        )
    }

    pub fn lose(&mut self, cause: Cause<C>, pool: C::Pool, target: Who, amount: Num) -> Num {
        self.move_pool(
            Kind::Lose,
            cause.by,
            (target, pool),
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx, audience| {
                let mut loss = cx.happening(What::Lose(pool), cause, target, amount);
                let was_made =
                    cx.happen((Kind::Lose, audience), &mut loss, |cx, it| cx.take_from(pool, it));
                if was_made && C::DAMAGE.last() == Some(&pool) {
                    cx.die_if_spent(audience, &loss);
                }
                loss.amount
            },
        )
    }

    pub fn raise(&mut self, cause: Cause<C>, event: C::Event, target: Who, amount: Num) -> Num {
        if self.is_dead(target) || !self.descend() {
            return Num::ZERO;
        }
        let mut raised = self.happening(What::Event(event), cause, target, amount);
        self.happen((Kind::Event, self.everyone()), &mut raised, |_, raised| raised.amount);
        self.ascend();
        raised.amount
    }

    /// Step 1, and then the rest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn move_pool(
        &mut self,
        kind: Kind,
        actor: Who,
        (target, pool): (Who, C::Pool),
        rest: impl FnOnce(&mut Self, Audience) -> Num,
    ) -> Num {
        let is_noticed = self.is_noticed(kind, actor, target)
            || (kind == Kind::Damage && self.is_noticed(Kind::Drain, actor, target));
        self.one_deeper(
            is_noticed,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |cx| cx.is_alive(target) && cx.held_pool(target, pool).is_some(),
            rest,
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_to(&mut self, kind: (Kind, Audience), pool: C::Pool, mut gain: Happening<C>) -> Num {
        self.happen(
            kind,
            &mut gain,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |cx, gain| {
                gain.amount = Self::rounded_amount(pool, gain.amount);
                let (value, max) = (cx.own_pool(gain.target, pool), cx.bounds(gain.target, pool).1);
                let taken = gain.amount.min(max.above(value));
                cx.change_pool(gain.target, pool, value.plus_within_bounds(taken));
                taken
            },
        );
        gain.amount
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_from(&mut self, pool: C::Pool, loss: &mut Happening<C>) -> Num {
        loss.amount = Self::rounded_amount(pool, loss.amount);
        self.take_up_to(loss.target, pool, loss.amount)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_up_to(&mut self, who: Who, pool: C::Pool, amount: Num) -> Num {
        let value = self.own_pool(who, pool);
        let taken = amount.min(value.above(self.pool_min(who, pool)));
        self.change_pool(who, pool, value.minus_within_bounds(taken));
        taken
    }

    /// The change of a Damage: a Drain of each `damage` pool in turn, while any is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drain_pools(&mut self, audience: Audience, damage: &mut Happening<C>) -> Num {
        let (cause, target) = (damage.cause(), damage.target);
        let is_noticed = audience.rules && self.is_noticed(Kind::Drain, cause.by, target);
        let (mut left, mut taken, mut is_whole) = (damage.amount, Num::ZERO, false);
        for &pool in C::DAMAGE {
            if self.held_pool(target, pool).is_none() {
                continue;
            }
            if is_noticed && self.is_dead(target) {
                break;
            }
            if !is_whole {
                left = Self::rounded_amount(pool, left);
            }
            let (took, rest) = if is_noticed {
                self.drain(cause, pool, target, left)
            } else {
                is_whole = C::pool(pool).whole;
                let took = self.take_up_to(target, pool, left);
                (took, left.minus_within_bounds(took))
            };
            (left, taken) =
                (rest, if is_noticed { taken + took } else { taken.plus_within_bounds(took) });
        }
        damage.amount = taken + left;
        taken
    }

    /// Returns what the pool took, and what is passed on.
    #[inline(never)]
    fn drain(&mut self, cause: Cause<C>, pool: C::Pool, target: Who, amount: Num) -> (Num, Num) {
        let mut drain = self.happening(What::Drain(pool), cause, target, amount);
        let is_made = amount > Num::ZERO
            && self.happen((Kind::Drain, self.everyone()), &mut drain, |cx, drain| {
                cx.take_from(pool, drain)
            });
        if is_made { (drain.amount, drain.excess) } else { (Num::ZERO, amount) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn die_if_spent(&mut self, audience: Audience, blow: &Happening<C>) {
        let Some(&life) = C::DAMAGE.last() else { return };
        if self.own_pool(blow.target, life) <= self.pool_min(blow.target, life) {
            let outer = self.reopen(audience, blow.id);
            self.die(blow.cause(), blow.target);
            self.close(outer);
        }
    }
}

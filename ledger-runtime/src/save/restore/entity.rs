//! Putting back an entity: its bases, pools, waits, draws and trade.

use alloc::vec::Vec;

use super::{Loader, names};
use crate::Num;
use crate::catalog::{Catalog, Length, Named, Tags, Timing};
use crate::engine::{self, Act, Arguments, Context, Held, Who};
use crate::save::snapshot::{Cast, Entity, Trader};
use crate::save::{DroppedKind, LoadError};
use crate::store::{Cell, LACKED, Status, Timer};

/// What the content has gained since an entity was saved.
pub(super) struct Gaps<C: Catalog> {
    pub(super) pools: Vec<C::Pool>,
    /// Each with the index of a kept value or a counted limit among its values.
    pub(super) values: Vec<(Held, usize)>,
}

impl<C: Catalog> Loader<'_, C> {
    pub(super) fn occupy_row(&mut self, saved: &Entity<'_>) -> Result<(), LoadError> {
        let lost = || LoadError::LostArchetype(saved.archetype.into());
        let archetype = self.archetypes.find(saved.archetype).ok_or_else(lost)?;
        let row = self.cx.row_mut(Who(saved.slot));
        (row.generation, row.birth, row.team) = (saved.generation, saved.birth, saved.team);
        row.archetype = Some(archetype);
        row.status.set(Status::DEAD.and(Status::DEAF), saved.dead);
        row.status.set(Status::LEFT, saved.left);
        Ok(())
    }

    pub(super) fn put_back(&mut self, saved: &Entity<'_>) -> Gaps<C> {
        let who = Who(saved.slot);
        self.cx.list_as_member(who, !saved.dead);
        for base in &saved.bases {
            match self.stats.find(base.name) {
                Some(stat) => self.cx.store_base(who, stat, base.value),
                None => self.report.add(DroppedKind::Base, base.name),
            }
        }
        let gaps = Gaps {
            pools: self.put_back_pools(who, saved),
            values: self.put_back_instances(who, saved),
        };
        self.put_back_cooldowns(who, saved);
        self.put_back_draws(who, saved);
        self.put_back_trader(who, saved.trader.as_ref());
        if let Some(cast) = &saved.cast
            && self.put_back_cast(who, cast).is_none()
        {
            self.report.add(DroppedKind::Cast, cast.ability);
        }
        if saved.left {
            self.put_back_last_stats(who, saved);
        }
        gaps
    }

    /// Cuts the saved pools to their bounds, and fills the new ones.
    pub(super) fn fit_pools(&mut self, saved: &Entity<'_>, gaps: &Gaps<C>) {
        let who = Who(saved.slot);
        for (pool, start) in self.cx.archetype_info(who).pools {
            if gaps.pools.contains(pool) {
                self.cx.fill_pool(who, *pool, start);
            } else {
                self.cx.reset_pool(who, *pool, self.cx.pool(who, *pool));
            }
        }
    }

    /// Returns the pools that are new to it.
    fn put_back_pools(&mut self, who: Who, saved: &Entity<'_>) -> Vec<C::Pool> {
        let named = || self.cx.archetype_info(who).pools.iter().map(|(pool, _)| *pool);
        let own: Vec<_> = named().collect();
        let mut new: Vec<_> = named().filter(|pool| !self.known_items.contains(pool)).collect();
        own.iter().for_each(|&pool| self.cx.give_empty_pool(who, pool));
        for held in &saved.pools {
            let is_item = |pool: &C::Pool| pool.index() >= C::PoolCount::LEN;
            let Some(pool) =
                self.pools.find(held.name).filter(|pool| is_item(pool) || own.contains(pool))
            else {
                self.report.add(DroppedKind::Pool, held.name);
                continue;
            };
            new.retain(|other| *other != pool);
            let least = if is_item(&pool) { Num::ZERO } else { LACKED + Num::from_millionths(1) };
            self.cx.store_pool(who, pool, Context::<C>::rounded(pool, held.value).max(least));
            if let Some(wait) =
                held.refill.as_ref().filter(|_| C::pool(pool).refill.is_some() && !saved.dead)
            {
                let (left, period) = self.wait(wait);
                self.cx.set_refill(who, pool, Timer { due: self.cx.globals.now + left, period });
            }
        }
        new
    }

    fn put_back_cooldowns(&mut self, who: Who, saved: &Entity<'_>) {
        let own = saved.cooldowns.iter().map(|cooldown| {
            let ability = self
                .abilities
                .find(cooldown.name)
                .filter(|&ability| C::ability(ability).cooldown.is_some());
            (Cell::Cooldown, ability.map(Named::index), cooldown)
        });
        let shared = saved.shared_cooldowns.iter().map(|cooldown| {
            (
                Cell::SharedCooldown,
                self.shared_cooldowns.find(cooldown.name).map(Named::index),
                cooldown,
            )
        });
        for (cell, index, cooldown) in own.chain(shared).collect::<Vec<_>>() {
            let (left, full) = self.wait(&cooldown.wait);
            match index {
                Some(index) => self.cx.set_wait(who, cell, index, left, full),
                None => self.report.add(DroppedKind::Cooldown, cooldown.name),
            }
        }
    }

    /// Gives `None` if the ability is lost, or is no longer cast or channelled as it was.
    fn put_back_cast(&mut self, who: Who, saved: &Cast<'_>) -> Option<()> {
        let ability = self.abilities.find(saved.ability)?;
        let info = C::ability(ability);
        let period = match info.timing {
            Timing::Cast(_) if saved.period == 0 => 0,
            Timing::Channel { .. } if saved.period > 0 => self.ticks_to_come(saved.period),
            _ => return None,
        };
        let mut act = Act::<C>::new(ability, who, who, Arguments::none());
        for (index, parameter) in info.parameters.iter().enumerate() {
            act.arguments = act
                .arguments
                .with(index, self.kept(&saved.parameters, parameter.name, parameter.ty));
        }
        act.arguments.fill_defaults(info.parameters);
        for (paid, (pool, _)) in act.paid.as_mut().iter_mut().zip(info.costs) {
            let cost = saved.paid.iter().find(|cost| self.pools.find(cost.name) == Some(*pool));
            *paid = cost.map_or(Num::ZERO, |cost| cost.value);
        }
        act.target_count = 0;
        saved.targets.iter().for_each(|&slot| self.cx.add_target(&mut act, Who(slot)));
        let (now, (left, length)) = (self.cx.globals.now, self.wait(&saved.wait));
        let due = now + saved.next_beat.map_or(left, |beat| self.ticks_to_come(beat));
        let beats_when_due = saved.next_beat.is_some();
        self.cx.store_cast(
            &act,
            engine::Cast { ability, due, ends: now + left, length, period, beats_when_due },
        );
        self.cx.work.stack.clear();
        Some(())
    }

    fn put_back_draws(&mut self, who: Who, saved: &Entity<'_>) {
        for count in &saved.draws {
            if let Some(draw) = self.draws.find(count.name) {
                self.cx.store_draw_count(who, draw, count.value.to_i64());
            }
        }
        for taken in &saved.taken {
            if let Some((asked, entry)) = self.draws.find(taken.asked).zip(self.entry(&taken.entry))
            {
                self.cx.set_cell_at(who, engine::taken_key(asked, entry), Some([taken.count, 0]));
            }
        }
    }

    fn put_back_trader(&mut self, who: Who, saved: Option<&Trader<'_>>) {
        let Some(saved) = saved else { return self.cx.start_trading(who, 0) };
        let terms = self.cx.trade_of(who).map_or(&[][..], |(_, profession)| profession.offers);
        let whole = |count: u64| Num::from(count).to_i64();
        let places = saved.offers.iter().map(|offer| {
            names::position(terms.iter().map(|it| (it.offer.name(), it.was)), offer.name)
        });
        let places: Vec<_> = places.collect();
        if self.cx.trade_of(who).is_some() {
            self.cx.set_cell(who, Cell::Look, 0, Some([saved.look, 0]));
            self.cx.raise_level(who, whole(saved.xp), saved.level.into());
            let restock = saved
                .last_restock
                .map(|tick| [self.ticks(tick) as i64, whole(saved.restocks_that_day)]);
            self.cx.set_cell(who, Cell::Restock, 0, restock);
            self.cx.set_cell(who, Cell::Traded, 0, saved.used_since.then_some([0, 0]));
            for (offer, place) in saved.offers.iter().zip(&places) {
                if let Some(place) = *place {
                    let uses = offer.uses.try_into().unwrap_or(i64::MAX);
                    self.cx.set_cell(who, Cell::Offer, place, Some([uses, whole(offer.demand)]));
                }
            }
            self.cx.align_record(who);
        }
        for (offer, place) in saved.offers.iter().zip(places) {
            if place.and_then(|place| self.cx.cell(who, Cell::Offer, place)).is_none() {
                self.report.add(DroppedKind::Offer, offer.name);
            }
        }
    }

    /// A stat that is new to one that has left is worked out once, from those that it had.
    fn put_back_last_stats(&mut self, who: Who, saved: &Entity<'_>) {
        let mut new = C::Stat::ALL.to_vec();
        for last in &saved.last_stats {
            if let Some(stat) = self.stats.find(last.name) {
                self.cx.row_mut(who).stats.as_mut()[stat.index()] = last.value;
                new.retain(|other| *other != stat);
            }
        }
        new.sort_by_key(|&stat| C::stat(stat).depth);
        for stat in new {
            self.cx.row_mut(who).stats.as_mut()[stat.index()] =
                self.cx.stat_tagged(who, stat, Tags::none());
        }
    }
}

//! Putting back an entity: its bases, pools, waits, draws and trade.

use alloc::vec::Vec;

use super::names::Names;
use super::{Loader, id, names};
use crate::catalog::{Catalog, Length, Named};
use crate::save::snapshot::{Cast, Entity, Trader};
use crate::save::{DroppedKind, LoadError};
use crate::state::{Cell, History, State, held_at, point};
use crate::steps::frames::{AbilityCall, Act, fill_defaults};
use crate::steps::info::Timing;
use crate::steps::{act, cast, change, draw, idle, live, trade};
use crate::store::{Held, LACKED, Status};
use crate::values::{Entity as Who, Num, Order, Tags};

/// What the content has gained since an entity was saved.
pub(super) struct Gaps<C: Catalog> {
    pub(super) pools: Vec<C::Pool>,
    /// Each with the index of a kept value or a counted limit among its values and its limits.
    pub(super) values: Vec<(Held<C>, usize)>,
}

impl<C: Catalog> Loader<'_, C> {
    pub(super) fn occupy_row(&mut self, saved: &Entity<'_>) -> Result<(), LoadError> {
        let lost = || LoadError::LostArchetype(saved.archetype.into());
        let archetype = self.archetypes.find(saved.archetype).ok_or_else(lost)?;
        let row = &mut self.world.state.entities[id(saved)];
        (row.id, row.birth, row.team) = (id(saved), saved.birth, saved.team);
        (row.archetype, row.references) = (Some(archetype), 0);
        row.status.set(Status::DEAD | Status::DEAF, saved.dead);
        row.status.set(Status::LEFT, saved.left);
        self.world.state.entities.present += u32::from(!saved.left);
        Ok(())
    }

    pub(super) fn put_back(&mut self, saved: &Entity<'_>) -> Gaps<C> {
        let who = id(saved);
        self.world.state.list_as_member(who, true);
        self.put_back_position(who, saved);
        for base in &saved.bases {
            match self.stats.find(base.name) {
                Some(stat) => {
                    let value = self.value_of(base);
                    self.world.state.store_base(who, stat, value)
                }
                None => self.report.add(DroppedKind::Base, base.name),
            }
        }
        let gaps = Gaps {
            pools: self.put_back_pools(who, saved),
            values: self.put_back_instances(who, saved),
        };
        if C::USES.idling {
            idle::review_all(&mut self.world, who);
        }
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
    pub(super) fn fit_pools(&mut self, who: Who, gaps: &Gaps<C>) {
        for (pool, start) in C::archetype(self.world.archetype(who)).pools {
            if gaps.pools.contains(pool) {
                change::fill_pool(&mut self.world, who, *pool, start);
            } else {
                let value = self.world.pool(who, *pool);
                change::reset_pool(&mut self.world, who, *pool, value);
            }
        }
    }

    fn put_back_position(&mut self, who: Who, saved: &Entity<'_>) {
        if saved.position.len() > C::Dimensions::LEN && !saved.left {
            self.report.add(DroppedKind::Space, "space");
        }
        if !saved.position.is_empty() && !self.world.is_carried(who) {
            let at =
                point([0, 1, 2].map(|axis| saved.position.get(axis).copied().unwrap_or_default()));
            self.world.state.store_position(who, at.map(held_at::<C>));
        }
    }

    /// Returns the pools that are new to it.
    fn put_back_pools(&mut self, who: Who, saved: &Entity<'_>) -> Vec<C::Pool> {
        let named = || C::archetype(self.world.archetype(who)).pools.iter().map(|(pool, _)| *pool);
        let own: Vec<_> = named().collect();
        let mut new: Vec<_> =
            named().filter(|pool| !self.known_items.contains(&pool.index())).collect();
        own.iter().for_each(|&pool| self.world.state.store_pool(who, pool, Num::ZERO));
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
            self.world.state.store_pool(who, pool, C::pool(pool).rounded(held.value).max(least));
            if let Some(wait) =
                held.refill.as_ref().filter(|_| C::pool(pool).refill.is_some() && !saved.dead)
            {
                let (left, period) = self.wait(wait);
                self.world.state.start_refill(who, pool, left, period);
            }
        }
        new
    }

    fn put_back_cooldowns(&mut self, who: Who, saved: &Entity<'_>) {
        let own = saved.cooldowns.iter().map(|cooldown| {
            let ability = self.abilities.find(cooldown.name);
            (ability.filter(|&it| C::ability(it).cooldown.is_some()).map(Named::index), cooldown)
        });
        let shared = saved.shared_cooldowns.iter().map(|cooldown| {
            let name = self.shared_cooldowns.find(cooldown.name);
            (name.map(|name| State::<C>::FIRST_SHARED + name.index()), cooldown)
        });
        for (key, cooldown) in own.chain(shared).collect::<Vec<_>>() {
            let (left, full) = self.wait(&cooldown.wait);
            match key {
                Some(key) => self.world.state.set_wait(who, key, left, full),
                None => self.report.add(DroppedKind::Cooldown, cooldown.name),
            }
        }
    }

    /// Gives `None` if the ability is lost, or is no longer cast or channelled as it was.
    fn put_back_cast(&mut self, who: Who, saved: &Cast<'_>) -> Option<()> {
        let ability = self.abilities.find(saved.ability)?;
        let info = C::ability(ability);
        let period = match info.timing {
            _ if saved.targets.is_empty() && !info.aim.optional => return None,
            Timing::Cast(_) if saved.period == 0 => 0,
            Timing::Channel { .. } if saved.period > 0 => self.ticks_to_come(saved.period),
            _ => return None,
        };
        let thing = saved.thing.map_or(Who::NOBODY, |slot| self.world.entities.id(slot));
        let mut act = Act::new(AbilityCall::<C>::new(ability).using(thing), who, who);
        for (argument, parameter) in act.arguments.as_mut().iter_mut().zip(info.parameters) {
            *argument = self.kept(&saved.parameters, parameter.name, parameter.ty);
        }
        fill_defaults(&mut self.world, &mut act.arguments, info.parameters);
        for (paid, (pool, _)) in act.paid.as_mut().iter_mut().zip(info.costs) {
            let cost = saved.paid.iter().find(|cost| self.pools.find(cost.name) == Some(*pool));
            *paid = cost.map_or(Num::ZERO, |cost| cost.value);
        }
        let ((left, length), beat) =
            (self.wait(&saved.wait), saved.next_beat.map(|it| self.ticks_to_come(it)));
        let world = &mut self.world;
        world
            .scratch
            .entities
            .extend(saved.targets.iter().map(|&slot| world.state.entities.id(slot)));
        act::take_targets(world, &mut act, 0);
        cast::store(world, &act, left, length, period);
        cast::time_next_beat(world, who, beat);
        world.scratch.entities.clear();
        Some(())
    }

    fn put_back_draws(&mut self, who: Who, saved: &Entity<'_>) {
        for count in &saved.draws {
            if let Some(draw) = self.draws.find(count.name) {
                draw::store_count(&mut self.world.state, who, draw, count.value.to_i64());
            }
        }
        for taken in &saved.taken {
            if let Some((asked, entry)) = self.draws.find(taken.asked).zip(self.entry(&taken.entry))
            {
                self.world.state.set_cell(
                    who,
                    Cell::Taken,
                    draw::taken_order(asked, entry),
                    Some([taken.count, 0]),
                );
            }
        }
    }

    fn put_back_trader(&mut self, who: Who, saved: Option<&Trader<'_>>) {
        let Some(saved) = saved else { return trade::start_trading(&mut self.world.state, who, 0) };
        let terms =
            trade::trade_of(&self.world, who).map_or(&[][..], |(_, profession)| profession.offers);
        let whole = |count: u64| Num::from(count).to_i64();
        let places = saved.offers.iter().map(|offer| {
            names::position(terms.iter().map(|it| (it.offer.name(), it.was)), offer.name)
        });
        let places: Vec<_> = places.collect();
        if trade::trade_of(&self.world, who).is_some() {
            self.world.state.set_cell(who, Cell::Look, 0, Some([saved.look, 0]));
            trade::raise_level(&mut self.world.state, who, whole(saved.xp), saved.level.into());
            let restock = saved
                .last_restock
                .map(|tick| [self.ticks(tick) as i64, whole(saved.restocks_that_day)]);
            self.world.state.set_cell(who, Cell::Restock, 0, restock);
            self.world.state.set_cell(who, Cell::Traded, 0, saved.used_since.then_some([0, 0]));
            for (offer, place) in saved.offers.iter().zip(&places) {
                if let Some(place) = *place {
                    let uses = offer.uses.try_into().unwrap_or(i64::MAX);
                    self.world.state.set_cell(
                        who,
                        Cell::Offer,
                        place as u64,
                        Some([uses, whole(offer.demand)]),
                    );
                }
            }
            trade::align_record(&mut self.world.state, who);
        }
        for (offer, place) in saved.offers.iter().zip(places) {
            if place.and_then(|place| self.world.cell(who, Cell::Offer, place as u64)).is_none() {
                self.report.add(DroppedKind::Offer, offer.name);
            }
        }
    }

    /// A stat that is new to one that has left is worked out once, from those that it had.
    fn put_back_last_stats(&mut self, who: Who, saved: &Entity<'_>) {
        let mut new = C::Stat::ALL.to_vec();
        for last in &saved.last_stats {
            if let Some(stat) = self.stats.find(last.name) {
                self.world.state.entities[who].stats.as_mut()[stat.index()] = self.value_of(last);
                new.retain(|other| *other != stat);
            }
        }
        new.order_by(|&stat| (C::stat(stat).depth, stat));
        for stat in new {
            self.world.state.entities[who].stats.as_mut()[stat.index()] =
                live::stat_tagged(who, stat, Tags::none(), &mut self.world);
        }
    }
}

/// Gives back its history to each pool that the load has left as it was saved.
pub(super) fn recall_pools<C: Catalog>(
    state: &mut State<'_, C>,
    pools: &Names<C::Pool>,
    saved: &Entity<'_>,
) {
    let who = id(saved);
    for held in &saved.pools {
        if let Some((history, pool)) = held.history.as_ref().zip(pools.find(held.name))
            && state.held_pool(who, pool) == Some(held.value)
            && state.max_of(who, pool) == history.max
            && C::pool(pool).follows as u32 == history.follows
        {
            let ratio = history.ratio.as_ref().map(|ratio| (ratio.value, ratio.max));
            state.recall(
                who,
                pool,
                History { owed: history.owed, ratio, carried: history.carried },
            );
        }
    }
}

//! Traders: their offers, prices, experience and restocks.

use alloc::format;
use alloc::vec::Vec;

use super::{Cause, Context, Who};
use crate::catalog::{Catalog, Named, ProfessionInfo, SpeciesInfo, Terms};
use crate::store::Cell;
use crate::{Num, Refusal, What};

/// An offer in a trader's record.
#[derive(Clone, Copy)]
pub(crate) struct Stock<C: Catalog> {
    pub(crate) place: usize,
    pub(crate) terms: &'static Terms<C>,
    pub(crate) uses: i64,
    pub(crate) demand: i64,
}

impl<C: Catalog> Stock<C> {
    pub(crate) fn is_sold_out(&self) -> bool {
        self.terms.uses.is_some_and(|limit| self.uses >= limit.into())
    }

    /// One of its costs before the buyer's rules. Only the first moves with demand.
    pub(crate) fn cost(&self, place: usize) -> (C::Pool, Num) {
        let (pool, count) = self.terms.costs[place];
        let raised = count + Num::new(self.terms.demand.saturating_mul(self.demand));
        let cap = (count + count).min(C::pool(pool).stack.unwrap_or(Num::MAX)).max(count);
        (pool, if place == 0 { raised.min(cap) } else { count })
    }
}

/// One that is no trader, and an offer that a trader lacks, read 0.
impl<C: Catalog> Context<'_, C> {
    pub fn level(&self, who: Who) -> Num {
        Num::new(self.experience(who)[1])
    }

    pub fn xp(&self, who: Who) -> Num {
        Num::new(self.experience(who)[0])
    }

    pub fn xp_min(&self, who: Who) -> Num {
        self.level_start(who, 0)
    }

    pub fn xp_max(&self, who: Who) -> Num {
        self.level_start(who, 1)
    }

    pub fn offer_uses(&self, who: Who, offer: Option<C::Offer>) -> Num {
        Num::new(offer.and_then(|offer| self.stock(who, offer)).map_or(0, |stock| stock.uses))
    }

    pub fn offer_demand(&self, who: Who, offer: Option<C::Offer>) -> Num {
        Num::new(offer.and_then(|offer| self.stock(who, offer)).map_or(0, |stock| stock.demand))
    }

    pub fn offer_price(&self, who: Who, offer: Option<C::Offer>) -> Num {
        offer.and_then(|offer| self.stock(who, offer)).map_or(Num::ZERO, |stock| stock.cost(0).1)
    }

    /// Returns the levels gained.
    pub fn set_xp(&mut self, who: Who, xp: Num) -> u32 {
        if self.trade_of(who).is_none() || self.has_left(who) {
            return 0;
        }
        let xp = xp.floor().max(Num::ZERO);
        self.mention(What::SetXp, who, who, xp);
        self.store_xp(who, xp)
    }

    pub(crate) fn trade_of(
        &self,
        who: Who,
    ) -> Option<(&'static SpeciesInfo, &'static ProfessionInfo<C>)> {
        self.archetype_info(who)
            .trades
            .map(|(species, profession)| (species, C::profession(profession)))
    }

    pub(crate) fn start_trading(&mut self, who: Who, look: i64) {
        if !C::Profession::ALL.is_empty() && self.trade_of(who).is_some() {
            self.set_cell(who, Cell::Look, 0, Some([look, 0]));
            self.raise_level(who, 0, 1);
            self.align_record(who);
        }
    }

    pub(crate) fn stock(&self, who: Who, offer: C::Offer) -> Option<Stock<C>> {
        let mut found = None;
        self.visit_stock(who, |stock| {
            found = found.or((stock.terms.offer == offer).then_some(stock))
        });
        found
    }

    /// Visits a trader's offers by level, then in the order of the content.
    pub(crate) fn visit_stock(&self, who: Who, mut visit: impl FnMut(Stock<C>)) {
        let Some((_, profession)) = self.trade_of(who) else { return };
        self.visit_cells(who, Cell::Offer, |place, [uses, demand]| {
            visit(Stock {
                place: place as usize,
                terms: &profession.offers[place as usize],
                uses,
                demand,
            });
        });
    }

    /// Returns the levels that the trader gained. Unless it `pays`, it stops after the check.
    pub(crate) fn trade(
        &mut self,
        buyer: Who,
        trader: Who,
        offer: Option<C::Offer>,
        pays: bool,
    ) -> Result<u32, Refusal<C>> {
        if self.is_dead(buyer) || self.is_dead(trader) {
            return Err(Refusal::Dead);
        }
        let stock =
            offer.and_then(|offer| self.stock(trader, offer)).ok_or(Refusal::NoSuchOffer)?;
        if stock.is_sold_out() {
            return Err(Refusal::SoldOut);
        }
        let (cause, mut bill) = (self.trade_cause(trader), Self::empty_bill());
        let mark = self.begin_check();
        let id = self.mention(What::Traded(stock.terms.offer), buyer, trader, Num::ZERO);
        let outer = self.reopen(self.everyone(), id);
        let checked = self.draw_up_bill(
            (self.everyone(), cause.by(buyer)),
            stock.terms.costs.len(),
            |_, place| stock.cost(place),
            &mut bill,
        );
        self.end_check(self.everyone(), mark, checked.is_ok(), checked.is_ok() && pays);
        let levels = checked.map(|()| {
            if !pays {
                return 0;
            }
            self.pay(self.everyone(), cause.by(buyer), &bill);
            for &(pool, amount) in stock.terms.gives {
                self.gain(cause, pool, buyer, amount);
            }
            self.set_cell(
                trader,
                Cell::Offer,
                stock.place,
                Some([stock.uses.saturating_add(1), stock.demand]),
            );
            self.set_cell(trader, Cell::Traded, 0, Some([0, 0]));
            self.store_xp(trader, self.xp(trader) + Num::new(stock.terms.xp))
        });
        self.close(outer);
        levels
    }

    pub(crate) fn trade_cause(&self, trader: Who) -> Cause<C> {
        self.trade_of(trader)
            .map_or(Cause::untagged(trader), |(_, profession)| Cause::new(trader, profession.tags))
    }

    pub(crate) fn restock(&mut self, who: Who) -> Result<(), Refusal<C>> {
        if self.is_dead(who) {
            return Err(Refusal::Dead);
        }
        let traded = self.cell(who, Cell::Traded, 0).and_then(|_| self.trade_of(who));
        let (species, profession) = traded.ok_or(Refusal::NotDue)?;
        let now = self.globals.now;
        let mut today = 0;
        if let (Some(limit), Some([last, count])) =
            (species.restocks, self.cell(who, Cell::Restock, 0))
        {
            today = if last as u64 / limit.day == now / limit.day { count } else { 0 };
            if now - (last as u64) < limit.gap {
                return Err(Refusal::NotDue);
            }
        }
        if species.restocks.is_some_and(|limit| today >= limit.count.into()) {
            return Err(Refusal::NotDue);
        }
        self.mention(What::Restocked, who, who, Num::ZERO);
        self.set_cell(who, Cell::Restock, 0, Some([now as i64, today + 1]));
        self.set_cell(who, Cell::Traded, 0, None);
        for (place, terms) in profession.offers.iter().enumerate() {
            if let Some([uses, demand]) = self.cell(who, Cell::Offer, place) {
                let step =
                    if (Stock { place, terms, uses, demand }).is_sold_out() { 1 } else { -1 };
                self.set_cell(
                    who,
                    Cell::Offer,
                    place,
                    Some([0, demand.saturating_add(step).max(0)]),
                );
            }
        }
        Ok(())
    }

    /// Stores the experience, and the level that it has reached if that is above `at_least`.
    pub(crate) fn raise_level(&mut self, who: Who, xp: i64, at_least: i64) -> i64 {
        let levels = self.trade_of(who).map_or(&[][..], |(species, _)| species.levels);
        let level = (levels.partition_point(|&start| start <= xp) as i64)
            .max(at_least)
            .min(levels.len() as i64);
        self.set_cell(who, Cell::Experience, 0, Some([xp, level]));
        level
    }

    /// At each level reached, the record's offers stay, and the lowest hashes fill the free places.
    pub(crate) fn align_record(&mut self, who: Who) {
        let Some((species, profession)) = self.trade_of(who) else { return };
        let places =
            profession.places.or(species.offers).map_or(usize::MAX, |places| places as usize);
        let look = self.cell(who, Cell::Look, 0).map_or(0, |[look, _]| look);
        let mut first = 0;
        for offers in profession.offers.chunk_by(|one, next| one.level == next.level) {
            let is_reached = i64::from(offers[0].level) <= self.experience(who)[1];
            let rank = |(terms, place): (&Terms<C>, usize)| {
                (self.cell(who, Cell::Offer, place).is_none(), hash(look, terms), place)
            };
            let mut ranked: Vec<_> = offers.iter().zip(first..).map(rank).collect();
            ranked.sort_unstable();
            for (position, (is_new, _, place)) in ranked.into_iter().enumerate() {
                let is_kept = is_reached && position < places;
                if is_new == is_kept {
                    self.set_cell(who, Cell::Offer, place, is_kept.then_some([0, 0]));
                }
            }
            first += offers.len();
        }
    }

    fn store_xp(&mut self, who: Who, xp: Num) -> u32 {
        let old = self.experience(who)[1];
        let level = self.raise_level(who, xp.to_i64(), old);
        if level > old {
            self.mention(What::LevelGained, who, who, Num::new(level));
            self.align_record(who);
        }
        (level - old) as u32
    }

    fn experience(&self, who: Who) -> [i64; 2] {
        self.cell(who, Cell::Experience, 0).unwrap_or_default()
    }

    /// Where the level so many above the trader's starts, or the top one.
    fn level_start(&self, who: Who, above: usize) -> Num {
        let levels = self.trade_of(who).map_or(&[][..], |(species, _)| species.levels);
        let level = self.experience(who)[1] as usize + above;
        Num::new(levels[..level.min(levels.len())].last().copied().unwrap_or(0))
    }
}

/// FNV-1a of `look:level:Name`, through the SplitMix64 finaliser.
fn hash<C: Catalog>(look: i64, terms: &Terms<C>) -> u64 {
    crate::save::Digest::of(format!("{look}:{}:{}", terms.level, terms.offer.name()).as_bytes())
}

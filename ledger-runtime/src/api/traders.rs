//! Trades, as a game makes and reads them.

use alloc::vec::Vec;

use super::{Price, Refusal, View, World};
use crate::engine::{Context, Stock};
use crate::store::Cell;
use crate::{Catalog, Entity, Gone, Num, Terms};

/// A trader as it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraderState<C: Catalog> {
    /// Its profession.
    pub profession: C::Profession,
    /// The number that decides which offers it has.
    pub look: i64,
    /// Its level, from 1.
    pub level: u32,
    /// Its experience.
    pub xp: Num,
    /// The experience at which its level starts.
    pub xp_min: Num,
    /// The experience at which the next level starts. At the top it is `xp_min`.
    pub xp_max: Num,
    /// Its offers, by level and then in the order of the content.
    pub offers: Vec<OfferState<C>>,
}

/// An offer that a trader has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OfferState<C: Catalog> {
    /// Its name.
    pub offer: C::Offer,
    /// What its profession says of it.
    pub terms: &'static Terms<C>,
    /// Its uses since the last restock.
    pub uses: u64,
    /// Its steps of demand.
    pub demand: u64,
    /// Its first cost with demand, before the buyer's rules.
    pub price: Num,
    /// It has no uses left.
    pub is_sold_out: bool,
}

/// What a trade did to its trader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// The levels that it gained.
    pub levels_gained: u32,
}

impl<C: Catalog> World<C> {
    /// Buys one of a trader's offers. `None` stands for an offer that no one has.
    pub fn trade(
        &mut self,
        buyer: impl Into<Entity>,
        trader: impl Into<Entity>,
        offer: impl Into<Option<C::Offer>>,
    ) -> Result<Receipt, Refusal<C>> {
        trade(&mut self.view.cx, buyer.into(), trader.into(), offer.into(), true)
    }

    /// Asks a trader to restock, as when it is at work.
    pub fn restock(&mut self, trader: impl Into<Entity>) -> Result<(), Refusal<C>> {
        self.change(trader.into(), Context::restock).unwrap_or(Err(Refusal::Dead))
    }

    /// Sets a trader's experience, and returns the levels gained. Levels never fall.
    pub fn set_xp(&mut self, trader: impl Into<Entity>, xp: impl Into<Num>) -> Result<u32, Gone> {
        self.change(trader.into(), |cx, who| cx.set_xp(who, xp.into()))
    }

    /// Adds to a trader's experience, and returns the levels gained.
    pub fn add_xp(&mut self, trader: impl Into<Entity>, xp: impl Into<Num>) -> Result<u32, Gone> {
        self.change(trader.into(), |cx, who| cx.set_xp(who, cx.xp(who) + xp.into()))
    }
}

impl<C: Catalog> View<'_, C> {
    /// A trader's level, experience and offers, or `None` for one that is no trader.
    pub fn trader(&self, trader: impl Into<Entity>) -> Option<TraderState<C>> {
        let (cx, who) = (&self.cx, self.who(trader)?);
        let (_, profession) = cx.archetype_info(who).trades?;
        let mut offers = Vec::new();
        cx.visit_stock(who, |stock| offers.push(OfferState::of(stock)));
        Some(TraderState {
            profession,
            look: cx.cell(who, Cell::Look, 0).map_or(0, |[look, _]| look),
            level: cx.level(who).to_i64() as u32,
            xp: cx.xp(who),
            xp_min: cx.xp_min(who),
            xp_max: cx.xp_max(who),
            offers,
        })
    }

    /// One offer, if the trader has it.
    pub fn offer(&self, trader: impl Into<Entity>, offer: C::Offer) -> Option<OfferState<C>> {
        self.cx.stock(self.who(trader)?, offer).map(OfferState::of)
    }

    /// All the offers of a profession, by level and then in the order of the content.
    pub fn all_offers(&self, profession: C::Profession) -> &'static [Terms<C>] {
        C::profession(profession).offers
    }

    /// What an offer costs this buyer, after demand and the buyer's rules. It is empty if the
    /// trader lacks the offer.
    pub fn offer_prices(
        &self,
        buyer: impl Into<Entity>,
        trader: impl Into<Entity>,
        offer: C::Offer,
    ) -> Vec<Price<C>> {
        let Some((buyer, trader)) = self.who(buyer).zip(self.who(trader)) else {
            return Vec::new();
        };
        let Some(stock) = self.cx.stock(trader, offer) else { return Vec::new() };
        let (mut cx, cause) = (self.cx.overlay(), self.cx.trade_cause(trader).by(buyer));
        let costs = (0..stock.terms.costs.len()).map(|place| stock.cost(place));
        costs
            .map(|(pool, original)| Price {
                pool,
                original,
                amount: cx.price(cause, pool, original),
            })
            .collect()
    }

    /// Whether a trade would be done, and if not, why.
    pub fn check_trade(
        &self,
        buyer: impl Into<Entity>,
        trader: impl Into<Entity>,
        offer: C::Offer,
    ) -> Result<(), Refusal<C>> {
        trade(&mut self.cx.overlay(), buyer.into(), trader.into(), Some(offer), false).map(|_| ())
    }

    /// The world as it would be right after a trade.
    pub fn preview_trade(
        &self,
        buyer: impl Into<Entity>,
        trader: impl Into<Entity>,
        offer: C::Offer,
    ) -> Result<View<'_, C>, Refusal<C>> {
        let mut cx = self.cx.overlay();
        cx.journal.is_on = self.cx.journal.is_on;
        trade(&mut cx, buyer.into(), trader.into(), Some(offer), true)?;
        Ok(View { cx })
    }
}

impl<C: Catalog> OfferState<C> {
    fn of(stock: Stock<C>) -> Self {
        Self {
            offer: stock.terms.offer,
            terms: stock.terms,
            uses: stock.uses as u64,
            demand: stock.demand as u64,
            price: stock.cost(0).1,
            is_sold_out: stock.is_sold_out(),
        }
    }
}

fn trade<C: Catalog>(
    cx: &mut Context<'_, C>,
    buyer: Entity,
    trader: Entity,
    offer: Option<C::Offer>,
    pays: bool,
) -> Result<Receipt, Refusal<C>> {
    let (buyer, trader) = cx.present(buyer).zip(cx.present(trader)).ok_or(Refusal::Dead)?;
    let levels = cx.trade(buyer, trader, offer, pays);
    cx.finish();
    levels.map(|levels_gained| Receipt { levels_gained })
}

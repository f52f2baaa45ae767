//! Trades, as a game makes and reads them.

use alloc::vec::Vec;

use super::{Price, View, World};
use crate::catalog::Catalog;
use crate::state::{Cell, State};
use crate::steps::info::Terms;
use crate::steps::price::price;
use crate::steps::refusal::Refusal;
use crate::steps::trade::{self, Stock};
use crate::values::{Entity, Gone, Num};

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
    /// What its profession says of it, as built. See [`View::tuned_terms`].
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

/// An offer's [`Terms`], with the numbers that a world runs on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TunedTerms<C: Catalog> {
    /// How often it can be used between restocks.
    pub uses: Option<u32>,
    /// The experience that a trade gives the trader.
    pub xp: i64,
    /// What each step of demand adds to the first cost.
    pub demand: i64,
    /// What the buyer pays, before demand and rules.
    pub costs: Vec<(C::Pool, Num)>,
    /// What the buyer gets.
    pub gives: Vec<(C::Pool, Num)>,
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
        let levels =
            trade::trade(&mut self.view.engine, buyer.into(), trader.into(), offer.into(), true);
        self.view.engine.finish();
        levels.map(|levels_gained| Receipt { levels_gained })
    }

    /// Asks a trader to restock, as when it is at work.
    pub fn restock(&mut self, trader: impl Into<Entity>) -> Result<(), Refusal<C>> {
        self.change(trader.into(), trade::try_restock).unwrap_or(Err(Refusal::Dead))
    }

    /// Sets a trader's experience, and returns the levels gained. Levels never fall.
    pub fn set_xp(&mut self, trader: impl Into<Entity>, xp: impl Into<Num>) -> Result<u32, Gone> {
        self.change(trader.into(), |world, who| trade::set_xp(world, who, xp.into()))
    }

    /// Adds to a trader's experience, and returns the levels gained.
    pub fn add_xp(&mut self, trader: impl Into<Entity>, xp: impl Into<Num>) -> Result<u32, Gone> {
        self.change(trader.into(), |world, who| {
            trade::set_xp(world, who, world.xp(who) + xp.into())
        })
    }
}

impl<C: Catalog> View<'_, C> {
    /// A trader's level, experience and offers, or `None` for one that is no trader.
    pub fn trader(&self, trader: impl Into<Entity>) -> Option<TraderState<C>> {
        let (world, who) = (&self.engine, self.who(trader)?);
        let (_, profession) = C::archetype(world.archetype(who)).trades?;
        let offers = trade::stocks(world, who).map(|it| OfferState::of(world, it)).collect();
        Some(TraderState {
            profession,
            look: world.cell(who, Cell::Look, 0).map_or(0, |[look, _]| look),
            level: world.level(who).to_i64() as u32,
            xp: world.xp(who),
            xp_min: world.xp_min(who),
            xp_max: world.xp_max(who),
            offers,
        })
    }

    /// One offer, if the trader has it.
    pub fn offer(&self, trader: impl Into<Entity>, offer: C::Offer) -> Option<OfferState<C>> {
        let stock = trade::stock(&self.engine, self.who(trader)?, Some(offer))?;
        Some(OfferState::of(&self.engine, stock))
    }

    /// All the offers of a profession, by level and then in the order of the content.
    pub fn all_offers(&self, profession: C::Profession) -> &'static [Terms<C>] {
        C::profession(profession).offers
    }

    /// An offer's numbers in this world. They differ from `terms` only if it has been tuned.
    pub fn tuned_terms(&self, terms: &Terms<C>) -> TunedTerms<C> {
        let world = &self.engine;
        TunedTerms {
            uses: terms.tuned_uses(world),
            xp: terms.tuned_xp(world),
            demand: terms.tuned_demand(world),
            costs: (0..terms.costs.len()).map(|index| terms.tuned_cost(world, index)).collect(),
            gives: (0..terms.gives.len()).map(|index| terms.tuned_gift(world, index)).collect(),
        }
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
        let Some(stock) = trade::stock(&self.engine, trader, Some(offer)) else {
            return Vec::new();
        };
        let (mut world, cause) =
            (self.engine.overlay(), trade::cause_of(&self.engine, trader).by(buyer));
        let prices = (0..stock.terms.costs.len()).map(|place| {
            let (pool, original) = stock.cost(&world, place);
            Price { pool, original, amount: price(&mut world, cause, pool, original) }
        });
        prices.collect()
    }

    /// Whether a trade would be done, and if not, why.
    pub fn check_trade(
        &self,
        buyer: impl Into<Entity>,
        trader: impl Into<Entity>,
        offer: C::Offer,
    ) -> Result<(), Refusal<C>> {
        trade::trade(&mut self.engine.overlay(), buyer.into(), trader.into(), Some(offer), false)
            .map(|_| ())
    }

    /// The world as it would be right after a trade.
    pub fn preview_trade(
        &self,
        buyer: impl Into<Entity>,
        trader: impl Into<Entity>,
        offer: C::Offer,
    ) -> Result<View<'_, C>, Refusal<C>> {
        let mut view = self.for_preview();
        trade::trade(&mut view.engine, buyer.into(), trader.into(), Some(offer), true)?;
        Ok(view)
    }
}

impl<C: Catalog> OfferState<C> {
    fn of(state: &State<'_, C>, stock: Stock<C>) -> Self {
        Self {
            offer: stock.terms.offer,
            terms: stock.terms,
            uses: stock.uses as u64,
            demand: stock.demand as u64,
            price: stock.cost(state, 0).1,
            is_sold_out: stock.is_sold_out(state),
        }
    }
}

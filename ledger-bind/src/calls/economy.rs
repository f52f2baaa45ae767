//! Draws and trades.

use super::*;

calls! {
    /// Makes an entity draw, and runs the statements of the entries taken. None is nothing.
    changes draw(world, entity: Present, draw: Draw) -> Maybe<Outcome> = world.draw_untyped(entity, draw)?;
    /// The chance of each result of its next draw.
    reads odds(world, entity: Present, draw: Draw) -> List<Odds> = world.odds(entity, draw);
    /// How often it has drawn.
    reads draw_count(world, entity: Present, draw: Draw) -> Number = world.draw_count(entity, draw).unwrap_or_default();
    /// Sets that count.
    changes set_draw_count(world, entity: Present, draw: Draw, count: Number) = world.set_draw_count(entity, draw, count)?;

    /// Buys one of a trader's offers.
    changes trade(world, buyer: Entity, trader: Entity, offer: Offer) -> Maybe<Refusal> = world.trade(buyer, trader, offer).err();
    /// Why a trade would be refused. It changes nothing.
    reads check_trade(world, buyer: Entity, trader: Entity, offer: Offer) -> Maybe<Refusal> = world.check_trade(buyer, trader, offer).err();
    /// Begins a preview of a trade.
    manages begin_trade_preview(session, buyer: Entity, trader: Entity, offer: Offer) -> Maybe<Refusal> =
        session.begin_preview(Preview::Trade { buyer, trader, offer }, [])?;
    /// A trader's level and experience, or none for one that is no trader.
    reads trader(world, entity: Present) -> Maybe<TraderState> = world.trader(entity);
    /// A trader's offers, by level.
    reads offers(world, trader: Present) -> List<OfferState> =
        world.trader(trader).into_iter().flat_map(|it| it.offers).map(|it| (it, world.tuned_terms(it.terms)));
    /// What an offer costs this buyer, after demand and the buyer's rules.
    reads offer_prices(world, buyer: Present, trader: Present, offer: Offer) -> List<Price> = world.offer_prices(buyer, trader, offer);
    /// What an offer gives.
    reads offer_goods(world, trader: Present, offer: Offer) -> List<OfferGoods> =
        world.offer(trader, offer).into_iter().flat_map(|it| world.tuned_terms(it.terms).gives);
    /// Asks a trader to restock, as when it is at work.
    changes restock(world, trader: Entity) -> Maybe<Refusal> = world.restock(trader).err();
    /// Sets a trader's experience. Gives the levels gained.
    changes set_xp(world, trader: Present, xp: Number) -> Whole = world.set_xp(trader, xp)?;
    /// Adds to it. Gives the levels gained.
    changes add_xp(world, trader: Present, xp: Number) -> Whole = world.add_xp(trader, xp)?;
}

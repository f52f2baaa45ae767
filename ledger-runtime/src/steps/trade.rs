//! Traders: their offers, prices, experience and restocks.

use alloc::format;
use alloc::vec::Vec;

use super::frames::Cause;
use super::happening::{close, enter, entry, mention, record};
use super::info::{ProfessionInfo, SpeciesInfo, Terms};
use super::price::Bill;
use super::refusal::Refusal;
use super::{Engine, change};
use crate::catalog::{Catalog, Named};
use crate::journal::What;
use crate::probe::{Note, note};
use crate::state::{Cell, Constant, Place, State};
use crate::values::{Entity, Num, digest};

/// An offer in a trader's record.
#[derive(Clone, Copy)]
pub(crate) struct Stock<C: Catalog> {
    place: u64,
    pub(crate) terms: &'static Terms<C>,
    pub(crate) uses: i64,
    pub(crate) demand: i64,
}

impl<C: Catalog> Stock<C> {
    pub(crate) fn is_sold_out(&self, state: &State<'_, C>) -> bool {
        self.terms.tuned_uses(state).is_some_and(|limit| self.uses >= limit.into())
    }

    /// One of its costs before the buyer's rules. Only the first moves with demand.
    pub(crate) fn cost(&self, state: &State<'_, C>, place: usize) -> (C::Pool, Num) {
        let (pool, count) = self.terms.tuned_cost(state, place);
        let raised = count + Num::new(self.terms.tuned_demand(state).saturating_mul(self.demand));
        let cap = (count + count).min(C::pool(pool).stack.map_or(Num::MAX, Num::new)).max(count);
        (pool, if place == 0 { raised.min(cap) } else { count })
    }
}

/// An offer's numbers as a world has them.
impl<C: Catalog> Terms<C> {
    pub(crate) fn tuned_uses(&self, state: &State<'_, C>) -> Option<u32> {
        self.uses.map(|uses| self.tuned(state, 0, uses.into()).try_into().unwrap_or(u32::MAX))
    }

    pub(crate) fn tuned_xp(&self, state: &State<'_, C>) -> i64 {
        self.tuned(state, 1, self.xp)
    }

    pub(crate) fn tuned_demand(&self, state: &State<'_, C>) -> i64 {
        self.tuned(state, 2, self.demand)
    }

    pub(crate) fn tuned_cost(&self, state: &State<'_, C>, index: usize) -> (C::Pool, Num) {
        let (pool, count) = self.costs[index];
        (pool, Num::new(self.tuned(state, 3 + index, count.to_i64())))
    }

    pub(crate) fn tuned_gift(&self, state: &State<'_, C>, index: usize) -> (C::Pool, Num) {
        let (pool, count) = self.gives[index];
        (pool, Num::new(self.tuned(state, 3 + self.costs.len() + index, count.to_i64())))
    }

    fn tuned(&self, state: &State<'_, C>, offset: usize, built: i64) -> i64 {
        Constant::Fixed(Num::new(built), Place::at(self.first_place + offset as u32)).whole(state)
    }
}

/// One that is no trader, and an offer that a trader lacks, read 0.
impl<C: Catalog> State<'_, C> {
    pub fn level(&self, who: Entity) -> Num {
        Num::new(experience(self, who)[1])
    }

    pub fn xp(&self, who: Entity) -> Num {
        Num::new(experience(self, who)[0])
    }

    pub fn xp_min(&self, who: Entity) -> Num {
        level_start(self, who, 0)
    }

    pub fn xp_max(&self, who: Entity) -> Num {
        level_start(self, who, 1)
    }

    pub fn offer_uses(&self, who: Entity, offer: Option<C::Offer>) -> Num {
        Num::new(stock(self, who, offer).map_or(0, |stock| stock.uses))
    }

    pub fn offer_demand(&self, who: Entity, offer: Option<C::Offer>) -> Num {
        Num::new(stock(self, who, offer).map_or(0, |stock| stock.demand))
    }

    pub fn offer_price(&self, who: Entity, offer: Option<C::Offer>) -> Num {
        stock(self, who, offer).map_or(Num::ZERO, |stock| stock.cost(self, 0).1)
    }
}

pub(crate) fn trade_of<C: Catalog>(
    state: &State<'_, C>,
    who: Entity,
) -> Option<(&'static SpeciesInfo<C>, &'static ProfessionInfo<C>)> {
    let (species, profession) = C::archetype(state.entities[who].archetype?).trades?;
    Some((species, C::profession(profession)))
}

/// A trader's offers by level, then in the order of the content.
pub(crate) fn stocks<C: Catalog>(
    state: &State<'_, C>,
    who: Entity,
) -> impl Iterator<Item = Stock<C>> {
    let offers = trade_of(state, who).map_or(&[][..], |(_, profession)| profession.offers);
    offers.iter().zip(0..).filter_map(move |(terms, place)| {
        state.cell(who, Cell::Offer, place).map(|[uses, demand]| Stock {
            place,
            terms,
            uses,
            demand,
        })
    })
}

pub(crate) fn stock<C: Catalog>(
    state: &State<'_, C>,
    who: Entity,
    offer: Option<C::Offer>,
) -> Option<Stock<C>> {
    stocks(state, who).find(|stock| Some(stock.terms.offer) == offer)
}

pub(crate) fn start_trading<C: Catalog>(state: &mut State<'_, C>, who: Entity, look: i64) {
    if !C::Profession::ALL.is_empty() && trade_of(state, who).is_some() {
        state.set_cell(who, Cell::Look, 0, Some([look, 0]));
        raise_level(state, who, 0, 1);
        align_record(state, who);
    }
}

/// Returns the levels gained.
pub fn set_xp<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, xp: Num) -> u32 {
    if trade_of(world, who).is_none() || world.has_left(who) {
        return 0;
    }
    let xp = xp.floor().max(Num::ZERO);
    mention(world, What::SetXp, who, who, xp);
    store_xp(world, who, xp)
}

/// Returns the levels that the trader gained. Unless it `pays`, it stops after the check.
pub(crate) fn trade<C: Catalog>(
    world: &mut Engine<'_, C>,
    buyer: Entity,
    trader: Entity,
    offer: Option<C::Offer>,
    pays: bool,
) -> Result<u32, Refusal<C>> {
    if [buyer, trader].into_iter().any(|who| !world.entities.is_present(who) || world.is_dead(who))
    {
        return Err(Refusal::Dead);
    }
    let stock = stock(world, trader, offer).ok_or(Refusal::NoSuchOffer)?;
    if stock.is_sold_out(world) {
        return Err(Refusal::SoldOut);
    }
    let (cause, faults) = (cause_of(world, trader), world.limits.faults.len());
    let traded = entry(world, What::Traded(stock.terms.offer), buyer, trader, Num::ZERO);
    let mut bill = Bill::new(cause.by(buyer));
    note::<C>(|| Note::Checking);
    note(|| Note::Began(traded));
    note::<C>(|| Note::Settled { amount: Num::ZERO, prevented: false });
    let checked =
        bill.draw_up(world, stock.terms.costs.len(), |world, place| stock.cost(world, place));
    note::<C>(|| Note::Checked { pays: checked.is_ok() && pays });
    if checked.is_err() || !pays {
        note::<C>(|| Note::Ended);
        return checked.map(|()| 0).inspect_err(|_| world.limits.faults.truncate(faults));
    }
    let id = record(world, |_| traded);
    let outer = enter(world, id);
    bill.pay(world, id.is_some());
    for index in 0..stock.terms.gives.len() {
        let (pool, amount) = stock.terms.tuned_gift(world, index);
        change::gain(world, cause, pool, buyer, amount);
    }
    world.state.set_cell(
        trader,
        Cell::Offer,
        stock.place,
        Some([stock.uses.saturating_add(1), stock.demand]),
    );
    world.state.set_cell(trader, Cell::Traded, 0, Some([0, 0]));
    let xp = world.xp(trader) + Num::new(stock.terms.tuned_xp(world));
    let levels = store_xp(world, trader, xp);
    close(world, outer);
    Ok(levels)
}

pub(crate) fn cause_of<C: Catalog>(state: &State<'_, C>, trader: Entity) -> Cause<C> {
    Cause::new(
        trader,
        trade_of(state, trader).map(|(_, profession)| profession.tags).unwrap_or_default(),
    )
}

/// The statement, for which a refusal does nothing.
pub fn restock<C: Catalog>(world: &mut Engine<'_, C>, who: Entity) {
    _ = try_restock(world, who);
}

pub(crate) fn try_restock<C: Catalog>(
    world: &mut Engine<'_, C>,
    who: Entity,
) -> Result<(), Refusal<C>> {
    if world.is_dead(who) {
        return Err(Refusal::Dead);
    }
    let traded = world.cell(who, Cell::Traded, 0).and_then(|_| trade_of(world, who));
    let ((species, profession), now, mut today) = (traded.ok_or(Refusal::NotDue)?, world.now(), 0);
    if let (Some(limit), Some([last, count])) =
        (species.restocks, world.cell(who, Cell::Restock, 0))
    {
        let day = limit.day.whole(world).max(1) as u64;
        today = if last as u64 / day == now / day { count } else { 0 };
        if now - (last as u64) < limit.gap.whole(world) as u64 {
            return Err(Refusal::NotDue);
        }
    }
    if species.restocks.is_some_and(|limit| today >= limit.count.whole(world)) {
        return Err(Refusal::NotDue);
    }
    mention(world, What::Restocked, who, who, Num::ZERO);
    world.state.set_cell(who, Cell::Restock, 0, Some([now as i64, today + 1]));
    world.state.set_cell(who, Cell::Traded, 0, None);
    for (terms, place) in profession.offers.iter().zip(0..) {
        if let Some([uses, demand]) = world.cell(who, Cell::Offer, place) {
            let step =
                if (Stock { place, terms, uses, demand }).is_sold_out(world) { 1 } else { -1 };
            world.state.set_cell(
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
pub(crate) fn raise_level<C: Catalog>(
    state: &mut State<'_, C>,
    who: Entity,
    xp: i64,
    at_least: i64,
) -> i64 {
    let levels = trade_of(state, who).map_or(&[][..], |(species, _)| species.levels);
    // A file of numbers may hold them in any order, on which a binary search has no one answer.
    let reached = levels.iter().take_while(|start| start.whole(state) <= xp).count();
    let level = (reached as i64).max(at_least).min(levels.len() as i64);
    state.set_cell(who, Cell::Experience, 0, Some([xp, level]));
    level
}

/// At each level reached, the record's offers stay, and the lowest hashes fill the free places.
pub(crate) fn align_record<C: Catalog>(state: &mut State<'_, C>, who: Entity) {
    let Some((species, profession)) = trade_of(state, who) else { return };
    let places =
        profession.places.or(species.offers).map_or(i64::MAX, |places| places.whole(state));
    let ([look, _], mut first) = (state.cell(who, Cell::Look, 0).unwrap_or_default(), 0);
    for offers in profession.offers.chunk_by(|one, next| one.level == next.level) {
        let is_reached = i64::from(offers[0].level) <= experience(state, who)[1];
        let rank = |(terms, place): (&Terms<C>, u64)| {
            let hash = digest(format!("{look}:{}:{}", terms.level, terms.offer.name()).as_bytes());
            (state.cell(who, Cell::Offer, place).is_none(), hash, place)
        };
        let mut ranked: Vec<_> = offers.iter().zip(first..).map(rank).collect();
        ranked.sort_unstable();
        for ((is_new, _, place), position) in ranked.into_iter().zip(0..) {
            let is_kept = is_reached && position < places;
            if is_new == is_kept {
                state.set_cell(who, Cell::Offer, place, is_kept.then_some([0, 0]));
            }
        }
        first += offers.len() as u64;
    }
}

fn store_xp<C: Catalog>(world: &mut Engine<'_, C>, who: Entity, xp: Num) -> u32 {
    let old = experience(world, who)[1];
    let level = raise_level(&mut world.state, who, xp.to_i64(), old);
    if level > old {
        mention(world, What::LevelGained, who, who, Num::new(level));
        align_record(&mut world.state, who);
    }
    (level - old) as u32
}

fn experience<C: Catalog>(state: &State<'_, C>, who: Entity) -> [i64; 2] {
    state.cell(who, Cell::Experience, 0).unwrap_or_default()
}

/// Where the level so many above the trader's starts, or the top one.
fn level_start<C: Catalog>(state: &State<'_, C>, who: Entity, above: usize) -> Num {
    let levels = trade_of(state, who).map_or(&[][..], |(species, _)| species.levels);
    let level = experience(state, who)[1] as usize + above;
    Num::new(levels[..level.min(levels.len())].last().map_or(0, |start| start.whole(state)))
}

//! The calls that run rules and change nothing.

use ledger_runtime::{Catalog, Price, Refusal, Tooltip, View};

use crate::facts::Facts;
use crate::run::{Run, call, write_journal};
use crate::transcript::Transcript;

impl<C: Catalog> Run<'_, C> {
    pub fn ask(&mut self) -> Option<()> {
        match self.random.below(4) {
            0 => self.ask_of_economy(),
            _ => self.ask_of_ability(),
        }
    }

    fn ask_of_ability(&mut self) -> Option<()> {
        let actor = self.entity()?;
        let (ability, pool) = (self.ability_call(actor)?, self.any()?);
        let name = ability.0.ability();
        let targets = self.targets(actor, name);
        let world = &self.world;
        call!(self, world, check(actor, &ability, &targets));
        call!(self, world, readiness(actor, &ability));
        call!(self, world, price(actor, &ability, pool));
        call!(self, world, tooltip(actor, &ability, "Tip").map(tooltip));
        self.transcript.call(format_args!("the lines of {ability:?} for {actor:?}"));
        let (aim, tags) = (world.aim(name), world.ability_tags(name));
        let aim = (aim.side, aim.most, aim.dead, aim.many, world.travels(name));
        let prices = prices(world.prices(actor, &ability));
        let tips: Vec<_> = world.tooltips(actor, &ability).into_iter().map(tooltip).collect();
        self.transcript.line(format_args!("  {aim:?} {tags:?} {prices:?} {tips:?}"));
        self.transcript.call(format_args!("preview({actor:?}, {ability:?}, {targets:?})"));
        write_preview(self.transcript, world, world.preview(actor, &ability, &targets));
        Some(())
    }

    fn ask_of_economy(&mut self) -> Option<()> {
        let (who, stall, draw) = (self.entity()?, self.stall(), self.any());
        let world = &self.world;
        if let Some((trader, offer)) = stall {
            call!(self, world, check_trade(who, trader, offer));
            call!(self, world, offer(trader, offer).map(|it| (it.uses, it.price)));
            self.transcript.call(format_args!("preview_trade({who:?}, {trader:?}, {offer})"));
            let prices = prices(world.offer_prices(who, trader, offer));
            self.transcript.line(format_args!("  prices {prices:?}"));
            write_preview(self.transcript, world, world.preview_trade(who, trader, offer));
            for it in world.trader(trader).map_or(&[][..], |it| world.all_offers(it.profession)) {
                let terms = (it.offer, it.level, it.uses, it.xp, it.demand, it.costs, it.gives);
                self.transcript.line(format_args!("  terms {terms:?}"));
            }
        } else {
            let draw = draw?;
            self.transcript.call(format_args!("odds({who:?}, {draw})"));
            for odds in world.odds(who, draw) {
                self.transcript.line(format_args!("  {:?} {:.9}", odds.outcome, odds.chance));
            }
        }
        Some(())
    }
}

fn write_preview<C: Catalog>(
    transcript: &mut Transcript,
    world: &View<'_, C>,
    preview: Result<View<'_, C>, Refusal<C>>,
) {
    match preview {
        Ok(preview) => {
            write_journal(transcript, preview.journal());
            Facts::of(&preview).write_changes(&Facts::of(world), transcript);
            transcript.line(format_args!("  is the end of the preview"));
        }
        Err(refusal) => transcript.line(format_args!("  is refused: {refusal:?}")),
    }
}

fn prices<C: Catalog>(prices: Vec<Price<C>>) -> Vec<String> {
    prices.iter().map(|it| format!("{} {} then {}", it.pool, it.original, it.amount)).collect()
}

fn tooltip<C: Catalog>(tooltip: Tooltip<C>) -> String {
    format!("{} {} to {}", tooltip.name, tooltip.low, tooltip.high)
}

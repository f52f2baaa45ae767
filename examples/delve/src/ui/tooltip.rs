//! What a move is, what it costs, and what it would do.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::words;
use crate::rules::{Ability, Draw, Effect, Entity, Entry, Num, Pile, Pool, Stat, View, What};
use crate::run::{Move, Run};

/// A move's costs after the rules, as `1 energy, 3 mana`.
pub fn price(run: &Run, choice: Move) -> String {
    let prices = match choice {
        Move::Act(ability) => run.world().prices(run.hero(), ability),
        Move::Trade(offer) => run.world().offer_prices(run.hero(), run.pedlar(), offer),
        Move::Equip(_) | Move::EndTurn => Vec::new(),
    };
    let prices: Vec<_> =
        prices.iter().map(|price| words::amount(price.pool, price.amount)).collect();
    prices.join(", ")
}

pub fn lines(run: &Run, choice: Move, monster: Option<Entity>) -> Vec<Line<'static>> {
    let (world, hero) = (run.world(), run.hero());
    let mut is_rolled = false;
    let (about, facts, preview) = match choice {
        Move::Act(ability) => {
            let preview = world.preview(hero, ability, run.targets(ability, monster));
            let wait = preview.as_ref().ok().and_then(|after| after.cooldown(hero, ability));
            let mut facts = odds(run, ability);
            facts.extend(wait.map(|wait| format!("Cooldown {}", words::rounds(wait.full))));
            is_rolled = world.tooltips(hero, ability).iter().any(|tip| tip.low != tip.high);
            (world.text((hero, ability)).to_string(), facts, preview)
        }
        Move::Equip(piece) => {
            let preview = world.preview(hero, Ability::Equip, piece);
            let facts = preview.as_ref().map(|after| stowed(run, after)).unwrap_or_default();
            (world.text(piece).to_string(), facts, preview)
        }
        Move::Trade(offer) => {
            let Some(state) = world.offer(run.pedlar(), offer) else { return Vec::new() };
            let goods = state.terms.gives.iter().chain(state.terms.costs).map(|&(pool, _)| pool);
            let about = goods.filter(|&pool| pool != Pool::Money).map(Pool::doc).collect();
            let left = state.terms.uses.map(|uses| u64::from(uses).saturating_sub(state.uses));
            let facts = left.map(|left| format!("{left} in stock")).into_iter().collect();
            (about, facts, world.preview_trade(hero, run.pedlar(), offer))
        }
        Move::EndTurn => {
            return vec!["The monsters act, and your energy comes back.".into()];
        }
    };
    let mut lines = vec![Line::from(about)];
    lines.extend((!facts.is_empty()).then(|| Line::from(facts.join(" · ")).yellow()));
    match preview.map(|after| changes(run, &after)) {
        Ok(changes) if changes.is_empty() => {}
        Ok(changes) if is_rolled => {
            lines.push(Line::from(format!("On a middle roll: {}", changes.join(", "))).green());
        }
        Ok(changes) => lines.push(Line::from(changes.join(", ")).green()),
        Err(refusal) => {
            lines.push(Line::from(format!("Not now: {}.", words::why(refusal))).light_red())
        }
    }
    lines
}

/// The health that the hero loses in a forecast.
pub fn health_lost(run: &Run, forecast: &[Entry]) -> Num {
    let wounds = forecast.iter().filter(|entry| entry.what == What::Drain(Pool::Health));
    wounds.filter(|entry| entry.target == run.hero()).map(|entry| entry.amount).sum()
}

/// For an ability that opens an unknown stone, the odds of each gem.
fn odds(run: &Run, ability: Ability) -> Vec<String> {
    let (world, hero) = (run.world(), run.hero());
    let is_gamble = matches!(ability, Ability::CutStone | Ability::Appraise);
    if !is_gamble || world.has_effect(hero, Effect::Appraised) {
        return Vec::new();
    }
    let odds = world.odds(hero, Draw::RoughStone).into_iter();
    odds.filter_map(|it| Some(format!("{} {:.0}%", it.outcome?, it.chance * 100.0))).collect()
}

/// The gear that a preview has put in the pack, as `Replaces sword`.
fn stowed(run: &Run, after: &View) -> Vec<String> {
    let before = run.world();
    let pack = after.pile(run.hero(), Pile::Pack);
    pack.filter(|&piece| before.pile_of(piece) != Some(Pile::Pack))
        .map(|piece| format!("Replaces {}", words::gear(before, piece).to_lowercase()))
        .collect()
}

/// How a preview differs from the world, as `Rat 14→9`. Its dice fall in the middle.
fn changes(run: &Run, after: &View) -> Vec<String> {
    let (before, hero) = (run.world(), run.hero());
    let change = |name: String, old: Option<Num>, new: Option<Num>| {
        let (old, new) = old.zip(new).filter(|(old, new)| old != new)?;
        Some(format!("{name} {old}→{new}"))
    };
    let monsters = run.monsters().into_iter().map(|monster| {
        let health = |world: &View| world.pool(monster, Pool::Health);
        change(words::name(before, monster), health(before), health(after))
    });
    let mut changes: Vec<_> = monsters.flatten().collect();
    // A last blow also pays out the spoils, which a preview cannot know.
    if run.is_in_battle() && !after.has_effect(hero, Effect::Battle) {
        return changes;
    }
    changes.extend([Pool::Health, Pool::Block].into_iter().filter_map(|pool| {
        change(pool.name().into(), before.pool(hero, pool), after.pool(hero, pool))
    }));
    changes.extend([Stat::Might, Stat::Armour].into_iter().filter_map(|stat| {
        change(stat.name().into(), before.stat(hero, stat), after.stat(hero, stat))
    }));
    let money = after.pool(hero, Pool::Money).filter(|&left| left != run.pool(Pool::Money));
    let money = money.filter(|_| !run.is_in_battle());
    changes
        .extend(money.map(|left| format!("Leaves {}", words::amount_in_full(Pool::Money, left))));
    changes
}

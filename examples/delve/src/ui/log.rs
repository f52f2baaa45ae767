//! The combat log: the journal's entries as sentences.

use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::words::{self, lower, spaced};
use crate::rules::{Ability, Archetype, Draw, Effect, Entry, Num, Pool, Stat, Tag, What};
use crate::run::{Move, Run};

/// The lines that one press of Page Up moves.
const PAGE: usize = 4;

#[derive(Default)]
pub struct Log {
    sentences: Vec<(String, Color)>,
    /// How many lines are hidden below the bottom.
    scrolled: usize,
}

impl Log {
    /// Adds what one move did: a sentence for each act or beat, with all that it set off.
    pub fn record(&mut self, run: &Run, entries: &[Entry]) {
        self.scrolled = 0;
        for deed in entries.chunk_by(|_, next| next.parent.is_some()) {
            let first = &deed[0];
            let sentence = match (heading(run, first), results(run, deed)) {
                (Some(heading), results) if results.is_empty() => format!("{heading}."),
                (Some(heading), results) => format!("{heading}: {results}."),
                (None, results) if results.is_empty() => continue,
                (None, results) => format!("{}{}.", results[..1].to_uppercase(), &results[1..]),
            };
            let colour = match first.what {
                What::Activate(Ability::Descend) => Color::Cyan,
                _ if run.world().has_tag(first.actor, Tag::Monster) => Color::LightRed,
                _ => Color::Reset,
            };
            self.sentences.push((sentence, colour));
        }
    }

    pub fn cheer(&mut self, news: String) {
        self.sentences.push((news, Color::Yellow));
    }

    pub fn scroll(&mut self, is_back: bool) {
        self.scrolled =
            if is_back { self.scrolled + PAGE } else { self.scrolled.saturating_sub(PAGE) };
    }

    /// The lines that fit a panel.
    pub fn lines(&mut self, width: usize, height: usize) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for (sentence, colour) in self.sentences.iter().rev() {
            let wrapped = words::wrap(sentence, width).into_iter().rev();
            lines.extend(wrapped.map(|line| Line::from(line).fg(*colour)));
            if lines.len() >= self.scrolled + height {
                break;
            }
        }
        self.scrolled = self.scrolled.min(lines.len().saturating_sub(height));
        lines.into_iter().skip(self.scrolled).take(height).rev().collect()
    }
}

/// Who did what, for an entry that nothing else set off.
fn heading(run: &Run, entry: &Entry) -> Option<String> {
    let actor = words::name(run.world(), entry.actor);
    Some(match entry.what {
        What::Activate(Ability::Descend) => {
            format!("Room {}, {}", run.stat(Stat::Depth), lower(run.place()?.name()))
        }
        What::Activate(Ability::Equip) => words::label(run, Move::Equip(entry.target)),
        What::Activate(ability) if entry.actor == run.hero() => spaced(ability.name()),
        What::Activate(ability) => format!("{actor} uses {}", lower(ability.name())),
        What::CastStarted(ability) => format!("{actor} prepares to {}", lower(ability.name())),
        What::Traded(offer) => spaced(offer.name()),
        What::Damage if entry.tags.has(Tag::Venom) => "Poison".into(),
        What::Damage if entry.tags.has(Tag::Fire) => "Fire".into(),
        _ => return None,
    })
}

/// All that a deed came to, as `Rat takes 6 and dies, +2 experience`.
fn results(run: &Run, deed: &[Entry]) -> String {
    let mut clauses: Vec<String> = Vec::new();
    let mut subject = None;
    for entry in deed {
        match (fate(run, entry, deed), clauses.last_mut()) {
            (Some(fate), Some(clause)) if subject == Some(entry.target) => {
                clause.extend([" and ", &fate]);
            }
            (Some(fate), _) => {
                subject = Some(entry.target);
                let is_hero = entry.target == run.hero();
                let name =
                    if is_hero { "you".into() } else { words::name(run.world(), entry.target) };
                clauses.push(format!("{name} {fate}"));
            }
            (None, _) => {
                if let Some(news) = news(entry) {
                    subject = None;
                    clauses.push(news);
                }
            }
        }
    }
    clauses.extend(arrivals(run, deed));
    clauses.join(", ")
}

/// What befell an entry's target, as `takes 6`. `deed` holds the entry's children.
fn fate(run: &Run, entry: &Entry, deed: &[Entry]) -> Option<String> {
    let says = |of_hero, of_other| if entry.target == run.hero() { of_hero } else { of_other };
    Some(match entry.what {
        What::Hit(_) if entry.prevented => says("dodge", "dodges").into(),
        _ if entry.prevented => return None,
        What::Damage => {
            // `amount` leaves out the overkill, so a last blow would read as a weak one.
            let blow = entry.adjusted.floor();
            match blocked(entry, deed) {
                Num::ZERO => format!("{} {blow}", says("take", "takes")),
                all if all == blow => format!("{} {all}", says("block", "blocks")),
                some => format!("{} {} ({some} blocked)", says("take", "takes"), blow - some),
            }
        }
        What::Heal if entry.amount > Num::ZERO => {
            format!("{} {}", says("heal", "heals"), entry.amount)
        }
        What::SetBase(Stat::Might) => says("grow mightier", "grows mightier").into(),
        What::Apply(effect) if entry.tags.has(Tag::Boon) || entry.tags.has(Tag::Bane) => {
            format!("{} {}", says("are", "is"), lower(effect.name()))
        }
        What::Interrupt(ability) => {
            format!("{} {}", says("lose your", "loses its"), lower(ability.name()))
        }
        What::Death => says("die", "dies").into(),
        _ => return None,
    })
}

/// Anything else in an entry that the player would care about.
fn news(entry: &Entry) -> Option<String> {
    let amount = |pool| words::amount_in_full(pool, entry.amount);
    Some(match entry.what {
        What::Death if entry.prevented => "the feather burns in your place".into(),
        _ if entry.prevented => return None,
        What::Gain(Pool::Rage | Pool::Combo | Pool::Mana) => return None,
        What::Gain(pool) if entry.amount > Num::ZERO => format!("+{}", amount(pool)),
        What::Cost(pool @ (Pool::Money | Pool::Health)) => format!("-{}", amount(pool)),
        What::Make(trophy @ (Archetype::PlagueKnife | Archetype::Knucklebone)) => {
            format!("+1 {}", lower(trophy.name()))
        }
        What::Apply(Effect::Daylight) => "the way out is open".into(),
        What::Drew(Draw::RoughStone, Some(stone)) => format!("it is {}", lower(stone.name())),
        What::LevelGained => "the pedlar unpacks finer wares".into(),
        _ => return None,
    })
}

/// The monsters that a deed brought, as `Goblin and Rat appear`.
fn arrivals(run: &Run, deed: &[Entry]) -> Option<String> {
    let made = deed.iter().filter(|entry| matches!(entry.what, What::Make(_)));
    let made = made.filter(|entry| entry.tags.has(Tag::Monster));
    let names: Vec<_> = made.map(|entry| words::name(run.world(), entry.target)).collect();
    Some(match names.split_last()? {
        (only, []) => format!("{only} appears"),
        (last, others) => format!("{} and {last} appear", others.join(", ")),
    })
}

/// The part of a Damage that block took.
fn blocked(damage: &Entry, entries: &[Entry]) -> Num {
    let drains = entries.iter().filter(|entry| entry.parent == Some(damage.id));
    drains.filter(|entry| entry.what == What::Drain(Pool::Block)).map(|entry| entry.amount).sum()
}

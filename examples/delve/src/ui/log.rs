//! The combat log: the journal's entries as sentences.

use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::words::{self, lower, spaced};
use crate::rules::{Ability, Draw, Effect, Entity, Entry, Num, Pool, Stat, Tag, What};
use crate::run::Run;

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
            let results: Vec<_> = deed.iter().filter_map(|it| result(run, it, deed)).collect();
            let sentence = match (heading(run, first), results.join(", ")) {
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
        What::Activate(ability) if entry.actor == run.hero() => spaced(ability.name()),
        What::Activate(ability) => format!("{actor} uses {}", lower(ability.name())),
        What::CastStarted(ability) => format!("{actor} prepares to {}", lower(ability.name())),
        What::Traded(offer) => spaced(offer.name()),
        What::Damage if entry.tags.has(Tag::Venom) => "Poison".into(),
        What::Damage if entry.tags.has(Tag::Fire) => "Fire".into(),
        _ => return None,
    })
}

/// What an entry came to, if the player would care. `deed` holds its children.
fn result(run: &Run, entry: &Entry, deed: &[Entry]) -> Option<String> {
    let says = |to_hero: &str, to_other: &str| clause(run, entry.target, to_hero, to_other);
    let is_something = entry.amount > Num::ZERO;
    Some(match entry.what {
        What::Hit(_) if entry.prevented => says("dodge", "dodges"),
        What::Death if entry.prevented => "the feather burns in your place".into(),
        _ if entry.prevented => return None,
        What::Damage => match blocked(entry, deed) {
            Num::ZERO => format!("{} {}", says("take", "takes"), entry.amount),
            all if all == entry.amount => format!("{} {all}", says("block", "blocks")),
            some => format!("{} {} ({some} blocked)", says("take", "takes"), entry.amount - some),
        },
        What::Heal if is_something => format!("{} {}", says("heal", "heals"), entry.amount),
        What::Gain(Pool::Rage | Pool::Combo | Pool::Mana) => return None,
        What::Gain(pool) if is_something => format!("+{}", words::amount(pool, entry.amount)),
        What::Cost(pool @ (Pool::Money | Pool::Health)) => {
            format!("-{}", words::amount(pool, entry.amount))
        }
        What::SetBase(Stat::Might) => "you grow mightier".into(),
        What::Apply(Effect::Daylight) => "the way out is open".into(),
        What::Apply(effect) if entry.tags.has(Tag::Boon) || entry.tags.has(Tag::Bane) => {
            format!("{} {}", says("are", "is"), lower(effect.name()))
        }
        What::Interrupt(ability) => format!("its {} is stopped", lower(ability.name())),
        What::Death => says("die", "dies"),
        What::Make(_) => says("appear", "appears"),
        What::Drew(Draw::RoughStone, Some(stone)) => format!("it is {}", lower(stone.name())),
        What::LevelGained => "the pedlar unpacks finer wares".into(),
        _ => return None,
    })
}

/// The part of a Damage that block took.
fn blocked(damage: &Entry, entries: &[Entry]) -> Num {
    let drains = entries.iter().filter(|entry| entry.parent == Some(damage.id));
    drains.filter(|entry| entry.what == What::Drain(Pool::Block)).map(|entry| entry.amount).sum()
}

fn clause(run: &Run, subject: Entity, of_hero: &str, of_other: &str) -> String {
    if subject == run.hero() {
        format!("you {of_hero}")
    } else {
        format!("{} {of_other}", words::name(run.world(), subject))
    }
}

//! The catalog's names, amounts and refusals, as the player reads them.

use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::rules::choices::Grade;
use crate::rules::{Entity, Num, Pool, Refusal, Stat, Tag, Ticks, View, coins};
use crate::run::{Move, Run};

/// `ShieldBash` as `Shield bash`.
pub fn spaced(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !text.is_empty() {
            text.push(' ');
            text.extend(letter.to_lowercase());
        } else {
            text.push(letter);
        }
    }
    text
}

pub fn lower(name: &str) -> String {
    spaced(name).to_lowercase()
}

/// An entity's archetype, with a number if the room has held several.
pub fn name(world: &View, entity: Entity) -> String {
    let Some(archetype) = world.archetype(entity) else { return "Something".into() };
    let mut kin = world.entities();
    kin.retain(|&other| world.archetype(other) == Some(archetype));
    match kin.iter().position(|&other| other == entity) {
        Some(index) if kin.len() > 1 => format!("{} {}", spaced(archetype.name()), index + 1),
        _ => spaced(archetype.name()),
    }
}

/// A piece of gear, with any quality that it has gained, as `Sword +1` or `Mail coat ×2`.
pub fn gear(world: &View, piece: Entity) -> String {
    let name = spaced(world.archetype(piece).map_or("Something", |it| it.name()));
    let quality = world.stat(piece, Stat::Quality).unwrap_or_default();
    match world.has_tag(piece, Tag::Weapon) {
        true if quality > Num::ZERO => format!("{name} +{quality}"),
        false if quality > Num::ONE => format!("{name} ×{quality}"),
        _ => name,
    }
}

pub fn label(run: &Run, choice: Move) -> String {
    match choice {
        Move::Act(ability) => spaced(ability.name()),
        Move::Equip(piece) => format!("Equip {}", gear(run.world(), piece).to_lowercase()),
        Move::Trade(offer) => spaced(offer.name()),
        Move::EndTurn => "End turn".into(),
    }
}

/// `2 energy`, or for money `1g 5c`.
pub fn amount(pool: Pool, amount: Num) -> String {
    if pool != Pool::Money {
        return format!("{amount} {}", lower(pool.name()));
    }
    let parts = coins::MONEY.parts(amount).filter(|&(_, count)| count > 0);
    let parts: Vec<_> = parts.map(|(coin, count)| format!("{count}{coin:.1}")).collect();
    if parts.is_empty() { "0c".into() } else { parts.join(" ") }
}

/// As [`amount`], but with coins spelled out.
pub fn amount_in_full(pool: Pool, number: Num) -> String {
    if pool == Pool::Money { coins::MONEY.show(number).to_string() } else { amount(pool, number) }
}

pub fn rounds(time: Ticks) -> String {
    match time.whole() {
        1 => "1 round".into(),
        rounds => format!("{rounds} rounds"),
    }
}

/// Why a button is grey.
pub fn why(refusal: Refusal) -> String {
    match refusal {
        Refusal::OnCooldown { left } => format!("ready in {}", rounds(left)),
        Refusal::CannotAfford { pool: Pool::Health, .. } => "it would kill you".into(),
        Refusal::CannotAfford { pool, price, .. } => format!("needs {}", amount(pool, price)),
        Refusal::Reason(reason) => lower(reason.name()),
        other => other.to_string(),
    }
}

/// The items that the hero carries. Items are the pools that even a pedlar has.
pub fn bag(run: &Run) -> impl Iterator<Item = (Pool, Num)> {
    let is_item =
        |&pool: &Pool| pool != Pool::Money && run.world().pool(run.pedlar(), pool).is_some();
    let items = Pool::ALL.iter().copied().filter(is_item);
    items.map(|item| (item, run.pool(item))).filter(|&(_, count)| count > Num::ZERO)
}

/// What the stone on the cutter's wheel holds.
pub fn stone(run: &Run) -> String {
    let gem = match Grade::from_number(run.stat(Stat::Stone)) {
        Some(Grade::Clear) => Pool::Quartz,
        Some(Grade::Green) => Pool::Jade,
        Some(Grade::Red) => Pool::Garnet,
        Some(Grade::Brilliant) => Pool::Diamond,
        Some(Grade::Rubble) | None => return "The stone is only rubble.".into(),
    };
    format!("The stone holds {}. {}", lower(gem.name()), gem.doc())
}

/// A row of keys, each with what it does.
pub fn keys(keys: &[(&'static str, &'static str)]) -> Line<'static> {
    keys.iter()
        .flat_map(|&(key, does)| [format!(" {key}").cyan(), format!(" {does} ").into()])
        .collect()
}

/// Breaks text at spaces into lines of at most `width`, and indents all but the first.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.into()),
        }
    }
    lines
}

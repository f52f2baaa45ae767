//! The character sheet: where the hero's stats come from, and what each thing in sight means.

use std::iter;

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::words::{self, lower, spaced};
use crate::rules::{Entity, Num, Pool, Stat, Tag, View};
use crate::run::{GEAR_PILES, Run};

/// The width of the column of names.
const NAMES: usize = 16;

pub fn lines(run: &Run, width: usize) -> Vec<Line<'static>> {
    let row = |name: String, about: &str| row(&name, about, width);
    let (world, hero) = (run.world(), run.hero());
    let mut lines = vec![heading("You")];
    for stat in [Stat::Level, Stat::MaxHealth, Stat::Might, Stat::Armour] {
        let name = format!("{} {}", spaced(stat.name()), run.stat(stat));
        lines.extend(row(name, &format!("{}{}", stat.doc(), sources(world, hero, stat))));
    }
    for pool in [Pool::Energy, Pool::Block, Pool::Rage, Pool::Combo, Pool::Mana, Pool::Experience] {
        let now = world.pool(hero, pool).into_iter();
        lines.extend(now.flat_map(|now| row(format!("{pool} {now}"), pool.doc())));
    }
    lines.extend(effects(world, hero, width));

    for monster in run.monsters() {
        lines.push(heading(&words::name(world, monster)));
        let might = format!("Might {}", world.stat(monster, Stat::Might).unwrap_or_default());
        lines.extend(row(might, world.archetype(monster).map_or("", |it| it.doc())));
        for ability in world.abilities(monster) {
            lines.extend(row(spaced(ability.name()), &world.text((monster, ability)).to_string()));
        }
        lines.extend(effects(world, monster, width));
    }

    lines.push(heading("Gear"));
    for pile in GEAR_PILES {
        for piece in world.pile(hero, pile) {
            let about = format!("{}. {}", words::gear(world, piece), world.text(piece));
            lines.extend(row(pile.name().into(), &about));
        }
    }

    lines.push(heading("Bag"));
    lines.extend(
        words::bag(run).flat_map(|(item, count)| row(format!("{item} ×{count}"), item.doc())),
    );
    lines.extend(row(words::amount(Pool::Money, run.pool(Pool::Money)), Pool::Money.doc()));
    lines
}

/// A stat's breakdown, as ` (base 58, training +4)`.
fn sources(world: &View, entity: Entity, stat: Stat) -> String {
    let Some(sum) = world.breakdown(entity, stat) else { return String::new() };
    let modifiers = sum.modifiers.iter().filter(|modifier| modifier.value != Num::ZERO);
    let terms: String =
        modifiers.map(|it| format!(", {} +{}", lower(it.effect.name()), it.value)).collect();
    if terms.is_empty() { terms } else { format!(" (base {}{terms})", sum.base) }
}

fn effects(world: &View, entity: Entity, width: usize) -> impl Iterator<Item = Line<'static>> {
    let shown = [Tag::Talent, Tag::Boon, Tag::Bane];
    let held =
        world.instances(entity).filter(move |it| shown.iter().any(|&tag| it.tags().has(tag)));
    held.flat_map(move |it| row(&spaced(it.effect().name()), it.effect().doc(), width))
}

fn heading(text: &str) -> Line<'static> {
    Line::from(text.to_owned()).bold().yellow()
}

fn row(name: &str, about: &str, width: usize) -> Vec<Line<'static>> {
    let names = [name].into_iter().chain(iter::repeat(""));
    let lines = names.zip(words::wrap(about, width.saturating_sub(NAMES + 1)));
    lines.map(|(name, text)| vec![format!(" {name:<NAMES$}").bold(), text.into()].into()).collect()
}

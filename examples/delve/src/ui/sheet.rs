//! The character sheet: where the hero's stats come from, and what each thing in sight means.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::words::{self, lower, spaced};
use crate::rules::{Entity, Num, Pool, Stat, Tag, View};
use crate::run::Run;

pub fn lines(run: &Run) -> Vec<Line<'static>> {
    let (world, hero) = (run.world(), run.hero());
    let mut lines = vec![heading("You")];
    for stat in [Stat::Level, Stat::MaxHealth, Stat::Might, Stat::Armour] {
        let name = format!("{} {}", spaced(stat.name()), run.stat(stat));
        lines.push(row(name, format!("{}{}", stat.doc(), sources(world, hero, stat))));
    }
    for pool in [Pool::Energy, Pool::Block, Pool::Rage, Pool::Combo, Pool::Mana, Pool::Experience] {
        lines.extend(world.pool(hero, pool).map(|now| row(format!("{pool} {now}"), pool.doc())));
    }
    lines.extend(effects(world, hero));

    for monster in run.monsters() {
        lines.push(heading(&words::name(world, monster)));
        lines.extend(world.archetype(monster).map(|it| row(String::new(), it.doc())));
        let abilities = world.abilities(monster).into_iter();
        lines.extend(abilities.map(|ability| row(spaced(ability.name()), ability.doc())));
        lines.extend(effects(world, monster));
    }

    lines.push(heading("Bag"));
    lines.extend(words::bag(run).map(|(item, count)| row(format!("{item} ×{count}"), item.doc())));
    lines.push(row(words::amount(Pool::Money, run.pool(Pool::Money)), Pool::Money.doc()));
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

fn effects(world: &View, entity: Entity) -> impl Iterator<Item = Line<'static>> {
    let shown = [Tag::Talent, Tag::Boon, Tag::Bane];
    let held =
        world.instances(entity).filter(move |it| shown.iter().any(|&tag| it.tags().has(tag)));
    held.map(|it| row(spaced(it.effect().name()), it.effect().doc()))
}

fn heading(text: &str) -> Line<'static> {
    Line::from(text.to_owned()).bold().yellow()
}

fn row(name: String, about: impl Into<String>) -> Line<'static> {
    Line::from(vec![format!(" {name:<15}").bold(), about.into().into()])
}

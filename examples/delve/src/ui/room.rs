//! Draws the room: what it holds, or each monster with what it will do.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::game::Game;
use super::widgets::{buff_bar, health_bar, panel, prose};
use super::words::{self, lower, spaced};
use crate::rules::{Effect, Entity, Entry, Num, Stat, Tag, What};
use crate::run::{Ending, Run};

pub fn draw(frame: &mut Frame, area: Rect, game: &Game, forecast: &[Entry]) {
    let (run, world) = (&game.run, game.run.world());
    let Some(place) = run.place().filter(|_| run.ending() != Some(Ending::Lost)) else {
        let text = format!(
            "You died in room {}, on floor {}.",
            run.stat(Stat::Depth),
            run.stat(Stat::Floor)
        );
        return frame
            .render_widget(prose(vec![text.red().bold().into()]).block(panel("The end")), area);
    };
    let block = panel(&spaced(place.name()));
    if !run.is_in_battle() {
        let mut lines = vec![place.doc().into(), Line::default()];
        if place == Effect::Workshop && world.has_effect(run.hero(), Effect::Appraised) {
            lines.push(words::stone(run).yellow().into());
        }
        lines.extend(run.ending().map(|_| "You have won.".yellow().bold().into()));
        return frame.render_widget(prose(lines).block(block), area);
    }

    let (monsters, inside) = (run.monsters(), block.inner(area));
    let rows = (usize::from(inside.height) / monsters.len().max(1)).clamp(2, 3);
    let lines = monsters.into_iter().flat_map(|monster| {
        let mut lines = monster_lines(game, monster, forecast, inside.width.into(), rows > 2);
        lines.resize(rows, Line::default());
        lines
    });
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()).block(block), area);
}

/// Its health, then its intent and its state, which takes a third line if it must and may.
fn monster_lines(
    game: &Game,
    monster: Entity,
    forecast: &[Entry],
    width: usize,
    is_roomy: bool,
) -> Vec<Line<'static>> {
    let world = game.run.world();
    let name = format!("{:<12}", words::name(world, monster));
    let mut health = if game.target() == Some(monster) {
        vec!["▶ ".yellow(), name.yellow().bold()]
    } else {
        vec!["  ".into(), name.into()]
    };
    health.extend(health_bar(world, monster, Color::Red));

    let mut intent = Line::from(format!("  {}", intent(&game.run, monster, forecast)).light_red());
    let mut state: Line = ["  ".into()].into_iter().chain(buff_bar(world, monster)).collect();
    let armour = world.stat(monster, Stat::Armour).filter(|&armour| armour > Num::ZERO);
    state.extend(armour.map(|armour| format!("Armour {armour}").gray()));
    if !is_roomy || intent.width() + state.width() <= width {
        intent.extend(state.spans.drain(..));
    }
    vec![health.into(), intent, state]
}

/// What a monster does in a forecast, as `will bite for 4`.
fn intent(run: &Run, monster: Entity, forecast: &[Entry]) -> String {
    let mut acts: Vec<String> = Vec::new();
    for entry in forecast.iter().filter(|entry| entry.actor == monster) {
        match (entry.what, acts.last_mut()) {
            (What::Activate(ability), _) => acts.push(lower(ability.name())),
            (What::CastStarted(ability), _) => {
                acts.push(format!("prepare {}", lower(ability.name())))
            }
            (What::Damage, Some(act))
                if entry.tags.has(Tag::Attack) && entry.target == run.hero() =>
            {
                *act += &format!(" for {}", entry.adjusted.floor());
            }
            (What::Hit(_), Some(act)) if entry.prevented => *act += " and miss",
            _ => {}
        }
    }
    if acts.is_empty() { "will not act".into() } else { format!("will {}", acts.join(", ")) }
}

//! Draws a game: the hero, the room, the moves, the tooltip and the log.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, List, ListState, Padding, Paragraph, Wrap};

use super::game::{Game, hotkey};
use super::words::{self, lower, spaced};
use super::{sheet, tooltip};
use crate::rules::constants::{FLOORS, ROOMS_PER_FLOOR};
use crate::rules::{Effect, Entity, Entry, Num, Pool, Stat, Tag, View, What};
use crate::run::{Ending, Move, Run};

pub fn draw(frame: &mut Frame, area: Rect, game: &mut Game, save_error: Option<&String>) {
    let [top, body, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    draw_header(frame, top, &game.run);
    let footer = match game.notice.as_ref().or(save_error) {
        Some(notice) => Line::from(format!(" {notice}")).light_red().bold(),
        None => key_help(game),
    };
    frame.render_widget(footer, bottom);

    if let Some(scroll) = &mut game.sheet {
        let lines = sheet::lines(&game.run);
        *scroll = (*scroll).min((lines.len() as u16).saturating_sub(body.height - 2));
        let sheet = Paragraph::new(lines).scroll((*scroll, 0));
        return frame.render_widget(sheet.block(panel("Sheet")), body);
    }

    let [left, right] = Layout::horizontal([Length(area.width * 2 / 5 + 4), Fill(1)]).areas(body);
    let upper = Length(if area.height < 28 { 8 } else { 10 });
    let [hero, moves, bag] = Layout::vertical([upper, Fill(1), Length(5)]).areas(left);
    let [room, tip, log] = Layout::vertical([upper, Length(6), Fill(1)]).areas(right);

    let (run, forecast) = (&game.run, game.run.forecast());
    let title =
        format!("{}, level {}", words::name(run.world(), run.hero()), run.stat(Stat::Level));
    frame.render_widget(prose(hero_lines(run, &forecast)).block(panel(&title)), hero);
    draw_room(frame, room, game, &forecast);
    draw_moves(frame, moves, game);

    let items: Vec<_> = words::bag(run).map(|(item, count)| format!("{item}×{count}")).collect();
    frame.render_widget(prose(vec![items.join(" ").into()]).block(panel("Bag")), bag);

    let (title, lines) = game.selected().map_or_else(Default::default, |choice| {
        (words::label(choice), tooltip::lines(run, choice, game.target()))
    });
    frame.render_widget(prose(lines).block(panel(&title)), tip);

    let inside = panel("Log").inner(log);
    let lines = game.log.lines(inside.width.into(), inside.height.into());
    frame.render_widget(Paragraph::new(lines).block(panel("Log")), log);
}

fn panel(title: &str) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    block.border_style(Color::DarkGray).title(title.fg(Color::Reset).bold())
}

fn prose(lines: Vec<Line<'static>>) -> Paragraph<'static> {
    Paragraph::new(lines).wrap(Wrap { trim: true })
}

fn draw_header(frame: &mut Frame, area: Rect, run: &Run) {
    let floor = run.stat(Stat::Floor);
    let here = (run.stat(Stat::Depth) - (floor - Num::ONE) * ROOMS_PER_FLOOR).to_i64();
    let rooms = (1..=ROOMS_PER_FLOOR.to_i64()).map(|room| {
        let mark = if room == ROOMS_PER_FLOOR.to_i64() { "▼ " } else { "■ " };
        mark.fg(if room <= here { Color::Cyan } else { Color::DarkGray })
    });
    let start = [" DELVE ".bold().yellow(), format!(" Floor {floor} of {FLOORS}  ").into()];
    frame.render_widget(start.into_iter().chain(rooms).collect::<Line>(), area);
    let money = format!("{} ", crate::rules::coins::MONEY.show(run.pool(Pool::Money)));
    frame.render_widget(Line::from(money.yellow()).right_aligned(), area);
}

fn key_help(game: &Game) -> Line<'static> {
    let keys: &[_] = if game.sheet.is_some() {
        &[("↑↓", "scroll"), ("Esc", "back"), ("q", "quit")]
    } else if game.run.ending().is_some() {
        &[("n", "new run"), ("PgUp", "log"), ("q", "quit")]
    } else if game.run.is_in_battle() {
        &[
            ("↑↓", "choose"),
            ("Enter", "do"),
            ("←→", "target"),
            ("i", "sheet"),
            ("PgUp", "log"),
            ("q", "save and quit"),
        ]
    } else {
        &[
            ("↑↓", "choose"),
            ("Enter", "do"),
            ("i", "sheet"),
            ("PgUp", "log"),
            ("q", "save and quit"),
        ]
    };
    words::keys(keys)
}

fn hero_lines(run: &Run, forecast: &[Entry]) -> Vec<Line<'static>> {
    let (world, hero) = (run.world(), run.hero());
    let mut health = vec!["Health ".into()];
    health.extend(health_bar(world, hero, Color::Green));
    let mut lines = vec![Line::from(health)];
    let gauges = [
        (Pool::Energy, Color::Yellow),
        (Pool::Rage, Color::LightRed),
        (Pool::Combo, Color::LightMagenta),
        (Pool::Mana, Color::LightBlue),
    ];
    for (pool, colour) in gauges {
        let Some(most) = world.pool_max(hero, pool) else { continue };
        let (now, most) = (run.pool(pool).to_i64() as usize, most.to_i64() as usize);
        let pips = ["● ".repeat(now).fg(colour), "○ ".repeat(most - now).dark_gray()];
        lines.push([format!("{pool:<7}").into()].into_iter().chain(pips).collect());
    }
    lines
        .push(format!("Might {}  Armour {}", run.stat(Stat::Might), run.stat(Stat::Armour)).into());
    if run.is_in_battle() {
        let dies = |it: &Entry| it.what == What::Death && it.target == hero && !it.prevented;
        lines.push(match tooltip::health_lost(run, forecast) {
            _ if forecast.iter().any(dies) => "Ending the turn would kill you".red().bold().into(),
            Num::ZERO => "Ending the turn costs no health".green().into(),
            lost => format!("Ending the turn costs {lost} health").light_red().into(),
        });
    }
    lines.push(buff_bar(world, hero).collect());
    lines
}

fn health_bar(world: &View, entity: Entity, colour: Color) -> [Span<'static>; 4] {
    const CELLS: usize = 10;
    let pool = |pool| world.pool(entity, pool).unwrap_or_default();
    let (now, most) =
        (pool(Pool::Health), world.pool_max(entity, Pool::Health).unwrap_or_default());
    let full = (now * CELLS.into() / most).ceil().to_i64() as usize;
    let block = pool(Pool::Block);
    [
        "█".repeat(full).fg(colour),
        "░".repeat(CELLS - full).dark_gray(),
        format!(" {now}/{most}").into(),
        if block > Num::ZERO { format!(" +{block}").light_blue().bold() } else { "".into() },
    ]
}

/// Each boon and bane, with its stacks or its rounds left.
fn buff_bar(world: &View, entity: Entity) -> impl Iterator<Item = Span<'static>> {
    world.instances(entity).filter_map(|held| {
        let colour = match held.tags() {
            tags if tags.has(Tag::Boon) => Color::LightCyan,
            tags if tags.has(Tag::Bane) => Color::LightMagenta,
            _ => return None,
        };
        let text = match held.time() {
            Some(time) => format!("{}({}) ", held.effect(), time.left.whole()),
            None => format!("{}×{} ", held.effect(), held.stacks()),
        };
        Some(text.fg(colour))
    })
}

fn draw_room(frame: &mut Frame, area: Rect, game: &Game, forecast: &[Entry]) {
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

    let monsters = run.monsters();
    let is_roomy = monsters.len() * 3 <= usize::from(area.height - 1);
    let mut lines = Vec::new();
    for monster in monsters {
        let name = format!("{:<12}", words::name(world, monster));
        let mut first = if game.target() == Some(monster) {
            vec!["▶ ".yellow(), name.yellow().bold()]
        } else {
            vec!["  ".into(), name.into()]
        };
        first.extend(health_bar(world, monster, Color::Red));
        let armour = world.stat(monster, Stat::Armour).filter(|&armour| armour > Num::ZERO);
        first.extend(armour.map(|armour| format!(" armour {armour}").dark_gray()));
        let intent = format!("  {} ", intent(run, monster, forecast)).light_red();
        lines
            .extend([first.into(), [intent].into_iter().chain(buff_bar(world, monster)).collect()]);
        lines.extend(is_roomy.then(Line::default));
    }
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

/// What a monster does in a forecast, as `will bite 4`.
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
                *act += &format!(" {}", entry.adjusted.floor());
            }
            (What::Hit(_), Some(act)) if entry.prevented => *act += " and miss",
            _ => {}
        }
    }
    if acts.is_empty() { "will not act".into() } else { format!("will {}", acts.join(", ")) }
}

fn draw_moves(frame: &mut Frame, area: Rect, game: &Game) {
    let block = panel("Moves");
    let width = usize::from(block.inner(area).width);
    let rows = game.run.moves().into_iter().enumerate().map(|(row, choice)| {
        let (key, label) = (hotkey(row, choice).unwrap_or(' '), words::label(choice));
        let rest = width.saturating_sub(label.len() + 2);
        match game.run.check(choice, game.target()) {
            Err(refusal) => {
                format!("{key} {label}{:>rest$}", words::why(refusal)).dark_gray().into()
            }
            Ok(()) => {
                let is_spent = choice == Move::EndTurn && game.run.pool(Pool::Energy) == Num::ZERO;
                let label = if is_spent { label.yellow().bold() } else { label.into() };
                let price = format!("{:>rest$}", tooltip::price(&game.run, choice));
                Line::from(vec![format!("{key} ").cyan(), label, price.into()])
            }
        }
    });
    let list = List::new(rows).block(block).scroll_padding(1);
    let list = list.highlight_style(Style::new().fg(Color::Black).bg(Color::Gray));
    frame.render_stateful_widget(
        list,
        area,
        &mut ListState::default().with_selected(Some(game.cursor)),
    );
}

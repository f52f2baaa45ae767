//! Draws a game: the hero, the room, the moves, the tooltip and the log.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{List, ListState, Paragraph};

use super::game::{Game, hotkey};
use super::widgets::{buff_bar, health_bar, panel, prose};
use super::{room, sheet, tooltip, words};
use crate::rules::constants::{FLOORS, ROOMS_PER_FLOOR};
use crate::rules::{Entry, Num, Pile, Pool, Stat, What};
use crate::run::{Move, Run};

pub fn draw(frame: &mut Frame, area: Rect, game: &mut Game, save_error: Option<&String>) {
    let [top, body, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
    draw_header(frame, top, &game.run);
    let footer = match game.notice.as_ref().or(save_error) {
        Some(notice) => Line::from(format!(" {notice}")).light_red().bold(),
        None => key_help(game),
    };
    frame.render_widget(footer, bottom);

    if let Some(scroll) = &mut game.sheet {
        let lines = sheet::lines(&game.run, panel("Sheet").inner(body).width.into());
        *scroll = (*scroll).min((lines.len() as u16).saturating_sub(body.height - 2));
        let sheet = Paragraph::new(lines).scroll((*scroll, 0));
        return frame.render_widget(sheet.block(panel("Sheet")), body);
    }

    let [left, right] = Layout::horizontal([Length(area.width * 2 / 5 + 4), Fill(1)]).areas(body);
    let upper = if area.height < 28 { 8 } else { 11 };
    // A market's long list takes rows from its neighbours, so that no move is out of sight.
    let spare = body.height.saturating_sub(game.run.moves().len() as u16 + 2);
    let bag = spare.saturating_sub(6).min(5);
    let rows = [Length(upper.min(spare - bag)), Fill(1), Length(bag)];
    let [hero, moves, bag] = Layout::vertical(rows).areas(left);

    let (topic, advice) = game.selected().map_or_else(Default::default, |choice| {
        (words::label(&game.run, choice), tooltip::lines(&game.run, choice, game.target()))
    });
    let width = panel("").inner(right).width.into();
    let rows: usize = advice.iter().map(|line| words::wrap(&line.to_string(), width).len()).sum();
    let tip = if rows == 0 { 0 } else { rows.max(4) as u16 + 2 };
    let [room, tip, log] = Layout::vertical([Length(upper), Length(tip), Fill(1)]).areas(right);

    let (run, forecast) = (&game.run, game.run.forecast());
    let title =
        format!("{}, level {}", words::name(run.world(), run.hero()), run.stat(Stat::Level));
    frame.render_widget(prose(hero_lines(run, &forecast)).block(panel(&title)), hero);
    room::draw(frame, room, game, &forecast);
    draw_moves(frame, moves, game);

    let items = words::bag(run).map(|(item, count)| format!("{item}×{count}"));
    let pack = run.world().pile(run.hero(), Pile::Pack).map(|it| words::gear(run.world(), it));
    let items: Vec<_> = items.chain(pack).collect();
    frame.render_widget(prose(vec![items.join(", ").into()]).block(panel("Bag")), bag);

    frame.render_widget(prose(advice).block(panel(&topic)), tip);

    let inside = panel("Log").inner(log);
    let lines = game.log.lines(inside.width.into(), inside.height.into());
    frame.render_widget(Paragraph::new(lines).block(panel("Log")), log);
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
    let money = format!("{} ", words::amount_in_full(Pool::Money, run.pool(Pool::Money)));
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
    let [might, armour, goal] = [Stat::Might, Stat::Armour, Stat::NextLevel].map(|it| run.stat(it));
    let experience = run.pool(Pool::Experience);
    lines.push(format!("Might {might}  Armour {armour}  XP {experience}/{goal}").into());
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

fn draw_moves(frame: &mut Frame, area: Rect, game: &Game) {
    let block = panel("Moves");
    if game.run.ending().is_some() {
        let rows = [("n ", "New run"), ("q ", "Quit")];
        let rows = rows.map(|(key, label)| Line::from(vec![key.cyan(), label.into()]));
        return frame.render_widget(List::new(rows).block(block), area);
    }
    let width = usize::from(block.inner(area).width);
    let rows = game.run.moves().into_iter().enumerate().map(|(row, choice)| {
        let (key, label) = (hotkey(row, choice).unwrap_or(' '), words::label(&game.run, choice));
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

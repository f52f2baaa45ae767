//! The pieces that several panels share.

use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};

use crate::rules::{Entity, Num, Pool, Tag, View};

pub fn panel(title: &str) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    block.border_style(Color::DarkGray).title(title.fg(Color::Reset).bold())
}

pub fn prose(lines: Vec<Line<'static>>) -> Paragraph<'static> {
    Paragraph::new(lines).wrap(Wrap { trim: true })
}

pub fn health_bar(world: &View, entity: Entity, colour: Color) -> [Span<'static>; 4] {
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
pub fn buff_bar(world: &View, entity: Entity) -> impl Iterator<Item = Span<'static>> {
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

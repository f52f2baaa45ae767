//! What could be typed next, as the grammar itself sees it.

use std::cell::OnceCell;

use super::ast::BlockKind;
use super::text::{Document, SourceLine, TokenKind, on_one_line};
use super::words::{self, BLOCKS, DECLARATIONS, PLAY_FILE, STATEMENTS, STEPS};
use super::{Dialect, grammar};
use crate::source::Sources;

#[derive(Clone, Debug, Default)]
pub struct Continuations {
    pub keywords: Vec<&'static str>,
    /// What a name would stand for here, in a message's words: "a pool", "an effect or a tag".
    pub name: Option<&'static str>,
}

/// What can follow `before`, which is a file's text up to where a word starts.
pub fn continuations(dialect: Dialect, before: &str) -> Continuations {
    let in_rows = last_block_of_rows(before).map(lifted);
    let before = &with_last_line_joined(dialect, in_rows.as_deref().unwrap_or(before));
    let mut lines = before.rsplit('\n');
    let line = lines.next().unwrap_or_default();
    let is_indented = line.starts_with([' ', '\t']);
    let mut above =
        lines.clone().filter(|line| is_indented && line.starts_with(char::is_alphabetic));
    let mut header = above.next().unwrap_or_default();
    if dialect == Dialect::Catalog && kind_of(header) == Some(BlockKind::Thing) {
        header = part_of_thing(line, lines).unwrap_or(header);
    }
    if line.trim().is_empty() {
        return first_words(dialect, is_indented.then_some(header));
    }
    let mut sources = Sources::new();
    let file = sources.add("", format!("{header}\n{line}"));
    let mut document = Document::new(&sources, file, dialect);
    let Some(last) = document.lines.last_mut() else { return Continuations::default() };
    let is_free = |kind| matches!(kind, TokenKind::Prose | TokenKind::Path | TokenKind::Stray);
    if last.comment.is_some() || last.tokens.iter().any(|token| is_free(token.kind)) {
        return Continuations::default();
    }
    last.continuations = Some(OnceCell::new());
    match dialect {
        Dialect::Catalog => drop(grammar::catalog(&document)),
        Dialect::Plays => drop(grammar::plays(&document)),
    }
    let found = document.lines.pop().and_then(|line| line.continuations?.into_inner());
    // A name alone on a line of an effect is the start of a modifier.
    let mut found = found.unwrap_or_else(|| match kind_of(header) {
        Some(BlockKind::Effect) => keywords(&["increased", "reduced"]),
        _ => Continuations::default(),
    });
    // The grammar takes `until` for a keyword only once it has seen what follows.
    if dialect == Dialect::Plays && matches!(line.trim(), "advance" | "repeat") {
        found.keywords.push("until");
    }
    found.keywords.sort_unstable();
    found.keywords.dedup();
    found
}

/// The `rows` line that a text ends on or under, and all that follows it.
pub fn last_block_of_rows(text: &str) -> Option<&str> {
    let starts = text.rmatch_indices('\n').map(|(end, _)| end + 1).chain([0]);
    let block =
        starts.map(|start| &text[start..]).find(|it| it.starts_with(char::is_alphabetic))?;
    (block.starts_with("rows ") && !block.ends_with('\n')).then_some(block)
}

/// The lines under a `rows` at the left edge, with a name for each placeholder.
fn lifted(block: &str) -> String {
    let Some((_, below)) = block.split_once('\n') else { return block.to_owned() };
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let edge = below.split('\n').filter(|line| !line.is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<_> = below.split('\n').map(|line| line.get(edge..).unwrap_or("")).collect();
    let outside = |part: &str| {
        part.split_once('}').map_or(format!("{{{part}"), |(_, after)| format!("Cell{after}"))
    };
    let text = lines.join("\n");
    let mut parts = text.split('{');
    parts.next().map(str::to_owned).into_iter().chain(parts.map(outside)).collect()
}

/// The same text, in which a last line that goes on from those above it is one with them.
fn with_last_line_joined(dialect: Dialect, before: &str) -> String {
    const LINES_TO_LOOK_BACK: usize = 100;
    let from = before.rmatch_indices('\n').nth(LINES_TO_LOOK_BACK).map_or(0, |(end, _)| end + 1);
    let mut sources = Sources::new();
    // The word that is to come makes a line of code of an empty one.
    let file = sources.add("", format!("{}x", &before[from..]));
    let document = Document::new(&sources, file, dialect);
    let parts: Vec<_> = document.lines.last().into_iter().flat_map(SourceLine::parts).collect();
    let [([first, ..], _), .., (_, None)] = parts[..] else { return before.to_owned() };
    let Some((above, line)) = before.split_at_checked(from + first.span.start as usize) else {
        return before.to_owned();
    };
    format!("{above}{} ", on_one_line(line))
}

/// A header for the lines under a `use` or a `worn`, if `line` is one. `above` runs upwards.
fn part_of_thing<'a>(line: &str, above: impl Iterator<Item = &'a str>) -> Option<&'static str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let code = above.filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let (mut least, mut outermost) = (indent(line), None);
    for line in code.take_while(|line| indent(line) > 0) {
        if indent(line) < least {
            (least, outermost) = (indent(line), line.split_whitespace().next());
        }
    }
    match outermost? {
        "use" => Some("ability Used"),
        "worn" => Some("effect Worn"),
        _ => None,
    }
}

/// What a line can start with, under this header or at the left edge.
fn first_words(dialect: Dialect, header: Option<&str>) -> Continuations {
    match (dialect, header.map(kind_of)) {
        (Dialect::Plays, None) => keywords(PLAY_FILE),
        (Dialect::Plays, Some(_)) => keywords(STEPS),
        (Dialect::Catalog, None) => keywords(DECLARATIONS),
        (Dialect::Catalog, Some(None)) => {
            let keyword = header.and_then(|header| header.split_whitespace().next());
            let is_described = keyword.is_some_and(|it| words::DESCRIBED.contains(&it));
            keywords(if is_described { words::TEXTS } else { &[] })
        }
        (Dialect::Catalog, Some(Some(kind))) if words::holds_statements(kind) => Continuations {
            keywords: [words::members(kind), STATEMENTS].concat(),
            name: Some(if kind == BlockKind::Effect { "a stat or a routine" } else { "a routine" }),
        },
        (Dialect::Catalog, Some(Some(kind))) => keywords(words::members(kind)),
    }
}

fn kind_of(header: &str) -> Option<BlockKind> {
    let keyword = header.split_whitespace().find(|word| *word != "extend")?;
    BLOCKS.iter().find(|(word, _)| *word == keyword).map(|(_, kind)| *kind)
}

fn keywords(words: &[&'static str]) -> Continuations {
    Continuations { keywords: words.to_vec(), name: None }
}

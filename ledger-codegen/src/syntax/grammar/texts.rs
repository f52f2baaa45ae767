//! `label` and `text` lines, and what a play expects of them.

use ledger_runtime::rules::glue::{Piece, pieces};

use super::input::*;
use super::reader::{Lines, Reader};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::*;
use crate::syntax::text::{SourceLine, composed, is_name};

impl Reader {
    /// The `label` and `text` lines under a `stat`, `pool`, `item` or `pile`.
    pub(super) fn texts_under(&mut self, lines: Lines) -> Vec<Member> {
        let member = |line: &&SourceLine| {
            line.depth.set(1);
            let kind = self.member(BlockKind::Archetype, false, line);
            Member { kind, doc: line.doc.clone(), line: line.line() }
        };
        lines.iter().map(member).collect()
    }
}

/// What follows `label` or `text`.
pub fn pattern(input: &mut Input) -> Parsed<TextPattern> {
    let in_rows = input.first().is_some_and(|token| token.in_rows);
    if take(input, Role::Wording, |token| token.is_placeholder()).is_ok() {
        return Ok(TextPattern { text: String::new(), values: Vec::new() });
    }
    let quoted = exact_text(input, "what it says")?;
    mark_behind(input, Role::Wording);
    let mut pattern = TextPattern { text: unescaped(&quoted)?, values: Vec::new() };
    for (offset, piece) in pieces(&quoted.text) {
        let (length, message) = match piece {
            Piece::Plain(_) => continue,
            // It may name a column. If not, each row's own text is refused.
            Piece::Value { .. } if in_rows => continue,
            Piece::Value { name, is_percent } if is_name(name) => {
                let span = inside(&quoted, offset + 1, name.len());
                pattern.values.push((Name { text: composed(name), span }, is_percent));
                continue;
            }
            Piece::Value { name, is_percent } => {
                (name.len() + usize::from(is_percent) + 2, "these braces do not hold one name")
            }
            Piece::LoneBrace => (1, "this brace has no partner"),
        };
        let error = Diagnostic::error(inside(&quoted, offset, length), message);
        let error = error.hint("`{Name}` or `{Name%}` stands for a `show` or a constant");
        return Err(error.hint("for a brace itself, write `{{` or `}}`").into());
    }
    Ok(pattern)
}

/// What follows the `shows` of `.label` or `.text`, where braces stand for themselves.
pub fn expected_text(input: &mut Input) -> Parsed<String> {
    unescaped(&exact_text(input, "what it should say")?)
}

fn unescaped(quoted: &Text) -> Parsed<String> {
    let (mut text, mut letters) = (String::new(), quoted.text.char_indices());
    while let Some((offset, letter)) = letters.next() {
        let escaped = if letter == '\\' { letters.next() } else { None };
        text.push(match escaped {
            None => letter,
            Some((_, 'n')) => '\n',
            Some((_, itself @ ('"' | '\\'))) => itself,
            Some((_, other)) => {
                let message = format!("`\\{}` is an unknown escape", other.escape_debug());
                let error =
                    Diagnostic::error(inside(quoted, offset, 1 + other.len_utf8()), message);
                let hint = r#"there are `\"`, `\\` and `\n`; a brace is written twice"#;
                return Err(error.hint(hint).into());
            }
        });
    }
    Ok(composed(&text))
}

/// The span of some bytes between the quotes.
fn inside(quoted: &Text, offset: usize, length: usize) -> Span {
    let start = quoted.span.start + 1 + offset as u32;
    Span { start, end: start + length as u32, ..quoted.span }
}

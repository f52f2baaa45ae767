//! One line: its indent, its tokens and its comment.

use std::cell::{Cell, OnceCell};

use super::{Role, Token, TokenKind, composed, tokens};
use crate::source::{FileId, Span};
use crate::syntax::ast::Line;
use crate::syntax::{Continuations, Dialect, limits};

#[derive(Debug)]
pub struct SourceLine<'s> {
    pub margin: &'s str,
    /// The margin's width, once tabs are settled.
    pub indent: usize,
    pub tokens: Vec<Token<'s>>,
    /// From its first token to its last.
    pub span: Span,
    /// With its `#`.
    pub comment: Option<(&'s str, Span)>,
    /// The comment directly above.
    pub doc: String,
    /// Past the limit, only its first tokens are kept.
    pub too_long: bool,
    /// How many steps in it belongs, as the grammar found.
    pub depth: Cell<usize>,
    /// If there is a cell, the grammar puts in it what the line could go on with.
    pub continuations: Option<OnceCell<Continuations>>,
}

impl<'s> SourceLine<'s> {
    pub fn new(file: FileId, start: u32, text: &'s str, dialect: Dialect) -> Self {
        let span = |from: usize, length: usize| {
            let start = start + from as u32;
            Span { file, start, end: start + length as u32 }
        };
        // A mark is left at the start of a line when two files are joined.
        let unmarked = text.trim_start_matches('\u{feff}');
        let rest = unmarked.trim_start();
        let margin = &unmarked[..unmarked.len() - rest.len()];
        let from = text.len() - rest.len();
        let (code, comment) = rest.split_at(comment_start(rest));
        let comment_from = from + code.len();
        let (code, comment) = (code.trim_end(), comment.trim_end());
        let too_long = code.len() > limits::LINE_BYTES;
        let code = if too_long { &code[..code.floor_char_boundary(64)] } else { code };

        let code_span = span(from, code.len());
        let mut tokens = tokens(file, code_span.start, code);
        if dialect == Dialect::Plays
            && let Some((index, kind)) = free_text(&tokens)
            && let Some(first) = tokens.get(index)
        {
            let text = &code[(first.span.start - code_span.start) as usize..];
            let free = Token { kind, text, span: first.span.to(code_span), ..first.clone() };
            tokens.truncate(index);
            tokens.push(free);
        }
        Self {
            margin,
            indent: margin.chars().count(),
            tokens,
            span: code_span,
            comment: (!comment.is_empty()).then(|| (comment, span(comment_from, comment.len()))),
            doc: String::new(),
            too_long,
            depth: Cell::new(0),
            continuations: None,
        }
    }

    pub fn is_code(&self) -> bool {
        !self.tokens.is_empty()
    }

    pub fn is_comment(&self) -> bool {
        !self.is_code() && self.comment.is_some()
    }

    pub fn is_blank(&self) -> bool {
        !self.is_code() && self.comment.is_none()
    }

    pub fn is_indented(&self) -> bool {
        !self.margin.is_empty()
    }

    /// The text of a token, or nothing past the last.
    pub fn word(&self, index: usize) -> &'s str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// Its comment, without the marks.
    pub fn comment_text(&self) -> &'s str {
        let text = self.comment.map_or("", |(text, _)| text).trim_start_matches('#');
        text.strip_prefix(char::is_whitespace).unwrap_or(text)
    }

    /// The line as the tree holds it. Call this once the grammar has read it.
    pub fn line(&self) -> Line {
        let text = self.spaced();
        Line { span: self.span, text: if text.is_ascii() { text } else { composed(&text) } }
    }

    /// Its tokens as written, in canonical spacing.
    pub fn spaced(&self) -> String {
        let mut text = String::with_capacity((self.span.end - self.span.start) as usize + 8);
        for (index, token) in self.tokens.iter().enumerate() {
            if index > 0 && is_apart(&self.tokens[index - 1], token) {
                text.push(' ');
            }
            if token.kind == TokenKind::Prose {
                let words = token.text.split([' ', '\t']).filter(|word| !word.is_empty());
                text.push_str(&words.collect::<Vec<_>>().join(" "));
            } else {
                text.push_str(token.text);
            }
        }
        text
    }
}

fn is_apart(left: &Token, right: &Token) -> bool {
    let is_symbol = |token: &Token, among: &[&str]| {
        token.kind == TokenKind::Symbol && among.contains(&token.text)
    };
    if right.role.get() == Role::Unread {
        return !left.touches(right);
    }
    !(is_symbol(left, &["(", "."])
        || is_symbol(right, &[")", ",", ".", ":"])
        || left.role.get() == Role::Sign
        || right.role.get() == Role::Call)
}

/// The offset of the first `#` outside quotes, or else the length.
fn comment_start(text: &str) -> usize {
    let mut offset = 0;
    while let Some(found) = text[offset..].find(['#', '"']) {
        offset += found + 1;
        if text.as_bytes()[offset - 1] == b'#' {
            return offset - 1;
        }
        offset += text[offset..].find('"').map_or(0, |close| close + 1);
    }
    text.len()
}

/// Where a play's line stops being tokens.
fn free_text(tokens: &[Token]) -> Option<(usize, TokenKind)> {
    let reads = |at: usize, words: &[&str]| {
        tokens[at..].iter().take(words.len()).map(|token| token.text).eq(words.iter().copied())
    };
    match tokens.first()?.text {
        "covers" => Some((1, TokenKind::Prose)),
        "catalog" if !tokens.get(1)?.text.starts_with(['"', '“', '”', '„', '‘']) => {
            Some((1, TokenKind::Path))
        }
        "expect" => (0..tokens.len()).find_map(|at| {
            let origins = [&["from", "content", ":"][..], &["from", "a", "run", ":"]];
            let origin = origins.into_iter().find(|words| reads(at, words))?;
            Some((at + origin.len(), TokenKind::Prose))
        }),
        _ => None,
    }
}

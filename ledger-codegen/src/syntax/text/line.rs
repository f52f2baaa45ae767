//! One line: its indent, its tokens and its comment, with those of the lines that it goes on over.

use std::cell::{Cell, OnceCell};

use super::{Role, Token, TokenKind, composed, quoted, tokens};
use crate::source::{FileId, Span};
use crate::syntax::ast::Line;
use crate::syntax::{Continuations, Dialect, limits};

/// With its `#`.
pub type Comment<'s> = (&'s str, Span);

#[derive(Debug)]
pub struct SourceLine<'s> {
    pub margin: &'s str,
    /// The margin's width, once tabs are settled. Under `rows`, it counts from the block's own edge.
    pub indent: usize,
    pub in_rows: bool,
    pub tokens: Vec<Token<'s>>,
    /// From its first token to its last.
    pub span: Span,
    pub comment: Option<Comment<'s>>,
    /// For each line that it goes on over: where its tokens start, and its comment.
    continued: Vec<(usize, Option<Comment<'s>>)>,
    /// A bracket that nothing closes.
    pub unclosed: Option<Span>,
    /// Its first line as written, without margin and comment.
    code: &'s str,
    /// The bytes of code in all its lines.
    length: usize,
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
        let mut line = Self {
            margin,
            indent: margin.chars().count(),
            in_rows: false,
            tokens: tokens(file, code_span.start, code),
            span: code_span,
            comment: (!comment.is_empty()).then(|| (comment, span(comment_from, comment.len()))),
            continued: Vec::new(),
            unclosed: None,
            code,
            length: code.len(),
            doc: String::new(),
            too_long,
            depth: Cell::new(0),
            continuations: None,
        };
        if dialect == Dialect::Plays
            && let Some(index) = prose_of_origin(&line.tokens)
        {
            line.free_text(index, TokenKind::Prose);
        }
        line
    }

    /// Reads the free text of `covers` and `catalog`, which are keywords only where a line starts.
    pub fn start_in_plays(&mut self) {
        match self.word(0) {
            "covers" => self.free_text(1, TokenKind::Prose),
            "catalog" if !self.word(1).starts_with(['"', '“', '”', '„', '‘']) => {
                self.free_text(1, TokenKind::Path)
            }
            _ => {}
        }
    }

    /// Makes one token of all from this one on.
    fn free_text(&mut self, index: usize, kind: TokenKind) {
        let Some(first) = self.tokens.get(index) else { return };
        let text = &self.code[(first.span.start - self.span.start) as usize..];
        let free = Token { kind, text, span: first.span.to(self.span), ..first.clone() };
        self.tokens.splice(index.., [free]);
    }

    /// Takes the next line as a part of this one.
    pub fn go_on(&mut self, next: Self) {
        if next.is_code() {
            self.span = self.span.to(next.span);
        }
        if !next.is_blank() {
            self.continued.push((self.tokens.len(), next.comment));
        }
        self.length += next.length;
        self.too_long |= next.too_long || self.length > limits::LINE_BYTES;
        self.tokens.extend(next.tokens);
    }

    /// The tokens and the comment of each line that it is written on.
    pub fn parts(&self) -> impl Iterator<Item = (&[Token<'s>], Option<Comment<'s>>)> {
        let starts = [(0, self.comment)].into_iter().chain(self.continued.iter().copied());
        let ends = self.continued.iter().map(|part| part.0).chain([self.tokens.len()]);
        starts.zip(ends).map(|((start, comment), end)| (&self.tokens[start..end], comment))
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

    pub fn starts_rows(&self) -> bool {
        self.word(0) == "rows" && self.margin.is_empty()
    }

    pub fn is_indented(&self) -> bool {
        self.indent > 0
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

    pub fn spaced(&self) -> String {
        spaced(&self.tokens)
    }
}

/// Tokens as written, in canonical spacing.
pub fn spaced(tokens: &[Token]) -> String {
    let mut text = String::with_capacity(tokens.iter().map(|token| token.text.len() + 1).sum());
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && is_apart(&tokens[index - 1], token) {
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

/// Text that may go on over several lines, as one line with no comments.
pub fn on_one_line(text: &str) -> String {
    let mut joined = String::new();
    for line in text.lines().map(|line| line[..comment_start(line)].trim()) {
        let is_tight = joined.is_empty() || joined.ends_with('(') || line.starts_with([')', ',']);
        joined.extend([if is_tight || line.is_empty() { "" } else { " " }, line]);
    }
    joined
}

pub fn is_apart(left: &Token, right: &Token) -> bool {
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

/// The offset of the first `#` outside quotes and placeholders, or else the length.
fn comment_start(text: &str) -> usize {
    let mut offset = 0;
    while let Some(found) = text[offset..].find(['#', '"', '{']) {
        offset += found + 1;
        if text.as_bytes()[offset - 1] == b'{' {
            let end = text[offset..].find(['{', '}']);
            offset += end.filter(|end| text[offset + end..].starts_with('}')).unwrap_or(0);
            continue;
        }
        if text.as_bytes()[offset - 1] == b'#' {
            return offset - 1;
        }
        offset += quoted::length(text, offset - 1).map_or(0, |length| length - 1);
    }
    text.len()
}

/// Where the prose of an origin starts.
fn prose_of_origin(tokens: &[Token]) -> Option<usize> {
    let reads = |at: usize, words: &[&str]| {
        tokens[at..].iter().take(words.len()).map(|token| token.text).eq(words.iter().copied())
    };
    (0..tokens.len()).find_map(|at| {
        let origins = [&["from", "content", ":"][..], &["from", "a", "run", ":"]];
        Some(at + origins.into_iter().find(|words| reads(at, words))?.len())
    })
}

//! Tokens. Any text has them: what is no part of the language is a `Stray`, and is reported only
//! if the grammar comes to it.

use std::cell::Cell;

use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;
use winnow::combinator::{alt, dispatch, opt, peek, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_while};

use super::quoted;
use crate::source::{FileId, Span};
use crate::syntax::words::RESERVED;

#[derive(Clone, Debug)]
pub struct Token<'s> {
    pub kind: TokenKind,
    pub text: &'s str,
    pub span: Span,
    pub role: Cell<Role>,
    pub in_rows: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Also a placeholder, with the letters or the `%` that touch it.
    Word,
    /// With its `%` or any letters that touch it.
    Number,
    /// With its quotes.
    Text,
    Symbol,
    /// The rest of a line that is free text.
    Prose,
    /// The rest of a `catalog` line, when it has no quotes.
    Path,
    Stray,
}

/// What the grammar found a token to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Unread,
    Plain,
    Keyword,
    /// A `-` before a value, not between two.
    Sign,
    /// The `(` of a call.
    Call,
    Coin,
    /// The word `ticks`.
    Unit,
    /// A name in a list, and whether it is a tag's.
    Listed {
        is_tag: bool,
    },
    /// A tag's name, alone.
    Tag,
    /// A placeholder that stands for a value.
    Value,
    /// A label or a text, in quotes or as a placeholder.
    Wording,
}

impl Token<'_> {
    /// Whether it is a word that can be a name.
    pub fn is_name(&self) -> bool {
        self.kind == TokenKind::Word && !RESERVED.contains(&self.text)
    }

    pub fn is_placeholder(&self) -> bool {
        self.kind == TokenKind::Word && self.text.contains('{')
    }

    pub fn touches(&self, next: &Token) -> bool {
        self.span.end == next.span.start
    }
}

/// The tokens of a text that has no comment, and that starts at an offset in its file.
pub fn tokens(file: FileId, offset: u32, text: &str) -> Vec<Token<'_>> {
    let mut rest = text;
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t']);
        let start = offset + (text.len() - rest.len()) as u32;
        let closed = rest.starts_with('"').then(|| quoted::length(text, text.len() - rest.len()));
        let lexed = match closed.flatten() {
            Some(length) => Ok((TokenKind::Text, rest.next_slice(length))),
            None => token.with_taken().parse_next(&mut rest),
        };
        let Ok((kind, text)) = lexed else { return tokens };
        let span = Span { file, start, end: start + text.len() as u32 };
        tokens.push(Token { kind, text, span, role: Cell::new(Role::Unread), in_rows: false });
    }
}

/// Text in Unicode's composed form, in which names are compared.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// Whether something can be called this.
pub fn is_name(text: &str) -> bool {
    let short = composed(text).chars().count() <= crate::syntax::limits::NAME_LENGTH;
    short
        && !text.contains('{')
        && matches!(&tokens(FileId(0), 0, text)[..], [one] if one.is_name() && one.text == text)
}

type Lexed<T> = Result<T, EmptyError>;

fn token(input: &mut &str) -> Lexed<TokenKind> {
    dispatch! { peek(any);
        '0'..='9' => number.value(TokenKind::Number),
    '{' => alt((word.value(TokenKind::Word), any.value(TokenKind::Stray))),
    first if first == '_' || is_xid_start(first) => word.value(TokenKind::Word),
        '<' | '>' | '=' | '!' | '+' | '-' | '*' | '/' | '&' | '|' => operator,
        '(' | ')' | ',' | '.' | ':' => any.value(TokenKind::Symbol),
        _ => any.value(TokenKind::Stray),
    }
    .parse_next(input)
}

fn word(input: &mut &str) -> Lexed<()> {
    let placeholder = ('{', take_till(1.., ['{', '}']), '}', opt('%'));
    repeat(1.., alt((take_while(1.., is_xid_continue).void(), placeholder.void())))
        .parse_next(input)
}

fn number(input: &mut &str) -> Lexed<()> {
    let digits = || (one_of('0'..='9'), take_while(0.., ('0'..='9', '_')));
    let unit = alt(("%", take_while(0.., is_xid_continue)));
    (digits(), opt(('.', digits())), unit).void().parse_next(input)
}

fn operator(input: &mut &str) -> Lexed<TokenKind> {
    let foreign = ["==", "<>", "=>", "=<", "&&", "||", "+=", "-=", "*=", "/=", "**", "//"];
    alt((
        alt(["<=", ">=", "!="]).value(TokenKind::Symbol),
        alt(foreign).value(TokenKind::Stray),
        one_of(['!', '&', '|']).value(TokenKind::Stray),
        any.value(TokenKind::Symbol),
    ))
    .parse_next(input)
}

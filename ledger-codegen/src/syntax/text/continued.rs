//! A line goes on over the next for as long as a round bracket is open.

use std::collections::VecDeque;

use super::{SourceLine, Token, TokenKind};
use crate::source::Span;
use crate::syntax::limits;
use crate::syntax::words::{BLOCKS, DECLARATIONS, PLAY_FILE, STATEMENTS, STEPS, members};

/// Joins to a line those that it goes on over. `unclosed` counts the brackets that nothing closes.
pub fn join<'s>(
    line: &mut SourceLine<'s>,
    below: &mut VecDeque<SourceLine<'s>>,
    unclosed: &mut usize,
) {
    let mut open = Vec::new();
    follow(&line.tokens, &mut open);
    // Each search for a bracket that is never closed reads the whole file, so they are limited.
    if open.is_empty() || line.too_long || *unclosed > limits::ERRORS {
        return;
    }
    let last = below.iter().position(|next| {
        follow(&next.tokens, &mut open);
        open.is_empty()
    });
    let count = last.map_or_else(|| meant_to_follow(line, below), |last| last + 1);
    below.drain(..count).for_each(|next| line.go_on(next));
    line.unclosed = open.first().copied();
    *unclosed += usize::from(line.unclosed.is_some());
}

/// Keeps `open` as the brackets that are open after these tokens.
pub fn follow(tokens: &[Token], open: &mut Vec<Span>) {
    for token in tokens {
        match (token.kind, token.text) {
            (TokenKind::Symbol, "(") => open.push(token.span),
            (TokenKind::Symbol, ")") => _ = open.pop(),
            _ => {}
        }
    }
}

/// How many lines seem to belong to one whose bracket is never closed. The rest are read as usual.
fn meant_to_follow(line: &SourceLine, below: &VecDeque<SourceLine>) -> usize {
    let starts_a_line = |word| {
        let lists = BLOCKS.iter().map(|(_, kind)| members(*kind));
        let mut lists = lists.chain([DECLARATIONS, STATEMENTS, PLAY_FILE, STEPS]);
        word != "else" && lists.any(|list| list.contains(&word))
    };
    let code = below.iter().zip(1..).filter(|(next, _)| next.is_code());
    code.take_while(|(next, _)| next.indent > line.indent && !starts_a_line(next.word(0)))
        .last()
        .map_or(0, |(_, count)| count)
}

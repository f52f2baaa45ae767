//! What each piece of a file is, for colouring it.

use super::text::{Role, SourceLine, TokenKind};
use crate::source::{FileId, Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Keyword,
    /// Also the words that stand for values, such as `holder`, `amount` and `min`.
    Name,
    /// With its unit or coin.
    Number,
    /// Text in quotes, and a path.
    Text,
    /// The free text of an origin or a `covers` line.
    Prose,
    Symbol,
    Comment,
}

/// Every token and comment of a file, in order. None spans two lines. The file may have errors.
pub fn highlight(sources: &Sources, file: FileId) -> Vec<(Span, Class)> {
    let mut pieces = Vec::new();
    let document = super::marked(sources, file).0;
    for (tokens, comment) in document.lines.iter().flat_map(SourceLine::parts) {
        pieces.extend(tokens.iter().map(|token| {
            let class = match (token.kind, token.role.get()) {
                (TokenKind::Number, _) | (_, Role::Coin | Role::Unit) => Class::Number,
                (TokenKind::Word, role) if role == Role::Keyword || !token.is_name() => {
                    Class::Keyword
                }
                (TokenKind::Word, _) => Class::Name,
                (TokenKind::Text | TokenKind::Path, _) => Class::Text,
                (TokenKind::Prose, _) => Class::Prose,
                (TokenKind::Symbol | TokenKind::Stray, _) => Class::Symbol,
            };
            (token.span, class)
        }));
        pieces.extend(comment.map(|(_, span)| (span, Class::Comment)));
    }
    pieces
}

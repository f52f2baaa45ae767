//! The patterns of labels and texts. The compiler and the `ledger` command read them with this too.

use alloc::string::String;
use core::fmt;

/// A part of a pattern.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece<'p> {
    Plain(&'p str),
    /// `{Name}` or `{Name%}`.
    Value {
        name: &'p str,
        is_percent: bool,
    },
    LoneBrace,
}

/// The parts of a pattern, each with its offset.
#[doc(hidden)]
pub fn pieces(pattern: &str) -> impl Iterator<Item = (usize, Piece<'_>)> {
    let mut rest = pattern;
    core::iter::from_fn(move || {
        let brace = |from: usize| rest[from..].find(['{', '}']).map(|found| from + found);
        let (piece, length) = match rest.as_bytes() {
            [] => return None,
            [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::Plain(&rest[..1]), 2),
            [b'{', ..] => match brace(1).filter(|&end| rest[end..].starts_with('}')) {
                Some(end) => {
                    let name = rest[1..end].strip_suffix('%').unwrap_or(&rest[1..end]);
                    (Piece::Value { name, is_percent: name.len() + 1 < end }, end + 1)
                }
                None => (Piece::LoneBrace, 1),
            },
            [b'}', ..] => (Piece::LoneBrace, 1),
            _ => {
                let end = brace(0).unwrap_or(rest.len());
                (Piece::Plain(&rest[..end]), end)
            }
        };
        let offset = pattern.len() - rest.len();
        rest = &rest[length..];
        Some((offset, piece))
    })
}

/// Why a pattern cannot be filled with the values of a [`Text`](crate::Text).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternError {
    /// It names a value that the text does not.
    UnknownName(String),
    /// It has `{Name%}`, and that value is a duration.
    PercentOfDuration(String),
    /// It has a brace that is neither doubled nor around a name.
    LoneBrace,
}

impl fmt::Display for PatternError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName(name) => write!(formatter, "the text has no value named {name:?}"),
            Self::PercentOfDuration(name) => {
                write!(formatter, "{name:?} is a duration, so it cannot be written with `%`")
            }
            Self::LoneBrace => formatter.write_str("a brace is not doubled, nor around a name"),
        }
    }
}

impl core::error::Error for PatternError {}

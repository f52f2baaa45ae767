//! Catalogs and plays as they are written. No name is resolved and nothing has a type.
//!
//! A tree exists for any text. A line that could not be read has been reported, and leaves either
//! nothing or an `Error` node, with `broken` set on what holds it. Later passes say nothing about
//! an `Error`, nor about what a broken declaration seems to lack.
//!
//! The parser settles the form of each line and which lines a declaration may hold. Whether a line
//! is repeated, and whether a statement or a word makes sense where it stands, is the checker's.

mod catalog;
mod expr;
mod play;
mod sheets;
mod statement;
mod things;

pub use catalog::*;
pub use expr::*;
pub use play::*;
pub use sheets::*;
pub use statement::*;
pub use things::*;

pub use crate::model::{
    BinaryOp, Follows, Group, Hook, HowMany, Line, Num, Operator, Party, Repeats, Rounding, Side,
    Sorting, Space, TextPart,
};
use crate::source::Span;

/// A name, or a keyword that stands where a name could.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// In Unicode's composed form.
    pub text: String,
    pub span: Span,
}

/// Text in double quotes.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// Without the quotes. There are no escapes. All but a path is in composed form.
    pub text: String,
    /// With the quotes.
    pub span: Span,
}

/// What a `label` or a `text` line says.
#[derive(Clone, Debug)]
pub struct TextPattern {
    /// In composed form. Braces are still doubled, and no other escape is left.
    pub text: String,
    /// The names in its braces, each with whether `%` follows.
    pub values: Vec<(Name, bool)>,
}

/// A value that a keyword stands for, and where the keyword is.
#[derive(Clone, Copy, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// `having A B`, or with `any`, `having A or B`.
#[derive(Clone, Debug)]
pub struct Having {
    pub any: bool,
    /// Never empty.
    pub tags: Vec<Name>,
}

/// What follows `as`. The first of the tags may be the word `same`.
#[derive(Clone, Debug, Default)]
pub struct Tagging {
    pub tags: Vec<Name>,
    pub without: Vec<Name>,
}

/// Two or three coordinates.
pub type Point = Vec<Expr>;

/// `Name = e`, after `with`.
#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Name,
    pub value: Expr,
}

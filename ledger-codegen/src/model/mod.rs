//! The checked program: what the checker gives and the emitter takes.
//!
//! A model exists only for content with no errors. Every name is an id, every expression has a
//! type, defaults are filled in, and `include`, `extend` and `like` are already applied.

mod catalog;
mod economy;
mod expr;
mod ids;
mod play;
mod space;
mod statement;
mod texts;
mod things;
mod visit;

pub use catalog::*;
pub use economy::*;
pub use expr::*;
pub use ids::*;
pub use ledger_runtime::Num;
pub use play::*;
pub use space::*;
pub use statement::*;
pub use texts::*;
pub use things::*;

use crate::source::Span;

/// What every declaration has.
#[derive(Clone, Debug, Default)]
pub struct Head {
    /// In Unicode's composed form.
    pub name: String,
    /// The name after `was`, unless that is still declared.
    pub was: Option<String>,
    /// The comment directly above, without its `#` marks. Lines are joined by `\n`.
    pub doc: String,
    /// The declaration's first line.
    pub line: Line,
}

/// One line of content.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub span: Span,
    /// In canonical spacing, with no indent and no comment.
    pub text: String,
}

/// A part of a declaration, with the line that states it.
#[derive(Clone, Debug)]
pub struct Stated<T> {
    pub value: T,
    pub line: Line,
}

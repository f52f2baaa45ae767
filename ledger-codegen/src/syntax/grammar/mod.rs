//! The grammar. The parsers of single lines are winnow parsers over tokens; `catalog`, `body`,
//! `block`, `play` and `play_blocks` put the lines together.

mod acting;
mod block;
mod body;
mod catalog;
mod complaint;
mod declaration;
mod economy;
mod effect;
mod entities;
mod expectation;
mod expr;
mod input;
mod literal;
mod loops;
mod play;
mod play_blocks;
mod pool;
mod property;
mod reader;
mod sheets;
mod space;
mod statement;
mod step;
mod texts;
mod thing;

pub use catalog::catalog;
pub use play::plays;

use super::ast::Expr;
use super::text::{SourceLine, Token};
use crate::diagnostic::Diagnostic;

/// Reads tokens that must be one expression.
pub fn value(tokens: &[Token]) -> Result<Expr, Diagnostic> {
    reader::refuse_placeholders(tokens)?;
    reader::attempt(tokens, input::State::default(), &expr::expr)
}

/// Reads a step for the notes that this leaves on its tokens.
pub fn mark_step(line: &SourceLine) {
    reader::Reader::default().read(line, step::step);
}

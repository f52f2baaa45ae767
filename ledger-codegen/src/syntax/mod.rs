//! Reading text into trees. Parsing gives a tree and diagnostics, never one or the other.
//!
//! `text` cuts a file into lines and tokens, and cannot fail. `grammar` reads one line at a time,
//! so a mistake costs that line alone. As it reads, it notes what each token turned out to be and
//! how deep each line belongs, which is all that `format` and `highlight` need. `complete` asks it
//! what it looked for at the end of a line.

pub mod ast;
mod complete;
mod format;
mod grammar;
mod highlight;
pub mod limits;
mod text;
pub mod words;

use std::path::Path;

pub use complete::{Continuations, continuations, last_block_of_rows};
pub use format::format;
pub use highlight::{Class, highlight};
pub use text::{composed, is_name, on_one_line};

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};
use text::Document;

/// The two kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Catalog,
    Plays,
}

impl Dialect {
    /// Any file but a `.play` is a catalog.
    pub fn of(path: &Path) -> Self {
        let is_play = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("play"));
        if is_play { Self::Plays } else { Self::Catalog }
    }
}

/// Reads a catalog. The diagnostics include a file that could not be decoded.
pub fn parse_catalog(sources: &Sources, file: FileId) -> (ast::Catalog, Vec<Diagnostic>) {
    grammar::catalog(&Document::new(sources, file, Dialect::Catalog))
}

/// Reads a play file. The diagnostics include a file that could not be decoded.
pub fn parse_plays(sources: &Sources, file: FileId) -> (ast::PlayFile, Vec<Diagnostic>) {
    grammar::plays(&Document::new(sources, file, Dialect::Plays))
}

/// Reads one expression, whose text starts at an offset in a file.
///
/// # Errors
///
/// Its first mistake.
pub fn parse_value(file: FileId, offset: u32, text: &str) -> Result<ast::Expr, Diagnostic> {
    grammar::value(&text::tokens(file, offset, text))
}

/// A play's step in the spacing that `Line::text` has, with no indent and no comment.
pub fn canonical(step: &str) -> String {
    let step = on_one_line(step);
    let mut line = text::SourceLine::new(FileId::default(), 0, &step, Dialect::Plays);
    line.start_in_plays();
    grammar::mark_step(&line);
    line.line().text
}

/// The line of code that holds a span, with the lines that it goes on over.
pub fn line_around(sources: &Sources, span: Span) -> Option<Span> {
    let document = Document::new(sources, span.file, Dialect::of(sources.path(span.file)));
    document.code().map(|line| line.span).find(|it| (it.start..=it.end).contains(&span.start))
}

/// Parses a file for the notes that this leaves on its lines and tokens.
fn marked(sources: &Sources, file: FileId) -> (Document<'_>, Vec<Diagnostic>) {
    let dialect = Dialect::of(sources.path(file));
    let document = Document::new(sources, file, dialect);
    let diagnostics = match dialect {
        Dialect::Catalog => grammar::catalog(&document).1,
        Dialect::Plays => grammar::plays(&document).1,
    };
    (document, diagnostics)
}

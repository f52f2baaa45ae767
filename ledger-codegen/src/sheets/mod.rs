//! From sheets to declarations.
//!
//! A `rows` block is written out once for each row, as text that is then parsed like any other. A
//! cell enters that text only as the names, the one expression or the quoted text that it was read as.

pub mod blame;
mod block;
mod cell;
mod declared;
mod header;
mod number;
pub mod read;
mod rows;
mod tables;
mod text;
mod words;

use std::collections::HashSet;
use std::sync::Arc;

use crate::check::{Report, limits};
use crate::diagnostic::Diagnostic;
use crate::load::{Loader, Reading};
use crate::source::{Expansion, FileId, Sources, Span};
use crate::symbols::Symbols;
use crate::syntax::ast::{self, ItemKind};
use declared::Declared;

/// A placeholder, and the number of a row.
type Place = (Span, u32);

/// The cells that can be read in two ways, such as `none` where there is a `None`. Only checking
/// tells which is meant.
#[derive(Default)]
pub struct Guesses {
    open: HashSet<Place>,
    wrong: HashSet<Place>,
}

impl Guesses {
    /// Takes the other reading of each such cell that has an error on its line. True if there is one.
    pub fn revise(&mut self, diagnostics: &[Diagnostic], sources: &Sources) -> bool {
        let before = self.wrong.len();
        for span in diagnostics.iter().filter(|it| it.is_error()).map(|error| error.span) {
            let Some(expansion) = sources.expansion(span.file) else { continue };
            let line = sources.line_span(span.file, sources.line_number(span.file, span.start));
            let guessed = |span| {
                let places = expansion.pieces_of(span).iter().map(|it| (it.written, it.row));
                places.filter(|place| self.open.contains(place)).collect::<Vec<_>>()
            };
            let nearest = [span, line].map(guessed).into_iter().find(|all| !all.is_empty());
            self.wrong.extend(nearest.into_iter().flatten());
        }
        self.wrong.len() > before
    }
}

pub struct Expander<'a, 'f> {
    loader: &'a mut Loader<'f>,
    report: &'a mut Report,
    symbols: &'a mut Symbols,
    guesses: &'a mut Guesses,
    declared: Declared,
    /// Something could not be read, so any name may be one that it would have declared.
    incomplete: bool,
    /// The text that has been made so far.
    bytes: usize,
    expansions: Vec<FileId>,
}

/// The same catalog, with its rows in place of their blocks, and its tables filled.
pub fn expand(
    written: &Reading,
    loader: &mut Loader,
    guesses: &mut Guesses,
    report: &mut Report,
    symbols: &mut Symbols,
) -> Reading {
    let declared = Declared::of(written.items());
    let mut expander = Expander {
        loader,
        report,
        symbols,
        guesses,
        declared,
        incomplete: false,
        bytes: 0,
        expansions: Vec::new(),
    };
    // Every block is opened first, since a cell may use a name that a later one declares.
    let blocks = written.items().filter_map(|item| match &item.kind {
        ItemKind::Rows(rows) => Some(expander.open_block(item, rows)),
        _ => None,
    });
    let blocks: Vec<_> = blocks.collect();
    blocks.iter().flatten().for_each(|block| expander.declare(block));
    let mut blocks = blocks.into_iter();
    let with_rows = written.replacing(|item| {
        matches!(item.kind, ItemKind::Rows(_)).then(|| {
            let block = blocks.next().flatten();
            expander.incomplete |= block.is_none();
            let none =
                || Arc::new(ast::Catalog { file: item.span.file, ..ast::Catalog::default() });
            block.and_then(|block| expander.write_rows(&block)).unwrap_or_else(none)
        })
    });
    let mut reading = with_rows.replacing(|item| {
        let items = vec![expander.fill_table(item, &with_rows)?];
        Some(Arc::new(ast::Catalog { file: item.span.file, items, ..ast::Catalog::default() }))
    });
    reading.incomplete |= expander.incomplete;
    reading.expansions = expander.expansions;
    reading
}

impl Expander<'_, '_> {
    fn sources(&self) -> &Sources {
        &self.loader.sources
    }

    fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.incomplete = true;
        self.report.fail(diagnostic)
    }

    /// Whether there is room for this much more text. It reports if there is not.
    fn has_room(&mut self, bytes: usize, block: Span) -> Option<()> {
        if self.bytes + bytes <= limits::EXPANDED_BYTES {
            return Some(());
        }
        let most = limits::EXPANDED_BYTES >> 20;
        self.fail(limits::exceeded(block, "a catalog", most, "MiB of text from its sheets"))
    }

    fn add_text(&mut self, text: String, expansion: Expansion) -> FileId {
        self.bytes += text.len();
        let file = self.loader.sources.add_expansion(text, expansion);
        self.expansions.push(file);
        file
    }
}

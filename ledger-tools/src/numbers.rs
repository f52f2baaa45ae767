//! Finding the numbers that are written in catalogs and their sheets, to try others in their place.

use std::collections::BTreeMap;

use ledger_codegen::driver::Compiler;
use ledger_codegen::source::{FileId, Sources, Span};
use ledger_codegen::syntax::{self, Class, Dialect};

/// Every file that a compiler's catalogs are made of, with the text that their sheets gave.
pub fn catalog_files(compiler: &Compiler<'_>) -> Vec<FileId> {
    let (sources, symbols) = (compiler.sources(), compiler.symbols());
    let is_catalog = |file: &FileId| Dialect::of(sources.path(*file)) == Dialect::Catalog;
    sources.files().filter(is_catalog).chain(symbols.expansions()).collect()
}

/// Each with its unit, but for the word `ticks` or a coin. One that several blocks read is here once.
pub fn written(compiler: &Compiler<'_>) -> Vec<Span> {
    let (sources, mut found) = (compiler.sources(), BTreeMap::new());
    for file in catalog_files(compiler) {
        let mut last = None;
        for (span, class) in syntax::highlight(sources, file) {
            let is_own = sources.expansion(file).is_none() || sources.cell(span).is_some();
            if class == Class::Number
                && is_own
                && sources.slice(span).starts_with(|it: char| it.is_ascii_digit())
            {
                // The numbers of one cell are told apart by their order.
                let piece = sources.expansion(file).map(|it| it.pieces_of(span)[0].start);
                let order = last
                    .filter(|(other, _)| piece.is_some() && *other == piece)
                    .map_or(0, |(_, order)| order + 1);
                last = Some((piece, order));
                found.entry((sources.origin(span), order)).or_insert(span);
            }
        }
    }
    found.into_values().collect()
}

/// `rules.ledger:7`, or for a cell, its sheet and row.
pub fn place(sources: &Sources, span: Span) -> (String, usize) {
    (sources.path(span.file).display().to_string(), sources.position(span).0)
}

/// A number's digits, and its unit.
pub fn split(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|it: char| !it.is_ascii_digit() && !"._-".contains(it)).unwrap_or(text.len()),
    )
}

//! The text that a `rows` block or a table comes to, and where each piece of it is from.

use super::{FileId, Sources, Span};

#[derive(Clone, Debug, Default)]
pub struct Expansion {
    /// The `rows` or `table` line.
    pub block: Span,
    pub sheet: FileId,
    /// The row of the sheet's header.
    pub header: usize,
    /// In the order of the text.
    pub pieces: Vec<Piece>,
}

/// A token of the block, as one row gives it.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub start: u32,
    pub end: u32,
    pub written: Span,
    pub row: u32,
    /// That of the cell which it holds, or 0.
    pub column: u32,
}

/// The row that gave a part of the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// The `rows` line.
    pub block: Span,
    pub sheet: FileId,
    /// As a spreadsheet numbers it.
    pub number: usize,
}

/// The cell that gave a part of the catalog.
#[derive(Clone, Copy, Debug)]
pub struct FromCell<'a> {
    /// As the header names it.
    pub column: &'a str,
    /// In the sheet.
    pub span: Span,
}

impl Expansion {
    /// Those that a span touches.
    pub fn pieces_of(&self, span: Span) -> &[Piece] {
        let after = |offset| self.pieces.partition_point(|piece| piece.start <= offset);
        let last = span.end.saturating_sub(1).max(span.start);
        &self.pieces[after(span.start).saturating_sub(1)..after(last).max(1).min(self.pieces.len())]
    }
}

impl Sources {
    pub fn row(&self, span: Span) -> Option<Row> {
        let expansion @ &Expansion { block, sheet, .. } = self.expansion(span.file)?;
        Some(Row { block, sheet, number: expansion.pieces_of(span).first()?.row as usize })
    }

    /// The place in the block as it is written, or the span itself if no row gave it.
    pub fn in_block(&self, span: Span) -> Span {
        let pieces = self.expansion(span.file).map_or(&[][..], |it| it.pieces_of(span));
        let ends = pieces.first().zip(pieces.last());
        ends.map_or(span, |(first, last)| first.written.to(last.written))
    }

    /// If the span lies within what one cell gave.
    pub fn cell(&self, span: Span) -> Option<FromCell<'_>> {
        let expansion = self.expansion(span.file)?;
        let &[Piece { row, column: column @ 1.., .. }] = expansion.pieces_of(span) else {
            return None;
        };
        Some(FromCell {
            column: &self.sheet(expansion.sheet)?.cell(expansion.header, column as usize).text,
            span: Span::of_cell(expansion.sheet, row as usize, column as usize),
        })
    }

    /// Where a person would change it: in its cell, or else in the text as it is written.
    pub fn origin(&self, span: Span) -> Span {
        self.cell(span).map_or_else(|| self.in_block(span), |cell| cell.span)
    }
}

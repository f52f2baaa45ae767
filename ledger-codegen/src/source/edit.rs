//! A change to a file that exists only in memory, with which a command tries another number.

use std::path::PathBuf;

use super::{Cell, CellKind, Sheet, Sources, Span};

#[derive(Clone, Debug)]
pub struct Edit {
    /// As the compiler knows the file.
    pub path: PathBuf,
    /// Its name in a workbook.
    sheet: Option<String>,
    /// Its file is of no account.
    span: Span,
    text: String,
}

impl Sources {
    /// The edit that puts a value in place of a span: in its cell, if it is from one.
    pub fn edit(&self, span: Span, value: &str) -> Edit {
        let (place, mut text) = (self.origin(span), value.to_owned());
        if let Some(&[piece]) = self
            .expansion(span.file)
            .filter(|_| self.cell(span).is_some())
            .map(|it| it.pieces_of(span))
        {
            let [before, after] = [(piece.start, span.start), (span.end, piece.end)]
                .map(|(start, end)| self.slice(Span { start, end, ..span }));
            text = format!("{before}{value}{after}");
            // A cell that has a unit after its placeholder must be a bare number.
            let bare = text
                .strip_prefix("(-")
                .and_then(|it| it.strip_suffix(')'))
                .filter(|it| !it.contains(['(', ')']));
            text = bare.map_or(text.clone(), |bare| format!("-{bare}"));
        }
        let sheet = self.sheet(place.file).and_then(|sheet| sheet.name.clone());
        Edit { path: self.path(place.file).to_owned(), sheet, span: place, text }
    }
}

impl Edit {
    /// Makes edits of one file, which do not overlap.
    pub(crate) fn change_text(mut edits: Vec<&Self>, text: &mut String) {
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.span.start));
        for Self { span, text: new, .. } in edits {
            let range = span.start as usize..span.end as usize;
            if text.get(range.clone()).is_some() {
                text.replace_range(range, new);
            }
        }
    }

    pub(crate) fn change_cell(&self, sheet: &mut Sheet) {
        let row =
            sheet.rows.get_mut(self.span.start as usize - 1).filter(|_| sheet.name == self.sheet);
        if let Some(cell) = row.and_then(|cells| cells.get_mut(self.span.end as usize - 1)) {
            *cell = Cell::new(&self.text, CellKind::Number);
        }
    }
}

//! Finding a sheet's header, and with it the separator.

use std::collections::HashSet;

use super::read::{Refusal, Selection, is_workbook};
use super::{Expander, blame};
use crate::diagnostic::Diagnostic;
use crate::source::{Cell, FileId, Sheet, Span};
use crate::syntax::ast::{Name, SheetName};
use crate::syntax::composed;

/// A sheet, and how to read it.
#[derive(Clone, Copy)]
pub struct Header {
    pub file: FileId,
    pub row: usize,
    pub decimal_comma: bool,
}

/// Whether two texts are the same but for letter case and outer spaces.
pub fn same(one: &str, other: &str) -> bool {
    one == other || folded(one) == folded(other)
}

/// The columns that a row does not name.
pub fn lacking<'a>(cells: &[Cell], columns: &'a [Name]) -> impl Iterator<Item = &'a Name> {
    let named: HashSet<_> = cells.iter().map(|cell| folded(&cell.text)).collect();
    columns.iter().filter(move |column| !named.contains(&folded(&column.text)))
}

fn folded(text: &str) -> String {
    composed(text.replace(['\u{a0}', '\u{202f}'], " ").trim()).to_lowercase()
}

fn is_remark(cells: &[Cell]) -> bool {
    cells
        .first()
        .is_some_and(|first| first.text.starts_with('#') && first.kind == Default::default())
}

impl Expander<'_, '_> {
    pub(super) fn sheet(&self, header: Header) -> &Sheet {
        static NONE: Sheet = Sheet { name: None, rows: Vec::new() };
        self.sources().sheet(header.file).unwrap_or(&NONE)
    }

    /// The first row that lacks nothing, or else the one that lacks least.
    pub(super) fn nearest_header(
        &mut self,
        name: &SheetName,
        lacks: impl Fn(&[Cell]) -> usize,
    ) -> Option<Header> {
        let (path, written) = (self.loader.locate(&name.path), &name.path);
        let selections = match &name.sheet {
            named if is_workbook(&path) => {
                vec![Selection::Named(named.as_ref().map(|it| it.text.clone()))]
            }
            None => b",;\t".map(Selection::Separator).to_vec(),
            Some(named) => {
                let message = format!("`{}` is no workbook, so it has no sheets", written.text);
                let hint = "`sheet` is for a file that ends in `.xlsx` or `.ods`";
                return self.fail(Diagnostic::error(named.span, message).hint(hint));
            }
        };
        let mut nearest: Option<((usize, usize), Header, Option<Refusal>)> = None;
        for selection in selections {
            let (file, refusal) = match self.loader.open_sheet(&path, &selection) {
                Ok(opened) => opened,
                Err(cause) => return self.fail(crate::load::unreadable(written, &cause)),
            };
            let decimal_comma = name.decimal_comma || selection == Selection::Separator(b';');
            let mut found = (usize::MAX, usize::MAX, 1);
            let sheet = self.sheet(Header { file, row: 0, decimal_comma });
            for (cells, row) in sheet.rows.iter().zip(1..).filter(|(cells, _)| !is_remark(cells)) {
                // Among rows that lack as much, the widest is likeliest to be meant.
                found = found.min((lacks(cells), usize::MAX - cells.len(), row));
                if found.0 == 0 {
                    break;
                }
            }
            if nearest.as_ref().is_none_or(|(least, ..)| (found.0, found.1) < *least) {
                nearest = Some((
                    (found.0, found.1),
                    Header { file, row: found.2, decimal_comma },
                    refusal,
                ));
            }
            if found.0 == 0 {
                break;
            }
        }
        let (_, header, refusal) = nearest?;
        self.symbols.add_sheet(self.sources().in_block(written.span), header.file, header.row);
        let Some(Refusal { at, message, hint }) = refusal else { return Some(header) };
        let message = format!("cannot read `{}`: {message}", written.text);
        self.fail(match at {
            Some((row, column)) => {
                Diagnostic::error(Span::of_cell(header.file, row, column), message)
                    .label(written.span, "it is read here")
                    .hint(hint)
            }
            None => Diagnostic::error(written.span, message).hint(hint),
        })
    }

    /// The header that has all these columns.
    pub(super) fn header_with(&mut self, name: &SheetName, columns: &[Name]) -> Option<Header> {
        let header = self.nearest_header(name, |cells| lacking(cells, columns).count())?;
        let cells = self.sheet(header).rows.get(header.row - 1).cloned().unwrap_or_default();
        let missing: Vec<_> = lacking(&cells, columns).collect();
        let is_meant =
            |cells: &Vec<Cell>| is_remark(cells) && lacking(cells, columns).next().is_none();
        let is_in_remark = !missing.is_empty() && self.sheet(header).rows.iter().any(is_meant);
        for column in &missing {
            let message = format!("`{}` has no column `{}`", name.path.text, column.text);
            let all = cells.iter().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty());
            let error = Diagnostic::error(column.span, message).suggest(&column.text, all.clone());
            let all: Vec<_> = all.take(20).map(blame::shown).collect();
            self.fail::<()>(match (error.hints.is_empty(), all.is_empty()) {
                _ if is_in_remark => {
                    error.hint("a row that starts with `#` is a remark, and no header")
                }
                (true, true) => error.hint("the sheet is empty"),
                (true, false) => {
                    error.hint(format!("row {} has `{}`", header.row, all.join("`, `")))
                }
                (false, _) => error,
            });
        }
        missing.is_empty().then_some(header)
    }

    /// The number of a column, from 1, if the header has it. To have it twice is an error.
    pub(super) fn column(&mut self, header: Header, name: &str, written: Span) -> Option<usize> {
        let cells = self.sheet(header).rows.get(header.row - 1)?.iter().zip(1..);
        let mut found = cells.filter(|(cell, _)| !cell.is_empty() && same(&cell.text, name));
        let (first, second) = (found.next()?.1, found.next().map(|(_, column)| column));
        if let Some(second) = second {
            let at = |column| Span::of_cell(header.file, header.row, column);
            let error = Diagnostic::error(at(second), "the header names this column twice");
            self.fail_in_cell::<()>(header, written, error.label(at(first), "first here"));
        }
        Some(first)
    }

    /// The numbers of the rows below the header that are no remarks.
    pub(super) fn rows_below(&mut self, header: Header, block: Span) -> Vec<usize> {
        let rows = &self.sheet(header).rows;
        let width = rows.get(header.row - 1).map_or(0, Vec::len);
        let below = rows.iter().zip(1..).skip(header.row).filter(|(cells, _)| !is_remark(cells));
        let beyond = |cells: &[Cell]| cells.iter().skip(width).position(|it| !it.is_empty());
        let below: Vec<_> = below.map(|(cells, row)| (row, beyond(cells))).collect();
        let is_sound = |&(row, beyond): &(usize, Option<usize>)| {
            let Some(beyond) = beyond else { return true };
            let span = Span::of_cell(header.file, row, width + beyond + 1);
            let error = Diagnostic::error(span, "this cell is beyond the header's last column")
                .hint(
                    "give its column a header, or put quotes round a cell that holds the separator",
                );
            self.fail_in_cell::<()>(header, block, error).is_some()
        };
        below.into_iter().filter(is_sound).map(|(row, _)| row).collect()
    }

    /// Reports an error at a cell, which `written` reads.
    pub(super) fn fail_in_cell<T>(
        &mut self,
        header: Header,
        written: Span,
        error: Diagnostic,
    ) -> Option<T> {
        self.fail(blame::in_cell(self.sources(), header.row, written, error))
    }
}

//! Putting a diagnostic where a person can mend it: in a cell, or in the block as it is written.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::check::limits::grouped;
use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};

/// Text of a cell, as a message quotes it.
pub fn shown(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    text[..end].replace(char::is_control, " ") + if end < text.len() { "…" } else { "" }
}

/// Adds the cell's address and column to a diagnostic that is at it. `written` is what reads it.
pub fn in_cell(sources: &Sources, header: usize, written: Span, found: Diagnostic) -> Diagnostic {
    let (row, column) = sources.position(found.span);
    let Some(sheet) = sources.sheet(found.span.file) else { return found };
    let column_name = match sheet.cell(header, column).text.as_str() {
        "" => String::new(),
        name => format!(" (column `{}`)", shown(name)),
    };
    let message = format!("cell {}{column_name}: {}", sheet.address(row, column), found.message);
    Diagnostic { message, ..found }.label(written, "it is read here")
}

/// Moves diagnostics out of the text that rows gave, and makes one of all those in a column.
pub fn place(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    let mut rows_at_fault: HashMap<Span, BTreeSet<usize>> = HashMap::new();
    for span in diagnostics.iter().map(|found| found.span) {
        let rows = sources.row(span).map(|row| row.number);
        rows_at_fault.entry(sources.in_block(span)).or_default().extend(rows);
    }
    let (mut placed, mut blocks_own) = (Vec::new(), HashMap::new());
    for mut found in diagnostics {
        let (span, written) = (found.span, sources.in_block(found.span));
        let is_own = |label: &crate::diagnostic::Label| label.span == span;
        let own_label = found.labels.iter().position(is_own);
        found.labels.iter_mut().for_each(|label| label.span = sources.origin(label.span));
        let Some((expansion, row)) = sources.expansion(span.file).zip(sources.row(span)) else {
            placed.push(found);
            continue;
        };
        let pieces = expansion.pieces_of(span);
        let cell = pieces.iter().find(|piece| piece.column > 0);
        // It is the block's if every row that has this line meets it. One that repeats a name
        // spares the first.
        let (is_blocks, is_said) =
            blocks_own.entry((written, found.severity)).or_insert_with(|| {
                let with_line =
                    expansion.pieces.iter().filter(|it| it.written == pieces[0].written);
                let with_line: BTreeSet<_> = with_line.map(|piece| piece.row).collect();
                let spared = usize::from(cell.is_none());
                (rows_at_fault[&written].len() + spared >= with_line.len(), false)
            });
        let in_block = *is_blocks && sources.cell(span).is_none();
        let column = cell.map_or(1, |piece| piece.column as usize);
        let in_sheet = Span::of_cell(row.sheet, row.number, column);
        found.span = if in_block { written } else { in_sheet };
        own_label.into_iter().for_each(|own| found.labels[own].span = found.span);
        if !in_block {
            placed.push(in_cell(sources, expansion.header, written, found));
        } else if !std::mem::replace(is_said, true) {
            let is_in_all =
                rows_at_fault[&written].first() == Some(&(expansion.pieces[0].row as usize));
            placed.push(if is_in_all {
                found
            } else {
                found.label(in_sheet, "first met in this row")
            });
        }
    }
    one_for_each_column(placed, sources)
}

fn one_for_each_column(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Vec<Diagnostic> {
    let (mut kept, mut columns) = (Vec::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
    for found in diagnostics {
        let Span { file, start: row, end: column } = found.span;
        match sources.sheet(file) {
            Some(_) => {
                _ = columns
                    .entry((file, column, found.severity))
                    .or_default()
                    .entry(row)
                    .or_insert(found)
            }
            None => kept.push(found),
        }
    }
    for ((.., severity), mut rows) in columns {
        let Some((_, mut first)) = rows.pop_first() else { continue };
        if !rows.is_empty() {
            let count = grouped(rows.len() as u64 + 1);
            first.message +=
                &format!(" (the first of {count} {}s in this column)", severity.word());
            let next: Vec<_> = rows.keys().take(10).map(u32::to_string).collect();
            let more = if rows.len() > next.len() { ", …" } else { "" };
            first.hints.push(format!("the next: row {}{more}", next.join(", ")));
        }
        kept.push(first);
    }
    kept
}

//! A sheet of cells. A span in one holds a row as its start and a column as its end, both from 1.

use super::{FileId, Span};

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// Its name in a workbook.
    pub name: Option<String>,
    /// No row ends in an empty cell.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// With no outer spaces.
    pub text: String,
    pub kind: CellKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellKind {
    #[default]
    Text,
    /// A workbook's own, written with a decimal point.
    Number,
    /// It is an error to read it, for this reason.
    Unreadable(&'static str),
}

impl Sheet {
    /// An empty one, if there is none there.
    pub fn cell(&self, row: usize, column: usize) -> &Cell {
        static EMPTY: Cell = Cell { text: String::new(), kind: CellKind::Text };
        let row = self.rows.get(row.wrapping_sub(1));
        row.and_then(|cells| cells.get(column.wrapping_sub(1))).unwrap_or(&EMPTY)
    }

    /// What a spreadsheet calls a cell: `C12`, or in a workbook, `Monsters!C12`.
    pub fn address(&self, row: usize, column: usize) -> String {
        let name = self.name.iter().map(|name| format!("{name}!")).collect::<String>();
        format!("{name}{}{row}", column_letters(column))
    }
}

impl Cell {
    pub fn new(text: &str, kind: CellKind) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { text: text.replace(['\u{a0}', '\u{202f}'], " ").trim().to_owned(), kind }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.kind == CellKind::Text
    }
}

impl Span {
    pub fn of_cell(sheet: FileId, row: usize, column: usize) -> Self {
        Self { file: sheet, start: row as u32, end: column as u32 }
    }
}

/// `A` for 1, and `AA` for 27.
pub fn column_letters(column: usize) -> String {
    let Some(index) = column.checked_sub(1) else { return String::new() };
    format!("{}{}", column_letters(index / 26), char::from(b'A' + (index % 26) as u8))
}

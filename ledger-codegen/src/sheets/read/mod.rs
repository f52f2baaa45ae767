//! From a file's bytes to a sheet.

mod separated;
#[cfg(feature = "workbooks")]
mod workbook;

use std::path::Path;

use crate::check::limits;
use crate::source::{Cell, MAX_FILE_BYTES, Sheet};
use crate::walk::has_extension;

/// Why a sheet is refused.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// Its row and column, unless it is about the whole file.
    pub at: Option<(usize, usize)>,
    pub message: String,
    pub hint: String,
}

/// Which of the sheets that a file can be read as.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    Separator(u8),
    /// With no name, the first.
    Named(Option<String>),
}

pub fn is_workbook(path: &Path) -> bool {
    has_extension(path, "xlsx") || has_extension(path, "ods")
}

/// As much of the sheet as could be read, and why not more.
pub fn read(path: &Path, bytes: &[u8], selection: &Selection) -> (Sheet, Option<Refusal>) {
    let mut filling = Filling::default();
    let result = match selection {
        _ if bytes.len() > MAX_FILE_BYTES => Err(too_much(MAX_FILE_BYTES >> 20, "MiB")),
        Selection::Separator(separator) => separated::read(bytes, *separator, &mut filling),
        Selection::Named(name) => read_workbook(path, bytes, name.as_deref(), &mut filling),
    };
    (filling.sheet, result.err())
}

#[cfg(feature = "workbooks")]
use workbook::read as read_workbook;

#[cfg(not(feature = "workbooks"))]
fn read_workbook(_: &Path, _: &[u8], _: Option<&str>, _: &mut Filling) -> Result<(), Refusal> {
    Err(Refusal::new(
        "workbooks are read only with the feature `workbooks` of `ledger-codegen`",
        "in Cargo.toml, give `ledger-codegen` `features = [\"workbooks\"]`, or save the sheet as CSV",
    ))
}

impl Refusal {
    fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { at: None, message: message.into(), hint: hint.into() }
    }
}

fn too_much(limit: usize, things: &str) -> Refusal {
    let message = format!("it is over the limit of {} {things}", limits::grouped(limit as u64));
    Refusal::new(message, "delete what is not needed, or split it into several files")
}

/// A sheet that grows within the limits.
#[derive(Default)]
struct Filling {
    sheet: Sheet,
    cells: usize,
    bytes: usize,
}

impl Filling {
    fn put(&mut self, row: usize, column: usize, cell: Cell) -> Result<(), Refusal> {
        if cell.is_empty() {
            return Ok(());
        }
        let rows = &mut self.sheet.rows;
        let width = rows.get(row - 1).map_or(0, Vec::len);
        self.cells += column.saturating_sub(width);
        self.bytes += cell.text.len();
        within_limits(row, column, self.cells, self.bytes)?;
        rows.resize(rows.len().max(row), Vec::new());
        rows[row - 1].resize(width.max(column), Cell::default());
        rows[row - 1][column - 1] = cell;
        Ok(())
    }
}

/// Of a filled cell, and of all that there is up to it.
fn within_limits(row: usize, column: usize, cells: usize, bytes: usize) -> Result<(), Refusal> {
    let refusal = match () {
        () if row > limits::SHEET_ROWS => too_much(limits::SHEET_ROWS, "rows"),
        () if column > limits::SHEET_COLUMNS => too_much(limits::SHEET_COLUMNS, "columns"),
        () if cells > limits::SHEET_CELLS => too_much(limits::SHEET_CELLS, "cells"),
        () if bytes > MAX_FILE_BYTES => too_much(MAX_FILE_BYTES >> 20, "MiB of text"),
        () => return Ok(()),
    };
    Err(Refusal { at: Some((row, column)), ..refusal })
}

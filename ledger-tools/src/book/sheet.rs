//! A sheet on its page: a table that `sheet.js` sorts and searches.

use std::collections::{BTreeSet, HashMap};

use ledger_codegen::source::{FileId, Sheet, column_letters};
use ledger_codegen::symbols::Definition;
use maud::{Markup, html};

use super::assets;
use super::site::{Page, Site};

pub fn render(site: &Site<'_>, page: &Page, sheet: &Sheet) -> Markup {
    let header = site.symbols.header(page.file).unwrap_or(1);
    let columns = 1..=sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut names = HashMap::<_, BTreeSet<_>>::new();
    for each in declared(site, page.file) {
        names.entry(site.line_of(each.span)).or_default().insert(each.name.as_str());
    }
    let below = sheet.rows.iter().zip(1..).skip(header).filter(|(cells, _)| !cells.is_empty());
    html! {
        // A path leads to the first row, even if that is empty.
        @for (cells, row) in sheet.rows.iter().zip(1..header).filter(|(cells, row)| *row == 1 || !cells.is_empty()) {
            p.related id=(site.anchor(page.file, row)) { @for cell in cells { (cell.text) " " } }
        }
        input #filter type="search" autocomplete="off" aria-label="Search the rows" placeholder="Search the rows";
        div.sheet tabindex="0" {
            table {
                thead {
                    tr id=(site.anchor(page.file, header)) {
                        th scope="col" { button { "Row" } }
                        @if !names.is_empty() { th scope="col" { button { "Declares" } } }
                        @for column in columns.clone() {
                            @let cell = sheet.cell(header, column);
                            th scope="col" { button { @if cell.is_empty() { (column_letters(column)) } @else { (cell.text) } } }
                        }
                    }
                }
                tbody {
                    @for (_, row) in below {
                        @let anchor = site.anchor(page.file, row);
                        tr id=(anchor) {
                            th scope="row" { a href={ "#" (anchor) } { (row) } }
                            @if !names.is_empty() {
                                td { @for name in names.get(&row).into_iter().flatten() { code { (name) } " " } }
                            }
                            @for column in columns.clone() { td { (sheet.cell(row, column).text) } }
                        }
                    }
                }
            }
        }
        script defer src=(assets::SHEET.name) {}
    }
}

/// What the cells of a sheet declare.
pub fn declared<'a>(site: &Site<'a>, sheet: FileId) -> impl Iterator<Item = &'a Definition> {
    let (sources, symbols) = (site.sources, site.symbols);
    let all = sources.sheet(sheet).into_iter().flat_map(|_| symbols.definitions());
    all.filter(move |each| sources.row(each.span).is_some_and(|row| row.sheet == sheet))
}

/// The sheets that a file's own lines name.
pub fn read_by(site: &Site<'_>, file: FileId) -> Vec<FileId> {
    let named = site.symbols.links().filter(|(path, _)| path.file == file).map(|(_, to)| to);
    let sheets: BTreeSet<_> = named.filter(|to| site.sources.sheet(*to).is_some()).collect();
    sheets.into_iter().collect()
}

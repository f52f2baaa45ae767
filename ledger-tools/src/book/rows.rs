//! Requirements: the rows of play files, each with its declarations and the plays that show it.

use ledger_codegen::source::Span;
use ledger_codegen::syntax::ast;
use maud::{Markup, html};

use super::plays;
use super::site::{Page, Site};

/// A play file's own rows, or those that list something that a catalog file declares.
pub fn of<'a>(site: &'a Site<'_>, page: &Page) -> Vec<&'a ast::Row> {
    let is_here =
        |name: &ast::Name| site.links.get(&name.span).is_some_and(|to| to.file == page.file);
    let all = site.play_files.values().flat_map(|tree| &tree.rows);
    all.filter(|row| row.line.span.file == page.file || row.declarations.iter().any(is_here))
        .collect()
}

pub fn render(site: &Site<'_>, page: &Page, rows: &[&ast::Row]) -> Markup {
    html! {
        ul.panel.rows {
            @for row in rows {
                @let file = row.line.span.file;
                @let plays = site.page(file).plays.iter().copied();
                @let shown: Vec<_> = plays.filter(|&play| is_shown_by(row, site.play(play))).collect();
                li id=(anchor(site, row)) {
                    span.label { (row.name.text) }
                    div {
                        @if let Some(text) = &row.text { p.wording { (text.text) } }
                        p { @for name in &row.declarations { (declaration(site, page, name)) " " } }
                    }
                    @if shown.is_empty() {
                        p.none { "No play shows this." }
                    } @else {
                        (plays::list(site, Some(page), shown))
                    }
                }
            }
        }
    }
}

pub fn is_shown_by(row: &ast::Row, play: &ast::Play) -> bool {
    play.rows.iter().any(|name| name.text == row.name.text)
}

/// The way to a row among its play file's requirements.
pub fn address(site: &Site<'_>, from: Option<&Page>, row: &ast::Row) -> String {
    site.address(from, row.line.span) + ".row"
}

pub fn wording(row: &ast::Row) -> &str {
    row.text.as_ref().map_or(&row.name.text, |text| &text.text)
}

/// The row on a line.
pub fn at<'a>(site: &'a Site<'_>, line: Span) -> Option<&'a ast::Row> {
    site.play_files[&line.file].rows.iter().find(|row| row.line.span == line)
}

fn anchor(site: &Site<'_>, row: &ast::Row) -> String {
    site.anchor(row.line.span.file, site.line_of(row.line.span)) + ".row"
}

fn declaration(site: &Site<'_>, page: &Page, name: &ast::Name) -> Markup {
    html! {
        code {
            @match site.links.get(&name.span) {
                Some(&to) => a href=(site.address(Some(page), to)) { (name.text) },
                None => (name.text),
            }
        }
    }
}

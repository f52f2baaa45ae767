//! The tables in which the runtime finds a line of content from a place in the rules.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use super::page::{Link, Page};
use crate::model::{Catalog, Type};
use crate::source::Sources;

/// The rows of the runtime's `SourceLine`.
pub fn source_lines(
    page: &Page,
    sources: &Sources,
    path_shown: &dyn Fn(&Path) -> String,
) -> String {
    let (mut table, mut shown) = (String::new(), HashMap::new());
    let mut shared = HashMap::new();
    let sites = (1..).zip(&page.lines).flat_map(|(at, line)| line.1.iter().map(move |it| (at, it)));
    for (number, site) in sites {
        // Shared code comes before its rows, and is of no declaration.
        let (code, declaration, span) = match site.link {
            Link::None => (0, site.declaration, site.line.span),
            Link::Shared(link) => {
                shared.insert(link, number);
                (0, "", sources.in_block(site.line.span))
            }
            Link::Row(link) => (shared[&link], site.declaration, site.line.span),
        };
        let path = || path_shown(sources.path(span.file)).replace(char::is_control, " ");
        let (file, line) = (shown.entry(span.file).or_insert_with(path), sources.position(span).0);
        let _ = writeln!(
            table,
            "{number}\t{code}\t{declaration}\t{}\t{file}\t{line}\t{}",
            site.rule, site.line.text
        );
    }
    table
}

/// Rows like those, for explanations: a stat with its line, a constant with its value, and a table
/// with no text. In place of a rule's number, a duration has 1. In place of a site, a two-way
/// table has its number of columns.
pub fn declared(
    catalog: &Catalog,
    sources: &Sources,
    path_shown: &dyn Fn(&Path) -> String,
) -> String {
    let stats =
        catalog.stats.iter().map(|it| (&it.head, Type::Number, it.head.line.text.clone(), None));
    let constants = catalog.consts.iter().map(|it| (&it.head, it.ty, it.value.to_string(), None));
    let tables = catalog.tables.iter().map(|it| (&it.head, it.ty, String::new(), it.size));
    let (mut table, mut shown) = (String::new(), HashMap::new());
    for (head, ty, text, size) in stats.chain(constants).chain(tables) {
        let span = head.line.span;
        let path = || path_shown(sources.path(span.file)).replace(char::is_control, " ");
        let (file, line) = (shown.entry(span.file).or_insert_with(path), sources.position(span).0);
        let _ = writeln!(
            table,
            "{}\t0\t{}\t{}\t{file}\t{line}\t{text}",
            size.map_or(0, |[_, columns]| columns),
            head.name,
            u8::from(ty == Type::Duration)
        );
    }
    table
}

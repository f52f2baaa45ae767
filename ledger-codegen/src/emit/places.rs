//! The tables in which the runtime finds a line of content, or a number, from a place in the rules.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use super::page::{Link, Page};
use super::text::drawn_width;
use crate::lower::NOTATIONS;
use crate::model::{Catalog, Num, Type};
use crate::source::Sources;

/// The runtime's `Numbers`.
#[derive(Default)]
pub struct Numbers {
    pub firsts: Vec<u32>,
    pub columns: Vec<u16>,
    pub values: Vec<Num>,
}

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

/// rustc counts a column by how wide each letter is drawn, and the table keeps one in two bytes.
/// So where that would not tell two numbers apart, the second starts a line. So it does in any
/// line but a row's that is very long, or not in ASCII.
pub fn part_numbers(page: &mut Page) {
    let mut lines = Vec::with_capacity(page.lines.len());
    for (place, (mut line, mut sites)) in page.lines.drain(..).enumerate() {
        let is_row = page.rows.binary_search(&place).is_ok();
        let unclear = |line: &str| match is_row {
            true if line.is_ascii() && line.len() < 65_000 => None,
            true => starts(line).skip(1).find(|&at| column(&line[..at]).is_none()),
            false => starts(line).skip(1).find(|&at| at > 250 || !line[..at].is_ascii()),
        };
        while let Some(start) = unclear(&line) {
            let rest =
                " ".repeat((line.len() - line.trim_start().len()).min(80)) + &line.split_off(start);
            let first = std::mem::replace(&mut line, rest).trim_end().to_owned();
            lines.push((first, std::mem::take(&mut sites)));
        }
        lines.push((line, sites));
    }
    page.lines = lines;
}

/// `written` has the values of each number's text, up to its closing bracket or its comma.
pub fn numbers(page: &Page, written: &HashMap<String, Vec<Num>>) -> Numbers {
    let (mut numbers, mut tables) = (Numbers { firsts: vec![0], ..Numbers::default() }, Vec::new());
    for (place, (line, _)) in page.lines.iter().enumerate() {
        let first = numbers.values.len();
        numbers.firsts.push(first as u32);
        for start in starts(line) {
            let later = page.lines[place + 1..].iter().flat_map(|line| line.0.chars());
            let mut depth = 0;
            let text =
                line[start..].chars().chain(later).filter(|letter| *letter != ' ').take_while(
                    |&letter| {
                        depth += i32::from(letter == '(') - i32::from(letter == ')');
                        letter != ',' && (letter != ')' || depth > 0)
                    },
                );
            let Some((text, values)) = written.get_key_value(&text.collect::<String>()) else {
                continue;
            };
            if text.starts_with("look_up") {
                tables.push((numbers.values.len(), text, values));
            }
            numbers.columns.push(column(&line[..start]).unwrap_or(u16::MAX));
            numbers.values.push(values[0]);
        }
        numbers.columns[first..].last_mut().into_iter().for_each(|last| *last = u16::MAX);
    }
    // A table's place holds where its values start.
    let mut starts = HashMap::new();
    for (place, text, values) in tables {
        let start = *starts.entry(text).or_insert_with(|| {
            numbers.values.extend(values);
            numbers.values.len() - values.len()
        });
        numbers.values[place] = Num::from_millionths(start as i64);
    }
    numbers
}

/// The column that follows a text, if that is sure and fits the table.
fn column(before: &str) -> Option<u16> {
    let width = match before.is_ascii() {
        true => before.len(),
        false => before.chars().map(drawn_width).sum::<Option<_>>()?,
    };
    (width < 65_000).then_some(width as u16 + 1)
}

/// Where each call of a notation starts.
fn starts(line: &str) -> impl Iterator<Item = usize> {
    let code = line.split("//").next().unwrap_or_default();
    code.match_indices('(').filter_map(|(bracket, _)| {
        let before = code[..bracket].trim_end_matches(unicode_ident::is_xid_continue);
        NOTATIONS.contains(&&code[before.len()..bracket]).then_some(before.len())
    })
}

//! A `rows` block, made ready to be filled in: its columns found, and its rows chosen.

use std::collections::HashSet;

use super::Expander;
use super::cell::parts;
use super::declared::{inner_names, new_names};
use super::header::{Header, lacking, same};
use super::text::{Segment, column_and_default, segments};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::Declaration;
use crate::syntax::ast::{self, BlockLine, Item, ItemKind, Name, Role, Test};

pub struct Block<'a> {
    /// Of the `rows` line.
    pub span: Span,
    pub header: Header,
    /// Those that pass `where`.
    pub rows: Vec<usize>,
    pub lines: Vec<Line<'a>>,
    /// Every word of it.
    pub words: HashSet<&'a str>,
}

pub struct Line<'a> {
    pub depth: usize,
    pub doc: Vec<Segment<'a>>,
    pub words: Vec<Word<'a>>,
    /// It is the first line of a `tags` declaration.
    pub declares_tags: bool,
    /// Its lists are of a choice's members, which have commas between them.
    pub has_members: bool,
}

pub struct Word<'a> {
    pub written: &'a ast::Word,
    /// None, if it has no placeholder.
    pub segments: Vec<Segment<'a>>,
    pub declares: Declares,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declares {
    Nothing,
    /// Unless it is a name already.
    Perhaps,
    Surely,
}

impl Expander<'_, '_> {
    pub(super) fn open_block<'a>(&mut self, item: &Item, rows: &'a ast::Rows) -> Option<Block<'a>> {
        let (span, named) = (item.line.span, named_columns(rows));
        if item.broken || named.is_empty() {
            // An editor offers the columns while the block is being typed.
            self.nearest_header(&rows.sheet, |cells| 1 + lacking(cells, &named).count())?;
        }
        if item.broken {
            return None;
        }
        if named.is_empty() {
            let error =
                Diagnostic::error(span, "this block names no column outside quotes and comments");
            return self
                .fail(error.hint("write a column's header in braces, as in `archetype {Id}`"));
        }
        let header = self.header_with(&rows.sheet, &named)?;
        let columns: Vec<_> =
            named.iter().filter_map(|it| self.column(header, &it.text, it.span)).collect();
        let mut chosen = self.rows_below(header, span);
        chosen
            .retain(|&row| columns.iter().any(|&it| !self.sheet(header).cell(row, it).is_empty()));
        for filter in &rows.filters {
            let column = self.column(header, &filter.column.text, filter.column.span)?;
            chosen.retain(|&row| match self.filled(header, row, column) {
                Ok(cell) => passes(filter, &cell.map(|it| it.text).unwrap_or_default()),
                Err(error) => self.fail_in_cell::<()>(header, filter.column.span, error).is_some(),
            });
        }
        let declarations = rows.lines.chunk_by(|_, next| next.depth > 0).zip(&rows.items);
        let lines =
            declarations.flat_map(|(lines, item)| self.lines_of(header, item, lines)).collect();
        let words = rows.lines.iter().flat_map(|line| &line.words).map(|it| it.text.as_str());
        Some(Block { span, header, rows: chosen, lines, words: words.collect() })
    }

    fn lines_of<'a>(
        &mut self,
        header: Header,
        item: &Item,
        lines: &'a [BlockLine],
    ) -> Vec<Line<'a>> {
        let (shows, new, inner) =
            (self.declared.shows_of(item), new_names(item), inner_names(item));
        let line = |line: &'a BlockLine| {
            let mut find = |name: &str, span, is_text| {
                self.column(header, name, span).filter(|_| !(is_text && shows.contains(name)))
            };
            let word = |written: &'a ast::Word| {
                let is_text = written.text.starts_with('"');
                let mut segments =
                    segments(&written.text, |name| find(name, written.span, is_text));
                if let [Segment::Own(_)] = segments[..] {
                    segments.clear();
                }
                let is_among = |names: &[&Name]| names.iter().any(|name| name.span == written.span);
                let declares = match (is_among(&new), is_among(&inner)) {
                    (true, _) => Declares::Surely,
                    (false, true) => Declares::Perhaps,
                    (false, false) => Declares::Nothing,
                };
                Word { written, segments, declares }
            };
            let words = line.words.iter().map(word).collect();
            Line {
                depth: line.depth,
                doc: segments(&line.doc, |name| find(name, item.line.span, true)),
                words,
                declares_tags: matches!(item.kind, ItemKind::Tags { .. }),
                has_members: matches!(
                    item.kind,
                    ItemKind::ExtendChoice(..) | ItemKind::Declaration(_, Declaration::Choice(_))
                ),
            }
        };
        lines.iter().map(line).collect()
    }

    /// Notes the names that its rows will declare. A cell that gives none is reported later.
    pub(super) fn declare(&mut self, block: &Block) {
        let words = block.lines.iter().flat_map(|line| &line.words);
        for word in words.filter(|word| word.declares != Declares::Nothing) {
            for &row in &block.rows {
                let names = self.names(block.header, row, word).ok().flatten();
                self.declared.names.extend(names.unwrap_or_default());
            }
        }
    }

    /// Warns of a column that a spreadsheet shows as `15%`, and that the block would read as 0.15%.
    pub(super) fn warn_of_fractions(&mut self, block: &Block) {
        for word in block.lines.iter().flat_map(|line| &line.words) {
            let (Role::Value, &[Segment::Hole { column, .. }, Segment::Own("%")]) =
                (word.written.role, &word.segments[..])
            else {
                continue;
            };
            let cells =
                block.rows.iter().filter_map(|&row| self.filled(block.header, row, column).ok()?);
            let fractions = cells.map(|cell| {
                let number = cell.number().ok()??;
                number
                    .digits
                    .parse::<f64>()
                    .ok()
                    .filter(|it| number.unit.is_empty() && it.abs() <= 1.0)
            });
            if fractions
                .collect::<Option<Vec<_>>>()
                .is_some_and(|all| all.iter().any(|it| it.fract() != 0.0))
            {
                let name = &self.sheet(block.header).cell(block.header.row, column).text;
                let message = format!(
                    "the column `{name}` has only numbers from -1 to 1, so it may hold 0.15 for 15%"
                );
                let hint =
                    "if it does, take the `%` from the placeholder; if not, write `%` in its cells";
                self.report.add(Diagnostic::warning(word.written.span, message).hint(hint));
            }
        }
    }
}

/// The columns that the header must have, each once.
fn named_columns(rows: &ast::Rows) -> Vec<Name> {
    let words =
        rows.lines.iter().flat_map(|line| &line.words).filter(|it| !it.text.starts_with('"'));
    let holes = words.flat_map(|word| {
        let insides = word.text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        insides
            .map(|inside| Name { text: column_and_default(inside).0.to_owned(), span: word.span })
    });
    let mut named: Vec<Name> = Vec::new();
    for column in rows.filters.iter().map(|filter| filter.column.clone()).chain(holes) {
        if !named.iter().any(|earlier| same(&earlier.text, &column.text)) {
            named.push(column);
        }
    }
    named
}

fn passes(filter: &ast::Filter, cell: &str) -> bool {
    match filter.test {
        Test::Equal => same(cell, &filter.text),
        Test::NotEqual => !same(cell, &filter.text),
        Test::Has => parts(cell).any(|part| same(part, &filter.text)),
    }
}

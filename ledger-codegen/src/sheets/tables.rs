//! The values of a table that names a sheet.

use std::collections::{HashMap, HashSet};

use super::cell::as_name;
use super::header::Header;
use super::{Expander, blame};
use crate::diagnostic::Diagnostic;
use crate::load::Reading;
use crate::source::{Cell, Expansion, Piece, Span};
use crate::syntax::ast::{
    self, Declaration, Expr, ExprKind, Item, ItemKind, Name, Part, SheetName,
};
use crate::syntax::{self, composed};

/// A row and a column of a sheet.
type At = (usize, usize);

/// The members of a choice, each with its place from 0.
struct Members<'a> {
    choice: &'a Name,
    places: HashMap<&'a str, usize>,
}

impl Expander<'_, '_> {
    /// The same item with its values, if it is such a table.
    pub(super) fn fill_table(&mut self, item: &Item, reading: &Reading) -> Option<Item> {
        let ItemKind::Declaration(declared, Declaration::Table(table)) = &item.kind else {
            return None;
        };
        let (sheet, mut part) = *table.from.clone()?;
        let line = self.sources().in_block(item.line.span);
        let cells = match &mut part {
            Part::Column(column) => self.cells_of_column(&sheet, column, line),
            Part::TwoWay { choices, places, .. } => {
                let [rows, columns] = choices.each_ref().map(|choice| Members::of(choice, reading));
                // With no such choice there is nothing to look for, and the checker says why.
                rows.zip(columns)
                    .and_then(|both| self.cells_of_two_way(&sheet, &both.into(), places, line))
            }
        };
        let values = cells.and_then(|(header, cells)| self.values(header, &cells, line));
        let values = values.unwrap_or_else(|| vec![Expr { kind: ExprKind::Error, span: line }]);
        let table = ast::Table { values, from: Some(Box::new((sheet, part))) };
        Some(Item {
            kind: ItemKind::Declaration(declared.clone(), Declaration::Table(table)),
            ..item.clone()
        })
    }

    fn cells_of_column(
        &mut self,
        sheet: &SheetName,
        name: &ast::Text,
        line: Span,
    ) -> Option<(Header, Vec<At>)> {
        let name = Name { text: name.text.clone(), span: name.span };
        let header = self.header_with(sheet, std::slice::from_ref(&name))?;
        let column = self.column(header, &name.text, name.span)?;
        let mut rows = self.rows_below(header, line);
        while rows.pop_if(|row| self.sheet(header).cell(*row, column).is_empty()).is_some() {}
        if rows.is_empty() {
            let span = Span::of_cell(header.file, header.row, column);
            return self.fail_in_cell(
                header,
                line,
                Diagnostic::error(span, "this column has no values"),
            );
        }
        Some((header, rows.into_iter().map(|row| (row, column)).collect()))
    }

    fn cells_of_two_way(
        &mut self,
        sheet: &SheetName,
        [of_rows, of_columns]: &[Members; 2],
        places: &mut Vec<[usize; 2]>,
        line: Span,
    ) -> Option<(Header, Vec<At>)> {
        // A row with no member at all is farther from being the header than one with a stray cell.
        let lacks = |cells: &[Cell]| {
            let filled = cells.iter().skip(1).filter(|cell| !cell.is_empty());
            let (members, strays): (Vec<_>, Vec<_>) =
                filled.partition(|it| of_columns.find(it).is_some());
            if members.is_empty() { usize::MAX - 1 } else { strays.len() }
        };
        let header = self.nearest_header(sheet, lacks)?;
        let top = self.sheet(header).rows.get(header.row - 1).cloned().unwrap_or_default();
        if lacks(&top) == usize::MAX - 1 {
            let message = format!(
                "`{}` has no header with members of `{}`",
                sheet.path.text, of_columns.choice.text
            );
            let hint =
                "a two-way table has the second choice along its top, from the second column on";
            return self.fail(Diagnostic::error(sheet.path.span, message).hint(hint));
        }
        let columns = (2..=top.len()).filter(|column| !top[column - 1].is_empty());
        let columns =
            self.members_at(header, of_columns, columns.map(|it| (header.row, it)).collect(), line);
        let mut rows = self.rows_below(header, line);
        rows.retain(|row| !self.sheet(header).rows[row - 1].is_empty());
        let rows =
            self.members_at(header, of_rows, rows.into_iter().map(|row| (row, 1)).collect(), line);
        let mut cells = Vec::new();
        for ((row, _), down) in rows {
            for &((_, column), across) in &columns {
                if !self.sheet(header).cell(row, column).is_empty() {
                    cells.push((row, column));
                    places.push([down, across]);
                }
            }
        }
        Some((header, cells))
    }

    /// The member that each of these cells names. Any other, and a second of one, is reported.
    fn members_at(
        &mut self,
        header: Header,
        members: &Members,
        cells: Vec<At>,
        line: Span,
    ) -> Vec<(At, usize)> {
        let (mut found, mut firsts) = (Vec::new(), HashMap::new());
        for (row, column) in cells {
            let (cell, span) =
                (self.sheet(header).cell(row, column), Span::of_cell(header.file, row, column));
            let text = blame::shown(&cell.text);
            let error = match members
                .find(cell)
                .map(|place| (place, *firsts.entry(place).or_insert(span)))
            {
                Some((place, first)) if first == span => {
                    found.push(((row, column), place));
                    continue;
                }
                Some((_, first)) => {
                    Diagnostic::error(span, format!("the table has `{text}` twice"))
                        .label(first, "first here")
                }
                None => {
                    let message = format!("`{text}` is no member of `{}`", members.choice.text);
                    let mut names: Vec<_> = members.places.keys().copied().take(1_000).collect();
                    names.sort_unstable();
                    self.report.suggest(Diagnostic::error(span, message), &as_name(&text), names)
                }
            };
            self.fail_in_cell::<()>(header, line, error);
        }
        found
    }

    /// The cells as expressions, each on a line of a text of their own.
    fn values(&mut self, header: Header, cells: &[At], line: Span) -> Option<Vec<Expr>> {
        let (mut text, mut pieces) = (String::new(), Vec::new());
        for &(row, column) in cells {
            let gap = || {
                let error = Diagnostic::error(
                    Span::of_cell(header.file, row, column),
                    "this cell is empty, and the table goes on below it",
                );
                error.hint("a table's values count from the top, so it can have no gap")
            };
            let cell = self.filled(header, row, column).and_then(|cell| cell.ok_or_else(gap));
            match cell.and_then(|cell| self.value(&cell, (line, row as u32), &HashSet::new())) {
                Ok(value) => {
                    pieces.push(Piece {
                        start: text.len() as u32,
                        end: (text.len() + value.len()) as u32,
                        written: line,
                        row: row as u32,
                        column: column as u32,
                    });
                    text.extend([&value, "\n"]);
                }
                Err(error) => _ = self.fail_in_cell::<()>(header, line, error),
            }
        }
        self.has_room(text.len(), line).filter(|()| pieces.len() == cells.len())?;
        let starts: Vec<_> = pieces.iter().map(|piece| piece.start).collect();
        let file = self.add_text(
            text,
            Expansion { block: line, sheet: header.file, header: header.row, pieces },
        );
        let values = self.sources().text(file).lines().zip(starts);
        let values = values.map(|(text, start)| syntax::parse_value(file, start, text));
        values.collect::<Result<_, _>>().map_or_else(|error| self.fail(error), Some)
    }
}

impl<'a> Members<'a> {
    /// In the order that the checker gives them: the choice's own, then those that are added.
    fn of(choice: &'a Name, reading: &'a Reading) -> Option<Self> {
        let own = reading.items().find_map(|item| match &item.kind {
            ItemKind::Declaration(it, Declaration::Choice(own)) if it.name.text == choice.text => {
                Some(own)
            }
            _ => None,
        })?;
        let added = reading.items().flat_map(|item| match &item.kind {
            ItemKind::ExtendChoice(name, added) if name.text == choice.text => &added[..],
            _ => &[],
        });
        let mut places = HashMap::new();
        for member in own.iter().chain(added) {
            let next = places.len();
            places.entry(member.name.text.as_str()).or_insert(next);
        }
        (!places.is_empty()).then_some(Self { choice, places })
    }

    fn find(&self, cell: &Cell) -> Option<usize> {
        let place = |name: String| self.places.get(name.as_str()).copied();
        place(composed(&cell.text)).or_else(|| place(as_name(&cell.text)))
    }
}

//! `rows`, tables and `extend choice`.

use super::complaint::expected;
use super::expr::expr;
use super::input::*;
use super::reader::{Lines, Reader, possible_names};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;
use crate::syntax::text::{SourceLine, TokenKind, is_apart};

/// What follows `rows`.
pub fn rows_line(input: &mut Input) -> Parsed<Rows> {
    let mut rows = Rows { sheet: sheet_name(input)?, ..Rows::default() };
    while eat(input, if rows.filters.is_empty() { "where" } else { "and" }) {
        let column = column(input)?;
        let test = one_of(input, &[("=", Test::Equal), ("!=", Test::NotEqual), ("has", Test::Has)]);
        rows.filters.push(Filter { column, test: test?.value, text: text(input, "a text")?.text });
    }
    Ok(rows)
}

/// What follows a table's name.
pub fn table(input: &mut Input) -> Parsed<Table> {
    let from = |sheet, part| Table { values: Vec::new(), from: Some(Box::new((sheet, part))) };
    if take(input, Role::Call, |token| token.text == "(").is_ok() {
        let first = name(input, "a choice")?;
        need(input, ",")?;
        let choices = [first, name(input, "a choice")?];
        need(input, ")")?;
        need(input, "=")?;
        let (sheet, default) = (sheet_name(input)?, after(input, "or", expr)?);
        return Ok(from(sheet, Part::TwoWay { choices, default, places: Vec::new() }));
    }
    need(input, "=")?;
    let may_be_column = input.get(1).map_or(input.is_empty(), |it| it.kind == TokenKind::Text);
    if may_be_column && eat(input, "column") {
        let header = text(input, "a column's header")?;
        need(input, "of")?;
        return Ok(from(sheet_name(input)?, Part::Column(header)));
    }
    Ok(Table { values: commas(input, expr)?, from: None })
}

/// A choice's, with commas between them.
pub fn members(input: &mut Input) -> Parsed<Vec<Declared>> {
    commas(input, |input| Ok(Declared { name: listed_name(input, "a member")?, was: None }))
}

fn sheet_name(input: &mut Input) -> Parsed<SheetName> {
    let mut name = SheetName { path: exact_text(input, "a path")?, ..SheetName::default() };
    clauses(input, &["sheet", "decimal"], |input, clause| {
        match clause {
            "sheet" => name.sheet = Some(text(input, "a sheet's name")?),
            _ => name.decimal_comma = need(input, "comma").map(|_| true)?,
        }
        Ok(())
    })?;
    input.state.stops = &[];
    Ok(name)
}

fn column(input: &mut Input) -> Parsed<Name> {
    let inside = ahead(input, 0).strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let inside = inside.filter(|inside| !inside.contains('{'));
    let inside = inside.ok_or_else(|| expected(input, "a column in braces, such as `{Kind}`"))?;
    Ok(Name { text: inside.to_owned(), span: take(input, Role::Plain, |_| true)?.span })
}

impl Reader {
    /// Reads the lines under a `rows`.
    pub(super) fn fill_rows(&mut self, rows: &mut Rows, first: &SourceLine, lines: Lines) {
        if lines.is_empty() && !self.broken {
            let error = Diagnostic::error(first.span, "this `rows` has no declarations under it");
            self.report(error.hint("indent them under this line"));
        }
        let mut broken = self.broken;
        rows.items = self.items(lines);
        for item in &rows.items {
            broken |= item.broken;
            if let Some(word @ ("include" | "rate" | "rows")) = item.line.text.split(' ').next() {
                let message = format!("`{word}` cannot stand under `rows`");
                let error = Diagnostic::error(item.line.span, message);
                self.report(error.hint("start it at the left edge"));
            }
        }
        self.broken |= broken;
        rows.lines = lines.iter().map(|line| block_line(line)).collect();
        lines.iter().for_each(|line| line.depth.set(line.depth.get() + 1));
    }

    /// Reads the lines under an `extend choice`.
    pub(super) fn added_members(&mut self, first: &SourceLine, lines: Lines) -> Vec<Declared> {
        if lines.is_empty() && !self.is_expansion {
            let error =
                Diagnostic::error(first.span, "this `extend choice` has no members under it");
            self.report(error.hint("indent them under this line, with commas between them"));
        }
        let mut all = Vec::new();
        for line in lines {
            line.depth.set(1);
            let (read, old_names) = self.read_renamed(line, members);
            let guessed =
                possible_names(line, 0).into_iter().map(|name| Declared { name, was: None });
            let Some(mut read) = read else {
                all.extend(guessed);
                continue;
            };
            self.rename_each(&mut read, old_names);
            all.extend(read);
        }
        all
    }
}

fn block_line(line: &SourceLine) -> BlockLine {
    let words = line.tokens.iter().enumerate().map(|(index, token)| Word {
        text: token.text.to_owned(),
        span: token.span,
        role: token.role.get(),
        after_space: index > 0 && is_apart(&line.tokens[index - 1], token),
    });
    BlockLine { depth: line.depth.get(), doc: line.doc.clone(), words: words.collect() }
}

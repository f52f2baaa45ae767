//! Reading a cell as a name, a list or a value.

use std::collections::HashSet;

use unicode_ident::is_xid_continue;

use super::blame::shown;
use super::header::Header;
use super::number::{Number, number};
use super::{Expander, Place};
use crate::check::is_built_in_value;
use crate::diagnostic::Diagnostic;
use crate::source::{CellKind, FileId, Span};
use crate::syntax::ast::ExprKind;
use crate::syntax::{self, composed, is_name};

/// What a placeholder is filled with: a cell that is not empty, or a default.
pub struct Filled {
    pub text: String,
    pub decimal_comma: bool,
    /// That of the cell, or for a default, of the placeholder.
    pub span: Span,
}

/// `karate-chop` as `KarateChop`.
pub fn as_name(text: &str) -> String {
    let text = composed(text).replace(['\'', '’'], "");
    let text = if text.contains(char::is_lowercase) { text } else { text.to_lowercase() };
    let words = text.split(|letter| letter == '_' || !is_xid_continue(letter));
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    words.map(capital).collect()
}

/// The parts of a list.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '\n']).map(str::trim).filter(|part| !part.is_empty())
}

/// Refuses what cannot be a name.
pub fn checked_name(name: String, from: &Filled) -> Result<String, Diagnostic> {
    if is_name(&name) {
        return Ok(name);
    }
    let cause = match name.chars().next() {
        None => "it has no letters",
        Some(first) if first.is_numeric() => "it starts with a digit",
        Some(_) => "it is too long, or starts with no letter",
    };
    let error =
        Diagnostic::error(from.span, format!("`{}` gives no name: {cause}", shown(&from.text)));
    Err(error.hint("a prefix in the block makes a name of a number, as in `Item{Id}`"))
}

impl Filled {
    pub fn number(&self) -> Result<Option<Number<'_>>, Diagnostic> {
        number(&self.text, self.decimal_comma).transpose().map_err(|hint| {
            let message = format!("`{}` is not a number in this sheet's form", shown(&self.text));
            Diagnostic::error(self.span, message).hint(hint)
        })
    }

    /// The digits of a number that is bare, or has this unit.
    pub fn digits(&self, unit: &str) -> Result<String, Diagnostic> {
        let ticks = ["tick", "ticks"];
        let fits =
            |it: &str| it.is_empty() || it == unit || ticks.contains(&it) && ticks.contains(&unit);
        let number = self.number()?.filter(|number| fits(number.unit)).ok_or_else(|| {
            let message = format!("`{}` is not a number, bare or with `{unit}`", shown(&self.text));
            Diagnostic::error(self.span, message)
                .hint("with no unit after it, a placeholder takes any value")
        })?;
        self.expression(&number.digits)?;
        Ok(number.digits)
    }

    /// The text, in brackets unless it is one piece already. It must be an expression.
    pub fn expression(&self, text: &str) -> Result<String, Diagnostic> {
        let text = text.replace(['\n', '\t'], " ");
        let parsed = syntax::parse_value(FileId::default(), 0, &text).map_err(|error| {
            let message = format!("`{}` is not a value: {}", shown(&self.text), error.message);
            let hints = error.hints.into_iter().filter(|hint| !hint.starts_with("the line"));
            Diagnostic { hints: hints.collect(), ..Diagnostic::error(self.span, message) }
        })?;
        let is_whole = matches!(parsed.kind, ExprKind::Call(..) | ExprKind::Brackets(_))
            || !text.contains(|it: char| !is_xid_continue(it) && !".%".contains(it));
        Ok(if is_whole { text } else { format!("({text})") })
    }
}

impl Expander<'_, '_> {
    /// `None` if the cell is empty.
    pub(super) fn filled(
        &self,
        header: Header,
        row: usize,
        column: usize,
    ) -> Result<Option<Filled>, Diagnostic> {
        let (cell, span) =
            (self.sheet(header).cell(row, column), Span::of_cell(header.file, row, column));
        if let CellKind::Unreadable(why) = cell.kind {
            return Err(Diagnostic::error(span, format!("this cell cannot be read: {why}")));
        }
        let decimal_comma = header.decimal_comma && cell.kind != CellKind::Number;
        Ok((!cell.is_empty()).then(|| Filled { text: cell.text.clone(), decimal_comma, span }))
    }

    /// The cell as an expression. `nearby` has the words of its block, which may be names there.
    pub(super) fn value(
        &mut self,
        cell: &Filled,
        place: Place,
        nearby: &HashSet<&str>,
    ) -> Result<String, Diagnostic> {
        if let Some(Number { digits, unit }) = cell.number()? {
            let gap = if matches!(unit, "" | "%" | "ms" | "s" | "min" | "h") { "" } else { " " };
            return cell.expression(&format!("{digits}{gap}{unit}"));
        }
        let (text, names) = (composed(&cell.text), &self.declared.names);
        if names.contains(&text) {
            return Ok(text);
        }
        let truth = match text.to_lowercase().as_str() {
            "yes" | "true" => Some("true"),
            "no" | "false" => Some("false"),
            _ => None,
        };
        let expression = cell.expression(truth.unwrap_or(&text));
        let (name, expression) =
            match (Some(as_name(&text)).filter(|it| names.contains(it)), expression) {
                (None, expression) => return expression,
                (Some(name), Err(_)) => return Ok(name),
                (Some(name), Ok(expression)) => (name, expression),
            };
        let first = text.split(|it| !is_xid_continue(it)).find(|it| !it.is_empty()).unwrap_or("");
        let may_compile = text.contains('(')
            || names.contains(first)
            || nearby.contains(first)
            || is_built_in_value(first);
        self.guesses.open.insert(place);
        let is_name = (truth.is_some() || !may_compile) != self.guesses.wrong.contains(&place);
        Ok(if is_name { name } else { expression })
    }
}

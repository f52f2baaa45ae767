//! What differs in code that the rows of a sheet share.

use quote::quote;

use super::form::Code;
use super::names::plain;
use super::{Lowerer, Scope, integer};
use crate::model::*;
use crate::source::Span;

/// The call that stands for a cell's number until `emit` has named it. It holds a place in `cells`.
pub const CELL: &str = "__cell";

impl<'a> Lowerer<'a> {
    /// Whether a row of a sheet declares it.
    pub fn is_row(&self, head: &Head) -> bool {
        self.sources.expansion(head.line.span.file).is_some()
    }

    /// The column of the placeholder that gave a word or a number, by its cell or by its default.
    pub fn column(&self, span: Span) -> Option<&'a str> {
        self.sources.expansion(span.file)?;
        let (_, placeholder) = self.sources.slice(self.sources.in_block(span)).split_once('{')?;
        placeholder.split('}').next()?.split(" or ").next()
    }

    /// Lowers code for sharing. It also gives the numbers of cells that were left out of that.
    pub fn sharing<T>(&self, lower: impl FnOnce() -> T) -> (T, Vec<(Span, Code)>) {
        self.cells.replace(Some(Vec::new()));
        (lower(), self.cells.take().unwrap_or_default())
    }

    pub fn is_sharing(&self) -> bool {
        self.cells.borrow().is_some()
    }

    /// The archetypes that pass `is`.
    pub(super) fn family(&self, head: ArchetypeId) -> Code {
        let name = self.names.shouted(&self.catalog[head].head, "FAMILY_").to_string();
        self.archetypes(name, || self.catalog.family(head))
    }

    /// Those among which `one having` picks.
    pub(super) fn candidates(&self, having: &Having) -> Code {
        let (word, tags) = match having {
            Having::All(tags) => ("_AND_", tags),
            Having::Any(tags) => ("_OR_", tags),
        };
        let tags = tags.iter().map(|&tag| self.catalog[tag].head.name.replace('_', "__"));
        let name = format!("HAVING_{}", tags.collect::<Vec<_>>().join(word));
        self.archetypes(name, || self.catalog.candidates(having))
    }

    /// Shared code has only the name of such a list, so that a new row does not change it.
    fn archetypes(&self, name: String, all: impl FnOnce() -> Vec<ArchetypeId>) -> Code {
        if !self.is_sharing() {
            return self.names.list(all());
        }
        let (mut lists, path) = (self.lists.borrow_mut(), plain(&name));
        match lists.entry(name).or_insert_with(all)[..] {
            [only] => self.names.list([only]),
            _ => Code::word(quote!(rules::#path)),
        }
    }
}

impl Scope<'_> {
    /// In shared code, a number that a cell gives.
    pub(super) fn cell(&self, expr: &Expr) -> Option<Code> {
        let is_number = match &expr.kind {
            ExprKind::Negate(inner) => matches!(inner.kind, ExprKind::Literal(_)),
            kind => {
                matches!(kind, ExprKind::Literal(_) | ExprKind::Const(_) | ExprKind::Member(..))
            }
        };
        let is_cell = is_number && self.lowerer.column(expr.span).is_some();
        let mut cells = self.lowerer.cells.borrow_mut();
        let cells = cells.as_mut().filter(|_| is_cell)?;
        cells.push((expr.span, self.fixed(expr)?));
        Some(Code::plain(plain(CELL), [Code::Word(integer(cells.len() - 1))]))
    }
}

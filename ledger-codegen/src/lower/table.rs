//! The table that takes the numbers out of tunable code.

use std::cell::RefCell;
use std::collections::HashMap;

use super::Scope;
use crate::model::{ConstId, Expr, ExprKind, Num, TableId};
use crate::source::Span;

/// Places are given out in the order of lowering, which no number changes.
#[derive(Default)]
pub struct NumberTable {
    /// It is that of a play file, and not of a catalog's rules.
    pub is_of_plays: bool,
    pub values: RefCell<Vec<Num>>,
    places: RefCell<HashMap<(usize, Shared), usize>>,
}

/// What has one place however often it is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shared {
    Const(ConstId),
    Table(TableId),
    /// Text of a `rows` block that has no placeholder, so that its rows can share their code.
    InBlock(Span),
}

impl NumberTable {
    pub fn of_plays() -> Self {
        Self { is_of_plays: true, ..Self::default() }
    }

    /// Gives numbers places of their own, and returns the first.
    pub fn add(&self, values: &[Num]) -> usize {
        let mut all = self.values.borrow_mut();
        all.extend(values);
        all.len() - values.len()
    }
}

impl Scope<'_> {
    /// The table that this code reads its numbers from.
    pub(super) fn table(&self) -> Option<&NumberTable> {
        self.lowerer.table.filter(|table| table.is_of_plays == self.has_no_world())
    }

    /// The place of a number, if there is a table.
    pub(super) fn place_of(&self, value: Num, expr: &Expr) -> Option<usize> {
        self.table()?;
        let (sources, written) = (self.lowerer.sources, self.lowerer.sources.in_block(expr.span));
        let shared = match expr.kind {
            ExprKind::Const(id) => Some(Shared::Const(id)),
            _ if written == expr.span || sources.slice(written).contains('{') => None,
            _ => Some(Shared::InBlock(written)),
        };
        self.place_of_all(&[value], shared)
    }

    pub(super) fn place_of_all(&self, values: &[Num], shared: Option<Shared>) -> Option<usize> {
        let table = self.table()?;
        let (mut all, mut places) = (table.values.borrow_mut(), table.places.borrow_mut());
        let (catalog, next) = (self.lowerer.catalog.file.0 as usize, all.len());
        let known = shared.map(|shared| *places.entry((catalog, shared)).or_insert(next));
        // A line of a block can mean another number in each row.
        Some(known.filter(|&place| all[place..].starts_with(values)).unwrap_or_else(|| {
            all.extend(values);
            next
        }))
    }
}

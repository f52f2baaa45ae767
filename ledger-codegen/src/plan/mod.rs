//! What the emitter needs to know of a catalog as a whole: who hears what, what reads what, and
//! which features it uses.

mod hearing;
mod readers;
mod sites;

use std::collections::{BTreeMap, BTreeSet};

pub use hearing::{Earshot, Moment, Step, added_tags, ears, earshot, headers, is_hearing_split};
pub use readers::{Reader, Readers};
pub use sites::Sites;

use crate::model::*;

pub struct Plan<'a> {
    pub sites: Sites<'a>,
    pub readers: Readers,
    /// The effects that have modifiers of each stat, with those modifiers.
    pub modifiers: BTreeMap<StatId, Vec<(EffectId, &'a Modifier)>>,
    /// The pools that have a field in each entity, then the items and coins.
    pub pools: Vec<PoolId>,
    /// The abilities that some effect grants.
    pub lent: BTreeSet<AbilityId>,
    catalog: &'a Catalog,
    slips: Vec<bool>,
}

impl<'a> Plan<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let mut modifiers = BTreeMap::<_, Vec<_>>::new();
        for (index, effect) in catalog.effects.iter().enumerate() {
            for Stated { value: modifier, .. } in &effect.modifiers {
                modifiers.entry(modifier.stat).or_default().push((EffectId(index), modifier));
            }
        }
        let mut pools: Vec<_> = (0..catalog.pools.len()).map(PoolId).collect();
        pools.sort_by_key(|&pool| !matches!(catalog[pool].kind, PoolKind::Plain));
        let grants = catalog.effects.iter().flat_map(|effect| &effect.grants);
        let mut plan = Self {
            sites: Sites::new(catalog),
            readers: Readers::new(catalog),
            modifiers,
            pools,
            lent: grants.map(|grant| grant.value.ability).collect(),
            catalog,
            slips: vec![false; catalog.formulas.len()],
        };
        plan.find_slips();
        plan
    }

    /// Whether a formula can divide by zero or take a negative root.
    pub fn can_slip(&self, formula: FormulaId) -> bool {
        self.slips[formula.0]
    }

    /// Whether this one operation can, whatever its operands do.
    pub fn slips_itself(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Mod, _, divisor) => {
                self.constant(divisor).is_none_or(|divisor| divisor == Num::ZERO)
            }
            ExprKind::Function(Function::Sqrt | Function::Pow, _) => true,
            ExprKind::Formula(formula, _) => self.can_slip(*formula),
            _ => false,
        }
    }

    /// The value of plain arithmetic on constants.
    pub fn constant(&self, expr: &Expr) -> Option<Num> {
        Some(match &expr.kind {
            ExprKind::Literal(value) => *value,
            ExprKind::Const(constant) => self.catalog[*constant].value,
            ExprKind::Member(_, index) => (index + 1).into(),
            ExprKind::Negate(value) => -self.constant(value)?,
            ExprKind::Table(table, place) => {
                ledger_runtime::rules::look_up(&self.catalog[*table].values, self.constant(place)?)
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.constant(left)?, self.constant(right)?);
                match operator {
                    BinaryOp::Add => left + right,
                    BinaryOp::Subtract => left - right,
                    BinaryOp::Multiply => left * right,
                    BinaryOp::Divide => left.checked_div(right)?,
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// These tags and all above them, in the catalog's order.
    pub fn with_parents(&self, tags: &[TagId]) -> BTreeSet<TagId> {
        let line = |&tag: &TagId| std::iter::successors(Some(tag), |&tag| self.catalog[tag].parent);
        tags.iter().flat_map(line).collect()
    }

    /// Each pass finds the callers of those found before. Calls nest only so deep.
    fn find_slips(&mut self) {
        loop {
            let formulas = self.catalog.formulas.iter();
            let slips: Vec<_> =
                formulas.map(|formula| formula.body.any(|expr| self.slips_itself(expr))).collect();
            if std::mem::replace(&mut self.slips, slips) == self.slips {
                return;
            }
        }
    }
}

//! Whose value a live line reads: the entity's own, its effect's source's, or an owner's of either.

use std::collections::BTreeSet;

use crate::model::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Whose {
    pub is_source: bool,
    /// The steps of `.owner` from there.
    pub hops: usize,
}

/// Each entity that `who` may be.
pub fn whose(who: &Expr) -> BTreeSet<Whose> {
    if let ExprKind::Read(owned, Reading::Owner) = &who.kind {
        return whose(owned).into_iter().map(|it| Whose { hops: it.hops + 1, ..it }).collect();
    }
    if let ExprKind::If { then, otherwise, .. } = &who.kind
        && who.any(|part| matches!(part.kind, ExprKind::Read(_, Reading::Owner)))
    {
        return whose(then).into_iter().chain(whose(otherwise)).collect();
    }
    // With no owner in it, those that a condition names count too, as released catalogs have it.
    let is_named = |is_source| {
        who.any(|part| match is_source {
            true => matches!(part.kind, ExprKind::Source),
            false => matches!(part.kind, ExprKind::Subject),
        })
    };
    let roots = [false, true].into_iter().filter(|is_source| is_named(*is_source));
    roots.map(|is_source| Whose { is_source, hops: 0 }).collect()
}

/// What an expression reads, if it is a read that may be of the entity itself.
pub fn own_reading(expr: &Expr) -> Option<&Reading> {
    let ExprKind::Read(who, reading) = &expr.kind else { return None };
    whose(who).iter().any(|it| it.hops == 0).then_some(reading)
}

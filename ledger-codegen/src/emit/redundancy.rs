//! Content that says something the long way round, such as `a = a` or `x or true`.
//!
//! Generated code follows its content, so clippy would report that to a programmer who cannot mend
//! it in Rust. Only a catalog that may have such a line gets the lints turned off.

use crate::model::*;

/// The lints that judge the logic of a condition.
pub(super) const LINTS: &str = "clippy::bool_comparison, clippy::double_comparisons, clippy::eq_op, clippy::if_same_then_else, \
    clippy::ifs_same_cond, clippy::needless_bool, clippy::nonminimal_bool, clippy::overly_complex_bool_expr";

/// Whether one of those lints might fire. It errs on the side of yes.
pub(super) fn may_be_redundant(expr: &Expr) -> bool {
    expr.any(|part| match &part.kind {
        ExprKind::Not(inner) => matches!(
            inner.kind,
            ExprKind::Not(_) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..)
        ),
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => repeats_a_test([part]),
        ExprKind::Binary(_, left, right) => left.ty == Type::Condition || are_alike(left, right),
        ExprKind::If { .. } => {
            let (mut conditions, mut values, mut rest) = (Vec::new(), Vec::new(), part);
            while let ExprKind::If { condition, then, otherwise } = &rest.kind {
                conditions.push(&**condition);
                values.push(&**then);
                rest = otherwise;
            }
            values.push(rest);
            part.ty == Type::Condition
                || repeats_a_test(conditions)
                || values.windows(2).any(|pair| are_alike(pair[0], pair[1]))
        }
        _ => false,
    })
}

/// Whether these conditions test the same thing twice between them, or hold `true` or `false`.
pub(super) fn repeats_a_test<'a>(conditions: impl IntoIterator<Item = &'a Expr>) -> bool {
    let mut waiting: Vec<_> = conditions.into_iter().collect();
    let mut tests: Vec<(&Expr, &Expr)> = Vec::new();
    while let Some(condition) = waiting.pop() {
        let (a, b) = match &condition.kind {
            ExprKind::Truth(_) => return true,
            ExprKind::Not(inner) => {
                waiting.push(inner);
                continue;
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                waiting.extend([&**left, right]);
                continue;
            }
            ExprKind::Binary(_, left, right) => (&**left, &**right),
            _ => (condition, condition),
        };
        let is_same = |&(c, d): &(&Expr, &Expr)| {
            are_alike(a, c) && are_alike(b, d) || are_alike(a, d) && are_alike(b, c)
        };
        if tests.iter().any(is_same) {
            return true;
        }
        tests.push((a, b));
    }
    false
}

/// Whether two expressions might come to the same code.
fn are_alike(first: &Expr, second: &Expr) -> bool {
    use ExprKind::*;
    match (&first.kind, &second.kind) {
        // In a `self` ability the target is the actor.
        (Subject | Target, Subject | Target) => true,
        (Negate(inner), Literal(_)) => are_alike(inner, second),
        (Literal(_), Negate(inner)) => are_alike(first, inner),
        (Read(a, Reading::Has(effect, tag)), Read(b, Reading::Has(other_effect, other_tag))) => {
            (effect.is_some() && effect == other_effect || tag.is_some() && tag == other_tag)
                && are_alike(a, b)
        }
        (Read(a, one), Read(b, other)) => one == other && are_alike(a, b),
        (Not(a), Not(b)) | (Negate(a), Negate(b)) => are_alike(a, b),
        (Binary(one, a, b), Binary(other, c, d)) => {
            one == other
                && (are_alike(b, d) && are_alike(a, c) || are_alike(a, d) && are_alike(b, c))
        }
        (Literal(a), Literal(b)) => a == b,
        (Const(a), Const(b)) => a == b,
        (Local(a), Local(b)) => a == b,
        (Parameter(a), Parameter(b)) | (Kept(a), Kept(b)) => a == b,
        (AbilityName(a), AbilityName(b)) => a == b,
        (Member(_, a), Member(_, b)) => a == b,
        (Tagged(a), Tagged(b)) => a == b,
        (Drew(a), Drew(b)) => a == b,
        (Function(one, a), Function(other, b)) => {
            one == other && a.iter().zip(b).all(|(a, b)| are_alike(a, b))
        }
        (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
    }
}

//! The statements that set off an ability: `act`, `use` and `trigger`.

use super::expr::expr;
use super::input::*;
use super::loops::{group_as_value, starts_group};
use super::statement::with;
use crate::syntax::ast::{Expr, ExprKind, StatementKind};
use crate::syntax::words::GROUPS;

/// What follows `act`, or with `uses`, `use`.
pub fn acting(input: &mut Input, uses: bool) -> Parsed<StatementKind> {
    let what = expr(input)?;
    let (mut targets, mut values) = (Vec::new(), Vec::new());
    clauses(input, &["at", "with"], |input, clause| {
        match clause {
            "at" if starts_group(input) => targets.push(group_as_value(input, expr)?),
            "at" => targets = commas(input, |input| word_or_expr(input, GROUPS))?,
            _ => values = with(input)?,
        }
        Ok(())
    })?;
    Ok(StatementKind::Act { uses, what, targets, with: values })
}

/// What follows `trigger`.
pub fn triggering(input: &mut Input) -> Parsed<StatementKind> {
    let is_use =
        (name_ahead(input, 1) || ahead(input, 1) == "if" || input.is_empty()) && eat(input, "use");
    let first = word_or_expr(input, if is_use { &[] } else { &["same"] })?;
    let (mut target, mut values) = (None, Vec::new());
    clauses(input, &["at", "with"], |input, clause| {
        match clause {
            "at" => target = Some(expr(input)?),
            _ => values = with(input)?,
        }
        Ok(())
    })?;
    Ok(match is_use {
        true => StatementKind::TriggerUse { thing: first, target, with: values },
        false => StatementKind::Trigger { ability: first, target, with: values },
    })
}

/// A value, or one of these keywords by itself, as a name.
pub fn word_or_expr(input: &mut Input, keywords: Words) -> Parsed<Expr> {
    let next = ahead(input, 1);
    let is_alone = matches!(next, "" | "when" | "at") || input.state.stops.contains(&next);
    match is_alone.then(|| keyword_as_name(input, keywords)).flatten() {
        Some(word) => Ok(Expr { span: word.span, kind: ExprKind::Name(word) }),
        None => expr(input),
    }
}

//! The statements that make entities, move them between piles and kill them.

use super::acting::word_or_expr;
use super::complaint::expected;
use super::expr::expr;
use super::input::*;
use super::space::point;
use super::statement::{tagging, tags_then_flags, with_bases};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;
use crate::syntax::words::PLACES;

/// What follows `make` in a catalog.
pub fn making(input: &mut Input) -> Parsed<Making> {
    const CLAUSES: Words = &["new", "into", "at", "with"];
    input.state.stops = CLAUSES;
    // At the end of the line both are looked for, so that they can be suggested.
    let (second, is_at_end) = (ahead(input, 1), input.is_empty());
    let made = if (second == "of" || is_at_end) && eat(input, "copy") {
        need(input, "of")?;
        Made::CopyOf(expr(input)?)
    } else if (second == "having" || is_at_end) && eat(input, "one") {
        need(input, "having")?;
        Made::OneHaving(tags_then_flags(input, &["new"])?)
    } else {
        Made::Archetype(name(input, "an archetype")?)
    };
    let keywords = if matches!(made, Made::OneHaving(_)) { CLAUSES } else { &CLAUSES[1..] };
    let mut making = Making { made, new: None, into: None, at: None, with: Vec::new() };
    clauses(input, keywords, |input, clause| {
        match clause {
            "new" => making.new = Some(behind(input)),
            "into" => making.into = Some(pile_of(input)?),
            "at" => making.at = Some(point(input)?),
            _ => making.with = with_bases(input)?,
        }
        Ok(())
    })?;
    if ahead(input, 0) == "new" {
        let error = Diagnostic::error(here(input), "`new` is only for `make one having`");
        return Err(error.hint("it leaves out of the pick those that the pile has already").into());
    }
    Ok(making)
}

/// `Pile [of who]`.
pub fn pile_of(input: &mut Input) -> Parsed<Whose> {
    Ok(Whose { name: name(input, "a pile")?, of: after(input, "of", expr)? })
}

/// What follows `move`.
pub fn moving(input: &mut Input) -> Parsed<StatementKind> {
    const CLAUSES: Words = &["into", "out", "at", "swapping", "by", "as"];
    input.state.stops = CLAUSES;
    let target = expr(input)?;
    let (mut pile, mut is_out, mut at, mut swapping) = (None, false, None, false);
    let (mut by, mut tags, mut of_a_pile) = (None, Tagging::default(), None);
    clauses(input, CLAUSES, |input, clause| {
        if matches!(clause, "at" | "swapping") {
            of_a_pile = Some((clause, behind(input)));
        }
        match clause {
            "into" => pile = Some(pile_of(input)?),
            "out" => is_out = true,
            "at" => at = Some(word_or_expr(input, PLACES)?),
            "swapping" => swapping = true,
            "by" => by = Some(expr(input)?),
            _ => tags = tagging(input)?,
        }
        Ok(())
    })?;
    if pile.is_none() && !is_out {
        return Err(expected(input, "`into` and a pile, or `out`"));
    }
    if let Some((clause, span)) = of_a_pile.filter(|_| is_out) {
        let error = Diagnostic::error(span, format!("a `move … out` takes no `{clause}`"));
        return Err(error.hint("it ends in no pile").into());
    }
    let into = pile.map(|pile| Destination { pile, at, swapping });
    Ok(StatementKind::Move { target, into, by, tags })
}

/// What follows `swap`.
pub fn swapping(input: &mut Input) -> Parsed<StatementKind> {
    let one = expr(input)?;
    need(input, "with")?;
    let other = expr(input)?;
    let (by, tags) = by_and_as(input)?;
    Ok(StatementKind::Swap { one, other, by, tags })
}

/// What follows `kill`.
pub fn killing(input: &mut Input) -> Parsed<StatementKind> {
    let target = expr(input)?;
    let (by, tags) = by_and_as(input)?;
    Ok(StatementKind::Kill { target, by, tags })
}

fn by_and_as(input: &mut Input) -> Parsed<(Option<Expr>, Tagging)> {
    let (mut by, mut tags) = (None, Tagging::default());
    clauses(input, &["by", "as"], |input, clause| {
        match clause {
            "by" => by = Some(expr(input)?),
            _ => tags = tagging(input)?,
        }
        Ok(())
    })?;
    Ok((by, tags))
}

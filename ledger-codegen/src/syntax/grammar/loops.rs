//! The first lines of `repeat`, `for`, `ask`, `together` and `afterwards`, and groups.

use super::expr::{expr, point_or};
use super::input::*;
use super::statement::up_to;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Among, Expr, ExprKind, HowMany, Sorting, StatementKind, Within};
use crate::syntax::words::GROUPS;

/// Such a line, with no body yet.
pub fn loop_header(input: &mut Input) -> Parsed<StatementKind> {
    if eat(input, "repeat") {
        return Ok(StatementKind::Repeat { times: expr(input)?, body: Vec::new() });
    }
    if eat(input, "together") {
        return Ok(StatementKind::Together(Vec::new()));
    }
    if eat(input, "afterwards") {
        return Ok(StatementKind::Afterwards(Vec::new()));
    }
    if eat(input, "ask") {
        return ask(input);
    }
    need(input, "for")?;
    let one = one_of(input, &[("each", false), ("one", true)])?.value;
    let name = name(input, "the loop's entity")?;
    need(input, "in")?;
    let mut group = group(input)?;
    let (mut sorting, mut most) = (None, None);
    const CLAUSES: Words = &["of", "within", "lowest", "highest", "shuffled", "up"];
    clauses(input, if one { &CLAUSES[..2] } else { CLAUSES }, |input, clause| {
        match clause {
            "of" | "within" => narrow(input, &mut group, clause, expr)?,
            "lowest" => sorting = Some(Sorting::Lowest(expr(input)?)),
            "highest" => sorting = Some(Sorting::Highest(expr(input)?)),
            "shuffled" => sorting = Some(Sorting::Shuffled),
            _ => most = Some(up_to(input)?),
        }
        Ok(())
    })?;
    if one && CLAUSES[2..].contains(&ahead(input, 0)) {
        let word = if ahead(input, 0) == "up" { "up to" } else { ahead(input, 0) };
        let error = Diagnostic::error(here(input), format!("`for one` takes no `{word}`"));
        let hint = "it picks by a roll: for the first in an order, write `for each … up to 1`";
        return Err(error.hint(hint).into());
    }
    let when = after(input, "when", expr)?;
    Ok(StatementKind::For { one, name, group, sorting, up_to: most, when, body: Vec::new() })
}

fn ask(input: &mut Input) -> Parsed<StatementKind> {
    let name = name(input, "the entity that is chosen")?;
    if ahead(input, 0) == "by" || (input.is_empty() && name.text.starts_with(char::is_uppercase)) {
        let error =
            Diagnostic::error(name.span, "this `ask` has no `in`, and no `let` for its answer");
        let hint = format!("for a member of a choice, write `let answer = ask {}`", name.text);
        return Err(error.hint(hint).into());
    }
    need(input, "in")?;
    let mut group = group(input)?;
    let (mut how_many, mut by) = (None, None);
    clauses(input, &["of", "within", "exactly", "up", "by"], |input, clause| {
        match clause {
            "of" | "within" => narrow(input, &mut group, clause, expr)?,
            "exactly" => how_many = Some(HowMany::Exactly(expr(input)?)),
            "up" => how_many = Some(HowMany::UpTo(up_to(input)?)),
            _ => by = Some(expr(input)?),
        }
        Ok(())
    })?;
    let when = after(input, "when", expr)?;
    Ok(StatementKind::Ask { name, group, how_many, by, when, body: Vec::new() })
}

/// Whether a group comes next that has an `of` or a `within`, and so can be nothing else.
pub fn starts_group(input: &Input) -> bool {
    name_ahead(input, 0) && matches!(ahead(input, 1), "of" | "within")
}

/// Such a group, whose values are read by `value`.
pub fn group_as_value(input: &mut Input, value: fn(&mut Input) -> Parsed<Expr>) -> Parsed<Expr> {
    let (mut group, outside) = (group(input)?, input.state.stops);
    clauses(input, &["of", "within"], |input, clause| narrow(input, &mut group, clause, value))?;
    input.state.stops = outside;
    Ok(Expr { span: group.name.span.to(behind(input)), kind: ExprKind::Group(group.into()) })
}

/// The name of a group or a pile.
fn group(input: &mut Input) -> Parsed<Among> {
    let name =
        keyword_as_name(input, GROUPS).map_or_else(|| name(input, "a group or a pile"), Ok)?;
    Ok(Among { name, of: None, within: None })
}

/// What follows a group's `of` or `within`.
fn narrow(
    input: &mut Input,
    group: &mut Among,
    clause: &str,
    value: fn(&mut Input) -> Parsed<Expr>,
) -> Parsed<()> {
    if clause == "of" {
        group.of = Some(value(input)?);
        return Ok(());
    }
    let (start, radius) = (behind(input), value(input)?);
    let centre = after(input, "of", |input| point_or(input, value))?;
    group.within = Some(Within { radius, centre, span: start.to(behind(input)) });
    Ok(())
}

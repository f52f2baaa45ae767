//! The first lines of `repeat`, `for` and `ask`.

use super::expr::expr;
use super::input::*;
use super::statement::up_to;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{HowMany, Name, Sorting, StatementKind, Whose};
use crate::syntax::words::GROUPS;

/// Such a line, with no body yet.
pub fn loop_header(input: &mut Input) -> Parsed<StatementKind> {
    if eat(input, "repeat") {
        return Ok(StatementKind::Repeat { times: expr(input)?, body: Vec::new() });
    }
    if eat(input, "ask") {
        return ask(input);
    }
    need(input, "for")?;
    let one = one_of(input, &[("each", false), ("one", true)])?.value;
    let name = name(input, "the loop's entity")?;
    let mut group = Whose { name: group(input)?, of: None };
    let (mut sorting, mut most) = (None, None);
    const CLAUSES: Words = &["of", "lowest", "highest", "shuffled", "up"];
    clauses(input, if one { &CLAUSES[..1] } else { CLAUSES }, |input, clause| {
        match clause {
            "of" => group.of = Some(expr(input)?),
            "lowest" => sorting = Some(Sorting::Lowest(expr(input)?)),
            "highest" => sorting = Some(Sorting::Highest(expr(input)?)),
            "shuffled" => sorting = Some(Sorting::Shuffled),
            _ => most = Some(up_to(input)?),
        }
        Ok(())
    })?;
    if one && CLAUSES[1..].contains(&ahead(input, 0)) {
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
    let mut group = Whose { name: group(input)?, of: None };
    let (mut how_many, mut by) = (None, None);
    clauses(input, &["of", "exactly", "up", "by"], |input, clause| {
        match clause {
            "of" => group.of = Some(expr(input)?),
            "exactly" => how_many = Some(HowMany::Exactly(expr(input)?)),
            "up" => how_many = Some(HowMany::UpTo(up_to(input)?)),
            _ => by = Some(expr(input)?),
        }
        Ok(())
    })?;
    let when = after(input, "when", expr)?;
    Ok(StatementKind::Ask { name, group, how_many, by, when, body: Vec::new() })
}

/// `in`, and the name of a group or a pile.
fn group(input: &mut Input) -> Parsed<Name> {
    need(input, "in")?;
    keyword_as_name(input, GROUPS).map_or_else(|| name(input, "a group or a pile"), Ok)
}

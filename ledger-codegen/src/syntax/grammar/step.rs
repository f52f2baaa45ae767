//! The steps of a play.

use super::complaint::expected;
use super::expectation::expectation;
use super::expr::{expr, path};
use super::input::*;
use super::literal::whole_number;
use super::statement::{statement, with};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Act, Expr, Line, Name, Statement, StepKind};
use crate::syntax::text::{Role, TokenKind, composed};
use crate::syntax::words::STATEMENTS;

/// A step. If it is a statement, that has no `line` yet.
pub fn step(input: &mut Input) -> Parsed<StepKind> {
    if STATEMENTS.contains(&ahead(input, 0)) && ahead(input, 0) != "make" {
        return statement_step(input);
    }
    Ok(match take(input, Role::Keyword, |_| true)?.text {
        "seed" => StepKind::Seed(whole_number(input)?.value),
        "covers" => {
            let label = take(input, Role::Plain, |token| token.kind == TokenKind::Prose)
                .map_err(|_| expected(input, "a label"))?;
            StepKind::Covers(composed(label.text).split_whitespace().collect::<Vec<_>>().join(" "))
        }
        "make" => {
            let (name, archetype) = (name(input, "the new entity")?, name(input, "an archetype")?);
            let (mut team, mut look) = (None, None);
            clauses(input, &["team", "look"], |input, clause| {
                *(if clause == "team" { &mut team } else { &mut look }) = Some(expr(input)?);
                Ok(())
            })?;
            StepKind::Make { name, archetype, team, look }
        }
        "act" => StepKind::Act(act(input)?),
        "land" => {
            let ability = name(input, "an ability")?;
            StepKind::Land(aimed(input, None, ability)?)
        }
        "advance" => StepKind::Advance(expr(input)?),
        "leave" => StepKind::Leave(entity(input)?),
        "save" => StepKind::Save,
        "reload" => StepKind::Reload(exact_text(input, "a catalog's path")?),
        "trade" => StepKind::Trade {
            buyer: entity(input)?,
            trader: entity(input)?,
            offer: name(input, "an offer")?,
        },
        "restock" => StepKind::Restock(entity(input)?),
        "expect" => expectation(input)?,
        _ => return Err(Failure::Absent),
    })
}

/// `who Ability [at who, …] [with …]`.
pub fn act(input: &mut Input) -> Parsed<Act> {
    let actor = entity(input)?;
    let ability = name(input, "an ability")?;
    aimed(input, Some(actor), ability)
}

pub fn entity(input: &mut Input) -> Parsed<Expr> {
    path(input, "an entity")
}

/// The clauses of an act. With no actor yet, a `by` names it.
fn aimed(input: &mut Input, mut actor: Option<Expr>, ability: Name) -> Parsed<Act> {
    let (mut targets, mut values) = (Vec::new(), Vec::new());
    let keywords: Words = if actor.is_some() { &["at", "with"] } else { &["by", "at", "with"] };
    clauses(input, keywords, |input, clause| {
        match clause {
            "by" => actor = Some(entity(input)?),
            "at" => targets = commas(input, entity)?,
            _ => {
                input.state.stops = &["refused"];
                values = with(input)?;
            }
        }
        Ok(())
    })?;
    let actor = actor.ok_or_else(|| expected(input, "`by` and the entity that acted"))?;
    Ok(Act { actor, ability, targets, with: values })
}

fn statement_step(input: &mut Input) -> Parsed<StepKind> {
    if ahead(input, 0) == "let" && ahead(input, 3) == "make" && name_ahead(input, 4) {
        let error = Diagnostic::error(input[3].span, "in a play, `let` cannot take a `make`");
        return Err(error
            .hint(format!("write `make {} {}`", ahead(input, 1), ahead(input, 4)))
            .into());
    }
    let (kind, when) = statement(input)?;
    Ok(StepKind::Statement(Statement { kind, when, line: Line::default() }))
}

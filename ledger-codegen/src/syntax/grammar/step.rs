//! The steps of a play.

use super::complaint::expected;
use super::entities::pile_of;
use super::expectation::expectation;
use super::expr::{expr, path};
use super::input::*;
use super::literal::whole_number;
use super::statement::{statement, with, with_bases};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Act, Deed, Expr, Line, Made, Making, Statement, StepKind};
use crate::syntax::text::{Role, TokenKind, composed};
use crate::syntax::words::STATEMENTS;

/// A step. If it is a statement, that has no `line` yet.
pub fn step(input: &mut Input) -> Parsed<StepKind> {
    if STATEMENTS.contains(&ahead(input, 0))
        && !matches!(ahead(input, 0), "make" | "leave" | "act" | "use" | "restock")
    {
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
            let (mut team, mut look, mut into, mut bases) = (None, None, None, Vec::new());
            clauses(input, &["team", "look", "into", "with"], |input, clause| {
                match clause {
                    "team" => team = Some(expr(input)?),
                    "look" => look = Some(expr(input)?),
                    "into" => into = Some(pile_of(input)?),
                    _ => bases = with_bases(input)?,
                }
                Ok(())
            })?;
            let making =
                Making { made: Made::Archetype(archetype), new: None, into, at: None, with: bases };
            StepKind::Make { name, making, team, look }
        }
        "act" => {
            let actor = entity(input)?;
            StepKind::Act(act(input, actor)?)
        }
        "use" => {
            let actor = entity_before_another(input)?;
            StepKind::Act(using(input, actor)?)
        }
        "answer" => StepKind::Answer(replies(input)?),
        "land" => {
            let ability = name(input, "an ability")?;
            StepKind::Land(aimed(input, None, Deed::Ability(ability))?)
        }
        "advance" => StepKind::Advance(expr(input)?),
        "leave" => StepKind::Leave(entity(input)?),
        "save" => StepKind::Save,
        "reload" => StepKind::Reload(exact_text(input, "a catalog's path")?),
        "trade" => StepKind::Trade {
            buyer: entity_before_another(input)?,
            trader: entity(input)?,
            offer: name(input, "an offer")?,
        },
        "restock" => StepKind::Restock(entity(input)?),
        "expect" => expectation(input)?,
        _ => return Err(Failure::Absent),
    })
}

/// `Ability [at who, …] [with …]`.
pub fn act(input: &mut Input, actor: Expr) -> Parsed<Act> {
    let ability = name(input, "an ability")?;
    aimed(input, Some(actor), Deed::Ability(ability))
}

/// `thing [at who, …] [with …]`.
pub fn using(input: &mut Input, actor: Expr) -> Parsed<Act> {
    let thing = entity(input)?;
    aimed(input, Some(actor), Deed::Thing(thing))
}

/// What follows `answer` or `among`.
pub fn replies(input: &mut Input) -> Parsed<Vec<Expr>> {
    commas(input, |input| path(input, "an entity or a choice member"))
}

fn entity_before_another(input: &mut Input) -> Parsed<Expr> {
    input.state.follower = Follower::Entity;
    let found = entity(input);
    input.state.follower = Follower::Nothing;
    found
}

pub fn entity(input: &mut Input) -> Parsed<Expr> {
    path(input, "an entity")
}

/// The clauses of an act. With no actor yet, a `by` names it.
fn aimed(input: &mut Input, mut actor: Option<Expr>, deed: Deed) -> Parsed<Act> {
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
    Ok(Act { actor, deed, targets, with: values })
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

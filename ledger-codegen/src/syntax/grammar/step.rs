//! The steps of a play.

use super::complaint::expected;
use super::entities::pile_of;
use super::expectation::expectation;
use super::expr::{expr, path};
use super::input::*;
use super::literal::whole_number;
use super::loops::loop_header;
use super::space::point;
use super::statement::{statement, up_to, with, with_bases};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Act, Deed, Expr, Line, Made, Making, Name, Statement, StepKind};
use crate::syntax::text::{Role, TokenKind, composed};
use crate::syntax::words::STATEMENTS;

/// A step. If it is a statement, that has no `line` yet.
pub fn step(input: &mut Input) -> Parsed<StepKind> {
    match ahead(input, 0) {
        "make" | "leave" | "act" | "use" | "restock" | "if" | "else" => {}
        "repeat" if is_until(input) => {}
        "repeat" | "for" => {
            let kind = loop_header(input)?;
            return Ok(StepKind::Loop(Statement { kind, when: None, line: Line::default() }));
        }
        word if STATEMENTS.contains(&word) => return statement_step(input),
        _ => {}
    }
    let waits = ahead(input, 0) == "advance" && is_until(input);
    Ok(match take(input, Role::Keyword, |_| true)?.text {
        "seed" => StepKind::Seed(whole_number(input)?.value),
        "covers" => {
            let label = take(input, Role::Plain, |token| token.kind == TokenKind::Prose)
                .map_err(|_| expected(input, "a label"))?;
            StepKind::Covers(composed(label.text).split_whitespace().collect::<Vec<_>>().join(" "))
        }
        "make" => make(input)?,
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
        "advance" if waits => {
            until(input).map(|(condition, most)| StepKind::AdvanceUntil { condition, most })?
        }
        "advance" => StepKind::Advance(expr(input)?),
        "repeat" => {
            until(input).map(|(condition, most)| StepKind::RepeatUntil { condition, most })?
        }
        "if" => StepKind::If(expr(input)?),
        "else" => StepKind::Else(after(input, "if", expr)?),
        "try" if matches!(ahead(input, 0), "act" | "use" | "trade") => {
            StepKind::Try(step(input)?.into())
        }
        "try" => {
            one_of(input, &[("act", ()), ("use", ()), ("trade", ())]).and(Err(Failure::Absent))?
        }
        "report" => {
            let name = name(input, "the figure")?;
            need(input, "=")?;
            StepKind::Report(name, expr(input)?)
        }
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

/// Whether a line's second word is the keyword `until`, and does not start a value of that name.
fn is_until(input: &Input) -> bool {
    let is_value = |input: &mut Input| {
        take(input, Role::Keyword, |_| true).is_ok() && expr(input).is_ok() && input.is_empty()
    };
    // An editor asks what can follow it, and the keyword is the likelier.
    let is_being_typed = input.state.takes_notes && input.len() == 2;
    ahead(input, 1) == "until"
        && (is_being_typed || !looks_like(input, Follower::Nothing, is_value))
}

/// `until cond up to e`.
fn until(input: &mut Input) -> Parsed<(Expr, Expr)> {
    need(input, "until")?;
    let condition = expr(input)?;
    if !eat(input, "up") {
        return Err(expected(input, "`up to` and a limit"));
    }
    Ok((condition, up_to(input)?))
}

const MAKE_CLAUSES: Words = &["team", "look", "into", "at", "with"];

/// What follows `make`. An archetype may be named like a clause, so the rest of the line decides.
fn make(input: &mut Input) -> Parsed<StepKind> {
    let is_whole = |input: &mut Input| make_named(input).is_ok() && input.is_empty();
    let is_named = name_ahead(input, 1)
        && (!MAKE_CLAUSES.contains(&ahead(input, 1))
            || looks_like(input, Follower::Nothing, is_whole));
    if is_named {
        return make_named(input);
    }
    let step = make_as(input, None);
    if input.previous_tokens().count() == 2 {
        note_name(input, "an archetype");
    }
    step
}

fn make_named(input: &mut Input) -> Parsed<StepKind> {
    let name = name(input, "the new entity")?;
    make_as(input, Some(name))
}

fn make_as(input: &mut Input, new: Option<Name>) -> Parsed<StepKind> {
    let archetype = name(input, "an archetype")?;
    let (mut team, mut look, mut into, mut bases) = (None, None, None, Vec::new());
    let mut at = None;
    clauses(input, MAKE_CLAUSES, |input, clause| {
        match clause {
            "team" => team = Some(expr(input)?),
            "look" => look = Some(expr(input)?),
            "into" => into = Some(pile_of(input)?),
            "at" => at = Some(point(input)?),
            _ => bases = with_bases(input)?,
        }
        Ok(())
    })?;
    let making = Making { made: Made::Archetype(archetype), new: None, into, at, with: bases };
    Ok(StepKind::Make { name: new, making, team, look })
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

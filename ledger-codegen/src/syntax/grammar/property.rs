//! The lines of archetypes and abilities, and those that effects share with them.

use super::expr::expr;
use super::input::*;
use super::statement::{self, with};
use super::texts::pattern;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Aim, MemberKind, Parameter, Side, TextPart};

/// What follows the keyword that starts such a line.
pub fn property(input: &mut Input, keyword: &str) -> Parsed<MemberKind> {
    Ok(match keyword {
        "tags" => MemberKind::Tags(names(input, "a tag")?),
        "grants" => grants(input)?,
        "takes" => MemberKind::Takes(commas(input, parameter)?),
        "base" => MemberKind::Base(name(input, "a stat")?, expr(input)?),
        "full" => MemberKind::Full(names(input, "a pool")?),
        "start" => MemberKind::Start(name(input, "a pool")?, expr(input)?),
        "has" => MemberKind::Has(names(input, "an effect")?),
        "trades" => MemberKind::Trades {
            species: name(input, "a species")?,
            profession: name(input, "a profession")?,
        },
        "target" => MemberKind::Target(aim(input)?),
        "range" => MemberKind::Range(expr(input)?),
        "cost" => MemberKind::Cost(name(input, "a pool")?, expr(input)?),
        "cooldown" => {
            input.state.stops = &["shared"];
            let length = expr(input)?;
            let shared = after(input, "shared", |input| name(input, "the shared cooldown"))?;
            MemberKind::Cooldown { length, shared }
        }
        "cast" => MemberKind::Cast(expr(input)?),
        "channel" => {
            input.state.stops = &["every"];
            let length = expr(input)?;
            need(input, "every")?;
            MemberKind::Channel { length, period: expr(input)? }
        }
        "requires" => MemberKind::Requires {
            condition: expr(input)?,
            reason: after(input, "else", |input| name(input, "a reason"))?,
        },
        "while" => need(input, "busy").map(|_| MemberKind::WhileBusy)?,
        "travels" => MemberKind::Travels,
        "label" => MemberKind::Text(TextPart::Label, pattern(input)?),
        "text" => MemberKind::Text(TextPart::Text, pattern(input)?),
        "show" => {
            let name = name(input, "the value to show")?;
            need(input, "=")?;
            MemberKind::Show(name, expr(input)?)
        }
        "on" => need(input, "hit").map(|_| MemberKind::OnHit(Vec::new()))?,
        _ => return Err(Failure::Absent),
    })
}

fn parameter(input: &mut Input) -> Parsed<Parameter> {
    let is_entity = (name_ahead(input, 1) || input.is_empty()) && eat(input, "entity");
    Ok(Parameter {
        name: name(input, "a parameter")?,
        is_entity,
        default: after(input, "=", expr)?,
    })
}

fn grants(input: &mut Input) -> Parsed<MemberKind> {
    let abilities = names(input, "an ability")?;
    if abilities.len() > 1 && ahead(input, 0) == "with" {
        let error = Diagnostic::error(here(input), "`grants … with` names one ability");
        return Err(error.hint("give that ability a `grants` line of its own").into());
    }
    Ok(MemberKind::Grants(abilities, after(input, "with", with)?.unwrap_or_default()))
}

fn aim(input: &mut Input) -> Parsed<Aim> {
    let kinds = [("self", None), ("one", Some(false)), ("many", Some(true))];
    let Some(many) = one_of(input, &kinds)?.value else { return Ok(Aim::Own) };
    let (mut side, mut dead, mut optional, mut up_to) = (Side::Any, false, false, None);
    let keywords: Words = match many {
        true => &["ally", "enemy", "things", "dead", "up"],
        false => &["ally", "enemy", "thing", "dead", "optional"],
    };
    clauses(input, keywords, |input, clause| {
        match clause {
            "ally" => side = Side::Ally,
            "enemy" => side = Side::Enemy,
            "dead" => dead = true,
            "thing" | "things" => side = Side::Thing,
            "optional" => optional = true,
            _ => up_to = Some(statement::up_to(input)?),
        }
        Ok(())
    })?;
    Ok(if many { Aim::Many { side, dead, up_to } } else { Aim::One { side, dead, optional } })
}

//! The lines of draws, species and professions.

use super::expr::expr;
use super::input::*;
use super::property::property;
use crate::syntax::ast::{Declared, Entry, MemberKind, Offer, Repeats};

/// What follows the keyword that starts such a line. An offer's `gives` is read as a `Cost`.
pub fn economy_line(input: &mut Input, keyword: &str) -> Parsed<MemberKind> {
    Ok(match keyword {
        "entry" => MemberKind::Entry(entry(input)?),
        "offer" => MemberKind::Offer(offer(input)?),
        "drop" => MemberKind::Drop(name(input, "an entry or an offer")?),
        "offers" => MemberKind::Offers(expr(input)?),
        "levels" => MemberKind::Levels(commas(input, expr)?),
        "restocks" => {
            input.state.stops = &["per", "gap"];
            let count = expr(input)?;
            need(input, "per")?;
            MemberKind::Restocks { count, day: expr(input)?, gap: after(input, "gap", expr)? }
        }
        "gives" => property(input, "cost")?,
        _ => property(input, keyword)?,
    })
}

fn entry(input: &mut Input) -> Parsed<Entry> {
    let mut entry = Entry {
        declared: Declared { name: name(input, "an outcome or a draw")?, was: None },
        first: false,
        weight: None,
        chance: None,
        floor: None,
        ceiling: None,
        repeats: Repeats::Freely,
        when: None,
        body: Vec::new(),
    };
    let keywords = &["first", "weight", "chance", "floor", "ceiling", "once", "recurring"];
    clauses(input, keywords, |input, clause| {
        match clause {
            "first" => entry.first = true,
            "weight" => entry.weight = Some(expr(input)?),
            "chance" => entry.chance = Some(expr(input)?),
            "floor" => entry.floor = Some(expr(input)?),
            "ceiling" => entry.ceiling = Some(expr(input)?),
            "once" => entry.repeats = Repeats::Once,
            _ => entry.repeats = Repeats::Recurring,
        }
        Ok(())
    })?;
    entry.when = after(input, "when", expr)?;
    Ok(entry)
}

fn offer(input: &mut Input) -> Parsed<Offer> {
    let declared = Declared { name: name(input, "an offer")?, was: None };
    let (mut level, mut uses, mut xp, mut demand) = (None, None, None, None);
    clauses(input, &["level", "uses", "xp", "demand"], |input, clause| {
        let value = Some(expr(input)?);
        match clause {
            "level" => level = value,
            "uses" => uses = value,
            "xp" => xp = value,
            _ => demand = value,
        }
        Ok(())
    })?;
    Ok(Offer { declared, level, uses, xp, demand, costs: Vec::new(), gives: Vec::new() })
}

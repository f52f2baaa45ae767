//! The lines of an effect: properties, modifiers and the headers of blocks.

use super::expr::{expr, is_word_then_value};
use super::input::*;
use super::literal::unit_meant;
use super::property::property;
use super::reader::accepts;
use super::statement::{self, having};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;
use crate::syntax::text::{SourceLine, Token};
use crate::syntax::words::{self, STATEMENTS};

/// What follows the keyword that starts such a line.
pub fn effect_line(input: &mut Input, keyword: &str) -> Parsed<MemberKind> {
    Ok(match keyword {
        "lasts" => lasts(input)?,
        "ends" => {
            need(input, "on")?;
            MemberKind::Limit { count: None, pattern: header(input, LIMIT_CLAUSES)?.pattern }
        }
        "stacks" if input.len() == 1 && eat(input, "any") => MemberKind::Stacks(None),
        "stacks" => MemberKind::Stacks(Some(expr(input)?)),
        "permanent" => MemberKind::Permanent,
        "fades" => MemberKind::Fades,
        "worn" => MemberKind::Worn,
        "per" => need(input, "source").map(|_| MemberKind::PerSource)?,
        "separate" => MemberKind::Separate { up_to: up_to(input)? },
        "again" => MemberKind::Again(again(input)?),
        "aura" => {
            let effect = name(input, "an effect")?;
            need(input, "to")?;
            let groups = [
                ("allies", Group::Allies),
                ("team", Group::Team),
                ("enemies", Group::Enemies),
                ("all", Group::All),
            ];
            let (group, radius) = (one_of(input, &groups)?.value, after(input, "within", expr)?);
            if radius.is_some() && ahead(input, 0) == "of" {
                let error = Diagnostic::error(here(input), "an aura's `within` takes no `of`");
                return Err(error.hint("its centre is always its holder").into());
            }
            MemberKind::Aura { effect, group, radius }
        }
        "suppresses" => MemberKind::Suppresses(having(input)?),
        "strongest" => MemberKind::Strongest(expr(input)?),
        "keep" => {
            let name = name(input, "the value to keep")?;
            need(input, "=")?;
            MemberKind::Keep(name, expr(input)?)
        }
        "on" => {
            let hooks = [
                ("start", Hook::Start),
                ("apply", Hook::Apply),
                ("expire", Hook::Expire),
                ("end", Hook::End),
            ];
            MemberKind::Hook(one_of(input, &hooks)?.value, Vec::new())
        }
        "every" => MemberKind::Every(expr(input)?, Vec::new()),
        "before" | "after" => {
            MemberKind::Rule(Rule { before: keyword == "before", ..header(input, RULE_CLAUSES)? })
        }
        _ => property(input, keyword)?,
    })
}

/// Those that the first release did not have, so that any modifier that starts with one stays one.
const LATER_KEYWORDS: Words = &[
    "kill",
    "leave",
    "move",
    "swap",
    "shuffle",
    "ask",
    "worn",
    "copy",
    "pass",
    "act",
    "use",
    "delay",
    "place",
    "unplace",
    "restock",
    "untag",
    "together",
    "afterwards",
    "suppresses",
    "strongest",
    "label",
    "text",
    "show",
];

/// Whether a line of an effect is a modifier. A stat may be named like any keyword.
pub fn is_modifier(line: &SourceLine) -> bool {
    let first = line.word(0);
    let is_keyword =
        STATEMENTS.contains(&first) || words::members(BlockKind::Effect).contains(&first);
    let takes_value =
        ["deal", "heal", "return", "scale", "reduce", "add", "repeat", "lasts", "every"];
    line.tokens[0].is_name()
        && match line.word(1) {
            "+" | "*" | "=" => true,
            "-" if takes_value.contains(&first) => {
                let has_clause = line.tokens.iter().any(|t| matches!(t.text, "to" | "by" | "as"));
                !is_word_then_value(&line.tokens) && !has_clause
            }
            "-" => true,
            // In `tags reduced` and `deal increased to target`, it is a name.
            "increased" | "reduced" if matches!(first, "tags" | "tag" | "grants") => {
                !line.tokens.iter().all(Token::is_name)
            }
            "increased" | "reduced" if LATER_KEYWORDS.contains(&first) => accepts(line, modifier),
            "increased" | "reduced" => !is_keyword || is_word_then_value(&line.tokens[1..]),
            _ => false,
        }
}

pub fn modifier(input: &mut Input) -> Parsed<MemberKind> {
    const CLAUSES: Words = &["having", "strongest"];
    let stat = name(input, "a stat")?;
    let operators = [
        ("+", Operator::Add),
        ("-", Operator::Subtract),
        ("increased", Operator::Increase),
        ("reduced", Operator::Reduce),
        ("*", Operator::Multiply),
        ("=", Operator::Override),
    ];
    let sign = ahead(input, 0);
    let operator = one_of(input, &operators)?.value;
    if matches!(operator, Operator::Increase | Operator::Reduce) && ahead(input, 0) == "by" {
        let error = Diagnostic::error(here(input), format!("`{sign}` takes no `by`"));
        return Err(error.hint(format!("write `{} {sign} 20%`", stat.text)).into());
    }
    input.state.stops = CLAUSES;
    let value = expr(input)?;
    if matches!(operator, Operator::Subtract | Operator::Multiply)
        && let ExprKind::Binary(inner, ..) = &value.kind
        && matches!(inner.value, BinaryOp::Add | BinaryOp::Subtract)
    {
        let message = format!("after `{sign}`, a sum or a difference needs brackets");
        let hint = format!("write `{} {sign} (…)`, or make it two modifiers", stat.text);
        return Err(Diagnostic::error(value.span, message).hint(hint).into());
    }
    let (mut tags, mut strongest) = (None, None);
    clauses(input, CLAUSES, |input, clause| {
        match clause {
            "having" => tags = Some(having(input)?),
            _ => strongest = Some(name(input, "a group of modifiers")?),
        }
        Ok(())
    })?;
    let when = after(input, "when", expr)?;
    Ok(MemberKind::Modifier(Modifier { stat, operator, value, having: tags, strongest, when }))
}

const RULE_CLAUSES: Words = &["by", "to", "of", "having", "without", "prevented", "at", "chains"];
const LIMIT_CLAUSES: Words = &["by", "to", "of", "having", "without", "prevented"];

const MOVE_RULE_CLAUSES: Words =
    &["from", "into", "by", "to", "of", "having", "without", "prevented", "at", "chains"];
const MOVE_LIMIT_CLAUSES: Words =
    &["from", "into", "by", "to", "of", "having", "without", "prevented"];

/// A happening and its clauses, as an `after` rule with no body.
fn header(input: &mut Input, usual: Words) -> Parsed<Rule> {
    let mut pattern = Pattern { happening: name(input, "a happening")?, ..Pattern::default() };
    let keywords = match pattern.happening.text.as_str() {
        "Move" if usual == RULE_CLAUSES => MOVE_RULE_CLAUSES,
        "Move" => MOVE_LIMIT_CLAUSES,
        _ => usual,
    };
    input.state.stops = keywords;
    let needs_name = matches!(pattern.happening.text.as_str(), "Cost" | "Gain" | "Lose" | "Drain");
    if more_names(input) || (needs_name && name_ahead(input, 0)) {
        if name_ahead(input, 1) && PARTIES.iter().any(|(party, _)| *party == ahead(input, 1)) {
            one_of(input, &[("by", ()), ("to", ()), ("of", ())])?;
        }
        pattern.name = Some(name(input, "an ability, a pool or an effect")?);
    }
    if pattern.name.is_none() && input.is_empty() {
        match pattern.happening.text.as_str() {
            _ if needs_name => note_name(input, "a pool"),
            "Apply" | "Remove" => note_name(input, "an effect"),
            "Activate" | "Cooldown" | "Hit" | "Interrupt" => note_name(input, "an ability"),
            _ => {}
        }
    }
    let (mut stage, mut chains) = (None, false);
    clauses(input, keywords, |input, clause| {
        // `Move` may be an event, with a tag that is called `into`.
        input.state.stops = usual;
        match clause {
            "from" => pattern.from = Some(name(input, "a pile")?),
            "into" => pattern.into = Some(name(input, "a pile")?),
            "by" => pattern.by = Some(one_of(input, PARTIES)?),
            "to" | "of" => pattern.to = Some(one_of(input, PARTIES)?),
            "having" => pattern.having = Some(having(input)?),
            "without" => pattern.without = names(input, "a tag")?,
            "prevented" => pattern.prevented = Some(behind(input)),
            "at" => stage = Some(name(input, "a stage")?),
            _ => chains = true,
        }
        Ok(())
    })?;
    pattern.when = after(input, "when", expr)?;
    Ok(Rule { before: false, pattern, stage, chains, body: Vec::new() })
}

const PARTIES: &[(&str, Party)] = &[
    ("holder", Party::Holder),
    ("source", Party::Source),
    ("ally", Party::Ally),
    ("enemy", Party::Enemy),
    ("owner", Party::Owner),
    ("owned", Party::Owned),
    ("anyone", Party::Anyone),
];

fn lasts(input: &mut Input) -> Parsed<MemberKind> {
    let first = ahead(input, 0);
    input.state.follower = Follower::Happening;
    let length = expr(input)?;
    input.state.follower = Follower::Nothing;
    if !name_ahead(input, 0) {
        return Ok(MemberKind::Lasts(length));
    }
    if input.len() == 1
        && matches!(length.kind, ExprKind::Number { .. })
        && let Some(unit) = unit_meant(ahead(input, 0))
    {
        let message = format!("`{first} {}` is not a duration", ahead(input, 0));
        let error = Diagnostic::error(length.span.to(here(input)), message);
        return Err(error.hint(format!("write `{first}{unit}`")).into());
    }
    Ok(MemberKind::Limit { count: Some(length), pattern: header(input, LIMIT_CLAUSES)?.pattern })
}

fn again(input: &mut Input) -> Parsed<Again> {
    let ways = ["refresh", "restart", "extend", "continue", "ignore"].map(|way| (way, way));
    Ok(match one_of(input, &ways)?.value {
        "refresh" => Again::Refresh,
        "restart" => Again::Restart,
        "extend" => Again::Extend { up_to: up_to(input)? },
        "continue" => Again::Continue,
        _ => Again::Ignore,
    })
}

fn up_to(input: &mut Input) -> Parsed<Option<Expr>> {
    after(input, "up", statement::up_to)
}

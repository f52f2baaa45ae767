//! One-line statements.

use super::acting::{acting, triggering};
use super::complaint::expected;
use super::entities::{killing, making, moving, pile_of, swapping};
use super::expr::{arguments, expr, is_word_then_value, path};
use super::input::*;
use super::space::placing;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{
    Argument, Change, Expr, ExprKind, Having, StatementKind, Tagging, TagsThenFlags, Which,
};
use crate::syntax::text::Role;

/// A statement that starts with its keyword, and its `when`.
pub fn statement(input: &mut Input) -> Parsed<(StatementKind, Option<Expr>)> {
    let kind = keyworded(input)?;
    if matches!(kind, StatementKind::Let(..) | StatementKind::LetResult(..)) {
        if ahead(input, 0) == "when" {
            let error = Diagnostic::error(here(input), "a `let` cannot have a `when`");
            return Err(error.hint("write `if … then … else …`, or put it under an `if`").into());
        }
        return Ok((kind, None));
    }
    Ok((kind, after(input, "when", expr)?))
}

/// A routine's call, and its `when`.
pub fn call(input: &mut Input) -> Parsed<(StatementKind, Option<Expr>)> {
    let kind = StatementKind::Call(name(input, "a routine")?, arguments(input)?);
    Ok((kind, after(input, "when", expr)?))
}

/// The tags after `having`.
pub fn having(input: &mut Input) -> Parsed<Having> {
    let mut tags = names(input, "a tag")?;
    let any = tags.len() == 1 && ahead(input, 0) == "or";
    while any && eat(input, "or") {
        tags.push(listed_name(input, "a tag")?);
    }
    if ahead(input, 0) == "or" || more_names(input) {
        let error = Diagnostic::error(here(input), "`having` cannot mix `or` with a plain list");
        return Err(error.hint("`having A B` needs both tags, and `having A or B` either").into());
    }
    if ahead(input, 0) == "and" {
        let error = Diagnostic::error(here(input), "`having` takes no `and`");
        return Err(error.hint("`having A B` needs both tags").into());
    }
    Ok(Having { any, tags })
}

/// The same, where one of these words ends the list unless it is a tag.
pub fn tags_then_flags(input: &mut Input, flags: Words) -> Parsed<TagsThenFlags> {
    let (having, mut rest) = (having(input)?, Vec::new());
    while !having.any && (more_names(input) || flags.contains(&ahead(input, 0))) {
        rest.push(keyword_as_name(input, flags).map_or_else(|| listed_name(input, "a tag"), Ok)?);
    }
    Ok(TagsThenFlags { having, rest })
}

/// What follows `as`.
pub fn tagging(input: &mut Input) -> Parsed<Tagging> {
    let mut tags = Vec::from_iter(keyword_as_name(input, &["same"]));
    let may_be_same = !tags.is_empty();
    note_name(input, "a tag");
    if !may_be_same || more_names(input) || ahead(input, 0) == "," {
        tags.extend(names(input, "a tag")?);
    }
    if !may_be_same && ahead(input, 0) == "without" {
        let error = Diagnostic::error(here(input), "`without` can follow only `as same`");
        return Err(error
            .hint("it takes tags away from the current ones: put `same` first")
            .into());
    }
    let without =
        if may_be_same { after(input, "without", |input| names(input, "a tag"))? } else { None };
    Ok(Tagging { tags, without: without.unwrap_or_default() })
}

/// What follows `up`.
pub fn up_to(input: &mut Input) -> Parsed<Expr> {
    need(input, "to")?;
    expr(input)
}

/// The values after `with`.
pub fn with(input: &mut Input) -> Parsed<Vec<Argument>> {
    named_values(input, "a parameter")
}

/// The values after the `with` of a `make`.
pub fn with_bases(input: &mut Input) -> Parsed<Vec<Argument>> {
    named_values(input, "a stat")
}

fn named_values(input: &mut Input, what: &'static str) -> Parsed<Vec<Argument>> {
    commas(input, |input| {
        let name = name(input, what)?;
        need(input, "=")?;
        Ok(Argument { name, value: expr(input)? })
    })
}

fn keyworded(input: &mut Input) -> Parsed<StatementKind> {
    use StatementKind as Kind;
    let keyword = take(input, Role::Keyword, |_| true)?.text;
    Ok(match keyword {
        "deal" => change(input, Change::Deal)?,
        "heal" => change(input, Change::Heal)?,
        "gain" => name(input, "a pool").and_then(|pool| change(input, Change::Gain(pool)))?,
        "lose" => name(input, "a pool").and_then(|pool| change(input, Change::Lose(pool)))?,
        "raise" => name(input, "an event").and_then(|event| change(input, Change::Raise(event)))?,
        "apply" => apply(input)?,
        "remove" => remove(input)?,
        "copy" | "pass" => copying(input, keyword == "pass")?,
        "act" | "use" => acting(input, keyword == "use")?,
        "trigger" => triggering(input)?,
        "restock" => Kind::Restock(expr(input)?),
        "place" => placing(input)?,
        "unplace" => Kind::Unplace(expr(input)?),
        "interrupt" => Kind::Interrupt(expr(input)?),
        "reset" => Kind::Reset(name(input, "an ability")?, after(input, "of", expr)?),
        "restart" => Kind::Restart(name(input, "an ability or a pool")?, after(input, "of", expr)?),
        "hasten" | "delay" => {
            let name = name(input, "an ability or a pool")?;
            let (mut target, mut by) = (None, None);
            clauses(input, &["of", "by"], |input, clause| {
                *(if clause == "of" { &mut target } else { &mut by }) = Some(expr(input)?);
                Ok(())
            })?;
            let by = by.ok_or_else(|| expected(input, "`by` and a time"))?;
            Kind::Hasten { delays: keyword == "delay", name, target, by }
        }
        "make" => Kind::Make(making(input)?),
        "kill" => killing(input)?,
        "leave" => Kind::Leave(expr(input)?),
        "move" => moving(input)?,
        "swap" => swapping(input)?,
        "shuffle" => Kind::Shuffle(pile_of(input)?),
        "ask" => {
            Kind::AskChoice { choice: name(input, "a choice")?, by: after(input, "by", expr)? }
        }
        "revive" => {
            let target = expr(input)?;
            need(input, "with")?;
            Kind::Revive { target, life: expr(input)? }
        }
        "draw" => Kind::Draw(name(input, "a draw")?, after(input, "for", expr)?),
        "let" => binding(input)?,
        "set" => {
            let place = path(input, "something to set")?;
            need(input, "=")?;
            Kind::Set(place, expr(input)?)
        }
        "return" if matches!(ahead(input, 0), "" | "when") => Kind::Return(None),
        "return" => Kind::Return(Some(expr(input)?)),
        "scale" => Kind::Scale(expr(input)?),
        "reduce" => Kind::Reduce(expr(input)?),
        "add" => Kind::Add(expr(input)?),
        "tag" => Kind::Tag(names(input, "a tag")?),
        "untag" => Kind::Untag(names(input, "a tag")?),
        "prevent" => Kind::Prevent,
        "refuse" => Kind::Refuse(name(input, "a reason")?),
        _ => return Err(Diagnostic::error(behind(input), "expected a statement").into()),
    })
}

fn change(input: &mut Input, change: Change) -> Parsed<StatementKind> {
    let keywords: Words = match change {
        Change::Raise(_) => &["of", "by", "amount", "as"],
        Change::Lose(_) => &["from", "by", "as"],
        _ => &["to", "by", "as"],
    };
    let mut amount = if matches!(change, Change::Raise(_)) { None } else { Some(expr(input)?) };
    let (mut target, mut by, mut tags) = (None, None, Tagging::default());
    clauses(input, keywords, |input, clause| {
        match clause {
            "as" => tags = tagging(input)?,
            "by" => by = Some(expr(input)?),
            "amount" => amount = Some(expr(input)?),
            _ => target = Some(expr(input)?),
        }
        Ok(())
    })?;
    Ok(StatementKind::Change { change, amount, target, by, tags })
}

fn apply(input: &mut Input) -> Parsed<StatementKind> {
    let effect = name(input, "an effect")?;
    let (mut target, mut by, mut duration, mut stacks) = (None, None, None, None);
    let mut values = Vec::new();
    clauses(input, &["to", "by", "for", "stacks", "with"], |input, clause| {
        match clause {
            "to" => target = Some(expr(input)?),
            "by" => by = Some(expr(input)?),
            "for" => duration = Some(expr(input)?),
            "stacks" => stacks = Some(expr(input)?),
            _ => values = with(input)?,
        }
        Ok(())
    })?;
    Ok(StatementKind::Apply { effect, target, by, duration, stacks, with: values })
}

fn remove(input: &mut Input) -> Parsed<StatementKind> {
    let all = (ahead(input, 1) == "having" || input.is_empty()) && eat(input, "all");
    if eat(input, "having") {
        let (having, [target, _, up_to]) = (having(input)?, from_and_to(input, &["from", "up"])?);
        return Ok(StatementKind::RemoveHaving { all, having, target, up_to });
    }
    if input.is_empty() && !eat(input, "self") {
        note_name(input, "an effect");
        return Err(expected(input, "an effect or `self`"));
    }
    input.state.stops = &["stack", "stacks"];
    let first = expr(input)?;
    let (name, stacks) = match first.kind {
        ExprKind::Name(name) if !matches!(ahead(input, 0), "stack" | "stacks") => (name, None),
        _ => {
            one_of(input, &[("stack", ()), ("stacks", ())])?;
            need(input, "of")?;
            (name(input, "an effect")?, Some(first))
        }
    };
    input.state.stops = &["from"];
    Ok(StatementKind::Remove { name, stacks, target: after(input, "from", expr)? })
}

/// What follows `copy`, or with `passes`, `pass`.
fn copying(input: &mut Input, passes: bool) -> Parsed<StatementKind> {
    let which = match after(input, "having", having)? {
        Some(having) => Which::Having(having),
        None => Which::Effect(name(input, "an effect")?),
    };
    let [from, to, up_to] = from_and_to(input, &["from", "to", "up"])?;
    let to = to.ok_or_else(|| expected(input, "`to` and the entity that receives it"))?;
    Ok(StatementKind::Copy { passes, which, from, to, up_to })
}

/// The values after `from`, `to` and `up to`, of those that are among the keywords.
fn from_and_to(input: &mut Input, keywords: Words) -> Parsed<[Option<Expr>; 3]> {
    let [mut from, mut to, mut most] = [None, None, None];
    clauses(input, keywords, |input, clause| {
        match clause {
            "from" => from = Some(expr(input)?),
            "to" => to = Some(expr(input)?),
            _ => most = Some(up_to(input)?),
        }
        Ok(())
    })?;
    Ok([from, to, most])
}

/// What follows `let`.
fn binding(input: &mut Input) -> Parsed<StatementKind> {
    let name = name(input, "a value")?;
    need(input, "=")?;
    let first = ahead(input, 0);
    let has_result = ["deal", "heal", "gain", "lose", "raise", "make", "apply"].contains(&first);
    // `heal(3)` calls something of that name, unless clauses follow that only a statement has.
    let is_call = ahead(input, 1) == "("
        && input[0].touches(&input[1])
        && !input.iter().any(|token| matches!(token.text, "to" | "by" | "as"));
    // These are statements only where they cannot be values: `move -1` is a difference.
    let is_value = || {
        looks_like(input, Follower::Nothing, |input| {
            expr(input).is_ok() && matches!(ahead(input, 0), "" | "when")
        })
    };
    let is_statement = matches!(first, "move" | "swap" | "ask" | "act" | "use")
        && (name_ahead(input, 1) || matches!(ahead(input, 1), "(" | "if"))
        && !is_value();
    if is_statement && first == "ask" && ahead(input, 2) == "in" {
        let error = Diagnostic::error(here(input), "an `ask … in` has no result to keep");
        return Err(error.hint("it runs the lines under it for each one that is chosen").into());
    }
    if is_statement || (has_result && is_word_then_value(input) && !is_call) {
        return Ok(StatementKind::LetResult(name, Box::new(keyworded(input)?)));
    }
    if crate::syntax::words::STATEMENTS.contains(&first) && first != "if" && name_ahead(input, 1) {
        let error = Diagnostic::error(here(input), format!("`{first}` has no result to keep"));
        let hint = "`let` takes the result of `deal`, `heal`, `gain`, `lose`, `raise`, `make`, `move`, `swap`, `act`, `use` or `ask`";
        return Err(error.hint(hint).into());
    }
    Ok(StatementKind::Let(name, expr(input)?))
}

//! What follows `expect`, origins included.

use super::complaint::expected;
use super::expr::{expr, is_claim, is_word_then_value, sum, with_fields};
use super::input::*;
use super::literal::whole_number;
use super::step::{act, entity, replies, using};
use super::texts::expected_text;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;
use crate::syntax::text::{Role, Token, TokenKind, tokens};

pub fn expectation(input: &mut Input) -> Parsed<StepKind> {
    let expectation = form(input)?;
    let has_number = matches!(
        expectation,
        Expectation::Holds(_) | Expectation::Preview(..) | Expectation::Coverage(..)
    );
    if !has_number && ahead(input, 0) == "from" {
        let error = Diagnostic::error(here(input), "this expectation cannot have an origin");
        return Err(error
            .hint("an origin ends `expect a = N`, a preview or a coverage count")
            .into());
    }
    let origin = if has_number { after(input, "from", origin)? } else { None };
    Ok(StepKind::Expect(expectation, origin))
}

/// An entity or a value may be named like any of these keywords, so what follows decides.
fn form(input: &mut Input) -> Parsed<Expectation> {
    // Near the end of the line each keyword is looked for, so that it can be suggested.
    let (is_alone, name_follows) = (input.len() <= 1, name_ahead(input, 1) || input.is_empty());
    let lists_offers = input.iter().any(|token| token.text == "offers")
        && looks_like(input, Follower::Nothing, |input| {
            entity(input).is_ok() && eat(input, "offers") && input.iter().all(Token::is_name)
        });
    let first = ahead(input, 0);
    if lists_offers && !(matches!(first, "refused" | "dropped") && input.len() == 2) {
        let trader = entity(input)?;
        need(input, "offers")?;
        let offers = if input.is_empty() { Vec::new() } else { names(input, "an offer")? };
        return Ok(Expectation::Offers { trader, offers });
    }
    Ok(if is_alone && eat(input, "done") {
        Expectation::Done
    } else if is_alone && eat(input, "fault") {
        Expectation::Fault
    } else if (is_alone || name_follows) && eat(input, "refused") {
        Expectation::Refused(name(input, "a reason")?)
    } else if name_follows && eat(input, "dropped") {
        Expectation::Dropped(names(input, "what was dropped")?)
    } else if name_follows && eat(input, "preview") {
        preview(input)?
    } else if name_follows && eat(input, "asks") {
        Expectation::Asks { who: entity(input)?, among: after(input, "among", replies)? }
    } else if name_follows && eat(input, "coverage") {
        coverage(input)?
    } else if (is_word_then_value(input) || input.is_empty()) && eat(input, "mean") {
        let (value, expected) = sides(expr(input)?, "`expect mean`")?;
        Expectation::Mean { value, expected, within: after(input, "within", expr)? }
    } else if name_ahead(input, 0)
        && name_follows
        && first != "tagged"
        && ahead(input, 1) != "shows"
    {
        // Two names in a row are no expression, so one is a misspelt keyword.
        let keywords = ["refused", "dropped", "preview", "coverage", "mean", "asks"];
        match crate::diagnostic::did_you_mean(first, keywords) {
            Some(_) => return Err(expected(input, &listed(keywords))),
            None => Expectation::Holds(claim(input)?),
        }
    } else {
        holds(input)?
    })
}

fn holds(input: &mut Input) -> Parsed<Expectation> {
    input.state.stops = &["shows"];
    let claim = claim(input)?;
    if ahead(input, 0) != "shows" {
        return Ok(Expectation::Holds(claim));
    }
    if let Claim::Condition(Expr { kind: ExprKind::Path(root, fields), .. }) = &claim
        && let Some((last, before)) = fields.split_last()
        && let Some(value) = TextPart::of(&last.text)
    {
        need(input, "shows")?;
        let (of, part) =
            (with_fields(*root.clone(), before.to_vec()), Spanned { value, span: last.span });
        return Ok(Expectation::Text { of, part, text: expected_text(input)? });
    }
    if let Claim::Condition(Expr { kind: ExprKind::Call(coins, mut amounts), .. }) = claim
        && let (Some(amount), true) = (amounts.pop(), amounts.is_empty())
    {
        need(input, "shows")?;
        return Ok(Expectation::Shows { coins, amount, text: text(input, "the amount's text")? });
    }
    let message = "`shows` follows a kind of coins and an amount, or `.label` or `.text`";
    let error = Diagnostic::error(here(input), message);
    Err(error.hint("write it as `expect Money(m.Money) shows \"4 gold\"`").into())
}

fn claim(input: &mut Input) -> Parsed<Claim> {
    let condition = expr(input)?;
    let Some(tolerance) = after(input, "within", expr)? else {
        return Ok(Claim::Condition(condition));
    };
    let (actual, expected) = sides(condition, "`within`")?;
    Ok(Claim::Within { actual, expected, tolerance })
}

/// The two sides of `a = b`.
fn sides(equation: Expr, user: &str) -> Parsed<(Expr, Expr)> {
    match equation.kind {
        ExprKind::Binary(Spanned { value: BinaryOp::Equal, .. }, left, right) => {
            Ok((*left, *right))
        }
        _ => {
            let message = format!("{user} needs two values with `=` between them");
            Err(Diagnostic::error(equation.span, message).into())
        }
    }
}

fn preview(input: &mut Input) -> Parsed<Expectation> {
    input.state.follower = Follower::Condition;
    let actor = entity(input)?;
    let is_use = !is_ability_called_using(input) && eat(input, "using");
    let act = Box::new(if is_use { using(input, actor)? } else { act(input, actor)? });
    (input.state.follower, input.state.stops) = (Follower::Nothing, &[]);
    if (input.len() == 1 || name_ahead(input, 1)) && eat(input, "refused") {
        return Ok(Expectation::PreviewRefused(act, name(input, "a reason")?));
    }
    if input.is_empty() {
        return Err(expected(input, "a condition, or `refused` and a reason,"));
    }
    Ok(Expectation::Preview(act, claim(input)?))
}

/// Whether the rest of a preview is whole with `using` as the name of its ability.
fn is_ability_called_using(input: &Input) -> bool {
    looks_like(input, Follower::Entity, |input| {
        eat(input, "using")
            && (matches!(ahead(input, 0), "at" | "with")
                || (ahead(input, 0) == "refused" && input.len() == 2)
                || is_claim(input))
    })
}

fn coverage(input: &mut Input) -> Parsed<Expectation> {
    let name = name(input, "an effect or an ability")?;
    let counts =
        [("rule", None), ("used", Some(Counter::Used)), ("refused", Some(Counter::Refused))];
    let counter = match one_of(input, &counts)?.value {
        Some(counter) => counter,
        None => {
            let rule = whole_number(input)?;
            one_of(input, &[("heard", Counter::Heard(rule)), ("fired", Counter::Fired(rule))])?
                .value
        }
    };
    need(input, "=")?;
    Ok(Expectation::Coverage(name, counter, expr(input)?))
}

/// What follows `from`.
fn origin(input: &mut Input) -> Parsed<Origin> {
    let start = behind(input);
    let is_run = ahead(input, 1) == "run" && eat(input, "a") && eat(input, "run");
    let kind = if is_run || eat(input, "content") {
        need(input, ":")?;
        let prose = take(input, Role::Plain, |token| token.kind == TokenKind::Prose)
            .map_err(|_| expected(input, "a few words on where the number comes from"))?;
        OriginKind::Prose(equation(prose))
    } else {
        let row = name(input, "a row, `content` or `a run`")?;
        need(input, ":")?;
        (input.state.in_origin, input.state.stops) = (true, &[]);
        OriginKind::Row(row, expr(input)?)
    };
    Ok(Origin { kind, span: start.to(behind(input)) })
}

/// The text after the last colon, if it reads as `a = b`.
fn equation(prose: &Token) -> Option<(Expr, Expr)> {
    let from = prose.text.rfind(':').map_or(0, |colon| colon + 1);
    let tokens = tokens(prose.span.file, prose.span.start + from as u32, &prose.text[from..]);
    let mut input = super::input::input(&tokens, State::default());
    let left = sum(&mut input).ok()?;
    need(&mut input, "=").ok()?;
    let right = sum(&mut input).ok()?;
    input.is_empty().then_some((left, right))
}

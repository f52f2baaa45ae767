//! Numbers, durations and amounts of coins.

use super::complaint::{expected, shown};
use super::input::*;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{ExprKind, Num, Spanned, Unit};
use crate::syntax::text::{Role, Token, TokenKind};

const UNITS: [(&str, Unit); 6] = [
    ("ms", Unit::Milliseconds),
    ("s", Unit::Seconds),
    ("min", Unit::Minutes),
    ("h", Unit::Hours),
    ("tick", Unit::Ticks),
    ("ticks", Unit::Ticks),
];

/// A literal that starts with a number, or with a placeholder for one.
pub fn literal(input: &mut Input) -> Parsed<ExprKind> {
    let token =
        take_number(input, |token| token.kind == TokenKind::Number || stands_for_value(token))?;
    let (digits, unit) = split(token);
    let value = value(token, digits)?;
    if let Some(&(_, unit)) = UNITS.iter().find(|(text, _)| *text == unit) {
        return Ok(ExprKind::Duration(value, unit));
    }
    if !unit.is_empty() {
        let error =
            Diagnostic::error(token.span, format!("`{}` has an unknown unit", shown(token)));
        let hint = match unit_meant(unit) {
            Some(meant) => format!("write `{digits}{meant}`"),
            None => "a duration is written `250ms`, `8s`, `2min`, `1h` or `3 ticks`".to_owned(),
        };
        return Err(error.hint(hint).into());
    }
    let percent = digits.ends_with('%');
    // In `lasts 3 ticks of holder`, it is an event's name.
    let is_event = input.state.follower == Follower::Happening
        && matches!(ahead(input, 1), "by" | "to" | "of");
    if !percent && !is_event && matches!(ahead(input, 0), "tick" | "ticks") {
        take(input, Role::Unit, |_| true)?;
        return Ok(ExprKind::Duration(value, Unit::Ticks));
    }
    if percent || !is_coin(input, 0) {
        if token.is_placeholder() && !percent {
            return Ok(ExprKind::Name(name_of(token)));
        }
        return Ok(ExprKind::Number { value, percent });
    }
    let mut coins = vec![(value, name_of(take(input, Role::Coin, |_| true)?))];
    while is_coin(input, 1)
        && let Ok(count) = take_number(input, is_bare_number)
    {
        let coin = name_of(take(input, Role::Coin, |_| true)?);
        coins.push((self::value(count, split(count).0)?, coin));
    }
    Ok(ExprKind::Coins(coins))
}

/// A whole number that is written out, which may be larger than other numbers can be.
pub fn whole_number(input: &mut Input) -> Parsed<Spanned<u64>> {
    let is_whole = |token: &Token| is_bare_number(token) && !token.text.contains('.');
    let token =
        take(input, Role::Plain, is_whole).map_err(|_| expected(input, "a whole number"))?;
    let value = token.text.replace('_', "").parse().map_err(|_| too_large(token, u64::MAX))?;
    Ok(Spanned { value, span: token.span })
}

/// The unit that a word such as `seconds` stands for, as it is written after a number.
pub fn unit_meant(word: &str) -> Option<&'static str> {
    Some(match word.to_lowercase().as_str() {
        "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => "ms",
        "s" | "sec" | "secs" | "second" | "seconds" => "s",
        "m" | "min" | "mins" | "minute" | "minutes" => "min",
        "h" | "hr" | "hrs" | "hour" | "hours" => "h",
        "t" | "tick" | "ticks" => " ticks",
        _ => return None,
    })
}

/// Whether it is one placeholder, alone or with a unit.
pub fn stands_for_value(token: &Token) -> bool {
    let after = token.text.strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.1));
    after.is_some_and(|unit| matches!(unit, "" | "%") || UNITS.iter().any(|(it, _)| *it == unit))
}

fn take_number<'t>(input: &mut Input<'t>, test: fn(&Token) -> bool) -> Parsed<&'t Token<'t>> {
    let is_cell = input.first().is_some_and(stands_for_value);
    take(input, if is_cell { Role::Value } else { Role::Plain }, test)
}

/// A number's digits with any `%`, and the letters after them. A placeholder counts as 1.
fn split<'s>(token: &Token<'s>) -> (&'s str, &'s str) {
    match token.text.split_once('}') {
        Some((_, "%")) => return ("1%", ""),
        Some((_, unit)) => return ("1", unit),
        None => {}
    }
    let is_digit = |c: char| c.is_ascii_digit() || matches!(c, '_' | '.' | '%');
    token.text.split_at(token.text.find(|c| !is_digit(c)).unwrap_or(token.text.len()))
}

fn is_bare_number(token: &Token) -> bool {
    (token.kind == TokenKind::Number || stands_for_value(token))
        && split(token).1.is_empty()
        && !token.text.ends_with('%')
}

fn value(token: &Token, digits: &str) -> Parsed<Num> {
    digits.parse().map_err(|_| too_large(token, Num::MAX))
}

fn too_large(token: &Token, largest: impl std::fmt::Display) -> Failure {
    let error = Diagnostic::error(token.span, format!("`{}` is too large", shown(token)));
    error.hint(format!("the largest is {largest}")).into()
}

/// Whether the word after a number can only be a coin.
fn is_coin(input: &Input, distance: usize) -> bool {
    let Some(word) = input.get(distance).filter(|word| word.is_name()) else { return false };
    let next = ahead(input, distance + 1);
    let is_called = next == "(" && word.touches(&input[distance + 1]);
    let starts_follower = match input.state.follower {
        Follower::Nothing | Follower::Entity => false,
        Follower::Happening => true,
        Follower::Condition => {
            matches!(next, "" | "=" | "!=" | "<" | "<=" | ">" | ">=" | "and" | "or")
        }
    };
    !(starts_follower
        || is_called
        || matches!(next, "." | "has" | "lacks" | "is")
        || input.state.stops.contains(&word.text)
        || input.state.no_coin == Some(word.span))
}

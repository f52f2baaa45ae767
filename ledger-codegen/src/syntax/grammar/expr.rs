//! Expressions, by precedence climbing.

use std::mem::take as set_aside;

use super::complaint::expected;
use super::input::*;
use super::literal::{literal, stands_for_value};
use super::loops::{group_as_value, starts_group};
use super::space::{coordinates, starts_point};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Expr, ExprKind, Name, Spanned, Status};
use crate::syntax::limits;
use crate::syntax::text::{Role, Token, TokenKind};

pub fn expr(input: &mut Input) -> Parsed<Expr> {
    input.state.operators = 0;
    binding(input, Level::Or)
}

/// An expression that stops at a comparison.
pub fn sum(input: &mut Input) -> Parsed<Expr> {
    input.state.operators = 0;
    binding(input, Level::Sum)
}

/// An expression with no operator: the place of a `set`, or an entity with more after it.
pub fn path(input: &mut Input, what: &'static str) -> Parsed<Expr> {
    input.state.operators = 0;
    if ahead(input, 0) == "(" {
        return operand(input);
    }
    let is_cell = is_cell_ahead(input);
    let name = name(input, what)?;
    if is_cell {
        mark_behind(input, Role::Value);
    }
    let is_call = bracket_continues(input);
    called_or_named(input, name, is_call)
}

/// Whether the rest of the line is a condition, with any tolerance and origin.
pub fn is_claim(input: &mut Input) -> bool {
    expr(input).is_ok() && matches!(ahead(input, 0), "" | "within" | "from")
}

/// A call's brackets and what is between them.
pub fn arguments(input: &mut Input) -> Parsed<Vec<Expr>> {
    let called = input.previous_tokens().next().map_or("", |called| called.text);
    let (is_fold, takes_point) = (matches!(called, "min" | "max"), called == "distance");
    let open = take(input, Role::Call, |token| token.text == "(")?.span;
    bracketed(input, open, |input| {
        if ahead(input, 0) == ")" {
            return Ok(Vec::new());
        }
        commas(input, |input| {
            if is_fold && input.previous_tokens().next().is_some_and(|last| last.text == ",") {
                count_operator(input)?;
            }
            if takes_point { point_or(input, part) } else { part(input) }
        })
    })
}

/// A point in brackets, or else what `other` reads.
pub fn point_or(input: &mut Input, other: fn(&mut Input) -> Parsed<Expr>) -> Parsed<Expr> {
    if !starts_point(input) {
        return other(input);
    }
    let open = need(input, "(")?;
    let point = bracketed(input, open, |input| coordinates(input, part))?;
    Ok(Expr { kind: ExprKind::Point(point), span: open.to(behind(input)) })
}

/// An expression inside another, whose count of operators it adds to.
fn part(input: &mut Input) -> Parsed<Expr> {
    binding(input, Level::Or)
}

/// What stands where an expression could not be read.
pub fn placeholder(span: Span) -> Expr {
    Expr { kind: ExprKind::Error, span }
}

/// Whether the tokens are a word, then a value, and not one expression: `deal -5`, but not `a - 5`.
pub fn is_word_then_value(tokens: &[Token]) -> bool {
    let [word, next, rest @ ..] = tokens else { return false };
    match next.text {
        "-" => !word.touches(next) && rest.first().is_some_and(|value| next.touches(value)),
        "(" | "if" | "not" | "true" | "false" | "drew" => true,
        _ => next.is_name() || next.kind == TokenKind::Number,
    }
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Sign,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Has { lacks: bool },
    Is,
}

const OPERATORS: &[(&str, Infix, Level)] = &[
    ("or", Infix::Binary(BinaryOp::Or), Level::Or),
    ("and", Infix::Binary(BinaryOp::And), Level::And),
    ("=", Infix::Binary(BinaryOp::Equal), Level::Comparison),
    ("!=", Infix::Binary(BinaryOp::NotEqual), Level::Comparison),
    ("<", Infix::Binary(BinaryOp::Less), Level::Comparison),
    ("<=", Infix::Binary(BinaryOp::LessOrEqual), Level::Comparison),
    (">", Infix::Binary(BinaryOp::Greater), Level::Comparison),
    (">=", Infix::Binary(BinaryOp::GreaterOrEqual), Level::Comparison),
    ("has", Infix::Has { lacks: false }, Level::Comparison),
    ("lacks", Infix::Has { lacks: true }, Level::Comparison),
    ("is", Infix::Is, Level::Comparison),
    ("+", Infix::Binary(BinaryOp::Add), Level::Sum),
    ("-", Infix::Binary(BinaryOp::Subtract), Level::Sum),
    ("*", Infix::Binary(BinaryOp::Multiply), Level::Product),
    ("/", Infix::Binary(BinaryOp::Divide), Level::Product),
    ("mod", Infix::Binary(BinaryOp::Mod), Level::Product),
];

/// An expression whose operators bind at least as tightly as `loosest`.
fn binding(input: &mut Input, loosest: Level) -> Parsed<Expr> {
    let mut left = operand(input)?;
    let mut compared = false;
    while let Some(&(_, infix, level)) =
        OPERATORS.iter().find(|(text, _, level)| *level >= loosest && eat(input, text))
    {
        count_operator(input)?;
        let (start, span) = (left.span, behind(input));
        if level == Level::Comparison && std::mem::replace(&mut compared, true) {
            let error = Diagnostic::error(span, "one comparison cannot follow another");
            return Err(error.hint("join the two with `and`, as in `1 < x and x < 5`").into());
        }
        let who = Box::new(left);
        let kind = match infix {
            Infix::Binary(value) => {
                let right = binding(input, level.tighter())?;
                ExprKind::Binary(Spanned { value, span }, who, Box::new(right))
            }
            Infix::Has { lacks } => {
                ExprKind::Has { who, lacks, name: name(input, "an effect or a tag")? }
            }
            Infix::Is => ExprKind::Is(who, status(input)?),
        };
        left = Expr { kind, span: start.to(behind(input)) };
    }
    Ok(left)
}

fn status(input: &mut Input) -> Parsed<Status> {
    Ok(if eat(input, "alive") {
        Status::Alive
    } else if eat(input, "dead") {
        Status::Dead
    } else if eat(input, "busy") {
        Status::Busy
    } else if eat(input, "in") {
        Status::In(name(input, "a pile")?)
    } else if let Some(word) = keyword_as_name(input, &["placed"]) {
        Status::Of(word)
    } else if name_ahead(input, 0) {
        Status::Of(name(input, "an archetype")?)
    } else {
        note_name(input, "an archetype");
        return Err(expected(input, "`alive`, `dead`, `busy`, `placed`, `in` or an archetype"));
    })
}

impl Level {
    fn tighter(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product | Self::Sign => Self::Sign,
        }
    }
}

fn operand(input: &mut Input) -> Parsed<Expr> {
    let start = here(input);
    let inner =
        |input: &mut Input, level| nested(input, |input| binding(input, level)).map(Box::new);
    let kind = if input.first().is_some_and(|token| token.kind == TokenKind::Number) {
        literal(input)?
    } else if is_cell_ahead(input) {
        let kind = literal(input)?;
        return fields(input, Expr { kind, span: start.to(behind(input)) });
    } else if take(input, Role::Sign, |token| token.text == "-").is_ok() {
        ExprKind::Negate(inner(input, Level::Sign)?)
    } else if eat(input, "not") {
        ExprKind::Not(inner(input, Level::Comparison)?)
    } else if eat(input, "if") {
        let condition = inner(input, Level::Or)?;
        need(input, "then")?;
        let then = inner(input, Level::Or)?;
        need(input, "else")?;
        // A chain of `else if` is long, not deep, so it counts among the operators.
        count_operator(input)?;
        ExprKind::If { condition, then, otherwise: Box::new(binding(input, Level::Or)?) }
    } else if eat(input, "(") {
        let inside = bracketed(input, start, |input| match starts_group(input) {
            true => group_as_value(input, part),
            false => part(input),
        })?;
        let span = start.to(behind(input));
        return fields(input, Expr { kind: ExprKind::Brackets(Box::new(inside)), span });
    } else if let Some(kind) = worded(input)? {
        kind
    } else {
        return named(input);
    };
    Ok(Expr { kind, span: start.to(behind(input)) })
}

/// Whether a placeholder comes next that stands for a value, and not for what is called.
fn is_cell_ahead(input: &Input) -> bool {
    input.first().is_some_and(stands_for_value)
        && !(ahead(input, 1) == "(" && input[0].touches(&input[1]))
}

/// The operands that hold no other expression, names and numbers aside.
fn worded(input: &mut Input) -> Parsed<Option<ExprKind>> {
    let is_text = |distance| input.get(distance).is_some_and(|t: &Token| t.kind == TokenKind::Text);
    let (is_phrase, is_counted) = (is_text(0), is_text(1));
    let tag_follows = name_ahead(input, 1) && !input.state.stops.contains(&ahead(input, 1));
    Ok(Some(if let Some(truth) = maybe_one_of(input, &[("true", true), ("false", false)]) {
        ExprKind::Truth(truth.value)
    } else if eat(input, "drew") {
        ExprKind::Drew(if eat(input, "nothing") { None } else { Some(name(input, "an outcome")?) })
    } else if tag_follows && eat(input, "tagged") {
        ExprKind::Tagged(name(input, "a tag")?)
    } else if input.state.in_origin && is_counted && eat(input, "count") {
        ExprKind::Count(text(input, "a step")?)
    } else if input.state.in_origin && is_phrase {
        let phrase = text(input, "a phrase")?;
        ExprKind::Phrase(phrase, after(input, "in", |input| name(input, "a row"))?)
    } else {
        return Ok(None);
    }))
}

fn named(input: &mut Input) -> Parsed<Expr> {
    if !name_ahead(input, 0) {
        note_name(input, "a value");
        return Err(expected(input, "a value"));
    }
    let name = name(input, "a value")?;
    // Where a condition follows, a bracket that stands apart is the start of it.
    let is_call = match input.state.follower {
        Follower::Condition => ahead(input, 0) == "(" && here(input).start == name.span.end,
        Follower::Nothing | Follower::Happening | Follower::Entity => bracket_continues(input),
    };
    called_or_named(input, name, is_call)
}

fn called_or_named(input: &mut Input, name: Name, is_call: bool) -> Parsed<Expr> {
    let start = name.span;
    let kind = if is_call { ExprKind::Call(name, arguments(input)?) } else { ExprKind::Name(name) };
    let span = start.to(behind(input));
    fields(input, Expr { kind, span })
}

/// Whether a bracket comes next that belongs to the name before it, and starts no follower. The
/// names of piles and routines are not known here, so the rest of the line decides.
fn bracket_continues(input: &Input) -> bool {
    ahead(input, 0) == "("
        && match input.state.follower {
            Follower::Nothing | Follower::Happening => true,
            Follower::Entity => here(input).start == behind(input).end,
            Follower::Condition => !looks_like(input, Follower::Nothing, is_claim),
        }
}

fn fields(input: &mut Input, mut root: Expr) -> Parsed<Expr> {
    let mut fields = Vec::new();
    while eat(input, ".") {
        let field = name(input, "something to read")?;
        if !bracket_continues(input) {
            fields.push(field);
            continue;
        }
        count_operator(input)?;
        let (start, who) = (root.span, with_fields(root, set_aside(&mut fields)));
        let kind = ExprKind::PileMember(Box::new(who), field, arguments(input)?);
        root = Expr { kind, span: start.to(behind(input)) };
    }
    Ok(with_fields(root, fields))
}

pub fn with_fields(root: Expr, fields: Vec<Name>) -> Expr {
    match fields.last() {
        Some(last) => {
            Expr { span: root.span.to(last.span), kind: ExprKind::Path(Box::new(root), fields) }
        }
        None => root,
    }
}

/// What is inside brackets, where no clause can start, and the closing one.
fn bracketed<T>(
    input: &mut Input,
    open: Span,
    inside: impl FnOnce(&mut Input) -> Parsed<T>,
) -> Parsed<T> {
    let outside = (set_aside(&mut input.state.stops), set_aside(&mut input.state.follower));
    let parsed = nested(input, inside)?;
    (input.state.stops, input.state.follower) = outside;
    match need(input, ")") {
        Err(Failure::Mistake(error)) if error.hints.is_empty() => {
            Err(error.label(open, "this bracket is still open").into())
        }
        closed => closed.map(|_| parsed),
    }
}

fn nested<T>(input: &mut Input, inside: impl FnOnce(&mut Input) -> Parsed<T>) -> Parsed<T> {
    if input.state.nesting == limits::EXPRESSION_NESTING {
        let limit = limits::EXPRESSION_NESTING;
        return Err(too_much(input, format!("is nested deeper than the limit of {limit}")));
    }
    input.state.nesting += 1;
    let parsed = inside(input);
    input.state.nesting -= 1;
    parsed
}

fn count_operator(input: &mut Input) -> Parsed<()> {
    input.state.operators += 1;
    if input.state.operators > limits::OPERATORS {
        let limit = limits::OPERATORS;
        return Err(too_much(input, format!("is over the limit of {limit} operators")));
    }
    Ok(())
}

fn too_much(input: &Input, fault: String) -> Failure {
    let error = Diagnostic::error(behind(input), format!("this expression {fault}"));
    error.hint("name its parts with `let`, `const` or `formula`").into()
}

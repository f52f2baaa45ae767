//! The `space` line, points, and the statements that place entities.

use super::complaint::expected;
use super::expr::{expr, sum};
use super::input::*;
use super::literal::whole_number;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Expr, Point, Space, StatementKind};

/// What follows `space`.
pub fn space(input: &mut Input) -> Parsed<Space> {
    const HINT: &str =
        "write `space 2`, `space 3`, `space 2 squares`, `space 2 taxicab` or `space 2 hexes`";
    let dimensions = whole_number(input)?;
    let boards =
        [("squares", Space::Squares), ("taxicab", Space::Taxicab), ("hexes", Space::Hexes)];
    let word = ahead(input, 0);
    let error = match (dimensions.value, maybe_one_of(input, &boards)) {
        (2, board) => return Ok(board.map_or(Space::Plane, |board| board.value)),
        (3, None) => return Ok(Space::Volume),
        (3, Some(board)) => {
            Diagnostic::error(board.span, format!("a space of `{word}` has 2 dimensions, not 3"))
        }
        (other, _) => {
            let message = format!("a `space` has 2 or 3 dimensions, not {other}");
            Diagnostic::error(dimensions.span, message)
        }
    };
    Err(error.hint(HINT).into())
}

/// What follows `place`.
pub fn placing(input: &mut Input) -> Parsed<StatementKind> {
    let mut all = Vec::new();
    while all.is_empty() || eat(input, "and") {
        let who = expr(input)?;
        need(input, "at")?;
        all.push((who, point(input)?));
    }
    Ok(StatementKind::Place(all))
}

/// What follows the `at` of a `place` or a `make`.
pub fn point(input: &mut Input) -> Parsed<Point> {
    if starts_point(input) {
        let error = Diagnostic::error(here(input), "after `at`, a point has no brackets");
        return Err(error.hint("write `at 3, 4`").into());
    }
    coordinates(input, sum)
}

pub fn coordinates(input: &mut Input, one: fn(&mut Input) -> Parsed<Expr>) -> Parsed<Point> {
    let point = commas(input, one)?;
    if let Some(extra) = point.get(3) {
        let message = format!("a point has 2 or 3 coordinates, not {}", point.len());
        return Err(Diagnostic::error(extra.span, message).into());
    }
    match point.len() {
        1 => Err(expected(input, "`,` and a second coordinate")),
        _ => Ok(point),
    }
}

/// Whether a bracket comes next that has a comma of its own.
pub fn starts_point(input: &Input) -> bool {
    let mut depth = 0;
    for token in input.iter() {
        match token.text {
            "(" => depth += 1,
            ")" => depth -= 1,
            "," if depth == 1 => return true,
            _ => {}
        }
        if depth <= 0 {
            break;
        }
    }
    false
}

//! Warnings for constants that will not be what their author meant.

use super::*;
use crate::check::evaluate::Evaluator;

impl Scope<'_> {
    /// Works out each largest part of an expression that reads nothing.
    pub(super) fn warn_of_saturation(&mut self, expr: &Expr) {
        let mut parts = Vec::new();
        expr.walk(&mut |part| parts.push(part));
        // Backwards, each part comes after its operands, whose answers are then on the stack.
        let (mut answers, mut constants) = (Vec::<(&Expr, bool)>::new(), Vec::new());
        for part in parts.into_iter().rev() {
            let operands = answers.split_off(answers.len() - part.operands().count());
            let is_constant = part.is_arithmetic() && operands.iter().all(|(_, is)| *is);
            if !is_constant {
                constants.extend(operands);
            }
            answers.push((part, is_constant));
        }
        for (part, is_constant) in constants.into_iter().chain(answers) {
            if is_constant && let Some((_, Some(limit))) = self.try_out(part) {
                self.saturates(part.span, limit);
            }
        }
    }

    pub(super) fn saturates(&mut self, span: Span, limit: Num) {
        let message = format!("`{}` saturates: a number in it stops at {limit}", self.quoted(span));
        let hint =
            "numbers reach about 9.2 trillion: count in larger units, or divide before multiplying";
        self.report.add(Diagnostic::warning(span, message).hint(hint));
    }

    /// For a literal that has the value 0.
    pub(super) fn warn_of_vanishing(&mut self, span: Span) {
        let text = self.quoted(span);
        let mut digits =
            self.sources.slice(span).chars().take_while(|c| matches!(c, '0'..='9' | '.' | '_'));
        if digits.any(|digit| matches!(digit, '1'..='9')) {
            let warning = Diagnostic::warning(span, format!("`{text}` rounds to 0"));
            self.report.add(warning.hint("numbers go in steps of a millionth, which is 0.0001%"));
        }
    }

    pub(super) fn warn_of_rounded_exponent(&mut self, exponent: &Expr) {
        if let Some(value) = self.constant_fraction(exponent) {
            let message =
                format!("`pow` rounds its exponent down, so {value} counts as {}", value.floor());
            let hint = "for the real power, write `power` in place of `pow`";
            self.report.add(Diagnostic::warning(exponent.span, message).hint(hint));
        }
    }

    /// For the refill of a `whole` pool.
    pub fn warn_of_lost_fraction(&mut self, amount: &Expr) {
        if let Some(value) = self.constant_fraction(amount) {
            let gained = value.floor().max(Num::ZERO);
            let message = format!("this pool is `whole`, so each refill of {value} gives {gained}");
            let hint = "to add the fractions up, write `carrying` after the refill's period";
            self.report.add(Diagnostic::warning(amount.span, message).hint(hint));
        }
    }

    fn constant_fraction(&self, expr: &Expr) -> Option<Num> {
        let is_constant = !expr.any(|part| !part.is_arithmetic());
        let (value, _) = is_constant.then(|| self.try_out(expr))??;
        (!value.is_whole()).then_some(value)
    }

    /// A constant's value, and the limit that it ran into, if any.
    fn try_out(&self, constant: &Expr) -> Option<(Num, Option<Num>)> {
        let outside = &mut |_: &Expr| None;
        let mut evaluator = Evaluator::new(self.catalog, &self.report.work_for_warnings, outside);
        Some((evaluator.value(constant)?, evaluator.saturated))
    }
}

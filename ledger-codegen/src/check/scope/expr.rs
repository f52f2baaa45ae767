//! Literals, operators and their types.

use std::ops::RangeInclusive;

use ledger_runtime::FaultKind;

use super::*;
use crate::check::evaluate::Evaluator;
use crate::check::limits::{ARITHMETIC, grouped};
use crate::check::names::described;
use crate::symbols::Kind;
use crate::syntax::ast::{self, Unit};

impl Scope<'_> {
    pub fn number(&mut self, written: &ast::Expr) -> Option<Expr> {
        self.typed(written, Type::Number)
    }

    pub fn duration(&mut self, written: &ast::Expr) -> Option<Expr> {
        self.typed(written, Type::Duration)
    }

    pub fn condition(&mut self, written: &ast::Expr) -> Option<Expr> {
        self.typed(written, Type::Condition)
    }

    pub fn entity(&mut self, written: &ast::Expr) -> Option<Expr> {
        self.typed(written, Type::Entity)
    }

    pub fn typed(&mut self, written: &ast::Expr, ty: Type) -> Option<Expr> {
        let expr = match &written.unbracketed().kind {
            ast::ExprKind::Name(name) => self.word(name, Some(ty))?,
            _ => self.expr(written)?,
        };
        let expr = if ty == Type::Number { self.counted(expr, written) } else { expr };
        self.require(expr, ty)
    }

    /// A number or a duration.
    pub fn quantity(&mut self, written: &ast::Expr) -> Option<Expr> {
        let expr = self.expr(written)?;
        let expr = self.counted(expr, written);
        if is_quantity(expr.ty) {
            return Some(expr);
        }
        let (text, found) = (self.quoted(expr.span), described(expr.ty));
        let error = Diagnostic::error(
            expr.span,
            format!("expected a number or a duration, but `{text}` is {found}"),
        );
        self.report.fail(self.with_conversion(error, &expr, Type::Number))
    }

    /// Turns a condition in brackets into 1 or 0, in a place that counts them.
    fn counted(&self, expr: Expr, written: &ast::Expr) -> Expr {
        let in_brackets = matches!(written.kind, ast::ExprKind::Brackets(_));
        if !(self.context.counts_conditions && in_brackets && expr.ty == Type::Condition) {
            return expr;
        }
        let span = written.span;
        let [then, otherwise] = [Num::ONE, Num::ZERO].map(|value| Expr::number(value, span).into());
        Expr {
            kind: ExprKind::If { condition: expr.into(), then, otherwise },
            ty: Type::Number,
            span,
        }
    }

    pub fn require(&mut self, expr: Expr, ty: Type) -> Option<Expr> {
        if expr.ty == ty {
            return Some(expr);
        }
        let (wanted, text, found) = (described(ty), self.quoted(expr.span), described(expr.ty));
        let error =
            Diagnostic::error(expr.span, format!("expected {wanted}, but `{text}` is {found}"));
        self.report.fail(self.with_conversion(error, &expr, ty))
    }

    /// The value of a number or duration, in a place that reads only constants.
    pub fn constant(&mut self, written: &ast::Expr) -> Option<(Type, Num)> {
        let expr = self.quantity(written)?;
        Some((expr.ty, self.value(&expr)?))
    }

    /// Checks the default of an `entity` parameter.
    pub fn entity_default(&mut self, written: Option<&ast::Expr>) -> Option<()> {
        self.report.uses_owners = true;
        let is_nobody = |it: &&ast::Expr| matches!(&it.kind, ast::ExprKind::Name(name) if name.text == "nobody");
        match written.filter(|default| !is_nobody(default)) {
            Some(default) => self.error(
                default.span,
                "the default of an `entity` parameter is always `nobody`",
                "give it another with `with`",
            ),
            None => Some(()),
        }
    }

    pub fn value(&mut self, expr: &Expr) -> Option<Num> {
        self.evaluate(expr, &mut |_| None)?
    }

    /// The inner `None` means that it reads something for which `outside` has no value.
    pub fn evaluate(
        &mut self,
        expr: &Expr,
        outside: &mut dyn FnMut(&Expr) -> Option<Num>,
    ) -> Option<Option<Num>> {
        let work = self.report.work.clone();
        if work.is_over_the_limit() {
            return None;
        }
        let mut evaluator = Evaluator::new(self.catalog, &work, outside);
        let value = evaluator.value(expr);
        if work.is_over_the_limit() {
            let message =
                format!("working out constants takes over {} steps by here", grouped(ARITHMETIC));
            return self.error(
                expr.span,
                message,
                "write the results of the largest formulas and powers as numbers",
            );
        }
        if let Some(fault) = evaluator.fault {
            let message = match fault {
                FaultKind::UndefinedPower | FaultKind::UndefinedLog => {
                    format!("this is {fault}, which gives 0")
                }
                _ => "this divides by zero or takes the root of a negative number, which gives 0"
                    .to_owned(),
            };
            self.report.add(Diagnostic::warning(expr.span, message));
        }
        Some(value)
    }

    /// The value of a whole constant.
    pub fn whole(&mut self, written: &ast::Expr, range: RangeInclusive<u64>) -> Option<u64> {
        let expr = self.number(written)?;
        let value = self.value(&expr)?;
        let wanted = match u64::try_from(value.to_i64()) {
            _ if !value.is_whole() => "a whole number".to_owned(),
            Ok(whole) if range.contains(&whole) => return Some(whole),
            Ok(whole) if whole > *range.end() => format!("at most {}", grouped(*range.end())),
            _ => format!("at least {}", range.start()),
        };
        let message = format!("{} must be {wanted}, not {value}", self.context.what);
        self.report.fail(Diagnostic::error(expr.span, message))
    }

    pub fn expr(&mut self, written: &ast::Expr) -> Option<Expr> {
        let is_inner = std::mem::replace(&mut self.is_inner, true);
        let expr = self.operation(written);
        self.is_inner = is_inner;
        expr.inspect(|expr| {
            if !is_inner {
                self.warn_of_saturation(expr)
            }
        })
    }

    fn operation(&mut self, written: &ast::Expr) -> Option<Expr> {
        let span = written.span;
        let (kind, ty) = match &written.kind {
            ast::ExprKind::Name(name) => return self.word(name, None),
            ast::ExprKind::Path(root, fields) => return self.path(root, fields, span),
            ast::ExprKind::Call(name, arguments) => return self.call(name, arguments, span),
            ast::ExprKind::PileMember(who, pile, place) => {
                return self.pile_member(Some(who), pile, place, span);
            }
            ast::ExprKind::Brackets(inner) => return Some(Expr { span, ..self.expr(inner)? }),
            ast::ExprKind::Binary(..) => return self.chain(written),
            ast::ExprKind::Not(inner) => {
                (ExprKind::Not(self.condition(inner)?.into()), Type::Condition)
            }
            ast::ExprKind::Negate(inner) => {
                let inner = self.quantity(inner)?;
                let ty = inner.ty;
                (ExprKind::Negate(inner.into()), ty)
            }
            ast::ExprKind::If { condition, then, otherwise } => {
                self.choice(condition, then, otherwise)?
            }
            _ => self.leaf(written)?,
        };
        if let ExprKind::Literal(Num::ZERO) = kind {
            self.warn_of_vanishing(span);
        }
        Some(Expr { kind, ty, span })
    }

    fn leaf(&mut self, written: &ast::Expr) -> Option<(ExprKind, Type)> {
        let span = written.span;
        let test = |kind| Some((kind, Type::Condition));
        match &written.kind {
            ast::ExprKind::Number { value, .. } => Some((ExprKind::Literal(*value), Type::Number)),
            ast::ExprKind::Duration(count, unit) => {
                Some((ExprKind::Literal(self.ticks(*count, *unit, span)), Type::Duration))
            }
            ast::ExprKind::Coins(coins) => {
                let worths = all(coins.iter().map(|(count, coin)| self.coins(*count, coin)))?;
                let worth: i128 = worths.into_iter().fold(0, i128::saturating_add);
                let worth = i64::try_from(worth).map(Num::from_millionths);
                if worth.is_err() {
                    self.saturates(span, Num::MAX);
                }
                Some((ExprKind::Literal(worth.unwrap_or(Num::MAX)), Type::Number))
            }
            ast::ExprKind::Truth(holds) => test(ExprKind::Truth(*holds)),
            ast::ExprKind::Has { who, lacks, name } => {
                let (who, held) = (self.entity(who), self.held(name));
                let has = ExprKind::Read(who?.into(), held?);
                self.may_read(Reach::Live, "effects and tags", span)?;
                match lacks {
                    true => {
                        test(ExprKind::Not(Expr { kind: has, ty: Type::Condition, span }.into()))
                    }
                    false => test(has),
                }
            }
            ast::ExprKind::Is(who, status) => {
                let (who, reading) = (self.entity(who), self.status(status));
                let is = ExprKind::Read(who?.into(), reading?);
                match is {
                    ExprKind::Read(_, Reading::Placed) => {
                        self.may_read_positions("is placed", span)?
                    }
                    _ => self.may_read(Reach::Live, "an entity's state", span)?,
                }
                test(is)
            }
            ast::ExprKind::Tagged(tag) => {
                self.may_read_tags(span)?;
                test(ExprKind::Tagged(self.resolve(tag)?))
            }
            ast::ExprKind::Drew(outcome) => {
                self.may_read(Reach::World, "draws", span)?;
                test(ExprKind::Drew(optional(outcome, |name| self.listed(name, Kind::Outcome))?))
            }
            ast::ExprKind::Point(_) => {
                let message =
                    format!("`{}` is a point, not one entity or value", self.quoted(span));
                self.error(
                    span,
                    message,
                    "a point can stand in `distance(who, (x, y))`, and after `within e of`",
                )
            }
            ast::ExprKind::Group(_) => {
                let text = self.quoted(span);
                let message = format!("`{text}` is a group, not one entity or value");
                self.error(
                    span,
                    message,
                    format!("go through it with `for each`, or count it with `({text}).count`"),
                )
            }
            ast::ExprKind::Phrase(phrase, row) => {
                Some((ExprKind::Literal(self.phrase(phrase, row.as_ref())?), Type::Number))
            }
            ast::ExprKind::Count(step) => {
                Some((ExprKind::Literal(self.count_steps(step)?), Type::Number))
            }
            _ => None,
        }
    }

    /// The name after `has`, which may be an effect, a tag or both.
    fn held(&mut self, name: &ast::Name) -> Option<Reading> {
        self.declared_among(name, &[Kind::Effect, Kind::Tag])?;
        let effect = self.names.find(&name.text, Kind::Effect).map(|named| EffectId(named.index));
        let tag = self.names.find(&name.text, Kind::Tag);
        tag.inspect(|tag| self.report.refer(name.span, tag.span));
        Some(Reading::Has(effect, tag.map(|named| TagId(named.index))))
    }

    fn ticks(&mut self, count: Num, unit: Unit, span: Span) -> Num {
        let rate = i128::from(self.catalog.rate);
        let thousandths = i128::from(count.millionths())
            * match unit {
                Unit::Ticks => 1_000,
                Unit::Milliseconds => rate,
                Unit::Seconds => rate * 1_000,
                Unit::Minutes => rate * 60_000,
                Unit::Hours => rate * 3_600_000,
            };
        let ticks = i64::try_from((thousandths + 500) / 1_000).map(Num::from_millionths);
        let text = || self.quoted(span);
        match ticks {
            Ok(ticks) if ticks.is_whole() => {}
            Ok(ticks) => {
                let message = format!(
                    "`{}` is no whole number of ticks: at rate {rate} it is {ticks}",
                    text()
                );
                let hint = format!(
                    "where it is used, it is rounded to the nearest tick: {}",
                    ticks.round()
                );
                self.report.add(Diagnostic::warning(span, message).hint(hint));
            }
            Err(_) => {
                let message =
                    format!("`{}` is longer than the longest duration, and is cut to that", text());
                self.report.add(Diagnostic::warning(span, message));
            }
        }
        ticks.unwrap_or(Num::MAX)
    }

    /// Their worth, in millionths.
    fn coins(&mut self, count: Num, coin: &ast::Name) -> Option<i128> {
        let text = coin.text.as_str();
        if let Some(named) = self.names.coins.get(text) {
            self.report.refer(coin.span, named.span);
            self.settled(Node::Coins(PoolId(named.index)), coin.span)?;
            let worth = self.names.worths.get(text)?.to_i64();
            return Some(i128::from(count.millionths()) * i128::from(worth));
        }
        if self.names.is_in_doubt(text) {
            return None;
        }
        let unit = match text.to_lowercase().as_str() {
            "s" | "sec" | "secs" | "second" | "seconds" => Some("s"),
            "ms" | "msec" | "millisecond" | "milliseconds" => Some("ms"),
            "m" | "min" | "mins" | "minute" | "minutes" => Some("min"),
            "h" | "hr" | "hrs" | "hour" | "hours" => Some("h"),
            "tick" | "ticks" => Some(" ticks"),
            "percent" => Some("%"),
            _ => None,
        };
        let error =
            Diagnostic::error(coin.span, format!("`{text}` after a number is no unit and no coin"));
        let error = match unit {
            Some(unit) => {
                let message = format!("`{count} {text}` is not how a unit is written");
                Diagnostic::error(coin.span, message)
                    .hint(format!("a unit touches its number: write `{count}{unit}`"))
            }
            None if self.names.shared.contains_key(text) || self.locals.find(text).is_some() => {
                error.hint(format!("an operator may be missing, as in `{count} * {text}`"))
            }
            None => match self.report.suggest(error, text, self.names.of_kind(Kind::Coin)) {
                error if error.hints.is_empty() => {
                    error.suggest(text, crate::syntax::words::FLAGS.iter().copied())
                }
                error => error,
            },
        };
        self.report.fail(error)
    }

    fn choice(
        &mut self,
        condition: &ast::Expr,
        then: &ast::Expr,
        otherwise: &ast::Expr,
    ) -> Option<(ExprKind, Type)> {
        let (condition, then, otherwise) =
            (self.condition(condition), self.expr(then), self.expr(otherwise));
        let (condition, then, otherwise) = (condition?, then?, otherwise?);
        self.alike(&then, &otherwise, "`then` and `else` must give one type, not")?;
        let ty = then.ty;
        Some((
            ExprKind::If {
                condition: condition.into(),
                then: then.into(),
                otherwise: otherwise.into(),
            },
            ty,
        ))
    }

    /// A run of operators leans left, and is followed in a loop so that a long sum needs no stack.
    fn chain(&mut self, written: &ast::Expr) -> Option<Expr> {
        let (mut links, mut first) = (Vec::new(), written);
        while let ast::ExprKind::Binary(op, left, right) = &first.kind {
            links.push((op.value, &**left, &**right, first.span));
            first = left;
        }
        let mut left = self.expr(first);
        for (op, written_left, written_right, span) in links.into_iter().rev() {
            let right = match (&written_right.kind, &left) {
                (ast::ExprKind::Name(name), Some(left @ Expr { ty: Type::Entity, .. })) => {
                    self.word(name, Some(left.ty))
                }
                _ => self.expr(written_right),
            };
            left = left.zip(right).and_then(|(left, right)| match op {
                BinaryOp::And | BinaryOp::Or | BinaryOp::Equal | BinaryOp::NotEqual => {
                    self.binary(op, left, right, span)
                }
                _ => self.binary(
                    op,
                    self.counted(left, written_left),
                    self.counted(right, written_right),
                    span,
                ),
            });
        }
        left
    }

    fn binary(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Option<Expr> {
        use BinaryOp::*;
        use Type::{Condition, Duration, Number};
        let ty = match (op, left.ty, right.ty) {
            (And | Or, Condition, Condition) => Condition,
            (And | Or, Condition, _) => return self.require(right, Condition),
            (And | Or, ..) => return self.require(left, Condition),
            (Equal | NotEqual, a, b) if a == b && a != Type::Instance => Condition,
            (Less | LessOrEqual | Greater | GreaterOrEqual, a, b) if a == b && is_quantity(a) => {
                Condition
            }
            (Add | Subtract | Mod, a, b) if a == b && is_quantity(a) => a,
            (Multiply | Divide, Number, Number) | (Divide, Duration, Duration) => Number,
            (Multiply | Divide, Duration, Number) | (Multiply, Number, Duration) => Duration,
            _ => return self.report.fail(self.wrong_operands(op, &left, &right, span)),
        };
        if ty == Condition {
            self.compare_choices(&left, &right);
        }
        Some(Expr { kind: ExprKind::Binary(op, left.into(), right.into()), ty, span })
    }

    fn wrong_operands(&self, op: BinaryOp, left: &Expr, right: &Expr, span: Span) -> Diagnostic {
        let (a, b) = (described(left.ty), described(right.ty));
        let message = match op {
            BinaryOp::Add => format!("cannot add {b} to {a}"),
            BinaryOp::Subtract => format!("cannot subtract {b} from {a}"),
            BinaryOp::Multiply => format!("cannot multiply {a} by {b}"),
            BinaryOp::Divide => format!("cannot divide {a} by {b}"),
            BinaryOp::Mod => format!("cannot take {a} `mod` {b}"),
            _ if left.ty == right.ty => format!("{a} is never less or greater than another"),
            _ => format!("cannot compare {a} with {b}"),
        };
        let error = Diagnostic::error(span, message).label(left.span, a).label(right.span, b);
        match (op, left.ty, right.ty) {
            (BinaryOp::Multiply | BinaryOp::Divide, _, Type::Duration) if is_quantity(left.ty) => {
                self.with_conversion(error, right, Type::Number)
            }
            (_, Type::Entity, Type::Entity) | (_, Type::Ability, Type::Ability) => {
                error.hint("these can only be compared, with `=` and `!=`")
            }
            _ => self.with_common_type(error, left, right),
        }
    }

    /// Succeeds if two expressions have one type. The message is `start`, then both types.
    pub fn alike(&mut self, first: &Expr, second: &Expr, start: &str) -> Option<()> {
        if first.ty == second.ty {
            return Some(());
        }
        let (a, b) = (described(first.ty), described(second.ty));
        let error = Diagnostic::error(second.span, format!("{start} {a} and {b}"));
        let error = error.label(first.span, a).label(second.span, b);
        self.report.fail(self.with_common_type(error, first, second))
    }

    fn with_common_type(&self, error: Diagnostic, first: &Expr, second: &Expr) -> Diagnostic {
        match (first.ty, second.ty) {
            (Type::Duration, _) | (Type::Number, Type::Condition | Type::Entity) => {
                self.with_conversion(error, second, first.ty)
            }
            _ => self.with_conversion(error, first, second.ty),
        }
    }

    /// Adds a hint on how to make an expression the type that is wanted.
    fn with_conversion(&self, error: Diagnostic, expr: &Expr, wanted: Type) -> Diagnostic {
        let mut text = self.quoted(expr.span);
        if matches!(expr.kind, ExprKind::Binary(..) | ExprKind::If { .. }) && !text.starts_with('(')
        {
            text = format!("({text})");
        }
        let hint = match (expr.ty, wanted, &expr.kind) {
            (Type::Number, Type::Duration, ExprKind::Literal(value)) if !text.starts_with('"') => {
                format!(
                    "a duration needs its unit: write `{value}s` for seconds, or `{value} ticks`"
                )
            }
            (Type::Number, Type::Duration, _) => {
                format!("for that many seconds, write `{text} * 1s`")
            }
            (Type::Duration, Type::Number, ExprKind::Literal(_)) => {
                "leave the unit out, or divide by `1s` for its seconds".to_owned()
            }
            (Type::Duration, Type::Number, _) => format!("for its seconds, write `({text} / 1s)`"),
            (Type::Number, Type::Condition, _) => {
                format!("compare it with something, as in `{text} > 0`")
            }
            (Type::Duration, Type::Condition, _) => {
                format!("compare it with something, as in `{text} > 0s`")
            }
            (Type::Condition, Type::Number, _) => {
                format!("to count it as 1 or 0, write `(if {text} then 1 else 0)`")
            }
            (Type::Entity, Type::Number, _) => {
                format!("name one of its stats or pools after a dot: `{text}.Name`")
            }
            _ => return error,
        };
        error.hint(hint)
    }
}

pub fn is_quantity(ty: Type) -> bool {
    matches!(ty, Type::Number | Type::Duration)
}

//! Where an expected number comes from, checked without running anything.

use super::start::Starts;
use super::*;
use crate::check::scope::Reach;

impl<'a> Scope<'a> {
    pub(super) fn origin(
        &mut self,
        origin: &ast::Origin,
        expectation: &Expectation,
        starts: &mut Starts,
    ) -> Option<()> {
        if self.report.skips_origins {
            return Some(());
        }
        let expected = match expectation {
            Expectation::Holds(claim) | Expectation::Preview(_, claim) => expected_by(claim),
            Expectation::Coverage(_, count) => Some(count),
            _ => None,
        };
        let Some(expected) =
            expected.filter(|expected| matches!(expected.ty, Type::Number | Type::Duration))
        else {
            let hint = "write `expect a = N from …`, where `N` is a number or a duration";
            return self.error(origin.span, "an origin can only follow an expected value", hint);
        };
        let Some(value) = self.evaluate(expected, &mut |_| None)? else {
            let message = format!(
                "with an origin, the expected value must be a constant, and `{}` is not",
                self.quoted(expected.span)
            );
            return self.error(
                expected.span,
                message,
                "write the number, and let the origin say how it comes about",
            );
        };
        let (found, span) = match &origin.kind {
            ast::OriginKind::Row(row, written) => {
                (self.row_origin(row, written, expected.ty, starts)?, written.span)
            }
            ast::OriginKind::Prose(None) => return Some(()),
            ast::OriginKind::Prose(Some((arithmetic, result))) => {
                match self.equation(arithmetic, result, expected.ty) {
                    Some(found) => (found?, result.span),
                    None => return Some(()),
                }
            }
        };
        if found == value {
            return Some(());
        }
        let (found, value) = (self.shown(found, expected.ty), self.shown(value, expected.ty));
        let error = Diagnostic::error(
            span,
            format!("the origin comes to {found}, but the expected value is {value}"),
        );
        let hint = "an origin is worked out from the content alone, with each entity as it is made: mend whichever is wrong";
        self.report.fail(error.label(expected.span, format!("this expects {value}")).hint(hint))
    }

    /// `Ability.cost`.
    pub fn first_cost(&mut self, name: &ast::Name, span: Span) -> Option<Num> {
        let ability: AbilityId = self.resolve(name)?;
        let text = &name.text;
        if self.context.reach != Reach::Origin {
            let hint =
                "a play can read `who.Ability.price.Pool`, and an ability's body `paid.Pool`";
            return self.error(span, format!("`{text}.cost` can be read only in an origin"), hint);
        }
        let Some(cost) = self.catalog[ability].costs.first() else {
            return self.error(
                span,
                format!("`{text}` has no cost"),
                "`.cost` is the amount in its first `cost` line",
            );
        };
        self.evaluate(&cost.value.1, &mut |_| None)?.or_else(|| {
            let error =
                Diagnostic::error(span, format!("the first cost of `{text}` is not a constant"));
            self.report.fail(
                error
                    .label(cost.line.span, "the cost is here")
                    .hint("write its arithmetic out in the origin"),
            )
        })
    }

    /// `count "act a Spark"`.
    pub fn count_steps(&mut self, step: &ast::Text) -> Option<Num> {
        let so_far = self.in_origin(step.span)?.so_far;
        let text = crate::syntax::canonical(&step.text);
        Some(Num::new(so_far.texts.get(text.as_str()).copied().unwrap_or(0)))
    }

    pub(super) fn in_origin(&mut self, span: Span) -> Option<PlayFacts<'a>> {
        if self.context.reach != Reach::Origin {
            return self.error(
                span,
                "text in quotes can stand for a number only in an origin",
                "an origin follows `from ROW:`",
            );
        }
        self.play
    }

    fn row_origin(
        &mut self,
        name: &ast::Name,
        written: &ast::Expr,
        ty: Type,
        starts: &mut Starts,
    ) -> Option<Num> {
        let facts = self.play?;
        let is_listed = facts.play.rows.iter().any(|listed| listed.text == name.text);
        if is_listed && !facts.rows.contains_key(name.text.as_str()) {
            return None;
        }
        let row = find_row(facts.rows, name, self.report)?;
        if !is_listed && !facts.play.broken {
            let error = Diagnostic::error(
                name.span,
                format!("this play does not list the row `{}`", name.text),
            );
            return self
                .report
                .fail(error.hint(format!("add it before the title: `play {} \"…\"`", name.text)));
        }
        self.play = Some(PlayFacts { quoted: Some(row), ..facts });
        self.context =
            Context { reach: Reach::Origin, ..Context::without_dice(Owner::Play, "an origin") };
        let expr = self.typed(written, ty)?;
        // A catalog with errors may have a loop among its stats.
        facts.catalogs.iter().all(|checked| checked.is_sound()).then_some(())?;
        // An entity whose `make` had an error has no archetype to read.
        let is_unmade = |id| {
            self.locals.binding(id).kind == Kind::Entity && !facts.so_far.made.contains_key(&id)
        };
        if expr.any(|part| matches!(part.kind, ExprKind::Local(id) if is_unmade(id))) {
            return None;
        }
        let (catalog, names, work) = (self.catalog, self.names, self.report.work.clone());
        let mut unknown = None;
        let value = self.evaluate(&expr, &mut |part| {
            unknown = Some(part.span);
            let ExprKind::Read(who, reading) = &part.kind else { return None };
            let ExprKind::Local(who) = who.kind else { return None };
            let (archetype, given) = facts.so_far.made.get(&who)?;
            let archetype = ArchetypeId(names.find(archetype, Kind::Archetype)?.index);
            starts.read(catalog, &work, archetype, given, reading)
        })?;
        let Some(span) = unknown.filter(|_| value.is_none()) else { return value };
        let message =
            format!("an origin cannot work out `{}` without running the play", self.quoted(span));
        self.error(
            span,
            message,
            "it reads no `let` name, and nothing that rests on dice, routines or other entities",
        )
    }

    /// The value that a prose origin ends in. The outer `None` means that it is all prose.
    fn equation(
        &mut self,
        arithmetic: &ast::Expr,
        result: &ast::Expr,
        ty: Type,
    ) -> Option<Option<Num>> {
        let mark = self.report.mark();
        self.context = Context::constant("an origin");
        let (left, right) = (self.quantity(arithmetic), self.quantity(result));
        let Some((left, right)) = left.zip(right) else {
            self.report.take_back(mark);
            return None;
        };
        let (sum, stated) = (self.value(&left)?, self.value(&right)?);
        if self
            .alike(&left, &right, "the two sides must have one type, not")
            .and_then(|()| self.require(right, ty))
            .is_none()
        {
            return Some(None);
        }
        if sum != stated {
            let (text, sum, stated) =
                (self.quoted(left.span), self.shown(sum, ty), self.shown(stated, ty));
            let message =
                format!("the origin's arithmetic is wrong: `{text}` comes to {sum}, not {stated}");
            return Some(self.error(
                left.span,
                message,
                "mend the arithmetic, or the expected value",
            ));
        }
        Some(Some(stated))
    }

    fn shown(&self, value: Num, ty: Type) -> String {
        let rate = Num::new(self.catalog.rate.into());
        match ty {
            Type::Duration if value / rate * rate == value => format!("{}s", value / rate),
            Type::Duration => format!("{value} ticks"),
            _ => value.to_string(),
        }
    }
}

/// The `N` of `a = N`.
fn expected_by(claim: &Claim) -> Option<&Expr> {
    match claim {
        Claim::Within { expected, .. } => Some(expected),
        Claim::Condition(Expr { kind: ExprKind::Binary(BinaryOp::Equal, _, expected), .. }) => {
            Some(expected)
        }
        Claim::Condition(_) => None,
    }
}

//! What follows `expect` and `report`.

use super::*;
use crate::check::names::described;
use crate::check::report::counted;
use crate::check::scope::optional;

const REFUSALS: [&str; 13] = [
    "Dead",
    "NotGranted",
    "BadTarget",
    "OutOfRange",
    "Busy",
    "OnCooldown",
    "Unmet",
    "Prevented",
    "CannotAfford",
    "NoSuchOffer",
    "SoldOut",
    "NotDue",
    "LostArchetype",
];

impl Scope<'_> {
    pub(super) fn expectation(
        &mut self,
        written: &ast::Expectation,
        span: Span,
    ) -> Option<Expectation> {
        let PlayFacts { so_far, catalogs, .. } = self.play?;
        let mut follows = |happened: bool, what: &str| {
            let message = format!("there is no earlier {what} for this to be about");
            if happened || so_far.has_error {
                Some(())
            } else {
                self.error(span, message, "put it after that step")
            }
        };
        match written {
            ast::Expectation::Done | ast::Expectation::Refused(_) => {
                follows(so_far.has_attempt, "act, trade, restock or reload")?
            }
            ast::Expectation::Dropped(_) => follows(so_far.has_reload, "`reload`")?,
            ast::Expectation::Fault => follows(so_far.has_step, "step")?,
            _ => {}
        }
        Some(match written {
            ast::Expectation::Holds(claim) => Expectation::Holds(self.claim(claim)?),
            ast::Expectation::Mean { value, expected, within } => {
                self.mean(value, expected, within, span)?
            }
            ast::Expectation::Done => Expectation::Done,
            ast::Expectation::Fault => Expectation::Fault,
            ast::Expectation::Refused(reason) => Expectation::Refused(self.reason(reason)?),
            ast::Expectation::Preview(act, claim) => {
                let (act, claim) = (self.act(act), self.claim(claim));
                Expectation::Preview(act?, claim?)
            }
            ast::Expectation::PreviewRefused(act, reason) => {
                let (act, reason) = (self.act(act), self.reason(reason));
                Expectation::PreviewRefused(act?, reason?)
            }
            ast::Expectation::Asks { who, among } => {
                let (who, among) = (self.entity(who), optional(among, |among| self.reply(among)));
                Expectation::Asks { who: who?, among: among? }
            }
            ast::Expectation::Coverage(name, counter, count) => {
                let (counter, count) = (self.counter(name, *counter), self.number(count));
                Expectation::Coverage(counter?, count?)
            }
            ast::Expectation::Dropped(names) => {
                names.iter().for_each(|name| _ = refer_to_anything(catalogs, name, self.report));
                Expectation::Dropped(names.iter().map(|name| name.text.clone()).collect())
            }
            ast::Expectation::Shows { coins, amount, text } => {
                let (coins, amount) = (self.declared(coins, Kind::Coins), self.number(amount));
                Expectation::Shows {
                    coins: PoolId(coins?.index),
                    amount: amount?,
                    text: text.text.clone(),
                }
            }
            ast::Expectation::Text { of, part, text } => {
                let ((who, about), span) = (self.about(of)?, of.span.to(part.span));
                Expectation::Text { who, about, part: part.value, text: text.clone(), span }
            }
            ast::Expectation::Offers { trader, offers } => {
                let offers = offers.iter().map(|offer| self.any_offer(offer)).collect();
                Expectation::Offers { trader: self.entity(trader)?, offers }
            }
        })
    }

    /// The value of a `report`.
    pub(super) fn reported(&mut self, name: &ast::Name, written: &ast::Expr) -> Option<Expr> {
        self.context = Context::without_dice(Owner::Play, "a report");
        let value = self.expr(written)?;
        let (text, found) = (&name.text, described(value.ty));
        if !matches!(value.ty, Type::Number | Type::Duration | Type::Condition) {
            let message = format!("`{}` is {found}, which has no mean", self.quoted(value.span));
            return self.error(
                value.span,
                message,
                "a report is a number, a duration or a condition",
            );
        }
        let (message, first) = match self.play?.so_far.reports.get(text) {
            Some(&(ty, _, first)) if ty != value.ty => {
                (format!("the report `{text}` is {found} here, but {} above", described(ty)), first)
            }
            Some(&(Type::Duration, rate, first)) if rate != self.catalog.rate => {
                (format!("the report `{text}` was taken under another `rate` above"), first)
            }
            _ => return Some(value),
        };
        let error = Diagnostic::error(name.span, message).label(first, "first here");
        self.report
            .fail(error.hint("reports of one name are samples of one figure: choose another"))
    }

    fn claim(&mut self, written: &ast::Claim) -> Option<Claim> {
        match written {
            ast::Claim::Condition(condition) => self.condition(condition).map(Claim::Condition),
            ast::Claim::Within { actual, expected, tolerance } => {
                let actual = self.quantity(actual)?;
                let (expected, tolerance) =
                    (self.typed(expected, actual.ty), self.typed(tolerance, actual.ty));
                Some(Claim::Within { actual, expected: expected?, tolerance: tolerance? })
            }
        }
    }

    fn mean(
        &mut self,
        value: &ast::Expr,
        expected: &ast::Expr,
        within: &Option<ast::Expr>,
        span: Span,
    ) -> Option<Expectation> {
        let play = self.play?.play;
        if play.seeds.is_none() && !play.broken {
            return self.error(
                span,
                "`expect mean` needs a play that runs `over` several seeds",
                "end the `play` line with `over 1000 seeds`",
            );
        }
        self.context.counts_conditions = true;
        let value = self.quantity(value);
        self.context.counts_conditions = false;
        let value = value?;
        let (expected, within) = (
            self.typed(expected, value.ty),
            optional(within, |within| self.typed(within, value.ty)),
        );
        let within = within?.unwrap_or(Expr { ty: value.ty, ..Expr::number(Num::ZERO, span) });
        Some(Expectation::Mean { value, expected: expected?, within })
    }

    fn reason(&mut self, name: &ast::Name) -> Option<String> {
        let text = name.text.as_str();
        let declared =
            self.catalogs().find_map(|names| names.reasons.get(text)).map(|named| named.span);
        declared.inspect(|span| self.report.refer(name.span, *span));
        if declared.is_some() || REFUSALS.contains(&text) {
            return Some(name.text.clone());
        }
        let error = Diagnostic::error(name.span, format!("there is no refusal named `{text}`"));
        let error =
            self.report.suggest(error, text, self.names.of_kind(Kind::Reason).chain(REFUSALS));
        let hint = format!(
            "a refusal is a name after `else` or `refuse` in the catalog, or one of {}",
            REFUSALS.join(", ")
        );
        self.report.fail(if error.hints.is_empty() { error.hint(hint) } else { error })
    }

    fn counter(&mut self, name: &ast::Name, written: ast::Counter) -> Option<Counter> {
        let (number, counter): (_, fn(_, _) -> _) = match written {
            ast::Counter::Used => return self.resolve(name).map(Counter::Used),
            ast::Counter::Refused => return self.resolve(name).map(Counter::Refused),
            ast::Counter::Heard(number) => (number, Counter::Heard),
            ast::Counter::Fired(number) => (number, Counter::Fired),
        };
        let effect: EffectId = self.resolve(name)?;
        let rules = self.catalog[effect].rules.len();
        if !(1..=rules as u64).contains(&number.value) {
            let message = format!(
                "`{}` has {}, so there is no rule {}",
                name.text,
                counted(rules, "rule"),
                number.value
            );
            return self.error(
                number.span,
                message,
                "rules are an effect's `before` and `after` blocks, counted from 1",
            );
        }
        Some(counter(effect, number.value as usize - 1))
    }
}

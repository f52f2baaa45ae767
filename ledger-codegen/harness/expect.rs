//! Expectations. Each `what` is the play's own text for the thing that is tested.

use super::means::{Figure, Tally};
use super::reads::Preview;
use super::recorder::{Counter, RECORD};
use super::run::{Refused, Run};
use super::stage::Stage;
use super::values::{Relation, Unit, Value};
use ledger_runtime::rules::glue::Probe;
use ledger_runtime::{Catalog, Entity, Named, Num, Refusal, View};

impl Run {
    pub fn expect<T: Into<Value>>(&mut self, what: &str, actual: T, is: Relation, expected: T) {
        self.compare(what, &actual.into(), is, &expected.into());
    }

    pub fn expect_that(&mut self, what: &str, holds: bool) {
        if !holds {
            self.miss(format!("`{what}` does not hold"), "true".into(), "false".into());
        }
    }

    pub fn expect_within<T: Into<Value>>(&mut self, what: &str, actual: T, expected: T, within: T) {
        let values = [actual, expected, within].map(Into::into);
        let [actual, expected, within] =
            values.each_ref().map(|value| i128::from(value.quantity().millionths()));
        if (actual - expected).abs() > within {
            let [actual, expected, within] = values.each_ref().map(|value| self.spell(value));
            self.mismatch(what, format!("{expected} within {within}"), actual);
        }
    }

    /// Gathers this run's value. The mean is judged when all have run.
    pub fn expect_mean<T: Into<Value>>(&mut self, value: T, expected: T, within: T) {
        let (value, expected, within) = (value.into(), expected.into(), within.into());
        let unit = value.unit(self.setting.rate);
        let tally = self.means.entry(self.line).or_insert_with(|| Tally::new(unit));
        tally.add(value.quantity(), expected.quantity(), within.quantity());
        if self.is_traced {
            self.remark(0, format!("Under seed {}, it is {}", self.seed(), self.spell(&value)));
        }
    }

    /// Takes a sample of a figure.
    pub fn report(&mut self, name: &'static str, value: impl Into<Value>) {
        let value = value.into();
        let (unit, sample) = match value {
            Value::Condition(holds) => (Unit::Share, Num::new(holds.into())),
            Value::Duration(ticks) => (Unit::Seconds { rate: self.setting.rate }, ticks),
            _ => (Unit::Number, value.quantity()),
        };
        let first = || Figure { line: self.line, tally: Tally::new(unit) };
        self.figures.entry(name).or_insert_with(first).tally.add(sample, Num::ZERO, Num::ZERO);
        if self.is_traced {
            self.remark(0, format!("{name} is {}", self.spell(&value)));
        }
    }

    pub fn expect_done(&mut self) {
        self.expect_no_question();
        self.expect_ending("the last attempt", self.last_attempt.clone(), None);
    }

    pub fn expect_refused(&mut self, name: &str) {
        self.expect_ending("the last attempt", self.last_attempt.clone(), Some(name));
    }

    pub fn expect_fault(&mut self) {
        if self.overdue.take_if(|surprise| surprise.is_fault).is_none() {
            self.miss("the step before has no fault".into(), "a fault".into(), "no fault".into());
        }
    }

    /// The world as it would be after an act, which must not be refused.
    pub fn expect_preview<'w, C: Catalog>(
        &mut self,
        preview: Result<View<'w, C>, Refusal<C>>,
    ) -> Preview<'w, C> {
        Preview(preview.unwrap_or_else(|refusal| {
            self.wrong_ending("the preview", Some(refusal.into()), None);
            self.fail_plainly("the preview was refused".into())
        }))
    }

    pub fn expect_preview_refused<C: Catalog>(
        &mut self,
        preview: Result<View<'_, C>, Refusal<C>>,
        name: &str,
    ) {
        let refused = preview.err().map(Refused::from);
        if refused.as_ref().is_none_or(|refused| refused.name != name) {
            self.wrong_ending("the preview", refused, Some(name));
        }
    }

    /// The code that a game ships has no counters.
    pub fn expect_coverage<C: Catalog>(
        &mut self,
        _: &Stage<C>,
        counter: Counter<'static>,
        expected: Num,
    ) {
        if C::Probe::COUNTS {
            let count =
                RECORD.with_borrow(|record| record.counts.get(&counter).copied().unwrap_or(0));
            self.expect(&counter.describe(), count.into(), Relation::Equal, expected);
        }
    }

    pub fn expect_dropped(&mut self, names: &[&str]) {
        if let Some(name) = names.iter().find(|&name| !self.dropped.iter().any(|own| own == name)) {
            let message = format!("the last reload did not drop `{name}`");
            self.miss(message, names.join(" "), list(&self.dropped));
        }
    }

    pub fn expect_drew<C: Catalog>(&mut self, world: &View<'_, C>, outcome: Option<&str>) {
        let actual = world.drew().map(|outcome| outcome.name());
        if actual != outcome {
            let [expected, actual] = [outcome, actual].map(|name| name.unwrap_or("nothing").into());
            self.miss(format!("the latest draw gave {actual}, not {expected}"), expected, actual);
        }
    }

    pub fn expect_shown(&mut self, what: &str, shown: &str, text: &str) {
        if shown != text {
            let message = format!("`{what}` shows as \"{shown}\"");
            self.miss(message, format!("\"{text}\""), format!("\"{shown}\""));
        }
    }

    /// A failure spells both as a play would, so that each is one line.
    pub fn expect_text(&mut self, what: &str, shown: &str, text: &str) {
        let spelled =
            |text: &str| text.replace('\\', r"\\").replace('"', r#"\""#).replace('\n', r"\n");
        self.expect_shown(what, &spelled(shown), &spelled(text));
    }

    pub fn expect_offers<C: Catalog>(&mut self, world: &View<'_, C>, who: Entity, offers: &[&str]) {
        let held = world.trader(who).map(|trader| trader.offers).unwrap_or_default();
        let held: Vec<_> = held.iter().map(|state| state.offer.name()).collect();
        if held != offers {
            let message = format!("`{}` has other offers", self.names.of(who));
            self.miss(message, list(offers), list(&held));
        }
    }

    pub(super) fn spell(&self, value: &Value) -> String {
        value.show(self.setting.rate, &self.names)
    }

    fn compare(&mut self, what: &str, actual: &Value, is: Relation, expected: &Value) {
        if !is.holds(actual.partial_cmp(expected)) {
            let expected = format!("{}{}", is.words(), self.spell(expected));
            self.mismatch(what, expected, self.spell(actual));
        }
    }

    pub(super) fn mismatch(&mut self, what: &str, expected: String, actual: String) {
        self.miss(format!("`{what}` is {actual}, and should be {expected}"), expected, actual)
    }

    fn expect_ending(&mut self, what: &str, refused: Option<Refused>, expected: Option<&str>) {
        self.overdue.take_if(|surprise| !surprise.is_fault);
        if refused.as_ref().map(|refused| refused.name) != expected {
            self.wrong_ending(what, refused, expected);
        }
    }

    fn wrong_ending(&mut self, what: &str, refused: Option<Refused>, expected: Option<&str>) {
        let ending = |name: Option<&str>| name.map_or("done".into(), |it| format!("refused {it}"));
        let actual = ending(refused.as_ref().map(|refused| refused.account.as_str()));
        self.miss(format!("{what} was {actual}"), ending(expected), actual)
    }
}

fn list<T: std::borrow::Borrow<str>>(names: &[T]) -> String {
    if names.is_empty() { "nothing".into() } else { names.join(" ") }
}

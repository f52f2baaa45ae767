//! Steps that wait at a question. Each answer runs the step again, with all the answers so far.

use std::any::Any;
use std::collections::BTreeMap;
use std::mem;

use ledger_runtime::{Answer, Asked, Catalog, Entity, Num, Options, Question, World};

use super::recorder::{Counter, RECORD};
use super::run::Run;
use super::stage::Stage;
use super::values::Applied;

/// An answer, or the options that a question is expected to have.
#[derive(Clone, Copy)]
pub enum Reply<'a> {
    Entities(&'a [Entity]),
    Member(&'a str),
    Members(&'a [&'a str]),
}

/// A step that an answer runs again. It gives the value of its name.
pub(super) type WaitingStep<C> = Box<dyn Fn(&mut Run, &mut Stage<C>) -> Box<dyn Any>>;

pub(super) struct Waiting {
    question: Question,
    answers: Vec<Answer>,
    /// The coverage, and how many entities had names, before the step.
    counts: BTreeMap<Counter<'static>, u64>,
    named: usize,
}

/// What the name that a step gives reads as while the step waits.
pub trait Pending: Any + Sized {
    fn pending(self) -> Self {
        self
    }
}

impl Pending for () {}

impl Pending for Entity {}

macro_rules! zero_while_pending {
    ($($type:ty),*) => {$(
        impl Pending for $type {
            fn pending(self) -> Self {
                Self::default()
            }
        }
    )*};
}

zero_while_pending!(Num, bool, Applied);

impl Run {
    pub fn begin<C: Catalog, T: Pending>(
        &mut self,
        stage: &mut Stage<C>,
        step: impl Fn(&mut Self, &mut Stage<C>) -> T + 'static,
    ) -> T {
        self.expect_no_question();
        let counts = RECORD.with_borrow(|record| record.counts.clone());
        let step = Box::new(move |run: &mut Self, stage: &mut _| Box::new(step(run, stage)) as _);
        self.try_step(stage, step, Vec::new(), counts).expect("it gives what its step does")
    }

    pub fn answer<C: Catalog>(&mut self, stage: &mut Stage<C>, reply: Reply<'_>) {
        self.answer_for::<C, ()>(stage, reply);
    }

    /// The same, for a step that gives a name its value.
    pub fn answer_for<C: Catalog, T: Pending>(
        &mut self,
        stage: &mut Stage<C>,
        reply: Reply<'_>,
    ) -> Option<T> {
        let (Some(Waiting { question, mut answers, counts, named }), Some((world, step))) =
            (self.waiting.take(), stage.before.take())
        else {
            self.fail_plainly("no step is waiting for an answer".into())
        };
        let answer = match reply {
            Reply::Entities(entities) => Answer::Entities(entities.into()),
            Reply::Member(name) => Answer::Member(name.into()),
            Reply::Members(names) => Answer::Member(names.join(", ")),
        };
        if !question.takes(&answer) {
            let (expected, actual) = (self.wanted(&question), self.spell_reply(reply));
            self.fail("this answer does not fit the question".into(), expected, actual);
        }
        answers.push(answer);
        stage.world = world;
        self.names.given.truncate(named);
        RECORD.with_borrow_mut(|record| record.counts.clone_from(&counts));
        self.try_step(stage, step, answers, counts)
    }

    pub fn expect_no_question(&mut self) {
        if let Some(Waiting { question, .. }) = &self.waiting {
            let (who, wanted) = (self.names.of(question.who), self.wanted(question));
            self.fail_plainly(format!("a step is still waiting for {who} to answer with {wanted}"));
        }
    }

    pub fn expect_asks(&mut self, who: Entity, among: Option<Reply<'_>>) {
        let Some(Waiting { question, .. }) = &self.waiting else {
            self.fail("no step is waiting at a question".into(), "a question".into(), "none".into())
        };
        let are_alike = match (among, &question.options) {
            (None, _) => true,
            (Some(Reply::Entities(expected)), Options::Entities(actual)) => expected == actual,
            (Some(Reply::Members(expected)), Options::Members(actual)) => expected == actual,
            (Some(_), _) => false,
        };
        if question.who != who {
            self.mismatch("the one asked", self.names.of(who), self.names.of(question.who));
        } else if let Some(among) = among.filter(|_| !are_alike) {
            self.mismatch("the options", self.spell_reply(among), self.options(question));
        }
    }

    fn try_step<C: Catalog, T: Pending>(
        &mut self,
        stage: &mut Stage<C>,
        step: WaitingStep<C>,
        answers: Vec<Answer>,
        counts: BTreeMap<Counter<'static>, u64>,
    ) -> Option<T> {
        let (named, attempt) = (self.names.given.len(), self.last_attempt.clone());
        let (mut world, mut value) = (mem::replace(&mut stage.world, World::new(0)), None);
        let asked = world.asking(&answers, |world| {
            mem::swap(world, &mut stage.world);
            value = Some(step(self, stage));
            mem::swap(world, &mut stage.world);
        });
        let Some(value) = value else { self.fail_plainly("the step did not run".into()) };
        let value = value.downcast::<T>().ok().map(|value| *value);
        match asked {
            Ok(Asked::Done(())) => {
                stage.world = world;
                value
            }
            Ok(Asked::Question(question, view)) => {
                stage.world = view.to_world();
                drop(view);
                (stage.before, stage.fault) = (Some((world, step)), None);
                (self.last_attempt, self.surprise, self.missed) = (attempt, None, None);
                let (who, wanted) = (self.names.of(question.who), self.wanted(&question));
                self.remarks.clear();
                self.remark(0, format!("{} asks {who} for {wanted}", question.declaration));
                self.waiting = Some(Waiting { question, answers, counts, named });
                value.map(T::pending)
            }
            Err(wrong) => self.fail_plainly(wrong.to_string()),
        }
    }

    fn wanted(&self, question @ Question { least, most, .. }: &Question) -> String {
        let count = if least == most { most.to_string() } else { format!("up to {most}") };
        format!("{count} of {}", self.options(question))
    }

    fn options(&self, question: &Question) -> String {
        match &question.options {
            Options::Entities(entities) => self.spell_reply(Reply::Entities(entities)),
            Options::Members(names) => names.join(", "),
            other => format!("{other:?}"),
        }
    }

    fn spell_reply(&self, reply: Reply<'_>) -> String {
        match reply {
            Reply::Entities([]) => "none".into(),
            Reply::Entities(all) => {
                all.iter().map(|&it| self.names.of(it)).collect::<Vec<_>>().join(", ")
            }
            Reply::Member(name) => name.into(),
            Reply::Members(names) => names.join(", "),
        }
    }
}

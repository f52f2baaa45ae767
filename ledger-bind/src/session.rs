//! A world as another language holds it, with the question or the preview that its reads see.

use ledger_runtime::{
    AbilityCall, Answer, Asked, Catalog, Clock, Entity, LoadReport, Question, Refusal, Text, View,
    World,
};

use crate::words::{Error, Result, Words};

/// A catalog that has bindings. `include_bindings!` implements it.
pub trait Bound: Catalog {
    /// A hash of all that its wrappers rely on.
    const FINGERPRINT: i64;
    /// Its file, where it was built.
    const PATH: &'static str;
    /// The variants of the enums `Parameter` and `Outcome`, which are sorted.
    const PARAMETERS: &'static [&'static str];
    const OUTCOMES: &'static [&'static str];
    /// The calls for its constants, formulas and routines.
    const FUNCTIONS: &'static [Body<Self>];
}

pub type Reading<C> = fn(&View<'_, C>, Words<'_>, &mut Vec<i64>) -> Result;
pub type Changing<C> = fn(&mut World<C>, Words<'_>, &mut Vec<i64>) -> Result;

/// What a call does with its arguments, to make its reply.
#[derive(Clone, Copy)]
pub enum Body<C: Bound> {
    Reads(Reading<C>),
    /// It may stop at a question, and is then run again.
    Changes(Changing<C>),
    Manages(fn(&mut Session<C>, Words<'_>, &mut Vec<i64>) -> Result),
}

pub struct Session<C: Bound> {
    pub(crate) world: World<C>,
    pub(crate) clock: Clock<C>,
    pub(crate) asks: bool,
    /// A load would lose these two.
    pub(crate) keeps_journal: bool,
    pub(crate) journal_limit: Option<usize>,
    pub(crate) stopped: Option<Stopped<C>>,
    pub(crate) preview: Option<Preview<C>>,
    /// Those of the preview. They are apart so that their memory is used again.
    pub(crate) targets: Vec<Entity>,
    pub(crate) text: Option<Text<C>>,
    pub(crate) report: Option<LoadReport>,
    pub(crate) tuning_problem: String,
    #[cfg(all(feature = "watch", debug_assertions))]
    pub(crate) watcher: Option<ledger_watch::Watcher<C>>,
}

/// A call that waits for an answer.
#[derive(Clone)]
pub(crate) struct Stopped<C: Bound> {
    body: Changing<C>,
    arguments: Vec<i64>,
    answers: Vec<Answer>,
    pub(crate) question: Question,
}

#[derive(Clone, Copy)]
pub(crate) enum Preview<C: Bound> {
    Act(Entity, AbilityCall<C>),
    Trade { buyer: Entity, trader: Entity, offer: C::Offer },
}

impl<C: Bound> Preview<C> {
    pub(crate) fn of<'w>(
        self,
        world: &'w View<'_, C>,
        targets: &[Entity],
    ) -> std::result::Result<View<'w, C>, Refusal<C>> {
        match self {
            Self::Act(actor, call) => world.preview(actor, call, targets),
            Self::Trade { buyer, trader, offer } => world.preview_trade(buyer, trader, offer),
        }
    }
}

impl<C: Bound> Session<C> {
    /// # Errors
    ///
    /// If the wrappers that hold `fingerprint` were made from other rules.
    pub fn open(fingerprint: i64, seed: i64) -> Result<Self> {
        if fingerprint != C::FINGERPRINT {
            return Err(Error::new(
                "the library of rules does not match its bindings: run `cargo build`, and restart any editor that has loaded it",
            ));
        }
        Ok(Self {
            world: World::new(seed as u64),
            clock: Clock::new(),
            asks: false,
            keeps_journal: false,
            journal_limit: None,
            stopped: None,
            preview: None,
            targets: Vec::new(),
            text: None,
            report: None,
            tuning_problem: String::new(),
            #[cfg(all(feature = "watch", debug_assertions))]
            watcher: None,
        })
    }

    /// Makes this the same as another, with its question but not its preview.
    pub fn copy_from(&mut self, other: &Self) {
        self.world.clone_from(&other.world);
        self.stopped.clone_from(&other.stopped);
        (self.clock, self.asks, self.preview) = (other.clock, other.asks, None);
        (self.keeps_journal, self.journal_limit) = (other.keeps_journal, other.journal_limit);
    }

    #[inline]
    pub(crate) fn run(&mut self, body: Body<C>, arguments: &[i64], out: &mut Vec<i64>) -> Result {
        match body {
            Body::Reads(body) => self.read(|world| body(world, Words(arguments), out))?,
            Body::Changes(body) => self.change(body, arguments, out),
            Body::Manages(body) => body(self, Words(arguments), out),
        }
    }

    /// A view borrows its world, so none is kept. Each is made again, at the cost of what it touches.
    #[inline]
    pub(crate) fn read<T>(&mut self, read: impl FnOnce(&View<'_, C>) -> T) -> Result<T> {
        if self.stopped.is_none() && self.preview.is_none() {
            return Ok(read(&self.world));
        }
        let (mut read, mut value) = (Some(read), None);
        self.read_ahead(&mut |world| value = read.take().map(|read| read(world)))?;
        value.ok_or_else(|| Error::new("the call no longer stops at its question"))
    }

    fn read_ahead(&mut self, read: &mut dyn FnMut(&View<'_, C>)) -> Result {
        let mut previewed = |world: &View<'_, C>| {
            match self.preview {
                None => read(world),
                Some(preview) => read(&preview.of(world, &self.targets)?),
            }
            Ok(())
        };
        let Some(Stopped { body, arguments, answers, .. }) = &self.stopped else {
            return previewed(&self.world);
        };
        match self.world.asking(answers, |world| body(world, Words(arguments), &mut Vec::new()))? {
            Asked::Question(_, world) => previewed(&world),
            Asked::Done(_) => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn change(
        &mut self,
        body: Changing<C>,
        arguments: &[i64],
        out: &mut Vec<i64>,
    ) -> Result {
        self.prepare_to_change()?;
        if self.asks && C::USES.questions {
            return self.ask(body, arguments, Vec::new(), out);
        }
        body(&mut self.world, Words(arguments), out)
    }

    #[inline]
    pub(crate) fn prepare_to_change(&mut self) -> Result {
        if self.stopped.is_some() {
            return Err(Error::new("a question waits: answer it, or cancel it"));
        }
        self.preview = None;
        Ok(())
    }

    /// A wrong answer leaves the question as it is.
    pub(crate) fn answer(&mut self, answer: Answer) -> Result {
        let stopped = self.stopped.clone().ok_or_else(|| Error::new("no question waits"))?;
        let answers = [stopped.answers, vec![answer]].concat();
        self.preview = None;
        self.ask(stopped.body, &stopped.arguments, answers, &mut Vec::new())
    }

    fn ask(
        &mut self,
        body: Changing<C>,
        arguments: &[i64],
        answers: Vec<Answer>,
        out: &mut Vec<i64>,
    ) -> Result {
        let mut result = Ok(());
        let asked =
            self.world.asking(&answers, |world| result = body(world, Words(arguments), out))?;
        self.stopped = match asked {
            Asked::Done(()) => None,
            Asked::Question(question, _) => {
                Some(Stopped { body, arguments: arguments.into(), answers, question })
            }
        };
        result
    }
}

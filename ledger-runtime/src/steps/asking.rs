//! Questions. A call that reaches one with no answer keeps a picture of the world, and then runs no
//! further statement. Whoever made the call takes it back.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Engine;
use super::limits::{Flow, Stop};
use super::loops::Members;
use crate::catalog::Catalog;
use crate::state::State;
use crate::values::{Entity, Num};

/// What an `ask` wants to know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Who is asked.
    pub who: Entity,
    /// The ability, effect, routine or draw in which the `ask` stands.
    pub declaration: String,
    /// The name that it gives to what is chosen.
    pub name: String,
    /// What can be chosen, in order.
    pub options: Options,
    /// The fewest to choose.
    pub least: usize,
    /// The most to choose.
    pub most: usize,
}

/// What a [`Question`] offers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Options {
    /// Members of a group or a pile.
    Entities(Vec<Entity>),
    /// The names of a choice's members.
    Members(Vec<String>),
}

/// What is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Some of the options, each once. The block runs for them in this order.
    Entities(Vec<Entity>),
    /// A member of a choice, by its name.
    Member(String),
}

/// An answer that does not fit its question. The call has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrongAnswer {
    /// Its index among the answers.
    pub index: usize,
    /// Its question, or `None` if the call ended before it had asked so many.
    pub question: Option<Question>,
}

impl Question {
    /// What a call takes that does not ask: the first options, as few as it may.
    pub fn first_answer(&self) -> Answer {
        match &self.options {
            Options::Entities(all) => {
                Answer::Entities(all.iter().copied().take(self.least).collect())
            }
            Options::Members(all) => Answer::Member(all.first().cloned().unwrap_or_default()),
        }
    }

    /// Whether an answer fits.
    pub fn takes(&self, answer: &Answer) -> bool {
        match (&self.options, answer) {
            (Options::Members(all), Answer::Member(name)) => all.contains(name),
            (Options::Entities(all), Answer::Entities(chosen)) => {
                let mut sorted = chosen.clone();
                sorted.sort_unstable();
                sorted.dedup();
                let found = all.iter().filter(|it| sorted.binary_search(it).is_ok()).count();
                (self.least..=self.most).contains(&chosen.len()) && found == chosen.len()
            }
            (Options::Members(_), Answer::Entities(_))
            | (Options::Entities(_), Answer::Member(_)) => false,
        }
    }
}

impl fmt::Display for WrongAnswer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.index + 1;
        let Some(Question { declaration, name, least, most, .. }) = &self.question else {
            return write!(formatter, "answer {number} has no question");
        };
        write!(
            formatter,
            "answer {number} does not fit `{name}` in {declaration}, which takes {least}"
        )?;
        if most > least {
            write!(formatter, " to {most}")?;
        }
        formatter.write_str(" of its options")
    }
}

impl core::error::Error for WrongAnswer {}

/// A call that is made through `asking`.
pub(crate) struct Dialogue<C: Catalog> {
    pub(crate) answers: Vec<Answer>,
    /// So many have been taken.
    pub(crate) taken: usize,
    pub(crate) halt: Option<Halt<C>>,
}

/// The question at which a call stopped.
pub(crate) struct Halt<C: Catalog> {
    pub(crate) question: Question,
    /// The rows that had been written by then, and how long the journal was.
    pub(crate) changes: Box<State<'static, C>>,
    pub(crate) entries: usize,
}

/// An `ask`, before its options are known.
#[derive(Clone, Copy)]
#[must_use]
pub struct Asking {
    declaration: &'static str,
    name: &'static str,
    who: Entity,
    count: Num,
    is_exact: bool,
}

impl Asking {
    pub fn new(declaration: &'static str, name: &'static str, who: Entity) -> Self {
        Self { declaration, name, who, count: Num::ONE, is_exact: true }
    }

    pub fn by(self, who: Entity) -> Self {
        if who == Entity::NOBODY { self } else { Self { who, ..self } }
    }

    pub fn exactly(self, count: Num) -> Self {
        Self { count, ..self }
    }

    pub fn up_to(self, count: Num) -> Self {
        Self { count, is_exact: false, ..self }
    }

    /// Gives `None` in a call that does not ask.
    fn put<C: Catalog>(
        self,
        world: &mut Engine<'_, C>,
        (least, most): (usize, usize),
        options: impl FnOnce(&Engine<'_, C>) -> Options,
    ) -> Flow<Option<Answer>> {
        let Some(mut dialogue) = world.dialogue.take() else { return Ok(None) };
        let (Self { who, declaration, name, .. }, options) = (self, options(world));
        let question = Question {
            who,
            declaration: declaration.into(),
            name: name.into(),
            options,
            least,
            most,
        };
        let answer = dialogue.answers.get(dialogue.taken).filter(|it| question.takes(it)).cloned();
        if answer.is_some() {
            dialogue.taken += 1;
        } else {
            let (changes, entries) =
                (Box::new(world.state.changes()), world.journal.entries().len());
            dialogue.halt = Some(Halt { question, changes, entries });
            world.limits.halt();
        }
        world.dialogue = Some(dialogue);
        answer.map(Some).ok_or(Stop)
    }
}

impl<C: Catalog> Members<C> {
    /// Leaves only those that are chosen.
    pub fn ask(&mut self, world: &mut Engine<'_, C>, asking: Asking) -> Flow {
        let all = self.places();
        let most = asking.count.to_i64().clamp(0, all.len() as i64) as usize;
        let (least, mut count) = if asking.is_exact { (most, most) } else { (0, 0) };
        if most > 0 && least < all.len() {
            let options = |world: &Engine<'_, C>| {
                Options::Entities(world.scratch.entities[all.clone()].into())
            };
            let answer = asking.put(world, (least, most), options);
            if let Some(Answer::Entities(chosen)) = answer.inspect_err(|_| self.close(world))? {
                count = chosen.len();
                world.scratch.entities[all][..count].copy_from_slice(&chosen);
            }
        }
        self.up_to(count.into());
        Ok(())
    }
}

/// The number of the member that is chosen.
pub fn ask_choice<C: Catalog>(
    world: &mut Engine<'_, C>,
    asking: Asking,
    members: &[&str],
) -> Flow<Num> {
    let options =
        |_: &Engine<'_, C>| Options::Members(members.iter().map(|&it| it.into()).collect());
    let answer = if members.len() > 1 { asking.put(world, (1, 1), options)? } else { None };
    let Some(Answer::Member(name)) = answer else { return Ok(Num::ONE) };
    Ok((1 + members.iter().position(|&member| member == name).unwrap_or(0)).into())
}

//! Calls that stop at a question.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{View, World};
use crate::catalog::Catalog;
use crate::journal::Journal;
use crate::steps::Engine;
use crate::steps::asking::{Answer, Dialogue, Halt, Question, WrongAnswer};

/// How a call that was made through [`World::asking`] ended.
#[derive(Debug)]
pub enum Asked<'w, C: Catalog, T> {
    /// It ran to its end, and gave this.
    Done(T),
    /// It reached a question that has no answer yet, and has changed nothing. The view is of the
    /// world as it stood at the question, and its journal has what the call had done by then.
    Question(Question, Box<View<'w, C>>),
}

impl<C: Catalog> World<C> {
    /// Makes changing calls so that they stop at a question. To go on, make the same calls again
    /// with the answers so far, and one more. A call that stops costs only as much as it touched.
    ///
    /// The calls must not drain the journal or the faults, since that cannot be taken back. Within
    /// another `asking`, the questions are that one's, and these answers are not used.
    pub fn asking<T>(
        &mut self,
        answers: &[Answer],
        calls: impl FnOnce(&mut Self) -> T,
    ) -> Result<Asked<'_, C, T>, WrongAnswer> {
        if self.view.engine.dialogue.is_some() {
            return Ok(Asked::Done(calls(self)));
        }
        let first = self.journal().len();
        let stopped = self.tentatively(|world| {
            world.view.engine.dialogue =
                Some(Box::new(Dialogue { answers: answers.into(), taken: 0, halt: None }));
            let result = calls(world);
            let engine = &mut world.view.engine;
            engine.limits.resume();
            // A loop that was stopped has left its members behind.
            engine.scratch.entities.clear();
            match engine.dialogue.take() {
                Some(dialogue) if dialogue.halt.is_some() || dialogue.taken < answers.len() => {
                    let end = dialogue.halt.as_ref().map_or(first, |halt| halt.entries);
                    let entries = engine.journal.entries().get(first..end);
                    Err((dialogue, entries.unwrap_or_default().to_vec()))
                }
                _ => Ok(result),
            }
        });
        let (dialogue, entries) = match stopped {
            Ok(result) => return Ok(Asked::Done(result)),
            Err(stop) => stop,
        };
        match dialogue.halt {
            Some(Halt { question, changes, .. }) if dialogue.taken == answers.len() => {
                let mut engine = Engine::new(changes.over(&self.view.engine.state));
                engine.journal = Journal::of(entries, self.view.engine.journal.is_on);
                Ok(Asked::Question(question, Box::new(View { engine })))
            }
            halt => {
                Err(WrongAnswer { index: dialogue.taken, question: halt.map(|it| it.question) })
            }
        }
    }

    /// Makes changing calls, and puts each question to `answer`: for an AI or a server. The calls
    /// are made again after each answer. After one that does not fit, nothing has changed.
    pub fn answering<T>(
        &mut self,
        mut answer: impl FnMut(&Question, &View<'_, C>) -> Answer,
        mut calls: impl FnMut(&mut Self) -> T,
    ) -> Result<T, WrongAnswer> {
        let mut answers = Vec::new();
        loop {
            let next = match self.asking(&answers, &mut calls)? {
                Asked::Done(result) => return Ok(result),
                Asked::Question(question, view) => answer(&question, &view),
            };
            answers.push(next);
        }
    }
}

impl<C: Catalog> View<'_, C> {
    /// A world that reads as this does, for a play that waits at a question. Its time must not move.
    #[doc(hidden)]
    pub fn to_world(&self) -> World<C> {
        let mut world = World::new(0);
        world.view.engine.state.copy_from(&self.engine.state);
        world
    }
}

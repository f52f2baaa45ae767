//! A session, with the reply or the error of its last call.

use ledger_bind::calls::{self, SECTIONS};
use ledger_bind::session::{Bound, Session};
use ledger_bind::words::{Error, Name, Result};

use crate::guarded::Guarded;

/// All that the native class does. Its methods are described there.
pub struct Port<C: Bound> {
    session: Guarded<Session<C>>,
    reply: Vec<i64>,
    error: Option<Error>,
    /// What is wrong with an argument of the call to come.
    mistake: Option<Error>,
    log: fn(String),
}

impl<C: Bound> Port<C> {
    pub fn new(log: fn(String)) -> Self {
        let session = Guarded(Err(Error::new("the world was never opened")));
        Self { session, reply: Vec::new(), error: None, mistake: None, log }
    }

    pub fn open(&mut self, fingerprint: i64, seed: i64) -> bool {
        self.session = Guarded::new(|| Session::open(fingerprint, seed));
        let outcome = self.session.with(|_| Ok(()));
        self.note("new", outcome)
    }

    pub fn copy_from(&mut self, other: Option<&Self>) -> bool {
        let outcome = self.session.with(|session| {
            let other = other.ok_or_else(|| Error::new("the other world is null"))?;
            session.copy_from(other.session.0.as_ref().map_err(Error::clone)?);
            Ok(())
        });
        self.note("copy_from", outcome)
    }

    #[inline]
    pub fn call(&mut self, number: i64, otherwise: i64, arguments: &[i64]) -> i64 {
        let (number, reply) = (number as usize, &mut self.reply);
        let outcome = match self.mistake.take() {
            None => self.session.with(|session| session.call(number, arguments, reply)),
            Some(mistake) => Err(mistake),
        };
        if outcome.is_ok() {
            self.error = None;
            return self.reply.first().copied().unwrap_or(1);
        }
        self.reply.clear();
        self.note(name_of(number), outcome);
        otherwise
    }

    pub fn reply(&self) -> &[i64] {
        &self.reply
    }

    pub fn error(&self) -> &str {
        self.error.as_ref().map_or("", Error::text)
    }

    pub fn forget_error(&mut self) {
        self.error = None;
    }

    pub fn spoil(&mut self, cause: &str) {
        self.mistake.get_or_insert_with(|| Error::new(cause));
    }

    #[cold]
    fn note(&mut self, call: &str, outcome: Result) -> bool {
        self.error = outcome.err();
        if let Some(error) = &self.error {
            (self.log)(format!("LedgerWorld.{call}: {}", error.text()));
        }
        self.error.is_none()
    }
}

/// Names are the same in all worlds.
pub fn spelling(name: i64) -> &'static str {
    Name::spelling(name).unwrap_or_default()
}

fn name_of(number: usize) -> &'static str {
    let mut all = SECTIONS.iter().enumerate().flat_map(|(section, (_, signatures))| {
        signatures.iter().enumerate().map(move |(place, it)| (calls::number(section, place), it))
    });
    all.find(|it| it.0 == number).map_or("<a formula or a routine>", |it| it.1.name)
}

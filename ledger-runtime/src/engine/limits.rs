//! The limits that keep content from hanging, and the faults that it records.

use super::Context;
use crate::catalog::Catalog;
use crate::probe::{Note, Probe};
use crate::{Fault, FaultKind, Num};

const DEEPEST: u32 = 64;
pub(super) const MOST_STATEMENTS: i32 = 1_000_000;

/// A world keeps the first so many faults that the game has not taken.
const MOST_FAULTS: usize = 256;

/// A line of a declaration: its name, and the line's position there, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site(pub &'static str, pub u32);

/// The rest of a block is skipped.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

pub type Flow<T = ()> = Result<T, Stop>;

/// The result of arithmetic that can go wrong.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Checked<T = Num> {
    pub value: T,
    pub(crate) slip: Option<FaultKind>,
}

impl Checked {
    #[inline]
    pub(crate) fn new(result: Option<Num>, otherwise: FaultKind) -> Self {
        Self { value: result.unwrap_or_default(), slip: result.is_none().then_some(otherwise) }
    }
}

impl<T> Checked<T> {
    /// The value, in a block, where a slip is a fault.
    #[inline]
    pub fn or_fault<C: Catalog>(self, cx: &mut Context<'_, C>) -> T {
        if let Some(kind) = self.slip
            && !cx.work.is_quiet
        {
            cx.fault(kind);
        }
        self.value
    }

    /// The value, in a formula, whose caller decides whether a slip is a fault.
    #[inline]
    pub fn or_slip(self, slips: &mut Slips) -> T {
        slips.0 = slips.0.or(self.slip);
        self.value
    }
}

/// The first thing that went wrong in a formula.
#[derive(Clone, Copy, Debug)]
pub struct Slips(Option<FaultKind>);

impl Slips {
    #[inline]
    pub fn during<T>(formula: impl FnOnce(&mut Self) -> T) -> Checked<T> {
        let mut slips = Self(None);
        Checked { value: formula(&mut slips), slip: slips.0 }
    }
}

impl<C: Catalog> Context<'_, C> {
    /// Counts a statement or a loop's turn, and stops the block if there have been too many.
    #[inline]
    pub fn step(&mut self, site: &'static Site) -> Flow {
        self.at(site);
        self.spend()?;
        if C::Probe::LISTENS {
            self.probe.note(Note::Reached { id: self.journal.parent, site: *site });
        }
        Ok(())
    }

    /// Names the line that a fault would be on, where that is no statement.
    #[inline]
    pub fn at(&mut self, site: &'static Site) {
        self.work.site = site;
    }

    /// The same, as the first of a line's tests.
    #[inline]
    pub fn tests_at(&mut self, site: &'static Site) -> bool {
        self.at(site);
        true
    }

    /// Calls a routine, and comes back to the caller's line.
    #[inline]
    pub fn call<T>(&mut self, routine: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let (site, height) = (self.work.site, self.work.stack.len());
        let result = routine(self);
        self.work.site = site;
        self.work.stack.truncate(height);
        result
    }

    /// Works out a value that calls routines on a line that is no block, so without faults.
    pub fn quietly<T: Default>(&mut self, value: impl FnOnce(&mut Self) -> Flow<T>) -> T {
        let was_quiet = core::mem::replace(&mut self.work.is_quiet, true);
        let value = value(self);
        self.work.is_quiet = was_quiet;
        value.unwrap_or_default()
    }

    #[inline]
    pub(crate) fn spend(&mut self) -> Flow {
        self.work.statements_left -= 1;
        if self.work.statements_left < 0 {
            self.overspend();
            return Err(Stop);
        }
        Ok(())
    }

    /// Goes one level deeper, unless that is too deep. The caller must `ascend` if it did.
    #[inline]
    #[must_use]
    pub(crate) fn descend(&mut self) -> bool {
        if !self.can_descend() {
            self.fault(FaultKind::TooDeep);
            return false;
        }
        self.work.depth += 1;
        true
    }

    #[inline]
    pub(crate) fn can_descend(&self) -> bool {
        self.work.depth < DEEPEST
    }

    /// Goes one level down from the top, which is never too deep.
    #[inline]
    pub(crate) fn go_deeper(&mut self) {
        self.work.depth += 1;
    }

    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.work.depth -= 1;
    }

    /// Runs a block. One that stops early may leave a loop's members on the stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run_block(&mut self, block: impl FnOnce(&mut Self) -> Flow) {
        let height = self.work.stack.len();
        let (Ok(()) | Err(Stop)) = block(self);
        if C::USES.groups {
            self.work.stack.truncate(height);
        }
        if C::Probe::LISTENS {
            self.probe.note(Note::Finished { id: self.journal.parent });
        }
    }

    #[cold]
    #[inline(never)]
    fn overspend(&mut self) {
        if self.work.statements_left == -1 {
            self.fault(FaultKind::TooLong);
        }
        self.work.statements_left = -1;
    }

    #[cold]
    #[inline(never)]
    fn fault(&mut self, kind: FaultKind) {
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(Fault { kind, site: *self.work.site, source_lines: C::SOURCE_LINES });
        }
    }
}

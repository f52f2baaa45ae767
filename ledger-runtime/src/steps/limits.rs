//! The limits that keep content from hanging, and the faults that it records.

use alloc::vec::Vec;

use super::info::Block;
use super::{Engine, together};
use crate::catalog::Catalog;
use crate::fault::{Fault, FaultKind};
use crate::probe::{Note, note, site};
use crate::values::Num;

const DEEPEST: u32 = 64;
const MOST_STATEMENTS: i32 = 1_000_000;
/// A world keeps the first so many faults that the game has not taken.
const MOST_FAULTS: usize = 256;

pub(crate) struct Limits {
    depth: u32,
    statements_left: i32,
    /// The statement that was last reached.
    pub(crate) site: u32,
    /// The line of the row whose shared code is running, or 0.
    pub(crate) row: u32,
    /// Arithmetic records no fault.
    is_quiet: bool,
    /// The call has stopped at a question, and runs no more statements.
    is_halted: bool,
    pub(crate) faults: Vec<Fault>,
}

/// The rest of a block is skipped.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

pub type Flow<T = ()> = Result<T, Stop>;

impl Limits {
    pub(crate) const fn new() -> Self {
        let faults = Vec::new();
        Self {
            depth: 0,
            statements_left: MOST_STATEMENTS,
            site: 0,
            row: 0,
            is_quiet: false,
            is_halted: false,
            faults,
        }
    }

    /// Begins the count of statements afresh.
    #[inline]
    pub(crate) fn renew(&mut self) {
        self.statements_left = MOST_STATEMENTS;
    }

    pub(crate) fn halt(&mut self) {
        // Below -1, so that it is not taken for having run too long.
        (self.is_halted, self.statements_left) = (true, -2);
    }

    pub(crate) fn resume(&mut self) {
        self.is_halted = false;
        self.renew();
    }

    #[inline]
    pub(crate) fn has_halted<C: Catalog>(&self) -> bool {
        C::USES.questions && self.is_halted
    }

    #[inline]
    pub(crate) fn can_descend(&self) -> bool {
        self.depth < DEEPEST
    }

    /// Goes one level down where that cannot be too deep. The caller must `ascend`.
    #[inline]
    pub(crate) fn go_deeper(&mut self) {
        self.depth += 1;
    }

    #[inline]
    pub(crate) fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Goes one level down, unless that is too deep. The caller must `ascend` if it did.
    #[inline]
    #[must_use]
    pub(crate) fn descend<C: Catalog>(&mut self) -> bool {
        let can_descend = self.can_descend();
        if can_descend {
            self.go_deeper()
        } else {
            self.fault::<C>(FaultKind::TooDeep, self.site)
        }
        can_descend
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.statements_left < 0
    }

    /// Counts a statement, and stops the block if there have been too many.
    #[inline]
    pub(crate) fn spend<C: Catalog>(&mut self) -> Flow {
        self.statements_left -= 1;
        if self.statements_left < 0 {
            self.overspend::<C>();
            return Err(Stop);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn overspend<C: Catalog>(&mut self) {
        if core::mem::replace(&mut self.statements_left, -1) == -1 {
            self.fault::<C>(FaultKind::TooLong, self.site);
        }
    }

    /// The statement that was last reached is skipped.
    pub(crate) fn stop_statement<C: Catalog>(&mut self, kind: FaultKind) {
        self.fault::<C>(kind, self.site);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fault<C: Catalog>(&mut self, kind: FaultKind, site: u32) {
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(Fault { kind, site, row: self.row, source_lines: C::SOURCE_LINES });
        }
    }
}

impl<C: Catalog> Engine<'_, C> {
    /// Counts a statement or a loop's turn, and notes its line.
    #[inline]
    #[track_caller]
    pub fn step(&mut self) -> Flow {
        let site = site();
        self.limits.site = site;
        self.limits.spend::<C>()?;
        note::<C>(|| Note::Reached { site });
        Ok(())
    }
}

#[inline]
pub(crate) fn run_block<C: Catalog, F>(
    world: &mut Engine<'_, C>,
    block: Block<C, F>,
    frame: &F,
) -> Flow {
    let flow = block(world, frame);
    note::<C>(|| Note::Finished);
    flow
}

/// Runs a routine, or a block that may leave a loop or a `together` early, and comes back to the caller's line.
#[inline]
pub fn call<C: Catalog, T>(
    world: &mut Engine<'_, C>,
    block: impl FnOnce(&mut Engine<'_, C>) -> Flow<T>,
) -> Flow<T> {
    let (site, height) = (world.limits.site, world.scratch.entities.len());
    let open_blocks = world.scratch.together;
    note::<C>(|| Note::Calling);
    let result = block(world);
    while C::USES.together && world.scratch.together > open_blocks {
        together::end_together(world);
    }
    note::<C>(|| Note::Returned);
    world.limits.site = site;
    world.scratch.entities.truncate(height);
    result
}

/// Works out a value that calls routines on a line that is no block, so without faults.
pub fn quietly<C: Catalog, T: Default>(
    world: &mut Engine<'_, C>,
    value: impl FnOnce(&mut Engine<'_, C>) -> Flow<T>,
) -> T {
    let was_quiet = core::mem::replace(&mut world.limits.is_quiet, true);
    let value = value(world);
    world.limits.is_quiet = was_quiet;
    value.unwrap_or_default()
}

/// The result of arithmetic that can go wrong.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Checked<T = Num> {
    pub value: T,
    pub fault: Option<FaultKind>,
    /// What its work counts for, in a block.
    pub statements: u32,
}

/// Where the faults of arithmetic go.
pub trait Faults {
    fn record(&mut self, kind: FaultKind, site: u32);
    fn count(&mut self, statements: u32, site: u32);
}

impl<C: Catalog> Faults for Engine<'_, C> {
    fn record(&mut self, kind: FaultKind, site: u32) {
        if !self.limits.is_quiet {
            self.limits.fault::<C>(kind, site);
        }
    }

    /// Past the limit, the statement under way is the last.
    #[cold]
    fn count(&mut self, statements: u32, site: u32) {
        let left = self.limits.statements_left;
        self.limits.statements_left = left.saturating_sub_unsigned(statements).max(-1);
        if left >= 0 && self.limits.statements_left < 0 {
            self.limits.fault::<C>(FaultKind::TooLong, site);
        }
    }
}

/// A formula keeps its first, and its caller decides whether that counts.
impl Faults for Checked<()> {
    fn record(&mut self, kind: FaultKind, _: u32) {
        self.fault.get_or_insert(kind);
    }

    fn count(&mut self, statements: u32, _: u32) {
        self.statements = self.statements.saturating_add(statements);
    }
}

impl Checked {
    #[inline]
    pub(crate) fn new(result: Option<Num>, otherwise: FaultKind) -> Self {
        Self {
            value: result.unwrap_or_default(),
            fault: result.is_none().then_some(otherwise),
            statements: 0,
        }
    }
}

impl<T> Checked<T> {
    #[inline]
    pub fn formula(formula: impl FnOnce(&mut Checked<()>) -> T) -> Self {
        let mut tally = Checked { value: (), fault: None, statements: 0 };
        Self { value: formula(&mut tally), fault: tally.fault, statements: tally.statements }
    }

    #[inline]
    #[track_caller]
    pub fn or_fault(self, faults: &mut impl Faults) -> T {
        if let Some(kind) = self.fault {
            faults.record(kind, site());
        }
        if self.statements > 0 {
            faults.count(self.statements, site());
        }
        self.value
    }
}

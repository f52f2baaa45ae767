//! What rules report as they run, for the coverage and the explanations of plays.

use crate::catalog::Catalog;
use crate::journal::{Entry, What};
use crate::values::{Entity, Num, Outcome};

/// How a catalog is built. A game's is [`NoProbe`], which compiles to nothing.
pub trait Probe {
    /// Numbers are read from the world's table, and are not constants.
    const READS_TABLE: bool;

    fn note<C: Catalog>(note: impl FnOnce() -> Note<C>);
}

pub struct NoProbe;

impl Probe for NoProbe {
    const READS_TABLE: bool = false;

    #[inline(always)]
    fn note<C: Catalog>(_: impl FnOnce() -> Note<C>) {}
}

/// A `site` is a line of the generated rules. Each note is about the happening that is under way.
#[derive(Clone, Copy, Debug)]
pub enum Note<C: Catalog> {
    /// A happening begins under it, or something else that the journal lists.
    Began(Entry<C>),
    /// The latest such happening under it is under way again.
    Resumed(What<C>),
    /// Its change was made, or not.
    Settled {
        amount: Num,
        prevented: bool,
    },
    Ended,
    /// A rule's header matched it.
    Heard {
        site: u32,
        holder: Entity,
    },
    /// The rule that was last heard runs its block.
    Fired {
        site: u32,
    },
    /// A statement is reached, or a loop takes a turn.
    Reached {
        site: u32,
    },
    /// A routine is called, and it returns.
    Calling,
    Returned,
    /// A block has ended.
    Finished,
    /// A statement changed its amount to this, or with `None`, prevented it.
    Adjusted {
        site: u32,
        amount: Option<Num>,
    },
    /// The check of an act or a trade begins. Checks do not nest.
    Checking,
    /// It ends. Unless it `pays`, what was heard and fired in it does not count.
    Checked {
        pays: bool,
    },
    Used(C::Ability),
    Refused(C::Ability),
    /// An ability's body runs, by an act, a channel's beat or a trigger.
    Ran(C::Ability),
    /// An entry of a draw was taken.
    Taken(Outcome<C>),
}

#[inline(always)]
pub(crate) fn note<C: Catalog>(note: impl FnOnce() -> Note<C>) {
    C::Probe::note(note);
}

/// The line of the generated rules that has called into the runtime.
#[inline(always)]
#[track_caller]
pub(crate) fn site() -> u32 {
    core::panic::Location::caller().line()
}

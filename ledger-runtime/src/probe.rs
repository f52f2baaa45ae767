//! What rules report as they run, for the coverage and the explanations of plays.

use core::panic::Location;

use crate::catalog::Catalog;
use crate::journal::{Entry, What};
use crate::values::{Entity, Num, Outcome};

/// How a catalog is built. A game's is [`NoProbe`], which compiles to nothing.
pub trait Probe {
    const COUNTS: bool;

    fn number_read(place: u32);
    fn note<C: Catalog>(note: impl FnOnce() -> Note<C>);
    fn detail<C: Catalog>(note: impl FnOnce() -> Note<C>);
}

pub struct NoProbe;

impl Probe for NoProbe {
    const COUNTS: bool = false;

    #[inline(always)]
    fn number_read(_: u32) {}

    #[inline(always)]
    fn note<C: Catalog>(_: impl FnOnce() -> Note<C>) {}

    #[inline(always)]
    fn detail<C: Catalog>(_: impl FnOnce() -> Note<C>) {}
}

/// A `site` is a line of the generated rules. Each note is about the happening that is under way.
#[derive(Clone, Copy, Debug)]
pub enum Note<C: Catalog> {
    /// A happening begins under it, or something else that the journal lists.
    Began(Entry<C>),
    /// The latest such happening under it is under way again.
    Resumed(What<C>),
    /// So is the Death of this entity, at the end of a `together` block.
    ResumedDeath(Entity),
    /// A `together` block has put off this entity's Death.
    PutOff(Entity),
    /// An `afterwards` block starts.
    Afterwards,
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
    /// Shared code starts for the row on this line, or with `None`, ends.
    InRow(Option<u32>),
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
    /// A line read something: of an entity, by the names after its dots, or else a name of its own.
    /// The runtime's own readings come too, and `at` tells them apart.
    Read {
        at: At,
        of: Option<Entity>,
        names: [&'static str; 2],
        value: Seen,
    },
    LookedUp {
        at: At,
        place: Num,
        value: Num,
    },
    Rolled {
        at: At,
        roll: Roll,
    },
    /// A `let`, a `set` of its name or a `return` gave a value, or a routine got its nth number.
    Named {
        at: At,
        nth: usize,
        value: Seen,
    },
    /// What the `scale`, `reduce` or `add` that comes next was given.
    Operand(Num),
    /// The rest of its amount, once it has settled.
    Excess(Num),
    /// It is an Apply of so many stacks, and the instance now has so many.
    Stacked {
        applied: Num,
        held: u32,
    },
    Stored {
        who: Entity,
        pool: C::Pool,
        value: Num,
    },
    /// A pool's bounds have moved, and it may have moved with them.
    Fitted {
        who: Entity,
        pool: C::Pool,
        from: Num,
        to: Num,
        min: Num,
        max: Num,
    },
    /// A pool with no max has reached the greatest number.
    Overfilled,
    /// A stat has been added up to `total`, and is about to be bounded and rounded.
    AddedUp {
        stat: C::Stat,
        total: Num,
        min: Option<Num>,
        max: Option<Num>,
    },
}

/// A place in any Rust file. Without debug assertions it is never in the generated rules, since
/// only then do the functions that note it ask for their callers.
pub type At = &'static Location<'static>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    Number(Num),
    Ticks(Num),
    Truth(bool),
    /// By its name.
    Ability(&'static str),
    Entity(Entity),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Roll {
    Chance {
        odds: Num,
        holds: bool,
    },
    Between {
        low: Num,
        high: Num,
        result: Num,
    },
    /// One of the `Dice` that come next.
    Die(i64),
    Dice {
        count: Num,
        sides: Num,
        sum: Num,
    },
}

impl From<Num> for Seen {
    fn from(number: Num) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Seen {
    fn from(holds: bool) -> Self {
        Self::Truth(holds)
    }
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn noted<C: Catalog>(nth: usize, value: impl FnOnce() -> Seen) {
    let at = Location::caller();
    detail::<C>(|| Note::Named { at, nth, value: value() });
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn rolled<C: Catalog>(roll: Roll) {
    let at = Location::caller();
    detail::<C>(|| Note::Rolled { at, roll });
}

#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(crate) fn read<C: Catalog>(
    of: Option<Entity>,
    what: impl FnOnce() -> ([&'static str; 2], Seen),
) {
    let at = Location::caller();
    detail::<C>(|| {
        let (names, value) = what();
        Note::Read { at, of, names, value }
    });
}

/// A note that only an explanation needs, and so is not even made for a run that only counts.
#[inline(always)]
pub(crate) fn detail<C: Catalog>(note: impl FnOnce() -> Note<C>) {
    C::Probe::detail(note);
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

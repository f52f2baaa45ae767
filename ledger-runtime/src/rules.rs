//! What generated code is written in. A game has no use for it, and it may change in any release.

#![allow(missing_docs)]

pub use crate::catalog::{
    AbilityInfo, Again, Aim, ArchetypeInfo, Derived, DrawInfo, Ear, Earshot, EffectInfo, EntryInfo,
    Follows, Given, Grant, Hits, Hook, Hooks, Kind, Len, Moment, Moments, Name, NamedValue,
    Parameter, PoolInfo, ProfessionInfo, Reader, Refill, Repeats, Requirement, Restocks, Side,
    SpeciesInfo, Start, StatInfo, Terms, Timing, Uses, ValueType, find_named, first_word,
    running_sums, tag_words,
};
pub use crate::engine::{
    Act, Applying, Arguments, Caller, Cause, Checked, Context, Dose, Flow, Group, Happening, Held,
    Keepable, Members, Operator, Site, Slips, Stop, Sum, Who,
};
pub use crate::fault::SourceLine;
pub use crate::probe::{NoProbe, Note, Probe};
pub use crate::{ArchetypeStruct, DrawEnum, GrantedTo, Num, Outcome, What};
use crate::{Catalog, FaultKind, Named};

/// A whole number.
#[inline]
pub const fn num(whole: i64) -> Num {
    Num::new(whole)
}

/// A number, or a count of ticks, that has a fraction.
#[inline]
pub const fn millionths(millionths: i64) -> Num {
    Num::from_millionths(millionths)
}

/// A duration of whole ticks.
#[inline]
pub const fn ticks(ticks: i64) -> Num {
    Num::new(ticks)
}

#[inline]
pub fn divide(dividend: Num, divisor: Num) -> Checked {
    Checked::new(dividend.checked_div(divisor), FaultKind::DivisionByZero)
}

#[inline]
pub fn modulo(dividend: Num, divisor: Num) -> Checked {
    Checked::new(dividend.checked_rem(divisor), FaultKind::DivisionByZero)
}

#[inline]
pub fn sqrt(square: Num) -> Checked {
    Checked::new(square.checked_sqrt(), FaultKind::NegativeRoot)
}

#[inline]
pub fn pow(base: Num, exponent: Num) -> Checked {
    Checked::new(base.checked_pow(exponent), FaultKind::DivisionByZero)
}

/// A table's value, counted from 1 and held at either end.
#[inline]
pub fn look_up(table: &[Num], place: Num) -> Num {
    let place = place.to_i64().min(table.len() as i64).max(1);
    table.get(place as usize - 1).copied().unwrap_or_default()
}

/// The first of an effect's several `lasts` lines to be reached.
pub fn shortest<const N: usize>(durations: [Num; N]) -> Num {
    durations.into_iter().fold(Num::MAX, Num::min)
}

/// An operand whose value decides its operation, which a lint would otherwise call a mistake.
#[inline]
pub const fn as_written<T>(operand: T) -> T {
    operand
}

/// How many variants an enum has.
pub const fn count<N: Named>() -> usize {
    N::ALL.len()
}

/// The turns of a `repeat`.
#[inline]
pub fn turns(count: Num) -> core::ops::Range<i64> {
    0..count.to_i64()
}

// These take the context last, so that their other arguments may use it too.

#[inline]
pub fn chance<C: Catalog>(odds: Num, cx: &mut Context<'_, C>) -> bool {
    cx.chance(odds)
}

#[inline]
pub fn roll<C: Catalog>(low: Num, high: Num, cx: &mut Context<'_, C>) -> Num {
    cx.roll(low, high)
}

#[inline]
pub fn dice<C: Catalog>(count: Num, sides: Num, cx: &mut Context<'_, C>) -> Num {
    cx.dice(count, sides)
}

/// `set` of a `let` name. Unlike `=`, it draws no lint for a value that content never reads.
pub trait Local: Copy {
    #[inline]
    fn set(&mut self, value: Self) {
        *self = value;
    }
}

impl<T: Copy> Local for T {}

//! Durations, and a clock that turns frame times into them.

use alloc::format;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Sub};
use core::time::Duration;

use super::Num;
use crate::catalog::Catalog;

/// Time stops at the greatest number, some 4,800 years in at 60 ticks a second.
pub(crate) const LAST_TICK: u64 = Num::MAX.to_i64() as u64;

/// A duration, in the ticks of a catalog. Generated code names it `Ticks`.
///
/// It may hold a fraction of a tick, as in a catalog, and is rounded to the nearest tick (halves
/// up) where it is used. It prints as a designer would write it: `8s`, `1.5s`, `7 ticks`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticks<C>(Num, PhantomData<C>);

impl<C: Catalog> Ticks<C> {
    /// No time.
    pub const ZERO: Self = Self::new(0);
    /// One tick.
    pub const ONE: Self = Self::new(1);

    /// So many ticks. It saturates.
    #[inline]
    pub const fn new(ticks: u64) -> Self {
        Self::from_num(Num::new(if ticks > i64::MAX as u64 { i64::MAX } else { ticks as i64 }))
    }

    /// So many ticks, perhaps with a fraction.
    #[inline]
    pub const fn from_num(ticks: Num) -> Self {
        Self(ticks, PhantomData)
    }

    /// So many seconds, at the catalog's rate.
    #[inline]
    pub fn from_seconds(seconds: impl Into<Num>) -> Self {
        Self::from_num(seconds.into() * C::RATE.into())
    }

    /// So many thousandths of a second, at the catalog's rate.
    pub fn from_millis(millis: impl Into<Num>) -> Self {
        Self::from_num(
            millis.into().checked_mul_div(C::RATE.into(), 1000.into()).unwrap_or_default(),
        )
    }

    /// The nearest whole number of ticks, and 0 for a negative duration.
    #[inline]
    pub const fn whole(self) -> u64 {
        whole_ticks(self.0)
    }

    /// The exact number of ticks.
    #[inline]
    pub const fn to_num(self) -> Num {
        self.0
    }

    /// The number of seconds, to the nearest millionth.
    pub fn seconds(self) -> Num {
        self.0 / C::RATE.into()
    }
}

/// Rounds a duration where it is used. The greatest numbers round down, to stay numbers.
#[inline]
pub(crate) const fn whole_ticks(ticks: Num) -> u64 {
    let millionths = ticks.millionths();
    if millionths < 0 { 0 } else { millionths.saturating_add(500_000) as u64 / 1_000_000 }
}

impl<C: Catalog> Default for Ticks<C> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<C: Catalog> Add for Ticks<C> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_num(self.0 + other.0)
    }
}

impl<C: Catalog> AddAssign for Ticks<C> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<C: Catalog> Sub for Ticks<C> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_num(self.0 - other.0)
    }
}

impl<C: Catalog> fmt::Display for Ticks<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.seconds();
        let is_exact = seconds.millionths() % 1000 == 0 && Self::from_seconds(seconds) == *self;
        let text = match formatter.precision() {
            Some(places) => format!("{seconds:.places$}s"),
            None if is_exact => format!("{seconds}s"),
            None if self.0 == Num::ONE => "1 tick".into(),
            None => format!("{} ticks", self.0),
        };
        // `pad` would take the precision for a length to cut the text to.
        let size = text.strip_prefix('-');
        formatter.pad_integral(size.is_none(), "", size.unwrap_or(&text))
    }
}

impl<C: Catalog> fmt::Debug for Ticks<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A wait that is under way: a cooldown, a cast, a refill or an effect's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wait<C: Catalog> {
    /// The time still to come.
    pub left: Ticks<C>,
    /// Its length in full, which is never less.
    pub full: Ticks<C>,
}

impl<C: Catalog> Wait<C> {
    /// How much of it has passed, from 0 to 1, for drawing a bar.
    pub fn progress(self) -> f32 {
        if self.full == Ticks::ZERO {
            1.0
        } else {
            1.0 - self.left.0.to_f32() / self.full.0.to_f32()
        }
    }

    pub(crate) fn new(left: u64, full: u64) -> Self {
        Self { left: Ticks::new(left), full: Ticks::new(full.max(left)) }
    }
}

/// Turns frame times into whole ticks, and carries the rest over, so that no time is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock<C> {
    /// The part of a tick that has passed, in units of 1 / (10^9 × 2^32).
    rest: u128,
    catalog: PhantomData<C>,
}

const NANOS: u128 = 1_000_000_000;
const TICK: u128 = NANOS << 32;

impl<C: Catalog> Clock<C> {
    /// A clock at the start of a tick.
    pub const fn new() -> Self {
        Self { rest: 0, catalog: PhantomData }
    }

    /// The whole ticks that a frame of so many seconds completes. A negative time, a NaN or an
    /// infinity counts as none.
    pub fn tick(&mut self, seconds: f32) -> Ticks<C> {
        let seconds = if seconds.is_finite() { f64::from(seconds).clamp(0.0, 1e13) } else { 0.0 };
        self.pass((seconds * TICK as f64) as u128)
    }

    /// The whole ticks that a frame of this length completes.
    pub fn tick_duration(&mut self, frame: Duration) -> Ticks<C> {
        self.pass(frame.as_nanos() << 32)
    }

    /// How much of the next tick has passed, from 0 to 1, for drawing between ticks.
    pub fn fraction(&self) -> f32 {
        (self.rest as f64 / TICK as f64) as f32
    }

    fn pass(&mut self, time: u128) -> Ticks<C> {
        let total = time.saturating_mul(C::RATE.into()).saturating_add(self.rest);
        self.rest = total % TICK;
        Ticks::new(u64::try_from(total / TICK).unwrap_or(u64::MAX))
    }
}

impl<C: Catalog> Default for Clock<C> {
    fn default() -> Self {
        Self::new()
    }
}

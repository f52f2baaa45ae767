//! When a rule runs, and small sets of such times.

use core::marker::PhantomData;

use super::Catalog;
use crate::store::Sieve;

/// A kind of happening, without the pool, effect or ability that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Activate,
    Cost,
    Cooldown,
    Hit,
    Damage,
    Drain,
    Heal,
    Gain,
    Lose,
    Apply,
    Remove,
    Interrupt,
    Make,
    Death,
    Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Before(Kind),
    After(Kind),
    /// When limits count it.
    Count(Kind),
}

impl Moment {
    pub(crate) const COUNT: usize = 48;

    #[inline(always)]
    pub(crate) const fn kind(self) -> Kind {
        let (Self::Before(kind) | Self::After(kind) | Self::Count(kind)) = self;
        kind
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> u32 {
        match self {
            Self::Before(kind) => kind as u32,
            Self::After(kind) => kind as u32 + 16,
            Self::Count(kind) => kind as u32 + 32,
        }
    }
}

/// A set of moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moments(u64);

impl Moments {
    pub const NONE: Self = Self(0);

    pub const fn of(mut moments: &[Moment]) -> Self {
        let mut bits = 0;
        while let [moment, rest @ ..] = moments {
            bits |= 1 << moment.index();
            moments = rest;
        }
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn has(self, moment: Moment) -> bool {
        self.0 & (1 << moment.index()) != 0
    }

    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many of them come before this one.
    #[inline(always)]
    pub(crate) const fn place(self, moment: Moment) -> usize {
        (self.0 & ((1 << moment.index()) - 1)).count_ones() as usize
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// An effect's rules of one moment and stage, and what all of their headers ask for. A happening
/// without that never reaches them.
#[derive(Clone, Copy, Debug)]
pub struct Ear<C> {
    list: u32,
    sieve: Sieve,
    catalog: PhantomData<C>,
}

impl<C: Catalog> Ear<C> {
    pub const fn of(moment: Moment) -> Self {
        Self { list: C::USES.heard.place(moment) as u32, sieve: Sieve(0), catalog: PhantomData }
    }

    #[must_use]
    pub const fn at(self, stage: usize) -> Self {
        self.with((stage as u16 + 1) << Sieve::STAGE)
    }

    #[must_use]
    pub const fn by_holder(self) -> Self {
        self.with(Sieve::BY_HOLDER)
    }

    #[must_use]
    pub const fn to_holder(self) -> Self {
        self.with(Sieve::TO_HOLDER)
    }

    #[must_use]
    pub const fn having(self, tag: usize) -> Self {
        if tag < 64 { self.with(1 << (tag as u16 % 8 + Sieve::FIRST_TAG)) } else { self }
    }

    #[inline(always)]
    pub(crate) const fn list(&self) -> usize {
        self.list as usize
    }

    #[inline(always)]
    pub(crate) const fn sieve(&self) -> Sieve {
        self.sieve
    }

    const fn with(self, bits: u16) -> Self {
        Self { sieve: Sieve(self.sieve.0 | bits), ..self }
    }
}

/// How the holder of a rule that does not name `holder` stands to the happenings that it hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Earshot {
    BySource,
    ToSource,
    ByAlly,
    ToAlly,
    ByEnemy,
    ToEnemy,
    Anyone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Start,
    Apply,
    Expire,
    End,
}

/// A set of hooks.
#[derive(Clone, Copy, Debug)]
pub struct Hooks(u8);

impl Hooks {
    pub const fn of(hooks: &[Hook]) -> Self {
        match hooks {
            [hook, rest @ ..] => Self(1 << *hook as u8 | Self::of(rest).0),
            [] => Self(0),
        }
    }

    #[inline(always)]
    pub(crate) const fn has(self, hook: Hook) -> bool {
        self.0 & 1 << hook as u8 != 0
    }
}

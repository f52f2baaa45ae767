//! When a rule runs, and small sets of such times.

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
}

impl Moment {
    #[inline(always)]
    pub(crate) const fn index(self) -> u32 {
        match self {
            Self::Before(kind) => kind as u32,
            Self::After(kind) => kind as u32 + 16,
        }
    }
}

/// A set of moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ears(u32);

impl Ears {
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

    #[inline(always)]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// A set of stages. The lowest bit is for rules with no stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stages(pub(crate) u32);

impl Stages {
    pub const NONE: Self = Self(0);
    pub const UNSTAGED: Self = Self(1);

    #[must_use]
    pub const fn at(self, stage: usize) -> Self {
        Self(self.0 | 2 << stage)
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

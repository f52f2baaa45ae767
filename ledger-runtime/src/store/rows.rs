//! The rows of entities and of effect instances.

use super::{Blocks, NEVER, NONE};
use crate::catalog::{ArrayOf, Catalog, Length};
use crate::engine::Who;
use crate::{Entity, Num};

/// What the field of a pool holds when the entity lacks that pool.
pub(crate) const LACKED: Num = Num::MIN;

#[derive(Clone, Copy)]
pub(crate) struct EntityRow<C: Catalog> {
    /// Its place in the order of making.
    pub(crate) birth: u64,
    pub(crate) generation: u32,
    /// Its oldest instance. In a vacant row, the next vacant row.
    pub(crate) first: u32,
    pub(crate) last: u32,
    /// The root of its cells.
    pub(crate) cells: u32,
    /// How many instances and casts of others name it, which keeps its row after it has left.
    pub(crate) references: u32,
    pub(crate) team: u32,
    /// For each moment that the catalog hears, the list of its instances that do.
    pub(crate) listeners: ArrayOf<C::MomentCount, u32>,
    /// `None` in a vacant row.
    pub(crate) archetype: Option<C::Archetype>,
    pub(crate) status: Status,
    pub(crate) stats: ArrayOf<C::StatCount, Num>,
    pub(crate) pools: ArrayOf<C::PoolCount, Num>,
    /// The max that each pool's value was last fitted to.
    pub(crate) maxima: ArrayOf<C::MaxCount, Num>,
    pub(crate) refills: ArrayOf<C::RefillCount, Timer>,
}

impl<C: Catalog> EntityRow<C> {
    #[inline(always)]
    pub(crate) fn is_present_as(&self, entity: Entity) -> bool {
        self.generation == entity.generation && !self.status.has(Status::LEFT)
    }

    pub(crate) fn vacant(generation: u32) -> Self {
        Self {
            birth: 0,
            generation,
            first: NONE,
            last: NONE,
            cells: NONE,
            references: 0,
            team: 0,
            listeners: C::MomentCount::filled(NONE),
            archetype: None,
            status: Status::GONE,
            stats: C::StatCount::filled(Num::ZERO),
            pools: C::PoolCount::filled(LACKED),
            maxima: C::MaxCount::filled(Num::ZERO),
            refills: C::RefillCount::filled(Timer::STOPPED),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Timer {
    pub(crate) due: u64,
    pub(crate) period: u64,
}

impl Timer {
    pub(crate) const STOPPED: Self = Self { due: NEVER, period: 0 };
}

#[derive(Clone, Copy)]
pub(crate) struct InstanceRow<C: Catalog> {
    /// Its place in the order of starting, among all of the world's instances.
    pub(crate) age: u64,
    /// The holder's next younger instance. An instance that has ended keeps it until the act or
    /// timer is over, so a walk that stands on it can go on. In a free row, the next free row.
    pub(crate) next: u32,
    pub(crate) holder: Who,
    pub(crate) source: Who,
    pub(crate) stacks: u32,
    /// The start of its block, unless it has no time limit and no values.
    pub(crate) values: u32,
    pub(crate) effect: C::Effect,
    pub(crate) marks: Marks,
}

/// A block holds the time limit, and then the values.
impl<C: Catalog> InstanceRow<C> {
    pub(crate) const EXPIRES: usize = 0;
    /// The ticks of its latest application, or 0 if that had no duration.
    pub(crate) const DURATION: usize = 1;
    pub(crate) const VALUES: usize = 2;

    /// Whether `remove` of an effect takes it. It passes over what auras give.
    #[inline(always)]
    pub(crate) fn is_removable_as(&self, effect: C::Effect) -> bool {
        self.effect == effect && !self.marks.has(Marks::AURA)
    }

    #[inline(always)]
    pub(crate) fn expires(&self, blocks: &Blocks<'_>) -> u64 {
        if self.values == NONE { NEVER } else { blocks[(self.values, Self::EXPIRES)] as u64 }
    }

    #[inline]
    pub(crate) fn duration(&self, blocks: &Blocks<'_>) -> u64 {
        if self.values == NONE { 0 } else { blocks[(self.values, Self::DURATION)] as u64 }
    }
}

macro_rules! flags {
    ($set:ident: $word:ty { $($(#[$doc:meta])* $flag:ident = $bits:expr,)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) struct $set($word);

        impl $set {
            $($(#[$doc])* pub(crate) const $flag: Self = Self($bits);)*

            /// Whether any of these flags is set.
            #[inline(always)]
            pub(crate) const fn has(self, flags: Self) -> bool {
                self.0 & flags.0 != 0
            }

            #[inline(always)]
            pub(crate) const fn and(self, flags: Self) -> Self {
                Self(self.0 | flags.0)
            }

            #[inline(always)]
            pub(crate) fn set(&mut self, flags: Self, on: bool) {
                self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
            }
        }
    };
}

flags!(Status: u8 {
    ALIVE = 0,
    DEAD = 1,
    /// It is dead and its effects have ended, so those that stay hear nothing.
    DEAF = 2,
    LEFT = 4,
    GONE = 1 | 2 | 4,
    /// A Death of it is under way.
    DYING = 8,
    BUSY = 16,
    /// It has a cell for some base.
    REBASED = 32,
});

flags!(Marks: u16 {
    APPLIED = 0,
    /// It is one of its archetype's `has` effects.
    INBORN = 1,
    AURA = 2,
    ENDED = 4,
    /// Its modifiers are left out while its kept values are worked out again.
    MUTED = 8,
    /// Its auras have taken hold.
    GIVING = 16,
    /// A counted limit of it has been reached, and it is about to run out.
    SPENT = 32,
    /// Its effect has `every` blocks.
    BEATS = 64,
    /// Its effect has modifiers.
    MODIFIES = 128,
});

impl Marks {
    /// Each of the first rules of an effect has a mark for while it runs. They count from 1.
    #[inline(always)]
    pub(crate) const fn running(rule: u32) -> Option<Self> {
        if rule <= 8 { Some(Self(128 << rule)) } else { None }
    }
}

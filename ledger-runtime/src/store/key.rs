//! The keys of the ordered maps: each entity's cells, and the world's index.

use core::cmp::Ordering;
use core::ops::RangeInclusive;

use crate::catalog::{Earshot, Moment};

/// Keys that are listed together share a `group`, and are sorted by `order`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) group: u64,
    pub(crate) order: u64,
}

/// As one number, so that comparing takes no branch.
impl Ord for Key {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let wide = |key: &Self| u128::from(key.group) << 64 | u128::from(key.order);
        wide(self).cmp(&wide(other))
    }
}

impl PartialOrd for Key {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What an entity stores only when it has some. Each names what its `order` and its value are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell {
    /// By ability: the tick at which it ends, and its full length.
    Cooldown,
    /// The same, by the name after `shared`.
    SharedCooldown,
    /// By pool: how many are held, which is never zero.
    Item,
    /// By stat: the base that was set.
    Base,
    /// The start and the length of the cast's block.
    Cast,
    /// By age: each instance whose modifiers read this entity as their source.
    Dependent,
    /// By draw.
    DrawCount,
    /// By the draw asked for, the draw that holds it and the entry: the count when last taken.
    Taken,
    Look,
    /// The experience, and the level.
    Experience,
    /// The tick of the last restock, and how many its day has had.
    Restock,
    /// Present if an offer was used since the last restock.
    Traded,
    /// By place in the profession: its uses, and its steps of demand.
    Offer,
}

impl Cell {
    #[inline]
    pub(crate) const fn key(self, order: u64) -> Key {
        Key { group: self as u64, order }
    }

    pub(crate) const fn all(self) -> RangeInclusive<Key> {
        Key::groups(self as u64, self as u64)
    }
}

/// Whom an aura reaches, and what its key holds in the place of a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Allies,
    Team,
    Enemies,
    /// Nothing.
    All,
    /// The slot of a holder that is its own team.
    Alone,
}

/// The groups of the world's index.
impl Key {
    /// The living of a team, by birth: each one's slot.
    pub(crate) const fn members(team: u32) -> u64 {
        1 << 60 | team as u64
    }

    /// The instances that overhear a moment, by age: each one's holder. `place` is the holder's
    /// team, or the source's slot, or 0 for those that hear anyone.
    pub(crate) const fn listeners(moment: Moment, earshot: Earshot, place: u32) -> u64 {
        2 << 60 | (moment.index() as u64) << 40 | (earshot as u64) << 32 | place as u64
    }

    /// The instances whose aura gives an effect, by age: each one's holder.
    pub(crate) const fn givers(reach: Reach, place: u32, effect: u16) -> u64 {
        3 << 60 | (reach as u64) << 48 | (place as u64) << 16 | effect as u64
    }

    pub(crate) const fn groups(first: u64, last: u64) -> RangeInclusive<Key> {
        Key { group: first, order: 0 }..=Key { group: last, order: u64::MAX }
    }
}

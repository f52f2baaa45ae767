//! A world as it stands, and all that can be read of it. Nothing here runs a block or a rule.

mod cells;
mod crowding;
mod effects;
mod following;
mod idle;
mod numbers;
mod owners;
mod piles;
mod pools;
mod space;
mod stats;
mod teams;

pub(crate) use cells::Cell;
pub(crate) use crowding::Caps;
pub use effects::Keepable;
pub use following::Follows;
pub(crate) use following::History;
pub use numbers::{Constant, Given, Live, Place, Values, built, notations};
pub use piles::PileInfo;
pub use pools::{PoolInfo, Refill, Start};
pub use space::point;
pub(crate) use space::{Area, held_at};
pub(crate) use stats::Term;
pub use stats::{Derived, Modifier, Operator, Reader, StatInfo, modifier};
pub use teams::Group;
pub(crate) use teams::other_teams;

use alloc::vec::Vec;

use crate::catalog::{ArrayOf, Catalog, Length};
use crate::dice::Dice;
use crate::store::{
    Beats, Cooldowns, Entities, Instances, Maps, NONE, Piles, Status, Table, Timers, Tree, layered,
};
use crate::values::{Entity, Num, Outcome, Used};

pub struct State<'w, C: Catalog> {
    pub(crate) entities: Entities<'w, C>,
    pub(crate) instances: Instances<'w, C>,
    pub(crate) timers: Timers<'w>,
    pub(crate) beats: Beats<'w, C>,
    pub(crate) cooldowns: Cooldowns<'w>,
    pub(crate) casts: Table<'w, Cast<C>>,
    pub(crate) piles: Piles<'w, C>,
    pub(crate) maps: Maps<'w>,
    tree: Tree<'w, C>,
    /// Empty where numbers are constants.
    numbers: Table<'w, Num>,
    pub(crate) indexes: Indexes,
    pub(crate) caps: Caps,
    pub(crate) dice: Dice,
    pub(crate) drew: Option<Outcome<C>>,
}

/// The roots of the maps that find entities by more than their ids.
#[derive(Clone, Copy)]
pub(crate) struct Indexes {
    /// The living by team, and where rules can look for them, the fallen.
    members: u32,
    /// The holders of auras.
    pub(crate) givers: u32,
    /// A bit for each reach that an aura has ever had.
    pub(crate) reaches: u8,
    /// The auras that have a radius, and a bit for each grid that one has ever been listed in.
    pub(crate) circles: u32,
    pub(crate) circle_count: u32,
    pub(crate) grids: u64,
    /// The holders of rules that hear others.
    pub(crate) listeners: u32,
    /// For each kind of happening, a bit for each relation that it has ever been overheard by.
    pub(crate) overheard: [u16; 17],
}

/// A cast or a channel. Its targets are cells of its caster.
#[derive(Clone, Copy)]
pub(crate) struct Cast<C: Catalog> {
    pub(crate) ability: C::Ability,
    /// For its next beat, or its end.
    pub(crate) timer: u32,
    pub(crate) ends: u64,
    pub(crate) length: u64,
    /// 0 for a cast.
    pub(crate) period: u64,
    /// False if a channel's end comes between two beats.
    pub(crate) beats_when_due: bool,
    pub(crate) arguments: ArrayOf<C::ParameterCount, Option<Num>>,
    pub(crate) paid: ArrayOf<C::CostCount, Num>,
    pub(crate) used: Used<C>,
}

layered!(State<C> {
    entities, instances, timers, beats, cooldowns, casts, piles, maps, tree, numbers;
    indexes, caps, dice, drew
});

#[inline]
pub(crate) fn numbers_in(bytes: &[u8]) -> Vec<Num> {
    bytes.as_chunks().0.iter().map(|it| Num::from_millionths(i64::from_le_bytes(*it))).collect()
}

impl<C: Catalog> State<'_, C> {
    pub(crate) fn new(seed: u64) -> Self {
        Self::tuned_to(seed, numbers_in(C::NUMBERS))
    }

    pub(crate) fn all_numbers(&self) -> impl Iterator<Item = Num> {
        (0..C::NUMBERS.len() as u32 / 8).map(|place| self.numbers[place])
    }

    pub(crate) fn tuned_to(seed: u64, numbers: Vec<Num>) -> Self {
        Self {
            entities: Entities::new(),
            instances: Instances::new(),
            timers: Timers::new(),
            beats: Beats::new(),
            cooldowns: Cooldowns::new(),
            casts: Table::new(),
            piles: Piles::new(),
            maps: Maps::new(),
            tree: Tree::new(),
            numbers: Table::of(numbers),
            indexes: Indexes {
                members: NONE,
                givers: NONE,
                reaches: 0,
                circles: NONE,
                circle_count: 0,
                grids: 0,
                listeners: NONE,
                overheard: [0; 17],
            },
            caps: Caps::USUAL,
            dice: Dice::new(seed, [0; 3]),
            drew: None,
        }
    }

    #[inline]
    pub(crate) fn now(&self) -> u64 {
        self.timers.now
    }

    /// The entity, if it is in the world or something still names it.
    #[inline]
    pub fn remembered(&self, who: Entity) -> Option<Entity> {
        self.entities.remembered(who).map(|_| who)
    }

    /// The same, or `nobody`, which a catalog with owners can read too.
    pub fn readable(&self, who: Entity) -> Option<Entity> {
        self.remembered(who).or((Self::HAS_OWNERS && who == Entity::NOBODY).then_some(who))
    }

    #[inline]
    pub fn archetype(&self, who: Entity) -> C::Archetype {
        self.entities[who].archetype.expect("rules never meet a vacant row")
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_dead(&self, who: Entity) -> bool {
        self.entities[who].status.has(Status::DEAD)
    }

    #[inline]
    pub fn is_alive(&self, who: Entity) -> bool {
        !self.is_dead(who)
    }

    #[inline]
    pub fn is_busy(&self, who: Entity) -> bool {
        C::HasCasts::LEN > 0 && self.entities[who].status.has(Status::BUSY)
    }

    #[inline]
    pub(crate) fn has_left(&self, who: Entity) -> bool {
        self.entities[who].status.has(Status::LEFT)
    }

    pub(crate) fn cast(&self, who: Entity) -> Option<&Cast<C>> {
        self.is_busy(who).then(|| &self.casts[self.entities[who].cast.as_ref()[0]])
    }

    /// Whether the latest draw gave an outcome of this name, or with `None`, nothing.
    pub fn drew(&self, name: Option<&str>) -> bool {
        self.drew.map(Outcome::name) == name
    }
}

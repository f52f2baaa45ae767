//! What an entity stores only when it has some: cells, and cooldowns.

use super::State;
use crate::catalog::{Catalog, Length, Named};
use crate::store::{EntityRow, Key, NONE, Pair};
use crate::values::{Entity, Num, Wait};

/// Each names what its order and its value are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cell {
    /// By pool: how many are held, which is never zero.
    Item,
    /// By stat: the base that was set.
    Base,
    /// By place: a target of its cast.
    Target,
    /// By age: each instance whose modifiers read this entity as their source. Its holder and row.
    Dependent,
    /// By age: what is left of this counted limit of an instance, where that is much.
    Count(u8),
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
    /// Its owner, in a catalog whose rows have no room for that.
    Owner,
    /// By birth: what it owns that is in no pile.
    Loose,
    /// By stat: a base that is read through owners, as it was last worked out.
    WorkedBase,
    /// By pool: the same for a max.
    WorkedMax,
    /// By birth: what it owned that has left, and still reads it.
    Departed,
    /// By age and line: the radius of an aura, and where that is listed.
    Radius,
}

impl Cell {
    #[inline]
    fn group(self) -> u64 {
        match self {
            Self::Item => 0,
            Self::Base => 1,
            Self::Target => 2,
            Self::Dependent => 3,
            Self::DrawCount => 4,
            Self::Taken => 5,
            Self::Look => 6,
            Self::Experience => 7,
            Self::Restock => 8,
            Self::Traded => 9,
            Self::Offer => 10,
            Self::Owner => 11,
            Self::Loose => 12,
            Self::WorkedBase => 13,
            Self::WorkedMax => 14,
            Self::Departed => 15,
            Self::Radius => 16,
            Self::Count(limit) => 256 + u64::from(limit),
        }
    }
}

impl<C: Catalog> State<'_, C> {
    /// The keys of shared cooldowns come after those of abilities.
    pub(crate) const FIRST_SHARED: usize = C::Ability::ALL.len();

    #[inline]
    pub(crate) fn cell(&self, who: Entity, cell: Cell, order: u64) -> Option<Pair> {
        self.cell_in(&self.entities[who], cell, order)
    }

    #[inline]
    pub(crate) fn cell_in(&self, row: &EntityRow<C>, cell: Cell, order: u64) -> Option<Pair> {
        self.maps.get(row.cells, Key::new(cell.group(), order))
    }

    /// The first from an order on, with its own.
    pub(crate) fn first_cell(&self, who: Entity, cell: Cell, order: u64) -> Option<(u64, Pair)> {
        let keys = Key::new(cell.group(), order)..=Key::new(cell.group(), u64::MAX);
        self.maps
            .range(self.entities[who].cells, keys)
            .next()
            .map(|(key, value)| (key.order(), value))
    }

    pub(crate) fn set_cell(&mut self, who: Entity, cell: Cell, order: u64, value: Option<Pair>) {
        self.maps.set(&mut self.entities[who].cells, Key::new(cell.group(), order), value);
    }

    pub(crate) fn visit_cells(&self, who: Entity, cell: Cell, mut visit: impl FnMut(u64, Pair)) {
        let keys = Key::groups(cell.group(), cell.group());
        for (key, value) in self.maps.range(self.entities[who].cells, keys) {
            visit(key.order(), value);
        }
    }

    pub(crate) fn visit_cast_targets(&self, who: Entity, mut visit: impl FnMut(Entity)) {
        self.visit_cells(who, Cell::Target, |_, [id, _]| visit(Entity::from_bits(id as u64)));
    }

    pub fn draw_count(&self, who: Entity, draw: C::Draw) -> Num {
        Num::new(self.cell(who, Cell::DrawCount, draw.index() as u64).map_or(0, |[count, _]| count))
    }

    /// The longest wait left on an ability's cooldowns.
    pub fn cooldown(&self, who: Entity, ability: C::Ability) -> Num {
        self.longest_wait(who, ability).map_or(Num::ZERO, |wait| wait.left.to_num())
    }

    /// The ticks left of one cooldown, or 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ticks_left(&self, row: &EntityRow<C>, key: usize) -> u64 {
        let first = row.cooldowns.as_ref().first().copied().unwrap_or(NONE);
        self.cooldowns.end_of(first, key as u32).saturating_sub(self.now())
    }

    pub(crate) fn longest_wait(&self, who: Entity, ability: C::Ability) -> Option<Wait<C>> {
        let mut longest = self.wait(who, ability.index());
        let shared = if C::SharedCooldown::ALL.is_empty() {
            &[]
        } else {
            C::ability(ability).shared_cooldowns
        };
        for (name, _) in shared {
            longest = longest.max(self.wait(who, Self::FIRST_SHARED + name.index()));
        }
        longest.map(|(left, full)| Wait::new(left, full))
    }

    /// The key, the ticks left and the ticks in full of each cooldown that runs.
    #[inline]
    pub(crate) fn waits(&self, who: Entity) -> impl Iterator<Item = (usize, u64, u64)> {
        let first = self.entities[who].cooldowns.as_ref().first().copied().unwrap_or(NONE);
        let running = self.cooldowns.chain(first).filter(|it| it.ends > self.now());
        running.map(|it| (it.key as usize, it.ends - self.now(), it.full))
    }

    #[inline]
    pub(crate) fn wait(&self, who: Entity, key: usize) -> Option<(u64, u64)> {
        self.waits(who).find(|wait| wait.0 == key).map(|(_, left, full)| (left, full))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_wait(&mut self, who: Entity, key: usize, left: u64, full: u64) {
        if C::HasCooldowns::LEN > 0 {
            let first = &mut self.entities[who].cooldowns.as_mut()[0];
            self.cooldowns.set(first, key as u32, self.timers.now, left, full);
        }
    }
}

//! The rows of entities.

use core::ops::{Index, IndexMut};

use super::piles::Ties;
use super::positions::Position;
use super::table::{NONE, Table, flags, layered};
use crate::catalog::{ArrayOf, Catalog, Length};
use crate::values::{Entity, Num};

/// What the field of a pool holds when the entity lacks that pool.
pub(crate) const LACKED: Num = Num::MIN;

pub(crate) struct Entities<'w, C: Catalog> {
    pub(crate) rows: Table<'w, EntityRow<C>>,
    pub(crate) next_birth: u64,
    /// How many have been made and have not left.
    pub(crate) present: u32,
    /// The slot that is used next.
    pub(crate) vacant: u32,
    /// What `nobody` reads as.
    nobody: ArrayOf<C::HasOwners, EntityRow<C>>,
}

#[derive(Clone, Copy)]
pub(crate) struct EntityRow<C: Catalog> {
    /// Its place in the order of making.
    pub(crate) birth: u64,
    /// In a vacant row, that of the next entity.
    pub(crate) id: Entity,
    pub(crate) team: u32,
    /// How many instances and casts of others name it, which keeps its row after it has left. In a
    /// vacant row, the next vacant one.
    pub(crate) references: u32,
    /// The root of the map of what few entities have.
    pub(crate) cells: u32,
    /// The oldest instance on each list, and the newest on those that can grow long.
    pub(crate) heads: ArrayOf<C::ListCount, u32>,
    pub(crate) tails: ArrayOf<C::TailCount, u32>,
    /// These three name rows of other tables, which stay with the slot when its entity goes.
    pub(crate) refills: ArrayOf<C::RefillCount, u32>,
    pub(crate) cooldowns: ArrayOf<C::HasCooldowns, u32>,
    pub(crate) cast: ArrayOf<C::HasCasts, u32>,
    pub(crate) ties: ArrayOf<C::HasOwners, Ties<C>>,
    pub(crate) position: ArrayOf<C::HasSpace, Position<C>>,
    /// `None` in a vacant row.
    pub(crate) archetype: Option<C::Archetype>,
    pub(crate) status: Status,
    /// How many instances it holds.
    pub(crate) held: u32,
    /// The bits of the tags that its rules about Damage to it need.
    pub(crate) guarded: ArrayOf<C::HasGuards, u32>,
    pub(crate) stats: ArrayOf<C::StatCount, Num>,
    pub(crate) sums: ArrayOf<C::SumCount, i64>,
    pub(crate) pools: ArrayOf<C::PoolCount, Num>,
    pub(crate) memories: ArrayOf<C::MemoryCount, Num>,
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
    /// A running sum of its has overflowed, so its stats are added up afresh.
    OVERFLOWED = 64,
    /// A `together` block has put off its Death, and it has been at its min ever since.
    DOOMED = 128,
});

layered!(Entities<C> { rows; next_birth, present, vacant, nobody });

impl<C: Catalog> Entities<'_, C> {
    pub(crate) fn new() -> Self {
        let ties = C::HasOwners::filled(Ties { is_thing: true, is_apart: true, ..Ties::LOOSE });
        let nobody = C::HasOwners::filled(EntityRow { ties, ..EntityRow::vacant() });
        Self { rows: Table::new(), next_birth: 0, present: 0, vacant: NONE, nobody }
    }

    #[inline]
    pub(crate) fn ties_at(&mut self, slot: u32) -> &mut Ties<C> {
        &mut self.rows[slot].ties.as_mut()[0]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn position_at(&mut self, slot: u32) -> &mut Position<C> {
        &mut self.rows[slot].position.as_mut()[0]
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> Entity {
        self.rows[slot].id
    }

    /// The ids of the rows that are not vacant, by slot.
    pub(crate) fn ids(&self) -> impl Iterator<Item = Entity> {
        let slots = (0..self.rows.len()).filter(|&slot| self.rows[slot].archetype.is_some());
        slots.map(|slot| self.id(slot))
    }

    /// The row of an entity that is in the world, or that something still names.
    #[inline]
    pub(crate) fn remembered(&self, who: Entity) -> Option<&EntityRow<C>> {
        let row = self.rows.get(who.slot())?;
        (row.id == who && row.archetype.is_some()).then_some(row)
    }

    /// The row of an entity that has none of some statuses. A vacant row has all that `GONE` has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn unless(&self, who: Entity, status: Status) -> Option<&EntityRow<C>> {
        let row = self.rows.get(who.slot())?;
        (row.id == who && !row.status.has(status)).then_some(row)
    }

    /// Whether it has such a row. Games ask in tight loops, so all else stands apart.
    #[inline]
    pub(crate) fn is_without(&self, who: Entity, status: Status) -> bool {
        #[cold]
        #[inline(never)]
        fn apart<C: Catalog>(entities: &Entities<'_, C>, who: Entity, status: Status) -> bool {
            entities.unless(who, status).is_some()
        }

        match self.rows.in_place(who.slot()) {
            Some(row) => row.id == who && !row.status.has(status),
            None => apart(self, who, status),
        }
    }

    #[inline]
    pub(crate) fn is_present(&self, who: Entity) -> bool {
        self.is_without(who, Status::LEFT)
    }

    pub(crate) fn occupy(&mut self, archetype: C::Archetype, team: u32) -> Entity {
        let slot = if self.vacant == NONE { self.add_row() } else { self.vacant };
        let row = &mut self.rows[slot];
        self.vacant = core::mem::take(&mut row.references);
        (row.birth, row.team) = (self.next_birth, team);
        (row.archetype, row.status) = (Some(archetype), Status::ALIVE);
        self.next_birth += 1;
        self.present += 1;
        row.id
    }

    pub(crate) fn add_row(&mut self) -> u32 {
        self.rows.push(EntityRow { id: Entity::new(self.rows.len(), 0), ..EntityRow::vacant() })
    }

    /// A row whose generations have run out is never used again, so no stale id comes back to life.
    pub(crate) fn vacate(&mut self, slot: u32, generation: u32) {
        let row = &mut self.rows[slot];
        let EntityRow { refills, cooldowns, cast, mut ties, .. } = *row;
        ties.as_mut().iter_mut().for_each(|ties| *ties = Ties { piles: ties.piles, ..Ties::LOOSE });
        let id = Entity::new(slot, generation);
        *row = EntityRow { id, refills, cooldowns, cast, ties, ..EntityRow::vacant() };
        if generation != u32::MAX {
            row.references = core::mem::replace(&mut self.vacant, slot);
        }
    }
}

impl<C: Catalog> EntityRow<C> {
    fn vacant() -> Self {
        Self {
            birth: 0,
            id: Entity::NOBODY,
            team: 0,
            references: NONE,
            cells: NONE,
            heads: C::ListCount::filled(NONE),
            tails: C::TailCount::filled(NONE),
            refills: C::RefillCount::filled(NONE),
            cooldowns: C::HasCooldowns::filled(NONE),
            cast: C::HasCasts::filled(NONE),
            ties: C::HasOwners::filled(Ties::LOOSE),
            position: C::HasSpace::filled(Position::nowhere()),
            archetype: None,
            status: Status::GONE,
            held: 0,
            guarded: C::HasGuards::filled(0),
            stats: C::StatCount::filled(Num::ZERO),
            sums: C::SumCount::filled(0),
            pools: C::PoolCount::filled(LACKED),
            memories: C::MemoryCount::filled(Num::ZERO),
        }
    }
}

impl<C: Catalog> Index<Entity> for Entities<'_, C> {
    type Output = EntityRow<C>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, who: Entity) -> &EntityRow<C> {
        match self.nobody.as_ref() {
            [nobody] => self.rows.get(who.slot()).unwrap_or(nobody),
            _ => &self.rows[who.slot()],
        }
    }
}

impl<C: Catalog> IndexMut<Entity> for Entities<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_mut(&mut self, who: Entity) -> &mut EntityRow<C> {
        &mut self.rows[who.slot()]
    }
}

//! Entities: their rows and cells, their making and their leaving.

use super::aura::Shift;
use super::{Cause, Context, Held, Who};
use crate::catalog::{ArchetypeInfo, Catalog, Kind};
use crate::store::{Cell, EntityRow, Key, Marks, NONE, Pair, Sleeper, Status};
use crate::{Entity, Num, What};

impl<C: Catalog> Context<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn row(&self, who: Who) -> &EntityRow<C> {
        &self.entities[who.0]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn row_mut(&mut self, who: Who) -> &mut EntityRow<C> {
        &mut self.entities[who.0]
    }

    #[inline]
    pub fn id(&self, who: Who) -> Entity {
        Entity { slot: who.0, generation: self.row(who).generation }
    }

    /// The entity, if it is in the world or something still names it.
    #[inline]
    pub fn remembered(&self, entity: Entity) -> Option<Who> {
        self.remembered_row(entity).map(|_| Who(entity.slot))
    }

    #[inline]
    pub(crate) fn remembered_row(&self, entity: Entity) -> Option<&EntityRow<C>> {
        let row = self.entities.get(entity.slot)?;
        (row.generation == entity.generation && row.archetype.is_some()).then_some(row)
    }

    /// The entity, if it is in the world.
    #[inline]
    pub(crate) fn present(&self, entity: Entity) -> Option<Who> {
        self.entities.get(entity.slot)?.is_present_as(entity).then_some(Who(entity.slot))
    }

    /// The same, where this is no preview. What follows then skips the test for an overlay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn present_in_world(&self, entity: Entity) -> Option<Who> {
        let row = self.entities.own().get(entity.slot as usize)?;
        row.is_present_as(entity).then_some(Who(entity.slot))
    }

    #[inline]
    pub fn archetype(&self, who: Who) -> C::Archetype {
        self.row(who).archetype.expect("rules never meet a vacant row")
    }

    #[inline]
    pub(crate) fn archetype_info(&self, who: Who) -> &'static ArchetypeInfo<C> {
        C::archetype(self.archetype(who))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_dead(&self, who: Who) -> bool {
        self.row(who).status.has(Status::DEAD)
    }

    #[inline]
    pub fn is_alive(&self, who: Who) -> bool {
        !self.is_dead(who)
    }

    #[inline]
    pub fn is_busy(&self, who: Who) -> bool {
        C::USES.casts && self.row(who).status.has(Status::BUSY)
    }

    #[inline]
    pub(crate) fn has_left(&self, who: Who) -> bool {
        self.row(who).status.has(Status::LEFT)
    }

    #[inline]
    pub(crate) fn cell(&self, who: Who, cell: Cell, order: usize) -> Option<Pair> {
        self.trees.get(self.row(who).cells, cell.key(order as u64))
    }

    #[inline]
    pub(crate) fn set_cell(&mut self, who: Who, cell: Cell, order: usize, value: Option<Pair>) {
        self.set_cell_at(who, cell.key(order as u64), value);
    }

    #[inline]
    pub(crate) fn set_cell_at(&mut self, who: Who, key: Key, value: Option<Pair>) {
        let root = self.row(who).cells;
        self.row_mut(who).cells = match value {
            Some(value) => self.trees.set(root, key, value),
            None => self.trees.remove(root, key),
        };
    }

    pub(crate) fn visit_cells(&self, who: Who, cell: Cell, mut visit: impl FnMut(u64, Pair)) {
        self.trees.visit(self.row(who).cells, &cell.all(), &mut |key, value| {
            visit(key.order, value);
            true
        });
    }

    pub(super) fn set_in_index(&mut self, key: Key, who: Option<Who>) {
        let root = self.globals.index;
        self.globals.index = match who {
            Some(who) => self.trees.set(root, key, [who.0.into(), 0]),
            None => self.trees.remove(root, key),
        };
    }

    /// The statement `make`. It gives `None` if it is nested too deep.
    pub fn make(&mut self, cause: Cause<C>, maker: Who, archetype: C::Archetype) -> Option<Who> {
        self.descend().then(|| {
            let made = self.make_on(archetype, self.row(maker).team, 0, Some(cause.by(maker)));
            self.ascend();
            made
        })
    }

    pub(crate) fn make_on(
        &mut self,
        archetype: C::Archetype,
        team: u32,
        look: i64,
        cause: Option<Cause<C>>,
    ) -> Who {
        let info = C::archetype(archetype);
        let who = self.occupy_row(archetype, team);
        let first_moved = self.work.moved.len();
        self.hold_pools();
        for &(pool, _) in info.pools {
            self.give_empty_pool(who, pool);
        }
        self.start_trading(who, look);
        self.list_as_member(who, true);
        self.mark_all_stale(who);
        self.settle();
        for &effect in info.has {
            let me = self.give_inborn(who, effect);
            self.work.moved.push((me.instance, true));
        }
        self.align_auras(who, Shift::Started);
        for (pool, start) in info.pools {
            self.fill_pool(who, *pool, start);
        }
        self.let_pools_fit();
        self.start_timers(who);

        let cause = Cause { tags: info.tags, ..cause.unwrap_or(Cause::untagged(who)) };
        let mut made = self.happening(What::Make(archetype), cause, who, Num::ZERO);
        self.announce((Kind::Make, self.everyone()), &mut made, |cx| {
            cx.run_moved_blocks(first_moved)
        });
        who
    }

    /// Takes an entity out of the world, with no blocks of its own run.
    pub(crate) fn leave(&mut self, who: Who) {
        let first_moved = self.work.moved.len();
        self.mention(What::Left, who, who, Num::ZERO);
        self.retain(who);
        self.hold_pools();
        self.list_as_member(who, false);
        self.row_mut(who).status.set(Status::GONE, true);
        self.drop_cast(who);
        self.stop_timers(who);
        self.set_deaf(who, true);
        self.withdraw_all_auras(who);
        self.for_each_held(who, |cx, me| {
            cx.list_instance(me, cx.effect_info(me), false);
            cx.set_time_limit(me, 0, 0);
            // What it holds must not keep others' rows, or two that have left would keep each other.
            let instance = &mut cx.instances[me.instance];
            let source = core::mem::replace(&mut instance.source, who);
            if source != who {
                cx.work.released.push(source);
            }
        });
        self.status_changed(who);
        self.let_pools_fit();
        self.run_moved_blocks_in_order(first_moved);
        self.finish();
        self.release(who);
    }

    #[inline]
    pub(crate) fn retain(&mut self, who: Who) {
        self.row_mut(who).references += 1;
    }

    #[inline]
    pub(crate) fn release(&mut self, who: Who) {
        let row = self.row_mut(who);
        row.references -= 1;
        if row.status.has(Status::LEFT) && row.references == 0 {
            self.vacate_row(who);
        }
    }

    pub(crate) fn add_alarm(&mut self, who: Who) {
        if Self::ENTITIES_WAKE {
            self.wheel.add(Sleeper::entity(who.0));
        }
    }

    fn occupy_row(&mut self, archetype: C::Archetype, team: u32) -> Who {
        let mut slot = self.globals.vacant_entity;
        if slot == NONE {
            slot = self.entities.push(EntityRow::vacant(0));
            self.add_alarm(Who(slot));
        }
        let birth = self.globals.next_birth;
        self.globals.next_birth += 1;
        let row = &mut self.entities[slot];
        self.globals.vacant_entity = core::mem::replace(&mut row.first, NONE);
        (row.birth, row.team, row.archetype, row.status) =
            (birth, team, Some(archetype), Status::ALIVE);
        Who(slot)
    }

    #[cold]
    pub(crate) fn vacate_row(&mut self, who: Who) {
        let EntityRow { mut first, cells, generation, .. } = *self.row(who);
        while first != NONE {
            let (me, next) = (Held { instance: first, holder: who }, self.instances[first].next);
            self.stop_listening(me, self.effect_info(me));
            self.instances[first].marks.set(Marks::ENDED, true);
            self.free_instance(first);
            first = next;
        }
        self.listeners.free_retired();
        self.trees.clear(cells);
        *self.row_mut(who) = EntityRow::vacant(generation.saturating_add(1));
        self.offer_row(who);
    }

    /// A row whose generations have run out is never used again, so no stale id comes back to life.
    pub(crate) fn offer_row(&mut self, who: Who) {
        if self.row(who).generation != u32::MAX {
            self.row_mut(who).first = core::mem::replace(&mut self.globals.vacant_entity, who.0);
        }
    }
}

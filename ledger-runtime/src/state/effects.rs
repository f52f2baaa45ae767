//! What an entity holds, and the values of each instance.

use super::{Cell, State};
use crate::catalog::{Catalog, Length, List, Named};
use crate::store::{Held, InstanceRow, Marks, NEVER, NONE, Partner};
use crate::values::{Entity, Num};

impl<C: Catalog> State<'_, C> {
    #[inline]
    pub fn source(&self, me: Held<C>) -> Entity {
        let slot = self.instances[me].source;
        if slot == me.holder.slot() { me.holder } else { self.entities.id(slot) }
    }

    #[inline]
    pub fn stacks(&self, me: Held<C>) -> Num {
        Num::new(self.instances[me].stack_count().into())
    }

    #[inline]
    pub fn remaining(&self, me: Held<C>) -> Num {
        self.time_limit(me).map_or(0, |(left, _)| left).into()
    }

    /// A parameter or a kept value. The parameters come first.
    #[inline]
    pub fn value(&self, me: Held<C>, index: usize) -> Num {
        self.instances.extras(me).values.as_ref()[index]
    }

    #[inline]
    pub fn has_effect(&self, who: Entity, effect: C::Effect) -> bool {
        self.held_of(who, effect).next().is_some()
    }

    pub fn has_tag(&self, who: Entity, tag: C::Tag) -> bool {
        self.entities[who].archetype.is_some_and(|it| C::archetype(it).tags.has(tag))
            || self.held(who).any(|(me, row)| C::effect(me.effect).tags.has(tag) && !row.is_idle())
    }

    #[inline]
    pub fn stacks_of(&self, who: Entity, effect: C::Effect) -> Num {
        self.held_of(who, effect).map(|(_, row)| u64::from(row.stack_count())).sum::<u64>().into()
    }

    pub fn remaining_of(&self, who: Entity, effect: C::Effect) -> Num {
        self.held_of(who, effect).map(|(me, _)| self.remaining(me)).max().unwrap_or_default()
    }

    /// A parameter or a kept value of the oldest instance, or 0 if there is none.
    pub fn value_of(&self, who: Entity, effect: C::Effect, index: usize) -> Num {
        self.held_of(who, effect).next().map_or(Num::ZERO, |(me, _)| self.value(me, index))
    }

    #[inline]
    pub(crate) fn is_held(&self, me: Held<C>) -> bool {
        !self.instances[me].marks.has(Marks::ENDED)
    }

    /// What a worn effect has lent, or what has lent it.
    #[inline]
    pub(crate) fn partner(&self, me: Held<C>) -> Option<Held<C>> {
        if C::HasWearing::LEN == 0 {
            return None;
        }
        let Partner { holder, row } = self.instances[me].partner.as_ref()[0];
        (row != NONE).then(|| self.instances.rows[row].held(self.entities.id(holder), row))
    }

    pub(crate) fn pair(&mut self, own: Held<C>, lent: Held<C>) {
        for (one, other) in [(own, lent), (lent, own)] {
            let partner = Partner { holder: other.holder.slot(), row: other.row };
            self.instances[one].partner.as_mut()[0] = partner;
        }
    }

    /// The ticks left, and those of the latest application.
    #[inline]
    pub(crate) fn time_limit(&self, me: Held<C>) -> Option<(u64, u64)> {
        self.timers.wait(self.instances[me].timer).filter(|_| self.is_held(me))
    }

    /// How many more happenings a counted limit lasts for.
    #[inline]
    pub(crate) fn count_left(&self, me: Held<C>, limit: usize) -> i64 {
        let row = &self.instances[me];
        match row.counts.as_ref()[limit] {
            u8::MAX => {
                self.cell(me.holder, Cell::Count(limit as u8), row.age()).unwrap_or_default()[0]
            }
            few => few.into(),
        }
    }

    /// Counts a happening, and returns whether the limit is reached.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn count_down(&mut self, me: Held<C>, limit: usize) -> bool {
        let few = &mut self.instances[me].counts.as_mut()[limit];
        if *few == u8::MAX {
            self.count_down_from_many(me, limit);
            return false;
        }
        let is_last = *few <= 1;
        *few = if is_last { 0 } else { *few - 1 };
        is_last
    }

    #[cold]
    #[inline(never)]
    fn count_down_from_many(&mut self, me: Held<C>, limit: usize) {
        self.set_count_left(me, limit, self.count_left(me, limit) - 1);
    }

    #[inline]
    pub(crate) fn set_count_left(&mut self, me: Held<C>, limit: usize, left: i64) {
        let (row, new) = (&mut self.instances[me], left.min(u8::MAX.into()) as u8);
        let (old, age) = (core::mem::replace(&mut row.counts.as_mut()[limit], new), row.age());
        if old == u8::MAX || new == u8::MAX {
            let many = (new == u8::MAX).then_some([left, 0]);
            self.set_cell(me.holder, Cell::Count(limit as u8), age, many);
        }
    }

    #[inline]
    pub(crate) fn head(&self, holder: Entity, list: List) -> u32 {
        self.entities[holder].heads.as_ref()[usize::from(list.index)]
    }

    #[inline]
    pub(crate) fn listed(&self, holder: Entity, list: List) -> impl Iterator<Item = Found<'_, C>> {
        let mut next = self.head(holder, list);
        core::iter::from_fn(move || {
            let (index, row) = (next, (next != NONE).then(|| &self.instances.rows[next])?);
            next = row.next(list);
            Some((row.held(holder, index), row))
        })
    }

    /// An entity's instances of one effect, oldest first.
    #[inline]
    pub(crate) fn held_of(
        &self,
        holder: Entity,
        effect: C::Effect,
    ) -> impl Iterator<Item = Found<'_, C>> {
        self.listed(holder, C::effect(effect).home).filter(move |(me, _)| me.effect == effect)
    }

    /// An entity's instances, in no order.
    pub(crate) fn held(&self, holder: Entity) -> impl Iterator<Item = Found<'_, C>> {
        C::HOMES.iter().flat_map(move |&list| {
            self.listed(holder, list).filter(move |(me, _)| C::effect(me.effect).home == list)
        })
    }

    /// An entity's instances, oldest first: its lists, merged.
    pub(crate) fn held_in_order(&self, holder: Entity) -> impl Iterator<Item = Held<C>> {
        let mut heads = self.entities[holder].heads;
        core::iter::from_fn(move || {
            let (heads, rows) = (heads.as_mut(), &self.instances.rows);
            let firsts = C::HOMES.iter().map(|list| heads[usize::from(list.index)]);
            let row = firsts.filter(|&row| row != NONE).min_by_key(|&row| rows[row].age())?;
            let me = rows[row].held(holder, row);
            for &list in C::info(me).lists {
                heads[usize::from(list.index)] = rows[row].next(list);
            }
            Some(me)
        })
    }

    #[inline]
    pub(crate) fn beat_row(&self, me: Held<C>, beat: usize) -> u32 {
        if C::BeatCount::LEN > 0 { self.instances.extras(me).beats.as_ref()[beat] } else { NONE }
    }

    /// The ticks until a beat that is not stopped.
    #[inline]
    pub(crate) fn until_beat(&self, me: Held<C>, beat: usize) -> Option<u64> {
        let (due, _) = self.beats.turn(self.beat_row(me, beat));
        (due != NEVER).then(|| due.saturating_sub(self.now()).max(1))
    }
}

type Found<'s, C> = (Held<C>, &'s InstanceRow<C>);

/// A value that can be kept. All are stored as numbers, and 0 is `false` and `none`.
pub trait Keepable: Sized {
    fn to_kept(self) -> Num;
    fn from_kept(kept: Num) -> Self;
}

impl Keepable for bool {
    #[inline]
    fn to_kept(self) -> Num {
        Num::from_millionths(self.into())
    }

    #[inline]
    fn from_kept(kept: Num) -> Self {
        kept != Num::ZERO
    }
}

impl<A: Named> Keepable for Option<A> {
    #[inline]
    fn to_kept(self) -> Num {
        Num::from_millionths(self.map_or(0, |ability| ability.index() as i64 + 1))
    }

    #[inline]
    fn from_kept(kept: Num) -> Self {
        A::ALL.get((kept.millionths() as usize).wrapping_sub(1)).copied()
    }
}

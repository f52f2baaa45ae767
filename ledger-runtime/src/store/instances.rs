//! The rows of effect instances, and the lists that they are threaded on.

use core::ops::{Index, IndexMut};

use super::entities::EntityRow;
use super::table::{NONE, Table, flags, layered};
use crate::catalog::{ArrayOf, Catalog, Length, List};
use crate::values::{Entity, Num};

/// An instance, as its own lines see it.
#[derive(Clone, Copy)]
pub struct Held<C: Catalog> {
    pub holder: Entity,
    pub(crate) row: u32,
    pub effect: C::Effect,
    lent: ArrayOf<C::HasWearing, bool>,
}

impl<C: Catalog> Held<C> {
    #[inline]
    pub(crate) fn new(holder: Entity, row: u32, effect: C::Effect, marks: Marks) -> Self {
        Self { holder, row, effect, lent: C::HasWearing::filled(marks.has(Marks::LENT)) }
    }

    #[inline]
    pub(crate) fn is_lent(&self) -> bool {
        self.lent.as_ref() == [true]
    }
}

/// The other instance of a worn effect: the lent one, or the one that lends.
#[derive(Clone, Copy)]
pub(crate) struct Partner {
    /// A slot.
    pub(crate) holder: u32,
    pub(crate) row: u32,
}

impl Partner {
    pub(crate) const NONE: Self = Self { holder: NONE, row: NONE };
}

pub(crate) struct Instances<'w, C: Catalog> {
    pub(crate) rows: Table<'w, InstanceRow<C>>,
    extras: Table<'w, Extras<C>>,
    pub(crate) next_age: u64,
    /// The chain of rows that are not in use, through their first links.
    free: u32,
    /// The chain up to this row was freed by the call under way, whose blocks may still read it.
    last_spared: u32,
}

/// Its holder is known from the list that it is on.
#[derive(Clone, Copy)]
pub(crate) struct InstanceRow<C: Catalog> {
    age: Packed,
    pub(crate) links: ArrayOf<C::LinkCount, u32>,
    /// A slot.
    pub(crate) source: u32,
    /// The timer of its time limit. Like its extras, that stays with the row when it is freed.
    pub(crate) timer: u32,
    extras: ArrayOf<C::HasExtras, u32>,
    pub(crate) stacks: ArrayOf<C::HasStacks, u32>,
    pub(crate) partner: ArrayOf<C::HasWearing, Partner>,
    pub(crate) marks: Marks,
    pub(crate) effect: C::Effect,
    /// What is left of each counted limit. A greater count than fits is in a cell of its holder.
    pub(crate) counts: ArrayOf<C::LimitCount, u8>,
}

/// It spares a row the padding that a `u64` would bring.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Packed(u64);

/// What only some instances have.
#[derive(Clone, Copy)]
pub(crate) struct Extras<C: Catalog> {
    /// Its parameters, then its kept values.
    pub(crate) values: ArrayOf<C::ValueCount, Num>,
    /// The row of each `every` block's beat.
    pub(crate) beats: ArrayOf<C::BeatCount, u32>,
}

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
    LENT = 64,
    /// An aura or a worn effect gives it, so nothing else removes it or applies it again.
    GIVEN = 2 | 64,
    IDLE = 128,
    /// It is idle, and would not be without what auras give.
    IDLE_BY_AURAS = 256,
});

impl Marks {
    /// Each of the first rules of an effect has a mark for while it runs.
    #[inline]
    pub(crate) const fn running(rule: u32) -> Option<Self> {
        if rule < 7 { Some(Self(512 << rule)) } else { None }
    }
}

layered!(Instances<C> { rows, extras; next_age, free, last_spared });

impl<C: Catalog> Instances<'_, C> {
    pub(crate) const fn new() -> Self {
        Self {
            rows: Table::new(),
            extras: Table::new(),
            next_age: 0,
            free: NONE,
            last_spared: NONE,
        }
    }

    /// The row of the newest instance, which is on no list yet. Any values that it has are zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add(
        &mut self,
        effect: C::Effect,
        source: u32,
        stacks: u32,
        marks: Marks,
        has_extras: bool,
    ) -> (u32, &mut InstanceRow<C>) {
        let mut index = self.free;
        let row = if self.last_spared != NONE {
            index = self.row_beyond_spared(effect);
            &mut self.rows[index]
        } else if index == NONE {
            index = self.new_row(effect);
            &mut self.rows[index]
        } else {
            let row = &mut self.rows[index];
            self.free = row.links.as_ref()[0];
            row
        };
        (row.age, row.links) = (Packed(self.next_age), C::LinkCount::filled(NONE));
        (row.source, row.stacks) = (source, C::HasStacks::filled(stacks));
        (row.marks, row.effect) = (marks, effect);
        (row.counts, row.partner) =
            (C::LimitCount::filled(0), C::HasWearing::filled(Partner::NONE));
        self.next_age += 1;
        let values = C::ValueCount::filled(Num::ZERO);
        match row.extras.as_mut().first_mut().filter(|_| has_extras) {
            Some(new @ &mut NONE) => {
                *new = self.extras.push(Extras { values, beats: C::BeatCount::filled(NONE) })
            }
            Some(old) if C::ValueCount::LEN > 0 => self.extras[*old].values = values,
            Some(_) | None => {}
        }
        (index, row)
    }

    #[inline]
    fn row_beyond_spared(&mut self, effect: C::Effect) -> u32 {
        let link = self.rows[self.last_spared].links.as_ref()[0];
        if link == NONE {
            return self.new_row(effect);
        }
        self.rows[self.last_spared].links.as_mut()[0] = self.rows[link].links.as_ref()[0];
        link
    }

    #[inline(never)]
    fn new_row(&mut self, effect: C::Effect) -> u32 {
        self.rows.push(InstanceRow {
            age: Packed(0),
            links: C::LinkCount::filled(NONE),
            source: NONE,
            timer: NONE,
            extras: C::HasExtras::filled(NONE),
            stacks: C::HasStacks::filled(0),
            partner: C::HasWearing::filled(Partner::NONE),
            marks: Marks::ENDED,
            effect,
            counts: C::LimitCount::filled(0),
        })
    }

    /// Ends an instance, and returns its links as they were, and its row. That can be read until `reuse_freed`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn free(&mut self, index: u32) -> (ArrayOf<C::LinkCount, u32>, &InstanceRow<C>) {
        let row = &mut self.rows[index];
        let links = row.links;
        row.marks.set(Marks::ENDED, true);
        row.links.as_mut()[0] = core::mem::replace(&mut self.free, index);
        if self.last_spared == NONE {
            self.last_spared = index;
        }
        (links, row)
    }

    #[inline]
    pub(crate) fn reuse_freed(&mut self) {
        self.last_spared = NONE;
    }

    #[inline]
    pub(crate) fn extras(&self, me: Held<C>) -> &Extras<C> {
        &self.extras[self[me].extras.as_ref()[0]]
    }

    #[inline]
    pub(crate) fn extras_mut(&mut self, me: Held<C>) -> &mut Extras<C> {
        self.age_and_extras(me).1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn age_and_extras(&mut self, me: Held<C>) -> (u64, &mut Extras<C>) {
        let row = &self.rows[me.row];
        (row.age(), &mut self.extras[row.extras.as_ref()[0]])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn append(&mut self, holder: &mut EntityRow<C>, list: List, index: u32) {
        let mut link = &mut holder.heads.as_mut()[usize::from(list.index)];
        let mut next = match holder.tails.as_mut().get_mut(usize::from(list.index)) {
            Some(tail) => core::mem::replace(tail, index),
            None => *link,
        };
        while next != NONE {
            link = &mut self.rows[next].links.as_mut()[usize::from(list.link)];
            next = *link;
        }
        *link = index;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn unlink(&mut self, holder: &mut EntityRow<C>, list: List, index: u32, after: u32) {
        let mut before = NONE;
        let mut link = &mut holder.heads.as_mut()[usize::from(list.index)];
        while *link != index {
            before = *link;
            link = &mut self.rows[before].links.as_mut()[usize::from(list.link)];
        }
        *link = after;
        if let (NONE, Some(tail)) = (after, holder.tails.as_mut().get_mut(usize::from(list.index)))
        {
            *tail = before;
        }
    }
}

impl<C: Catalog> InstanceRow<C> {
    /// The instance in this row, which has the index `row`.
    #[inline]
    pub(crate) fn held(&self, holder: Entity, row: u32) -> Held<C> {
        Held::new(holder, row, self.effect, self.marks)
    }

    /// Its place in the order of starting, among all of the world's instances.
    #[inline]
    pub(crate) fn age(&self) -> u64 {
        self.age.0
    }

    #[inline]
    pub(crate) fn next(&self, list: List) -> u32 {
        self.links.as_ref()[usize::from(list.link)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_idle(&self) -> bool {
        C::USES.idling && self.marks.has(Marks::IDLE)
    }

    #[inline]
    pub(crate) fn stack_count(&self) -> u32 {
        self.stacks.as_ref().first().copied().unwrap_or(1)
    }
}

impl<C: Catalog> Index<Held<C>> for Instances<'_, C> {
    type Output = InstanceRow<C>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, me: Held<C>) -> &InstanceRow<C> {
        &self.rows[me.row]
    }
}

impl<C: Catalog> IndexMut<Held<C>> for Instances<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_mut(&mut self, me: Held<C>) -> &mut InstanceRow<C> {
        &mut self.rows[me.row]
    }
}

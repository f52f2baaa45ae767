//! Adding up a stat.
//!
//! A modifier that adds or increases by what its own instance holds is steady, and is part of a
//! running sum in its holder's row. The others are live, and are read each time.

use alloc::vec::Vec;

use super::{Cell, Live, State};
use crate::catalog::{Catalog, Named};
use crate::probe::{Note, note};
use crate::store::{EntityRow, Held, Marks, NONE, Status};
use crate::values::{Entity, Num, Tags};

/// What a modifier does to its stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operator {
    /// `Stat + e`
    Add,
    /// `Stat - e`
    Subtract,
    /// `Stat increased e`
    Increase,
    /// `Stat reduced e`
    Reduce,
    /// `Stat * e`
    Multiply,
    /// `Stat = e`
    Override,
}

pub struct StatInfo<C: Catalog> {
    pub base: Option<Live<C, Entity>>,
    pub min: Option<Live<C, Entity>>,
    pub max: Option<Live<C, Entity>>,
    pub round: Option<fn(Num) -> Num>,
    // The rest is planned.
    /// The places of its running sums: of what is added, and of what it is increased by.
    pub sums: [Option<u16>; 2],
    pub has_live_modifiers: bool,
    /// Its base is read through owners. It is kept, so that a chain of them is not walked each time.
    pub keeps_base: bool,
    pub readers: &'static [Reader<C>],
    pub base_readers: &'static [Reader<C>],
    /// Values are worked out in order of depth, so each sees its inputs current.
    pub depth: u32,
    pub base_depth: u32,
}

impl<C: Catalog> StatInfo<C> {
    pub const PLAIN: Self = Self {
        base: None,
        min: None,
        max: None,
        round: None,
        sums: [None; 2],
        has_live_modifiers: false,
        keeps_base: false,
        readers: &[],
        base_readers: &[],
        depth: 0,
        base_depth: 0,
    };
}

/// A value that is kept current.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Derived<C: Catalog> {
    Stat(C::Stat),
    Base(C::Stat),
    /// The bounds of a pool.
    Pool(C::Pool),
}

/// What must be worked out again when something of an entity's changes.
#[derive(Clone, Copy, Debug)]
pub enum Reader<C: Catalog> {
    Own(Derived<C>),
    /// A stat of its own, if it holds any live modifier.
    Modified(C::Stat),
    /// A stat of each holder of this effect whose source the entity is.
    Sourced(C::Effect, C::Stat),
    /// These readers, of each entity that it owns directly.
    Owned(&'static [Self]),
}

type Condition<C> = fn(&State<'_, C>, Held<C>, Tags<C>) -> bool;

pub struct Modifier<C: Catalog> {
    pub stat: C::Stat,
    pub operator: Operator,
    pub value: Live<C, Held<C>>,
    pub is_live: bool,
    /// Its `having` and its `when`.
    pub when: Option<Condition<C>>,
    /// The name after `strongest`.
    pub strongest: Option<&'static str>,
}

pub const fn modifier<C: Catalog>(
    stat: C::Stat,
    operator: Operator,
    value: Live<C, Held<C>>,
) -> Modifier<C> {
    Modifier { stat, operator, value, is_live: false, when: None, strongest: None }
}

/// One modifier of one instance, as it stands.
#[derive(Clone, Copy)]
pub(crate) struct Term<C: Catalog> {
    pub(crate) me: Held<C>,
    pub(crate) operator: Operator,
    pub(crate) value: Num,
    /// A stronger rival counts in its place.
    pub(crate) is_outdone: bool,
    /// `None` once its rivals have been settled.
    rivalry: Option<&'static str>,
}

impl Operator {
    /// Which of a stat's two sums it is a part of, and with what sign.
    #[inline]
    fn sum(self) -> Option<(usize, i64)> {
        use Operator::{Add, Increase, Multiply, Reduce, Subtract};
        // A `match` would compile to jumps.
        const _: () = assert!(matches!(
            [Add as u8, Subtract as u8, Increase as u8, Reduce as u8, Multiply as u8],
            [0, 1, 2, 3, 4]
        ));
        let place = self as usize;
        (place < Multiply as usize).then_some((place / 2, 1 - 2 * (place % 2) as i64))
    }
}

impl<C: Catalog> State<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stat(&self, who: Entity, stat: C::Stat) -> Num {
        self.entities[who].stats.as_ref()[stat.index()]
    }

    #[inline]
    pub fn base(&self, who: Entity, stat: C::Stat) -> Num {
        if Self::HAS_OWNERS
            && C::stat(stat).keeps_base
            && let Some([base, _]) = self.cell(who, Cell::WorkedBase, stat.index() as u64)
        {
            return Num::from_millionths(base);
        }
        self.work_out_base(who, stat)
    }

    /// Returns whether it may have changed.
    pub(crate) fn refresh_base(&mut self, who: Entity, stat: C::Stat) -> bool {
        !Self::HAS_OWNERS
            || !C::stat(stat).keeps_base
            || self.keep(who, Cell::WorkedBase, stat.index(), self.work_out_base(who, stat))
    }

    /// Returns whether the cell has changed.
    pub(super) fn keep(&mut self, who: Entity, cell: Cell, index: usize, value: Num) -> bool {
        let new = Some([value.millionths(), 0]);
        let has_changed = self.cell(who, cell, index as u64) != new;
        self.set_cell(who, cell, index as u64, new);
        has_changed
    }

    #[inline]
    fn work_out_base(&self, who: Entity, stat: C::Stat) -> Num {
        self.base_in(&self.entities[who], who, stat)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn base_in(&self, row: &EntityRow<C>, who: Entity, stat: C::Stat) -> Num {
        if row.status.has(Status::REBASED)
            && let Some([base, _]) = self.cell_in(row, Cell::Base, stat.index() as u64)
        {
            return Num::from_millionths(base);
        }
        let Some(archetype) = row.archetype else { return Num::ZERO };
        // An archetype that states every base has each in its stat's place.
        let bases = C::archetype(archetype).bases;
        let stated = bases.get(stat.index()).filter(|base| base.0 == stat);
        let stated = stated.or_else(|| bases.iter().find(|base| base.0 == stat));
        let base = stated.map(|base| &base.1).or(C::stat(stat).base.as_ref());
        base.map_or(Num::ZERO, |base| base.read(self, who))
    }

    pub(crate) fn store_base(&mut self, who: Entity, stat: C::Stat, base: Num) {
        self.entities[who].status.set(Status::REBASED, true);
        self.set_cell(who, Cell::Base, stat.index() as u64, Some([base.millionths(), 0]));
    }

    /// Adds an instance's steady modifiers to its holder's sums, or with a `sign` of -1 takes them out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_to_sums(&mut self, me: Held<C>, modifiers: &[Modifier<C>], sign: i64) {
        if modifiers.is_empty() || self.is_idle(me) {
            return;
        }
        for modifier in modifiers.iter().filter(|modifier| !modifier.is_live) {
            let Some((which, own_sign)) = modifier.operator.sum() else { continue };
            let Some(place) = C::stat(modifier.stat).sums[which] else { continue };
            let term = modifier.value.read(self, me).millionths().checked_mul(sign * own_sign);
            let row = &mut self.entities[me.holder];
            let sum = &mut row.sums.as_mut()[usize::from(place)];
            match term.and_then(|term| sum.checked_add(term)) {
                Some(total) => *sum = total,
                None => row.status.set(Status::OVERFLOWED, true),
            }
        }
    }

    #[inline]
    pub(crate) fn has_live_modifiers(&self, who: Entity) -> bool {
        C::LIVE.is_some_and(|list| self.head(who, list) != NONE)
    }

    /// A stat, with those of its `having` modifiers that match some tags. `terms` is room to work in.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_up(
        &self,
        who: Entity,
        stat: C::Stat,
        tags: Tags<C>,
        terms: &mut Vec<Term<C>>,
    ) -> Num {
        let (info, row) = (C::stat(stat), &self.entities[who]);
        if row.status.has(Status::OVERFLOWED) {
            return self.add_up_afresh(who, stat, tags, terms);
        }
        let sum =
            |place: Option<u16>| place.map_or(0, |place| row.sums.as_ref()[usize::from(place)]);
        let sums = [sum(info.sums[0]), sum(info.sums[1])];
        if let Some(list) =
            C::LIVE.filter(|_| info.has_live_modifiers && self.has_live_modifiers(who))
        {
            self.list_terms(self.listed(who, list).map(|(me, _)| me), (stat, tags), true, terms);
            return self.total(who, stat, sums, terms);
        }
        let base = self.base_in(row, who, stat);
        let flat = base + Num::from_millionths(sums[0]);
        let factor = || (Num::ONE + Num::from_millionths(sums[1])).max(Num::ZERO);
        self.limited(who, stat, if sums[1] == 0 { flat } else { flat * factor() })
    }

    /// The same with no running sums, which leaves every modifier in `terms`.
    #[inline(never)]
    pub(crate) fn add_up_afresh(
        &self,
        who: Entity,
        stat: C::Stat,
        tags: Tags<C>,
        terms: &mut Vec<Term<C>>,
    ) -> Num {
        self.list_terms(self.held_in_order(who), (stat, tags), false, terms);
        self.total(who, stat, [0, 0], terms)
    }

    fn list_terms(
        &self,
        held: impl Iterator<Item = Held<C>>,
        (stat, tags): (C::Stat, Tags<C>),
        only_live: bool,
        terms: &mut Vec<Term<C>>,
    ) {
        terms.clear();
        for me in held.filter(|&me| !self.instances[me].marks.has(Marks::MUTED | Marks::IDLE)) {
            for modifier @ &Modifier { operator, strongest: rivalry, .. } in C::info(me).modifiers {
                if modifier.stat == stat
                    && (modifier.is_live || !only_live)
                    && modifier.when.is_none_or(|holds| holds(self, me, tags))
                {
                    let value = modifier.value.read(self, me);
                    terms.push(Term { me, operator, value, is_outdone: false, rivalry });
                }
            }
        }
    }

    fn total(&self, who: Entity, stat: C::Stat, sums: [i64; 2], terms: &mut [Term<C>]) -> Num {
        // Wide, so that the order of adding cannot matter even at saturation.
        let mut sums = sums.map(i128::from);
        for place in 0..terms.len() {
            settle_rivals(&mut terms[place..]);
            let Term { operator, value, is_outdone, .. } = terms[place];
            if let (Some((which, sign)), false) = (operator.sum(), is_outdone) {
                sums[which] += i128::from(value.millionths()) * i128::from(sign);
            }
        }
        let flat =
            Num::saturating(i128::from(self.work_out_base(who, stat).millionths()) + sums[0]);
        let linear = flat * Num::saturating(1_000_000 + sums[1]).max(Num::ZERO);
        let counted = |operator| {
            let terms = terms.iter().filter(move |it| !it.is_outdone && it.operator == operator);
            terms.map(|term| term.value)
        };
        let product = counted(Operator::Multiply).fold(linear, |total, factor| total * factor);
        self.limited(who, stat, counted(Operator::Override).next_back().unwrap_or(product))
    }

    #[inline]
    fn limited(&self, who: Entity, stat: C::Stat, mut value: Num) -> Num {
        let info = C::stat(stat);
        note::<C>(|| {
            let [min, max] = [&info.min, &info.max].map(|it| Some(it.as_ref()?.read(self, who)));
            Note::AddedUp { stat, total: value, min, max }
        });
        value = info.min.as_ref().map_or(value, |min| value.max(min.read(self, who)));
        value = info.max.as_ref().map_or(value, |max| value.min(max.read(self, who)));
        info.round.map_or(value, |round| round(value))
    }
}

/// Of the first term and its later rivals, leaves only the strongest counting.
fn settle_rivals<C: Catalog>(terms: &mut [Term<C>]) {
    let Term { operator, rivalry: rivalry @ Some(_), .. } = terms[0] else { return };
    let strength =
        |value: Num| if operator == Operator::Multiply { (value - Num::ONE).abs() } else { value };
    let mut strongest = 0;
    for place in 0..terms.len() {
        let term = &mut terms[place];
        if term.rivalry == rivalry && term.operator == operator {
            (term.rivalry, term.is_outdone) = (None, true);
            if strength(term.value) > strength(terms[strongest].value) {
                strongest = place;
            }
        }
    }
    terms[strongest].is_outdone = false;
}

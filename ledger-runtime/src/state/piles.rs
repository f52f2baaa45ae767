//! Reading a pile, and putting a member in or taking one out.

use super::{Live, Reader, State};
use crate::catalog::Catalog;
use crate::store::{Ends, NONE, Ties};
use crate::values::{Entity, Num, Tags};

pub struct PileInfo<C: Catalog> {
    pub up_to: Option<Live<C, Entity>>,
    pub holding: Option<fn(Tags<C>) -> bool>,
    pub worn: bool,
    pub away: bool,
    /// What reads its count. This is planned.
    pub readers: &'static [Reader<C>],
}

impl<C: Catalog> PileInfo<C> {
    pub const PLAIN: Self =
        Self { up_to: None, holding: None, worn: false, away: false, readers: &[] };
}

impl<C: Catalog> State<'_, C> {
    #[inline]
    pub fn pile_count(&self, who: Entity, pile: C::Pile) -> Num {
        self.count_of(who, pile).into()
    }

    /// The member at a place, from 1.
    #[inline]
    pub fn member(&self, who: Entity, pile: C::Pile, place: Num) -> Entity {
        let place = u32::try_from(place.to_i64()).unwrap_or(0);
        let ends = self.ends_of(who, pile).filter(|ends| (1..=ends.count).contains(&place));
        ends.map_or(Entity::NOBODY, |ends| self.entities.id(self.slot_at(ends, place)))
    }

    #[inline]
    pub fn is_in_pile(&self, who: Entity, pile: C::Pile) -> bool {
        self.ties(who).pile == Some(pile)
    }

    #[inline]
    pub fn place(&self, who: Entity) -> Num {
        self.place_of(who).into()
    }

    /// From 1, or 0 for one that is in no pile.
    pub(crate) fn place_of(&self, who: Entity) -> u32 {
        let ties = self.ties(who);
        if ties.pile.is_none() {
            return 0;
        }
        let top = self.piles.rows[ties.ends].top;
        match C::USES.places {
            true => ties.rank.wrapping_sub(self.ties_at(top).rank).wrapping_add(1),
            false => 1 + self.members_from(top).take_while(|&member| member != who).count() as u32,
        }
    }

    #[inline]
    pub(crate) fn count_of(&self, who: Entity, pile: C::Pile) -> u32 {
        self.ends_of(who, pile).map_or(0, |ends| ends.count)
    }

    #[inline]
    pub(crate) fn members_of(&self, who: Entity, pile: C::Pile) -> impl Iterator<Item = Entity> {
        self.members_from(self.ends_of(who, pile).map_or(NONE, |ends| ends.top))
    }

    #[inline]
    pub(crate) fn members_from(&self, mut next: u32) -> impl Iterator<Item = Entity> {
        core::iter::from_fn(move || {
            let row = (next != NONE).then(|| &self.entities.rows[next])?;
            next = row.ties.as_ref()[0].below;
            Some(row.id)
        })
    }

    /// Whether a pile's `holding` lets in an archetype.
    #[inline]
    pub(crate) fn holds(pile: C::Pile, archetype: C::Archetype) -> bool {
        C::pile(pile).holding.is_none_or(|holds| holds(C::archetype(archetype).tags))
    }

    /// Whether a pile has no room for one more, with so many of its members not counted.
    #[inline]
    pub(crate) fn is_pile_full(&self, owner: Entity, pile: C::Pile, uncounted: u32) -> bool {
        self.is_too_many(owner, pile, || self.count_of(owner, pile) - uncounted + 1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_too_many(
        &self,
        owner: Entity,
        pile: C::Pile,
        count: impl FnOnce() -> u32,
    ) -> bool {
        C::pile(pile).up_to.as_ref().is_some_and(|most| Num::from(count()) > most.read(self, owner))
    }

    /// Takes a member to the bottom of another pile of its owner's, whose ends are in `row`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pass_on(&mut self, slot: u32, pile: C::Pile, row: u32) {
        let ends = &mut self.piles.rows[row];
        let last = core::mem::replace(&mut ends.bottom, slot);
        ends.count += 1;
        *if last == NONE { &mut ends.top } else { &mut self.entities.ties_at(last).below } = slot;
        let ties = self.entities.ties_at(slot);
        let Ties { ends, above, below, .. } = *ties;
        (ties.pile, ties.ends, ties.above, ties.below) = (Some(pile), row, last, NONE);
        ties.moves = ties.moves.wrapping_add(1);
        self.close_gap(ends, above, below);
        if C::USES.places && last != NONE {
            self.rank_below(last);
        }
    }

    /// Puts one that is in no pile at a place, or at the bottom if that lies beyond.
    #[inline]
    pub(crate) fn put_in(&mut self, who: Entity, owner: Entity, pile: C::Pile, place: u32) {
        let head = &mut self.entities[owner].ties.as_mut()[0].piles;
        let row = self.piles.open(head, pile);
        let ends = &self.piles.rows[row];
        let (above, below) = match place > ends.count {
            true => (ends.bottom, NONE),
            false => {
                let below = self.slot_at(ends, place);
                (self.ties_at(below).above, below)
            }
        };
        let ties = self.ties_mut(who);
        (ties.pile, ties.ends) = (Some(pile), row);
        (ties.above, ties.below) = (above, below);
        let ends = &mut self.piles.rows[row];
        ends.count += 1;
        *if above == NONE { &mut ends.top } else { &mut self.entities.ties_at(above).below } =
            who.slot();
        *if below == NONE { &mut ends.bottom } else { &mut self.entities.ties_at(below).above } =
            who.slot();
        if C::USES.places {
            match (above, below) {
                (NONE, NONE) => {}
                (NONE, _) => self.ties_mut(who).rank = self.ties_at(below).rank.wrapping_sub(1),
                _ => self.rank_below(above),
            }
        }
    }

    /// Takes a member out of its pile.
    #[inline]
    pub(crate) fn take_out(&mut self, who: Entity) {
        let ties = self.ties_mut(who);
        let Ties { ends, above, below, .. } = *ties;
        ties.pile = None;
        self.close_gap(ends, above, below);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close_gap(&mut self, ends: u32, above: u32, below: u32) {
        let ends = &mut self.piles.rows[ends];
        ends.count -= 1;
        *if above == NONE { &mut ends.top } else { &mut self.entities.ties_at(above).below } =
            below;
        *if below == NONE { &mut ends.bottom } else { &mut self.entities.ties_at(below).above } =
            above;
        if C::USES.places && above != NONE {
            self.rank_below(above);
        }
    }

    /// Gives a pile a new order of the same members.
    pub(crate) fn reorder(&mut self, members: &[Entity]) {
        let (Some(top), Some(bottom)) = (members.first(), members.last()) else { return };
        let row = self.ties(*top).ends;
        (self.piles.rows[row].top, self.piles.rows[row].bottom) = (top.slot(), bottom.slot());
        let mut above = NONE;
        for (place, member) in members.iter().enumerate() {
            let below = members.get(place + 1).map_or(NONE, |below| below.slot());
            let ties = self.ties_mut(*member);
            (ties.above, ties.below, ties.rank) = (above, below, place as u32);
            above = member.slot();
        }
    }

    fn rank_below(&mut self, slot: u32) {
        let Ties { mut rank, mut below, .. } = *self.ties_at(slot);
        while below != NONE {
            let ties = self.entities.ties_at(below);
            rank = rank.wrapping_add(1);
            (ties.rank, below) = (rank, ties.below);
        }
    }

    #[inline]
    fn ends_of(&self, who: Entity, pile: C::Pile) -> Option<&Ends<C>> {
        self.piles.find(self.ties(who).piles, pile).map(|(_, ends)| ends)
    }

    /// It is looked for from the nearer end.
    #[inline]
    fn slot_at(&self, ends: &Ends<C>, place: u32) -> u32 {
        match place <= ends.count / 2 + 1 {
            true => (1..place).fold(ends.top, |slot, _| self.ties_at(slot).below),
            false => (place..ends.count).fold(ends.bottom, |slot, _| self.ties_at(slot).above),
        }
    }

    #[inline]
    fn ties_at(&self, slot: u32) -> &Ties<C> {
        &self.entities.rows[slot].ties.as_ref()[0]
    }
}

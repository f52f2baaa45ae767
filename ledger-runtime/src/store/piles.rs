//! What ties an entity to its owner, and the ends of each owner's piles.
//!
//! A pile is a list through its members' rows. Its ends are on a short chain of its owner's, where
//! those of a pile that is empty make room for the next.

use super::table::{NONE, Table, layered};
use crate::catalog::Catalog;
use crate::values::Entity;

/// The part of an entity's row that only a catalog with owners has.
#[derive(Clone, Copy)]
pub(crate) struct Ties<C: Catalog> {
    pub(crate) owner: Entity,
    pub(crate) pile: Option<C::Pile>,
    /// The row of that pile's ends, and the slots of its neighbours there.
    pub(crate) ends: u32,
    pub(crate) above: u32,
    pub(crate) below: u32,
    /// Where content reads places, it is one more than that of the member above.
    pub(crate) rank: u32,
    /// The chain of its own piles, which stays with the slot.
    pub(crate) piles: u32,
    /// The slot of the entity that is lent its worn effects.
    pub(crate) wearer: u32,
    /// Counts its moves, so that a Move can tell if another has overtaken it.
    pub(crate) moves: u32,
    pub(crate) is_thing: bool,
    /// It is a thing or is away, and so is in no group.
    pub(crate) is_apart: bool,
    /// It is being made or loaded, and neither lends nor follows its owner's values yet.
    pub(crate) is_unready: bool,
    pub(crate) is_leaving: bool,
}

impl<C: Catalog> Ties<C> {
    pub(crate) const LOOSE: Self = Self {
        owner: Entity::NOBODY,
        pile: None,
        ends: NONE,
        above: NONE,
        below: NONE,
        rank: 0,
        piles: NONE,
        wearer: NONE,
        moves: 0,
        is_thing: false,
        is_apart: false,
        is_unready: false,
        is_leaving: false,
    };
}

pub(crate) struct Piles<'w, C: Catalog> {
    pub(crate) rows: Table<'w, Ends<C>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ends<C: Catalog> {
    pub(crate) pile: C::Pile,
    pub(crate) top: u32,
    pub(crate) bottom: u32,
    pub(crate) count: u32,
    next: u32,
}

layered!(Piles<C> { rows; });

impl<C: Catalog> Piles<'_, C> {
    pub(crate) const fn new() -> Self {
        Self { rows: Table::new() }
    }

    /// The empty ones too.
    #[inline]
    pub(crate) fn chain(&self, mut next: u32) -> impl Iterator<Item = &Ends<C>> {
        core::iter::from_fn(move || {
            let row = (next != NONE).then(|| &self.rows[next])?;
            next = row.next;
            Some(row)
        })
    }

    /// The ends of a pile on a chain, with the index of their row.
    #[inline]
    pub(crate) fn find(&self, mut next: u32, pile: C::Pile) -> Option<(u32, &Ends<C>)> {
        while next != NONE {
            let row = &self.rows[next];
            if row.pile == pile {
                return Some((next, row));
            }
            next = row.next;
        }
        None
    }

    /// The row for a pile that is about to get a member.
    #[inline]
    pub(crate) fn open(&mut self, head: &mut u32, pile: C::Pile) -> u32 {
        let (mut next, mut empty) = (*head, NONE);
        while next != NONE {
            let row = &self.rows[next];
            if row.pile == pile {
                return next;
            }
            empty = if row.count == 0 { next } else { empty };
            next = row.next;
        }
        if empty == NONE {
            *head = self.rows.push(Ends { pile, top: NONE, bottom: NONE, count: 0, next: *head });
            return *head;
        }
        self.rows[empty].pile = pile;
        empty
    }
}

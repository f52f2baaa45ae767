//! Each entity's cooldowns, as a short chain. Each is the tick at which it ends, so it needs no
//! timer, and one that has ended makes room for the next.

use super::table::{NONE, Table, layered};

pub(crate) struct Cooldowns<'w> {
    rows: Table<'w, Cooldown>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cooldown {
    pub(crate) ends: u64,
    pub(crate) full: u64,
    /// Which ability's or shared name's it is.
    pub(crate) key: u32,
    next: u32,
}

layered!(Cooldowns { rows; });

impl Cooldowns<'_> {
    pub(crate) const fn new() -> Self {
        Self { rows: Table::new() }
    }

    /// Those that have ended too.
    #[inline]
    pub(crate) fn chain(&self, mut next: u32) -> impl Iterator<Item = &Cooldown> {
        core::iter::from_fn(move || {
            let row = (next != NONE).then(|| &self.rows[next])?;
            next = row.next;
            Some(row)
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn end_of(&self, mut next: u32, key: u32) -> u64 {
        while next != NONE {
            let row = &self.rows[next];
            if row.key == key {
                return row.ends;
            }
            next = row.next;
        }
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set(&mut self, head: &mut u32, key: u32, now: u64, left: u64, full: u64) {
        let (mut next, mut place) = (*head, NONE);
        while next != NONE {
            let row = &self.rows[next];
            if row.key == key {
                place = next;
                break;
            }
            place = if row.ends <= now { next } else { place };
            next = row.next;
        }
        let new = Cooldown { ends: now + left, full, key, next: *head };
        if place == NONE {
            *head = self.rows.push(new);
        } else {
            let row = &mut self.rows[place];
            *row = Cooldown { next: row.next, ..new };
        }
    }

    pub(crate) fn end_all(&mut self, mut next: u32) {
        while next != NONE {
            self.rows[next].ends = 0;
            next = self.rows[next].next;
        }
    }
}

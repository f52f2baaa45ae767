//! The rows that have been written over a table's own.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

#[derive(Clone)]
pub(super) struct Patches<T> {
    places: Places,
    /// Each with its index, in the order of their first writing.
    pub(super) rows: Vec<(u32, T)>,
}

/// Where each index is among the rows. It is not generic, so a game's build compiles no tree.
#[derive(Clone)]
struct Places(BTreeMap<u32, usize>);

impl Places {
    fn get(&self, index: u32) -> Option<usize> {
        self.0.get(&index).copied()
    }

    fn get_or_add(&mut self, index: u32) -> usize {
        let next = self.0.len();
        *self.0.entry(index).or_insert(next)
    }
}

impl<T> Patches<T> {
    pub(super) const fn new() -> Self {
        Self { places: Places(BTreeMap::new()), rows: Vec::new() }
    }

    pub(super) fn get(&self, index: u32) -> Option<&T> {
        Some(&self.rows[self.places.get(index)?].1)
    }

    pub(super) fn get_or_add(&mut self, index: u32, row: impl FnOnce() -> T) -> &mut T {
        let place = self.places.get_or_add(index);
        if place == self.rows.len() {
            self.rows.push((index, row()));
        }
        &mut self.rows[place].1
    }
}

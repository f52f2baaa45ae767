//! A list of rows that is either a world's own, or an overlay on another's.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// An overlay has no `rows`, so the bounds check that every access needs anyway is also what
/// sends it to its `patches`. A world pays nothing for previews.
pub(crate) struct Table<'w, T> {
    rows: Vec<T>,
    overlay: Option<Overlay<'w, T>>,
}

#[derive(Clone)]
struct Overlay<'w, T> {
    under: &'w [T],
    patches: BTreeMap<u32, T>,
    len: u32,
}

impl<'w, T: Copy> Table<'w, T> {
    pub(crate) const fn new() -> Self {
        Self { rows: Vec::new(), overlay: None }
    }

    pub(crate) fn overlay(&self) -> Table<'_, T> {
        let fresh = || Overlay { under: &self.rows, patches: BTreeMap::new(), len: self.len() };
        Table { rows: Vec::new(), overlay: Some(self.overlay.clone().unwrap_or_else(fresh)) }
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.overlay.as_ref().map_or(self.rows.len() as u32, |overlay| overlay.len)
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: u32) -> Option<&T> {
        match self.rows.get(index as usize) {
            Some(row) => Some(row),
            None => (index < self.len()).then(|| self.patched(index)),
        }
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, row: T) -> u32 {
        let index = self.len();
        match &mut self.overlay {
            None => {
                super::make_room(&mut self.rows, 1);
                self.rows.push(row);
            }
            Some(overlay) => {
                overlay.patches.insert(index, row);
                overlay.len += 1;
            }
        }
        index
    }

    #[cold]
    #[inline(never)]
    fn patched(&self, index: u32) -> &T {
        let overlay = self.overlay.as_ref().expect("rows name only rows that exist");
        overlay.patches.get(&index).unwrap_or_else(|| &overlay.under[index as usize])
    }

    #[cold]
    #[inline(never)]
    fn patch(&mut self, index: u32) -> &mut T {
        let overlay = self.overlay.as_mut().expect("rows name only rows that exist");
        overlay.patches.entry(index).or_insert_with(|| overlay.under[index as usize])
    }
}

impl<T: Copy> Index<u32> for Table<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        if (index as usize) < self.rows.len() {
            &self.rows[index as usize]
        } else {
            self.patched(index)
        }
    }
}

impl<T: Copy> IndexMut<u32> for Table<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        if (index as usize) < self.rows.len() {
            &mut self.rows[index as usize]
        } else {
            self.patch(index)
        }
    }
}

impl<T: Copy> Clone for Table<'_, T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), overlay: self.overlay.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.rows.clear();
        self.rows.extend_from_slice(&other.rows);
        self.overlay.clone_from(&other.overlay);
    }
}

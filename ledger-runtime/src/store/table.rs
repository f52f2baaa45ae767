//! A list of rows that is either a world's own, or an overlay on another's.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// An overlay has no `rows`, so the bounds check that every access needs anyway is also what
/// sends it to its `patches`. A world pays nothing for previews.
pub(crate) struct Table<'w, T> {
    rows: Vec<T>,
    /// Boxed, so that the optimiser can see that a call on it leaves the context alone.
    overlay: Option<Box<Overlay<'w, T>>>,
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
        let fresh =
            || Box::new(Overlay { under: &self.rows, patches: BTreeMap::new(), len: self.len() });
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
            None => patched(self.overlay.as_deref(), index),
        }
    }

    /// A world's rows. An overlay has none.
    #[inline(always)]
    pub(crate) fn own(&self) -> &[T] {
        &self.rows
    }

    #[inline(always)]
    pub(crate) fn own_mut(&mut self) -> &mut [T] {
        &mut self.rows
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
}

/// It cannot panic, and is compiled beside each caller. So the optimiser knows that it only reads,
/// and looks a row up once for several accesses.
#[cold]
#[inline]
fn patched<'o, T>(overlay: Option<&'o Overlay<'_, T>>, index: u32) -> Option<&'o T> {
    overlay?.patches.get(&index).or(overlay?.under.get(index as usize))
}

#[cold]
#[inline(never)]
fn patch<'o, T: Copy>(overlay: Option<&'o mut Overlay<'_, T>>, index: u32) -> &'o mut T {
    let Some(overlay) = overlay else { no_such_row() };
    overlay.patches.entry(index).or_insert_with(|| overlay.under[index as usize])
}

#[cold]
#[inline(never)]
fn no_such_row() -> ! {
    unreachable!("rows name only rows that exist")
}

impl<T: Copy> Index<u32> for Table<'_, T> {
    type Output = T;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, index: u32) -> &T {
        let Some(row) = self.get(index) else { no_such_row() };
        row
    }
}

impl<T: Copy> IndexMut<u32> for Table<'_, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index_mut(&mut self, index: u32) -> &mut T {
        match self.rows.get_mut(index as usize) {
            Some(row) => row,
            None => patch(self.overlay.as_deref_mut(), index),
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

//! Runs of numbers, for what varies in size: an instance's values, and a cast.

use core::ops::{Index, IndexMut};

use super::{NONE, Table};

/// Blocks up to this size are exact, and larger ones are a power of two.
const EXACT: usize = 8;

/// Each size has a list of its free blocks.
pub(crate) struct Blocks<'w> {
    numbers: Table<'w, i64>,
    free: [u32; 32 + EXACT],
}

impl Blocks<'_> {
    pub(crate) const fn new() -> Self {
        Self { numbers: Table::new(), free: [NONE; 32 + EXACT] }
    }

    pub(crate) fn overlay(&self) -> Blocks<'_> {
        Blocks { numbers: self.numbers.overlay(), free: self.free }
    }

    /// A world's numbers. An overlay has none.
    #[inline(always)]
    pub(crate) fn own_mut(&mut self) -> &mut [i64] {
        self.numbers.own_mut()
    }

    /// The start of a block, which holds whatever it last did.
    #[inline(always)]
    pub(crate) fn take(&mut self, len: usize) -> u32 {
        let start = self.free[size_class(len)];
        if start == NONE {
            return self.grow(len);
        }
        self.free[size_class(len)] = self.numbers[start] as u32;
        start
    }

    #[inline(always)]
    pub(crate) fn give_back(&mut self, start: u32, len: usize) {
        self.numbers[start] = self.free[size_class(len)].into();
        self.free[size_class(len)] = start;
    }

    #[inline(never)]
    fn grow(&mut self, len: usize) -> u32 {
        let start = self.numbers.len();
        for _ in 0..if len <= EXACT { len } else { len.next_power_of_two() } {
            self.numbers.push(0);
        }
        start
    }
}

#[inline(always)]
fn size_class(len: usize) -> usize {
    if len <= EXACT { len } else { EXACT + len.next_power_of_two().trailing_zeros() as usize % 32 }
}

impl Index<(u32, usize)> for Blocks<'_> {
    type Output = i64;

    #[inline]
    fn index(&self, (start, offset): (u32, usize)) -> &i64 {
        &self.numbers[start + offset as u32]
    }
}

impl IndexMut<(u32, usize)> for Blocks<'_> {
    #[inline]
    fn index_mut(&mut self, (start, offset): (u32, usize)) -> &mut i64 {
        &mut self.numbers[start + offset as u32]
    }
}

impl Clone for Blocks<'_> {
    fn clone(&self) -> Self {
        Self { numbers: self.numbers.clone(), free: self.free }
    }

    fn clone_from(&mut self, other: &Self) {
        self.numbers.clone_from(&other.numbers);
        self.free = other.free;
    }
}

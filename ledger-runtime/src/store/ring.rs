//! A queue whose front can go to its back in one copy.

use alloc::vec::Vec;

/// Its rows are as many as a power of two.
pub(crate) struct Ring<T> {
    rows: Vec<T>,
    head: usize,
    pub(crate) len: usize,
}

impl<T: Copy> Ring<T> {
    pub(crate) const fn new() -> Self {
        Self { rows: Vec::new(), head: 0, len: 0 }
    }

    /// The row so many places from the front.
    #[inline]
    pub(crate) fn get(&self, place: usize) -> Option<&T> {
        self.rows.get(self.index(place)).filter(|_| place < self.len)
    }

    #[inline]
    pub(crate) fn push_back(&mut self, row: T) {
        if self.len == self.rows.len() {
            self.grow(row);
        }
        let index = self.index(self.len);
        self.rows[index] = row;
        self.len += 1;
    }

    pub(crate) fn push_front(&mut self, row: T) {
        self.push_back(row);
        self.head = self.index(usize::MAX);
        self.rows[self.head] = row;
    }

    #[inline]
    pub(crate) fn drop_front(&mut self) {
        (self.head, self.len) = (self.index(1), self.len - 1);
    }

    /// Moves the front to the back, and returns it there.
    #[inline]
    pub(crate) fn rotate(&mut self) -> &mut T {
        let (front, back) = (self.head, self.index(self.len));
        self.head = self.index(1);
        self.rows[back] = self.rows[front];
        &mut self.rows[back]
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
        (self.head, self.len) = (other.head, other.len);
    }

    #[inline]
    fn index(&self, place: usize) -> usize {
        self.head.wrapping_add(place) & self.rows.len().wrapping_sub(1)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, filler: T) {
        self.rows.rotate_left(core::mem::take(&mut self.head));
        self.rows.resize((self.len * 2).max(16), filler);
    }
}
